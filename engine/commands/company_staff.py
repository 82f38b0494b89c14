"""The keys that the firm's commands share: who takes the roles, and the language model that some may need."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

from pydantic import Field, InstanceOf

from simgen.commands.folders import marked_out
from simgen.core.errors import InputError

if TYPE_CHECKING:
    from simgen.core.llm import LanguageModel
    from simgen.core.llm_budget import Budget
    from simgen.studies.firm.setup import Setup

Agents = str | dict[str, Any] | Callable[..., Any] | InstanceOf[object]
Memo = Annotated[str, Field(max_length=20_000)] | dict[str, Any] | None

REPLIES = "replies"


class Staffing(NamedTuple):
    """`keys` are the job's, with the model's name if there is one. They decide `out` where the user gave none."""

    keys: dict[str, Any]
    out: Path
    model: "LanguageModel | None"
    budget: "Budget | None"

    def spending(self) -> dict[str, int]:
        return {"llm_tokens": self.budget.spent} if self.budget else {}


def staffing(
    kind: str,
    market: Any,
    keys: dict[str, Any],
    setups: Iterable["Setup"],
    *,
    llm: tuple[str | None, str, float, int],
    runner: str,
    out: Path | None,
) -> Staffing:
    """`llm` is its address, name, seconds and budget. Neither the address nor the limits are settings of the job."""
    from simgen.core.llm import Endpoint, LanguageModel
    from simgen.core.llm_budget import Budget
    from simgen.minicorp.market.presets import load_market

    (url, name, seconds, cap), needed, spec = llm, any(setup.needs_model for setup in setups), load_market(market)
    if url and not needed:
        raise InputError("llm_url is of no use without a model in some role. Add agents=llm, or leave it out.")
    if needed and runner != "local":
        raise InputError("A model's replies and spending are kept in one folder, so agents=llm needs runner=local.")
    keys = keys | ({"llm_model": name} if needed else {})
    out = out or marked_out("company", f"{kind} {spec.name}", keys | {"market": spec.model_dump(mode="json")})
    if not needed:
        return Staffing(keys, out, None, None)
    budget = Budget(cap, out.absolute() / REPLIES)
    return Staffing(keys, out, LanguageModel(Endpoint.of(url, name, seconds), budget.folder, budget), budget)
