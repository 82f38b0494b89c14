"""A running market: submit actions, run weeks, save, restore and branch."""

import json
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Self

import numpy as np

from simgen.core.checkpoint import Checkpoint
from simgen.core.errors import InputError, quoted
from simgen.core.seeding import derive
from simgen.minicorp.market import ledger, shocks
from simgen.minicorp.market.actions import Action, parse_action
from simgen.minicorp.market.closing import closing_costs
from simgen.minicorp.market.hidden import draw_world
from simgen.minicorp.market.presets import MarketSource, load_market
from simgen.minicorp.market.queries import text_of
from simgen.minicorp.market.records import Records
from simgen.minicorp.market.spec import MarketSpec, Shock
from simgen.minicorp.market.state import ARRAYS, LISTING, SHOPPER, State
from simgen.minicorp.market.view import View, view_of
from simgen.minicorp.market.week import run_week, warm_up

Proposal = Action | Mapping[str, Any]


class Market:
    """One world, warmed up and at week 0. It depends on its spec, its seed and the actions alone.

    Attributes:
        state: Everything, the hidden too. It is for experimenters: give an agent `view()` and the records.
    """

    KIND = "market"  # of its checkpoints

    def __init__(self, market: MarketSource = "marketplace", seed: int = 0) -> None:
        derive(seed)  # which refuses a bad seed
        self.state = draw_world(load_market(market), int(seed))
        self._submitted: list[Action] = []
        warm_up(self.state)

    @property
    def spec(self) -> MarketSpec:
        return self.state.spec

    @property
    def week(self) -> int:
        """The next to run, counted from 0."""
        return self.state.week

    @property
    def insolvent(self) -> bool:
        return bool(self.state.firm["insolvent"][0])

    def view(self) -> View:
        return view_of(self.state)

    def queries(self, category: str) -> list[str]:
        """What people search for in a category, the most common first, as the platform's keyword tool lists it."""
        index = self.spec.target_of(Shock(kind="demand", size=0, target=category))
        words = self.state.queries["words"][self.state.queries["category"] == index]
        return [text_of(self.spec.categories[index], each) for each in words.tolist()]

    def submit(self, action: Proposal) -> str | None:
        """Queue an action for the next week, or return why it is refused, in which case nothing has changed.

        It is checked again when the week begins, after those before it, which may have used up the credit or stock.
        """
        try:
            self._submitted.append(self._checked(action))
        except InputError as refusal:
            return str(refusal)
        return None

    def step(self, actions: Iterable[Proposal] = (), befall: Callable[[Self, Records], None] | None = None) -> Records:
        """Apply the submitted actions and then these, run a week, and return its records, with any refusals.

        Args:
            befall: For experimenters. It may change the state after the actions, and put that on the week's record.
        """
        if self.insolvent:
            raise InputError(f"The company became insolvent in week {self.week - 1}, so its run is over.")
        proposals: list[Proposal] = [
            *self._submitted,
            *([actions] if isinstance(actions, Action | Mapping) else actions),
        ]
        records, self._submitted = Records(self.week), []
        for proposal in proposals:
            try:
                action, reason = self._checked(proposal), ""
            except InputError as refusal:
                kind, text, reason = *_described(proposal), str(refusal)
            else:
                action.apply(self.state, records)
                kind, text = action.kind, action.model_dump_json()
            records.add("actions", kind=kind, action=text, accepted=not reason, reason=reason)
        if befall:
            befall(self, records)
        run_week(self.state, records)
        return records

    def _checked(self, proposal: Proposal) -> Action:
        action = parse_action(proposal)
        if self.insolvent:
            raise InputError("The company is insolvent.")
        action.check(self.state)
        return action

    def revenue(self) -> int:
        """Sales so far, before refunds, in cents."""
        return -ledger.balance(self.state, "sales")

    def profit(self, closed: bool = False) -> int:
        """So far, in cents. With `closed`, it is after `closing_costs`, and is what a run should be judged by."""
        return ledger.profit(self.state) - (sum(closing_costs(self.state).values()) if closed else 0)

    def add_shock(self, shock: Shock | Mapping[str, Any]) -> None:
        """Schedule a shock. One that names no week begins in the next."""
        shock = shock if isinstance(shock, Shock) else Shock.parse(shock, "The shock")
        if "week" not in shock.model_fields_set:
            shock = shock.replace(week=self.week)
        if shock.week < self.week:
            raise InputError(f"A shock cannot begin in week {shock.week}, since the next to run is {self.week}.")
        shocks.add(self.state, shock)

    def branch(self, replicate: int | None = None) -> Self:
        """A copy that shares nothing with this one.

        With no `replicate` it meets the same future. Each replicate keeps the past and the hidden parameters and draws
        another future, which is the same for every branch made at this week with that number.
        """
        twin = self._of(self.state.copy(), self._submitted)
        if replicate is not None:
            twin.state.future = derive(self.state.future, "replicate", self.week, replicate)
        return twin

    def checkpoint(self) -> Checkpoint:
        return Checkpoint(self.KIND, {"market": self.spec.model_dump(mode="json")} | self.moment(), self.state.arrays())

    def moment(self) -> dict[str, Any]:
        """The part of a checkpoint that is neither the spec nor an array."""
        submitted = [action.model_dump(mode="json") for action in self._submitted]
        return {"seed": self.state.seed, "future": self.state.future, "week": self.week, "submitted": submitted}

    @classmethod
    def from_checkpoint(cls, saved: Checkpoint) -> Self:
        if saved.kind != cls.KIND:
            raise InputError(f"That is a checkpoint of a {quoted(saved.kind)}, not of a market.")
        return cls.from_parts(MarketSpec.parse(saved.meta.get("market"), "The checkpoint"), saved.meta, saved.arrays)

    @classmethod
    def from_parts(cls, spec: MarketSpec, moment: Mapping[str, Any], arrays: Mapping[str, np.ndarray]) -> Self:
        """The market at a `moment`, with copies of its state's `arrays`."""
        if missing := {"seed", "future", "week", "submitted"} - set(moment) | set(ARRAYS) - set(arrays):
            raise InputError(f"The checkpoint lacks {', '.join(sorted(missing))}. Save it again.")
        state = State(spec, moment["seed"], moment["future"], moment["week"], *(arrays[name] for name in ARRAYS))
        listings = len(spec.products) + sum(category.rivals for category in spec.categories)
        expected = (LISTING, listings), (SHOPPER, spec.shoppers.count)
        if tuple((each.dtype, len(each)) for each in (state.listings, state.shoppers)) != expected:
            raise InputError("The checkpoint's listings and shoppers are not those of its market. Save it again.")
        return cls._of(state.copy(), map(parse_action, moment["submitted"]))

    @classmethod
    def _of(cls, state: State, submitted: Iterable[Action]) -> Self:
        market = cls.__new__(cls)
        market.state, market._submitted = state, list(submitted)
        return market


def _described(proposal: Any) -> tuple[str, str]:
    """The kind and text of something that was refused, and so may be anything."""
    if isinstance(proposal, Action):
        return proposal.kind, proposal.model_dump_json()
    try:
        return json.dumps(str(proposal["kind"]))[1:-1], json.dumps(dict(proposal), default=quoted)
    except (TypeError, ValueError, LookupError):
        return "", json.dumps(quoted(proposal))
