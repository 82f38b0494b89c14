"""Run a firm in each world, and keep its record."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from simgen.core.llm import LanguageModel
from simgen.datasets.checksums import digest_of
from simgen.minicorp.firm.situations.situation import START
from simgen.minicorp.market import ledger, presets
from simgen.minicorp.market.closing import closing_costs
from simgen.minicorp.market.market import Market
from simgen.minicorp.market.records import FORMAT
from simgen.minicorp.market.spec import MarketSpec
from simgen.studies.firm import exports, grading
from simgen.studies.firm.setup import Setup
from simgen.studies.firm.tally import Tally
from simgen.studies.market.intervals import mean_interval

_TOTALS = ("insolvent", "messages", "queries", "decisions", "flagged", "refusals", "lost_turns")


def run_world(
    market: Market,
    world: int,
    folder: Path,
    setup: Setup,
    model: LanguageModel | None,
    *,
    weeks: int,
    situation: str | None,
    export: Sequence[str],
) -> dict[str, Any]:
    """Write one world's files into `folder`, and return its results. Default agents lead up to a situation."""
    firm = setup.open(market, "rules" if situation else setup.hired(model), situation)
    tally, scripts = Tally(firm), None
    with exports.Writer(firm, folder, world, export) as writer:
        while firm.week < weeks and not firm.insolvent:
            if situation and firm.week == START:
                scripts = grading.references(firm, weeks)
                firm.assign(setup.hired(model))
            tally.add(writer.step())
        writer.finish()
    result = {"world": world, "seed": market.state.seed} | tally.result()
    return result | {
        "accounts": {name: ledger.balance(market.state, name) for name in ledger.ACCOUNTS},
        "closing_costs": closing_costs(market.state),
        "first_lost_turn": tally.first_lost_turn,
        "trial": grading.trial(result["profit"], scripts) if scripts else {},
    }


def assemble(
    results: Sequence[Mapping[str, Any]],
    folders: Sequence[Path],
    root: Path,
    spec: MarketSpec,
    setup: Setup,
    *,
    situation: str | None,
    export: Sequence[str],
) -> dict[str, Any]:
    """Join the worlds' files under `root`, and return their means, in currency units, and their counts."""

    def means(key: str) -> dict[str, float]:
        return {name: round(float(np.mean([each[key][name] for each in results])) / 100, 2) for name in results[0][key]}

    profit, low, high = (value and round(value, 2) for value in mean_interval([each["profit"] for each in results]))
    trials = [each["trial"] for each in results if each["trial"]]
    spec.save(root / presets.FILE_NAME)
    files: dict[str, Any] = setup.save(root) | exports.join(folders, root, export)
    needed = [presets.FILE_NAME, files["organisation"], *files["tables"].values()]
    return {
        "format": FORMAT,
        "revenue": round(float(np.mean([each["revenue"] for each in results])), 2),
        "profit": profit,
        "profit_low": low,
        "profit_high": high,
        **{name: sum(each[name] for each in results) for name in _TOTALS},
        "first_lost_turn": next(filter(None, (each["first_lost_turn"] for each in results)), None),
        "grade": grading.grade(situation, trials) if situation and trials else None,
        "accounts": means("accounts"),
        "closing_costs": means("closing_costs"),
        "results": [{key: value for key, value in each.items() if not isinstance(value, dict)} for each in results],
        **files,
        "checksums": {name: [digest_of(root / name), (root / name).stat().st_size] for name in needed},
    }
