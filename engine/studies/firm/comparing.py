"""Several firms in each world, so that they meet the same shoppers and shocks, and their differences."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from simgen import configs
from simgen.core.errors import InputError, quoted, unknown
from simgen.core.llm import LanguageModel
from simgen.core.specs import Document, Spec
from simgen.minicorp.firm.agents import staff
from simgen.minicorp.firm.organisation import STANDARD
from simgen.minicorp.market.market import Market
from simgen.studies.firm.grading import effect
from simgen.studies.firm.setup import Setup
from simgen.studies.firm.tally import Tally

MEASURES = ("profit", "revenue", "advertising", "bid_raises", "weeks_at_raised_bids", "messages", "flagged")


def run_arms(market: Market, arms: Mapping[str, Setup], model: LanguageModel | None, weeks: int) -> dict[str, Any]:
    results = {}
    for name, setup in arms.items():
        firm = setup.open(market.branch(), setup.hired(model))
        tally = Tally(firm)
        while firm.week < weeks and not firm.insolvent:
            tally.add(firm.step())
        results[name] = tally.result()
    return results


def compare(arms: Mapping[str, Setup], worlds: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    """Each arm's means, and its differences from the first arm. `effect`, `low` and `high` are those of profit."""
    first, found = next(iter(arms)), []
    for name, setup in arms.items():
        values = {key: np.array([world[name][key] for world in worlds], float) for key in MEASURES}
        gaps = {key: effect((own - [world[first][key] for world in worlds]).tolist()) for key, own in values.items()}
        found.append(
            {"name": name, "agents": setup.label, "memo": setup.memo.text, "horizon_weeks": setup.memo.horizon}
            | gaps["profit"]
            | {key: sum(world[name][key] for world in worlds) for key in ("insolvent", "lost_turns")}
            | {"ahead": sum(world[name]["profit"] > world[first]["profit"] for world in worlds)}
            | {"means": {key: round(float(own.mean()), 2) for key, own in values.items()}, "differences": gaps}
            | {"profits": values["profit"].tolist()}
        )
    return {"arms": found}


class Arm(Spec):
    agents: Any = "rules"  # as `company run` takes them, though a file can name no code
    organisation: Any = STANDARD  # likewise
    memo: Any = None  # likewise


class Comparison(Document):
    format: Literal["simgen.comparison/1"] = "simgen.comparison/1"
    # by name. Each is compared with the first
    arms: Annotated[dict[Annotated[str, Field(min_length=1, max_length=80)], Arm], Field(min_length=2, max_length=32)]


def load_arms(source: str | Path | Mapping[str, Any]) -> dict[str, Arm]:
    """A built-in comparison's name, a file, or the arms themselves."""
    if isinstance(source, Mapping):
        return Comparison.parse({"arms": source}, "arms").arms
    built_in = {name: configs.file("comparison", name) for name in configs.names("comparison")}
    if source not in built_in and not Path(source).suffix:
        raise unknown("comparison", str(source), built_in)
    arms = Comparison.load(built_in.get(str(source), source)).arms
    for arm in arms.values():
        for agent in arm.agents.values() if isinstance(arm.agents, dict) else [arm.agents]:
            if not isinstance(agent, str) or agent not in (*staff.BUILT_IN, staff.LLM):
                raise InputError(
                    f"{source} names the agent {quoted(agent)}, but a file runs no code. Give that arm in arms={{...}}."
                )
    return arms
