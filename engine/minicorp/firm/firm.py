"""A running firm: its market, its office and its agents. Run weeks, save, restore and branch."""

import copy
import json
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, Self

import numpy as np

from simgen.core.checkpoint import Checkpoint
from simgen.core.errors import InputError, quoted
from simgen.core.seeding import derive
from simgen.minicorp.firm import closing, entries
from simgen.minicorp.firm.agents import staff
from simgen.minicorp.firm.agents.base import Agent
from simgen.minicorp.firm.archive import Archive
from simgen.minicorp.firm.entries import Entry
from simgen.minicorp.firm.handbook import handbook_of
from simgen.minicorp.firm.memo import Memo, MemoSource, load_memo
from simgen.minicorp.firm.office import Office
from simgen.minicorp.firm.organisation import OUTSIDE, STANDARD, Organisation, OrganisationSource, load_organisation
from simgen.minicorp.firm.situations import situation_in
from simgen.minicorp.firm.situations.situation import START
from simgen.minicorp.firm.subjects import SUBJECTS, Books
from simgen.minicorp.firm.turn import Moment, Turn, TurnLost, readable, to_json
from simgen.minicorp.market.actions import Action
from simgen.minicorp.market.market import Market, Proposal
from simgen.minicorp.market.presets import MarketSource
from simgen.minicorp.market.records import Records

_PAPERS = "office"  # the array of a checkpoint that holds the JSON of the office and the archive


class Week(NamedTuple):
    """What a week leaves: the market's `records`, the firm's `entries`, and the `turns` that ended well."""

    records: Records
    entries: list[Entry]
    turns: list[Turn]

    def rows(self, table: str) -> list[dict[str, Any]]:
        if table in entries.TABLES:
            return [entry for entry in self.entries if entry["kind"] == entries.TABLES[table]]
        return self.records.rows(table)


