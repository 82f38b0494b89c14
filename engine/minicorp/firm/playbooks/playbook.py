"""What all playbooks share. One is made for each turn, and knows only what its desk shows."""

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, cast

from simgen.minicorp.firm.desk import Desk, Result
from simgen.minicorp.firm.entries import Entry
from simgen.minicorp.firm.organisation import OUTSIDE
from simgen.minicorp.firm.playbooks import notices
from simgen.minicorp.firm.playbooks.notices import Kind, Notice

Row = dict[str, Any]
Verdict = tuple[bool, str]

REVIEW_WEEKS = 4  # between regular notes and meetings, which is within the time for which evidence stays fresh
_LINE, _TEXT = 200, 20_000  # characters that a call takes


class Playbook:
    """In a week's first round it calls `learn`, and in every round `hear` and then `work`.

    Attributes:
        READS: The subjects that its role must see.
        KEEPS: The notices of which it remembers the newest, for `latest`.
    """

    READS: ClassVar[tuple[str, ...]] = ()
    KEEPS: ClassVar[tuple[type[Notice], ...]] = ()

    def __init__(self, desk: Desk, name: str) -> None:
        self.desk, self.week, self.handbook = desk, desk.week, desk.handbook
        self.products: dict[str, Row] = desk.handbook["products"]
        self.terms: dict[str, float] = desk.handbook["terms"]
        self.memory: dict[str, Any] = desk.memory.setdefault(name, {})
        self._indexed: dict[str, dict[str, Row]] = {}
        self._read: dict[str, Any] = {}
        self._messages = [(entry, notices.read(entry["data"])) for entry in desk.inbox if entry["kind"] == "message"]

    def take_turn(self) -> None:
        for message, notice in self._messages:
            if isinstance(notice, self.KEEPS):
                self.memory.setdefault("heard", {})[notice.about] = [message["id"], self.week, message["data"]]
        if self.memory.get("week") != self.week:
            self.memory |= {"week": self.week, "done": {}}
            self.learn()
        self.hear()
        self.work()
        for message, notice in self._messages:
            asked = message["channel"] != "chat" and not message["reply_to"] and message["role"] != OUTSIDE
            in_time = message["channel"] == "email" or message["occurred_at"] == self.week
            if asked and in_time and notice is None and message["role"] != self.desk.role:
                self.desk.reply(message["id"], self.status()[:_TEXT], cites=self.ids(*self.READS))

    def learn(self) -> None:
        """Take in the week's reports."""

    def hear(self) -> None:
        """Answer notices."""

    def work(self) -> None:
        """Decide and write. It runs again when mail comes, so `once` guards what must not be done twice."""

    def status(self) -> str:
        """What it says in a meeting, or to mail that it has no rule for."""
        raise NotImplementedError

    def judge(self, decision: Entry) -> Verdict | None:
        """Its answer to a request for approval, if it has a view."""
        return None

    def once(self, *job: str) -> bool:
        """True the first time in a week that it is asked of a job."""
        if new := (key := " ".join(job)) not in self.memory["done"]:
            self.memory["done"][key] = 1
        return new

    def due(self, job: str, weeks: int = REVIEW_WEEKS) -> bool:
        """True if so many weeks have passed since it last was."""
        last = self.memory.setdefault("last", {})
        if passed := job not in last or self.week - last[job] >= weeks:
            last[job] = self.week
        return passed

    def rows(self, subject: str) -> list[Row]:
        return list(self.desk.reports[subject]["rows"])

    def by_product(self, subject: str) -> dict[str, Row]:
        if subject not in self._indexed:
            self._indexed[subject] = {row["product"]: row for row in self.rows(subject)}
        return self._indexed[subject]

    def ids(self, *sources: str) -> list[str]:
        """Of this week's reports by subject, and of the notices that it keeps by name, as far as it has them."""
        heard = {
            about: name for about, (name, week, _) in self.memory.get("heard", {}).items() if self.week - week < 12
        }
        known = heard | {subject: report["id"] for subject, report in self.desk.reports.items()}
        return [known[source] for source in sources if source in known]

    def latest(self, kind: type[Kind]) -> Kind | None:
        if (about := kind.model_fields["about"].default) not in self._read:
            heard = self.memory.get("heard", {}).get(about)
            self._read[about] = kind.model_validate(heard[2]) if heard else None
        return cast(Kind | None, self._read[about])

    def received(self, kind: type[Kind]) -> Iterator[tuple[Entry, Kind]]:
        return ((message, notice) for message, notice in self._messages if isinstance(notice, kind))

    def colleagues(self, *playbooks: str) -> list[str]:
        return [role for role, post in self.handbook["roles"].items() if set(post["playbooks"]) & set(playbooks)]

    def email(self, to: Iterable[str], subject: str, body: str, notice: Notice, cites: Iterable[str]) -> Result:
        """Write to whoever follows the playbooks `to`."""
        if not (roles := self.colleagues(*to)):
            return {}
        return self.desk.email(roles, subject[:_LINE], body[:_TEXT], data=notice.model_dump(), cites=list(cites))

    def chat(self, channel: str, body: str, cites: Iterable[str] = ()) -> None:
        if self.desk.role in self.handbook["channels"].get(channel, ()):
            self.desk.chat(channel, body[:_TEXT], cites=list(cites))

    def decide(self, kind: str, why: str, cites: Iterable[str], item: str | None = None, **fields: Any) -> Result:
        return self.desk.decide({"kind": kind} | fields, why, cites=list(cites), item=item)

    def open_item(self, title: str, detail: str, origin: str | None) -> str | None:
        return self.desk.open_item(title[:_LINE], detail, origin=origin).get("id")

    def item(self, title: str) -> str | None:
        """The one in its queue with this title."""
        return next((item["id"] for item in self.desk.queue if item["title"] == title[:_LINE]), None)

    def close_item(self, title: str, detail: str) -> None:
        if (name := self.item(title)) and self.once("close", name):
            self.desk.close_item(name, detail)