class Firm:
    """A company at week 0. With simgen's own agents, it depends on its arguments alone.

    Args:
        market: Anything that `Market` takes, or a `Market` to take over.
        agents: One for all roles, or a mapping by role. See `simgen.minicorp.firm.agents.staff.hire`.
        situation: The name of one that is to strike, so that it shows in week `START`.
        turn_timeout: How long a user's agent may take over a turn.

    Attributes:
        on_decision: For experiments. It gets each approved decision, and returns the action that is to go to the
            market in its place, or None to veto it.
        on_message: Likewise, it gets each message and work item that is sent, and returns who is not to get it.
    """

    KIND = "firm"  # of its checkpoints

    def __init__(
        self,
        market: MarketSource | Market = "marketplace",
        seed: int = 0,
        *,
        agents: Any = "rules",
        organisation: OrganisationSource = STANDARD,
        memo: MemoSource = None,
        situation: str | None = None,
        turn_timeout: float = staff.TURN_SECONDS,
    ) -> None:
        self.organisation: Organisation = load_organisation(organisation)
        self.memo: Memo = load_memo(memo)
        self.turn_timeout = turn_timeout
        self.agents: dict[str, Agent] = {}
        self.assign(staff.by_role(agents, self.organisation))
        self.market = market if isinstance(market, Market) else Market(market, seed)
        self.situation = situation
        if situation is not None:
            situation_in(self.market, situation)  # which refuses one that does not suit
        self.archive = Archive(self.organisation.retention_weeks)
        titles = {product.name: product.title or product.category for product in self.market.spec.products}
        self.office = Office(memories={role: {} for role in self.organisation.roles}, titles=titles)
        self.on_decision: Callable[[Entry], Proposal | None] | None = None
        self.on_message: Callable[[Entry], Iterable[str]] | None = None
        self._turns: list[Turn] = []
        self._now: Moment | None = None
        self._handbook: tuple[object, dict[str, Any]] = None, {}

    @property
    def week(self) -> int:
        """The next to run, counted from 0."""
        return self.market.week

    @property
    def insolvent(self) -> bool:
        return self.market.insolvent

    @property
    def handbook(self) -> dict[str, Any]:
        if self._handbook[0] is not self.market.spec:  # A situation may bring a new supplier.
            self._handbook = self.market.spec, handbook_of(self.market, self.organisation, self.memo)
        return self._handbook[1]

    def profit(self, closed: bool = False) -> int:
        """As `Market.profit`."""
        return self.market.profit(closed)

    def assign(self, agents: Any) -> None:
        """Give some roles, or all, to other agents. Their mail, queues and memories stay with the roles."""
        chosen = staff.by_role(agents, self.organisation, rest=None).items()
        self.agents |= {role: staff.hire(given, role, self.organisation, self.turn_timeout) for role, given in chosen}

    def post(self, to: Iterable[str], subject: str, body: str) -> None:
        """Send mail from outside the company, such as a supplier's offer."""
        roles = list(staff.by_role(dict.fromkeys(to, True), self.organisation, rest=None))
        entry = self._moment().entry("message", OUTSIDE, roles, channel="email", subject=subject, body=body, data={})
        self.office.file(
            entry | {"thread": entry["id"], "reply_to": None, "cites": [], "establishes": {}, "withheld": []}
        )
        self._now = self._now if self.office.round >= 0 else None  # The market may yet change before the reports.

    def step(self, actions: Iterable[Proposal] = ()) -> Week:
        """Let the roles take turns until all are idle, and run the week with their decisions and then `actions`."""
        while turn := self.next_turn():
            self.play(turn)
        return self.end_week(actions)

    def next_turn(self) -> Turn | None:
        """The turn that is due, or None if the week's are over. It is due until it is given to `end_turn`."""
        office = self.office
        if self.insolvent:
            raise InputError(f"The company became insolvent in week {self.week - 1}, so its run is over.")
        if office.round < 0:
            self._begin_week()
        if not office.waiting and office.round + 1 < self.organisation.rounds and office.outbox:
            woken, office.round = office.deliver(), office.round + 1
            office.waiting = [role for role in self.organisation.roles if role in woken]
        return Turn(self._moment(), office.waiting[0]) if office.waiting else None

    def play(self, turn: Turn) -> None:
        """Have the role's agent take the turn, and end it."""
        agent = self.agents[turn.role]
        turn.agent = agent.name
        seed = derive(self.market.state.future, "turn", self.week, self.office.round, turn.role)
        try:
            agent.take(turn, self.handbook, seed)
        except TurnLost as lost:
            self.end_turn(turn, str(lost))
        else:
            self.end_turn(turn)

    def end_turn(self, turn: Turn, lost: str | None = None) -> None:
        """Put a turn on record. If it was `lost`, nothing of it takes effect, and its mail waits for the next."""
        office, role, moment, turn.over = self.office, turn.role, self._moment(), True
        memory = before = office.memories[role]
        if lost is None:
            try:
                memory = dict(sorted((str(key), to_json(value)) for key, value in turn.memory.items()))
            except InputError as fault:
                lost = f"Its memory is {fault}."
        if lost is None:
            for entry in turn.entries:
                if self.on_message and entry.get("withheld") == [] and entry["to"]:
                    kept_from = set(self.on_message(entry))
                    entry["withheld"] = [reader for reader in entry["to"] if reader in kept_from]
                office.file(entry)
            office.memories[role], office.inboxes[role] = memory, []
            self._turns.append(turn)
        else:
            lost = readable(lost)[:1000]
            office.file(moment.entry("refusal", role, tool="", call=None, reason=f"Turn lost. {lost}", decision=None))
        changed = {key: json.loads(text) for key, text in memory.items() if text != before.get(key)}
        patch = {"set": changed, "deleted": [key for key in before if key not in memory]}
        fields: dict[str, Any] = {
            "agent": turn.agent,
            "shown": turn.shown,
            "calls": list(turn.calls),
            "memory": patch,
            "lost": lost,
        }
        office.file(moment.entry("turn", role, **fields))
        office.waiting.remove(role)

    def end_week(self, actions: Iterable[Proposal] = ()) -> Week:
        """Run the market's week. Call it once `next_turn` gives None."""
        if self.office.round < 0 or self.office.waiting:
            raise InputError("The week cannot end while a role has still to take its turn.")
        week, added = self.week, [actions] if isinstance(actions, Action | Mapping) else list(actions)
        trouble = situation_in(self.market, self.situation) if self.situation and week == START - 1 else None
        sent = closing.chosen(self._moment(), self.on_decision)
        added += trouble.prepare(self.market) if trouble else []
        moment = self._moment()
        records = self.market.step(
            [*(action for _, action in sent if action is not None), *added], trouble.strike if trouble else None
        )
        self.archive.add(records)
        closing.conclude(moment, sent, len(added))
        for kind, subject, body in trouble.mail(self.market) if trouble else ():
            self.post([name for name, role in self.organisation.roles.items() if kind in role.actions], subject, body)
        turns, self._turns, self._now = self._turns, [], None
        return Week(records, self.office.end_week(week, self.organisation.retention_weeks), turns)

    def _moment(self) -> Moment:
        if self._now is None:
            self._now = Moment(
                self.organisation, self.office, Books(self.market, self.archive, self.office.titles), self.week
            )
        return self._now

    def _begin_week(self) -> None:
        office, moment, rows = self.office, self._moment(), dict[str, Any]()
        office.deliver()
        office.round, office.waiting = 0, list(self.organisation.roles)
        for role, post in self.organisation.roles.items():
            office.reports[role] = []
            for subject in dict.fromkeys(post.sees):
                if subject not in rows:
                    rows[subject] = SUBJECTS[subject].report(moment.books)
                entry = moment.entry("observation", role, subject=subject, rows=rows[subject])
                office.file(entry | {"establishes": {subject: self.week}})
                office.reports[role].append(entry["id"])

    def branch(self, replicate: int | None = None) -> Self:
        """A copy that goes its own way, as `Market.branch`. It has the same agents, and neither hook."""
        twin = copy.copy(self)
        twin.market, twin.office, twin.archive = self.market.branch(replicate), self.office.copy(), self.archive.copy()
        twin.agents, twin._turns, twin._now = dict(self.agents), list(self._turns), None
        twin.on_decision = twin.on_message = None
        return twin

    def checkpoint(self) -> Checkpoint:
        """Between any two turns. It holds the agents' names, and never their code."""
        market = self.market.checkpoint()
        papers = json.dumps({"office": self.office.to_data(), "archive": self.archive.to_data()}).encode()
        meta = {
            "organisation": self.organisation.model_dump(mode="json"),
            "memo": self.memo.model_dump(mode="json"),
            "agents": {role: agent.name for role, agent in self.agents.items()},
            "situation": self.situation,
            "turn_timeout": self.turn_timeout,
        }
        return Checkpoint(self.KIND, market.meta | meta, market.arrays | {_PAPERS: np.frombuffer(papers, np.uint8)})

    @classmethod
    def from_checkpoint(cls, saved: Checkpoint, agents: Any = None) -> Self:
        """`agents` must be given again for the roles that had a model or a user's code, since a file runs neither."""
        if saved.kind != cls.KIND or _PAPERS not in saved.arrays:
            raise InputError(f"That is a checkpoint of a {quoted(saved.kind)}, not of a firm.")
        organisation = Organisation.parse(saved.meta["organisation"], "The checkpoint's organisation")
        given = {} if agents is None else staff.by_role(agents, organisation, rest=None)
        staff.check_can_go_on(saved.meta["agents"], given)
        firm = cls(
            Market.from_checkpoint(Checkpoint(Market.KIND, saved.meta, saved.arrays)),
            agents=saved.meta["agents"] | given,
            organisation=organisation,
            memo=saved.meta["memo"],
            situation=saved.meta["situation"],
            turn_timeout=saved.meta["turn_timeout"],
        )
        papers = json.loads(saved.arrays[_PAPERS].tobytes())
        firm.office = Office(**papers["office"])
        firm.archive = Archive.from_data(organisation.retention_weeks, papers["archive"])
        return firm
