"""The rounds: train, try, diagnose, propose, validate, keep.

The loop itself only keeps books. All that costs time is a shard of its job, so a run that was killed goes through its
finished rounds again in a moment, and on from there.
"""

import copy
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, overload

from simgen.core.checkpoint import Checkpoint
from simgen.core.jobs import Job
from simgen.core.progress import note
from simgen.core.runners import Crew
from simgen.core.seeding import derive, rng
from simgen.core.stats import wilson
from simgen.flywheel import shards
from simgen.flywheel.domain import Domain
from simgen.flywheel.pool import STATUSES, Entry, Pool
from simgen.flywheel.proposers.proposer import Outlook, Proposer
from simgen.flywheel.proposers.workspace import FOLDER, write_workspace
from simgen.flywheel.records import Challenge, Proposal, Verdict, causes, mean_score
from simgen.flywheel.settings import FlywheelSettings
from simgen.policies.trained import TrainedPolicy

INVALID, OUTSIDE, INSIDE = -1.0, -0.25, 1.0  # a proposal's rewards: not valid, and valid outside or inside the band
COSTS = ("solver", "diagnosis", "proposer", "held_out")


class Course(NamedTuple):
    domain: Domain
    start: Sequence[Challenge]
    held_out: Sequence[Challenge]
    settings: FlywheelSettings
    seed: int


class Flywheel:
    """Attributes:
    rounds: The figures of each round so far.
    seconds: What their shards took, over every sitting.
    policy: The solver's, after the last.
    workspaces: Each round's folder.
    """

    def __init__(self, course: Course, proposer: Proposer, job: Job, crew: Crew) -> None:
        self._course, self._proposer, self._job, self._crew = course, proposer, job, crew
        start = (Entry(f"00-{n:02}", each, course.domain.kind(each)) for n, each in enumerate(course.start))
        self.pool, self.rounds, self.seconds = Pool(start, course.settings), list[dict[str, Any]](), 0.0
        self.workspaces: list[Path] = []
        self.policy: TrainedPolicy
        self._knowledge: Path | None = None
        self._last: list[dict[str, str]] = []
        # Hard ones, with their parents as they were then. A reward waits on what a round of teaching makes of them.
        self._owed: dict[str, tuple[Proposal, Entry | None]] = {}
        self._costs = dict.fromkeys(COSTS, 0.0)

    def turn(self) -> None:
        """One more round."""
        number, self._costs = len(self.rounds) + 1, dict.fromkeys(COSTS, 0.0)
        trained = self.pool.to_train(rng(self._course.seed, "trained", number))
        steps = self._train(number, trained)
        held_out = self._held_out(number, self._course.settings.held_out_episodes)
        closed = self._diagnose(number, [*trained, *self.pool.to_retry(trained)])
        found = self._grow(number)
        figures = {"round": number, "steps": steps, **held_out, **found, "closed": closed + found["closed"]}
        figures |= {status: len(self.pool.having(status)) for status in STATUSES}
        figures["causes"] = dict(causes([each for entry in trained for each in entry.rollouts]).most_common())
        figures["mean_score"] = round(mean_score([each for entry in trained for each in entry.rollouts]), 3)
        self.rounds.append(figures | {"cpu_seconds": {name: round(cost, 2) for name, cost in self._costs.items()}})
        line = "Round {round}: {held_out_success:.0%} held out. {valid} of {proposed} valid, {kept} at the edge."
        note(line.format(**figures))

    def final(self) -> dict[str, Any]:
        """The held-out figures of the last policy, on more episodes than a round can afford."""
        self._costs = dict.fromkeys(COSTS, 0.0)
        return self._held_out(0, self._course.settings.final_episodes) | {"cpu_seconds": self._costs["held_out"]}

    def _run(
        self, number: int, cost: str, label: str, work: Callable[[Any, Path], None], items: Sequence[Any], here: bool
    ) -> list[tuple[Path, dict[str, Any]]]:
        crew, stage = (Crew(1, "local", None) if here else self._crew), f"{number}-{label.split()[0].lower()}"
        label = f"Round {number}: {label}" if number else f"At the end: {label}"
        folders = self._job.run(work, items, label=label, stage=stage, **crew._asdict())
        results = [(folder, shards.result_in(folder)) for folder in folders]
        self._costs[cost] += sum(result["cpu_seconds"] for _, result in results)
        self.seconds += sum(result["seconds"] for _, result in results)
        return results

    def _examine(self, number: int, cost: str, label: str, exams: Sequence[shards.Exam]) -> list[Verdict]:
        results = self._run(number, cost, label, shards.examine, exams, here=False)
        return [Verdict.parse(result["verdict"]) for _, result in results]

    def _train(self, number: int, entries: Sequence[Entry]) -> int:
        course, earlier = self._course, self._knowledge

        def shard() -> shards.Practice:
            challenges, knowledge = (
                [entry.challenge for entry in entries],
                Checkpoint.load(earlier) if earlier else None,
            )
            seed = derive(course.seed, "practice", number)
            return shards.Practice(course.domain, challenges, knowledge, number * course.settings.steps, seed)

        ((folder, result),) = self._run(number, "solver", "training", shards.practise, _WhenAsked(shard), here=False)
        if earlier:
            earlier.unlink(missing_ok=True)  # It holds the teacher's lessons, which are tens of megabytes.
        self._knowledge, self.policy = folder / shards.KNOWLEDGE, TrainedPolicy.load(folder)
        for entry in entries:
            entry.trained += 1
        return int(result["steps"])

    def _held_out(self, number: int, each_has: int) -> dict[str, Any]:
        """The same episodes in every round and every run. Nothing else in the loop reads the result."""
        course = self._course
        exams = [
            shards.Exam(course.domain, self.policy, each, derive(0, "held out", n), each_has, held_out=True)
            for n, each in enumerate(course.held_out)
        ]
        verdicts = self._examine(number, "held_out", "held-out tasks", exams)
        by_task = [sum(each.success for each in verdict.rollouts) for verdict in verdicts]
        episodes = len(exams) * each_has
        low, high = wilson(sum(by_task), episodes)
        rate = {"held_out_success": sum(by_task) / episodes, "low": low, "high": high, "episodes": episodes}
        score = mean_score([each for verdict in verdicts for each in verdict.rollouts])
        return rate | {"held_out_score": round(score, 3), "held_out_by_task": by_task}

    def _diagnose(self, number: int, entries: Sequence[Entry]) -> int:
        """Try the solver on these again, and return how many were revised to close a shortcut."""
        verdicts = self._examine(
            number, "diagnosis", "diagnosing", [self._exam(number, e.name, e.challenge) for e in entries]
        )
        for entry, verdict in zip(entries, verdicts, strict=True):
            self._take(entry, verdict, number)
            if entry.trained and (owed := self._owed.pop(entry.name, None)):
                self._proposer.learn(*owed, OUTSIDE if entry.status == "hard" else INSIDE)
        return sum(bool(verdict.closed) for verdict in verdicts)

    def _exam(self, number: int, name: str, challenge: Challenge) -> shards.Exam:
        course = self._course
        seed = derive(course.seed, "exam", number, name)
        return shards.Exam(course.domain, self.policy, challenge, seed, course.settings.episodes)

    def _take(self, entry: Entry, verdict: Verdict, number: int) -> None:
        entry.challenge = verdict.challenge or entry.challenge
        entry.changes += [f"Revised, since: {fault}" for fault in verdict.revisions]
        entry.changes += [f"Closed a shortcut: {shortcut}" for shortcut in verdict.closed]
        self.pool.measure(entry, verdict.rollouts, number)

    def _propose(self, number: int) -> tuple[list[Proposal], str]:
        course = self._course
        seed = derive(course.seed, "proposals", number)
        outlook = Outlook(course.domain, self.pool.in_use(), course.settings, seed, self._is_new, self._last)

        def make(folder: Path) -> tuple[list[Proposal], str]:
            write_workspace(folder / FOLDER, outlook, self.policy)
            return self._proposer.propose(outlook, folder / FOLDER)

        ((folder, result),) = self._run(number, "proposer", "proposing", shards.propose, [make], here=True)
        self.workspaces.append(folder / FOLDER)
        return [Proposal.parse(each) for each in result["proposals"]], result["trouble"]

    def _is_new(self, challenge: Challenge) -> bool:
        return not self._repeats(challenge)

    def _repeats(self, challenge: Challenge) -> str:
        """The fault of a duplicate. A held-out twin goes unnamed."""
        domain = self._course.domain
        if any(domain.kind(challenge) == domain.kind(each) for each in self._course.held_out):
            return "It is a duplicate."
        own = domain.signature(challenge)
        twins = (name for name, entry in self.pool.entries.items() if own == domain.signature(entry.challenge))
        return next((f"It is a duplicate of {name}." for name in twins), "")

    def _grow(self, number: int) -> dict[str, Any]:
        proposals, trouble = self._propose(number)
        if trouble:
            note(f"Round {number}: {trouble}")
        named = {f"{number:02}-{n:02}": each for n, each in enumerate(proposals)}
        exams = {
            name: self._exam(number, name, each.challenge)._replace(revisions=self._course.settings.revisions)
            for name, each in named.items()
            if each.challenge and self._is_new(each.challenge)
        }
        verdicts = dict(zip(exams, self._examine(number, "proposer", "validating", list(exams.values())), strict=True))
        counts, self._last = Counter[str](), []
        for name, proposal in named.items():
            verdict = verdicts.get(name) or Verdict(challenge=proposal.challenge, fault=proposal.fault)
            source = {"file": proposal.file} if proposal.file else {"move": proposal.move}
            if fault := self._repeats(verdict.challenge) if verdict.challenge else verdict.fault:
                self._last.append(source | {"status": "invalid", "reason": fault})
                self._reward(proposal, INVALID)
                continue
            entry = self._admit(name, proposal, verdict, number)
            self._last.append(source | {"status": entry.status, "environment": name})
            at_edge = entry.status == "edge"
            counts.update(valid=1, one_shot=not verdict.revisions, kept=at_edge, closed=bool(verdict.closed))
        totals = {key: int(counts[key]) for key in ("valid", "one_shot", "kept", "closed")}
        faults = [each["reason"] for each in self._last if "reason" in each]
        return {"proposed": len(named), **totals, "faults": faults, "trouble": trouble}

    def _admit(self, name: str, proposal: Proposal, verdict: Verdict, number: int) -> Entry:
        assert verdict.challenge is not None
        origin = self._course.domain.kind(verdict.challenge), proposal.parent, proposal.move, number
        entry = self.pool.entries[name] = Entry(name, verdict.challenge, *origin)
        self._take(entry, verdict, number)
        if entry.status == "hard":
            self._owed[name] = proposal, copy.copy(self.pool.entries.get(proposal.parent))
        else:
            self._reward(proposal, INSIDE if entry.status == "edge" else OUTSIDE)
        return entry

    def _reward(self, proposal: Proposal, reward: float) -> None:
        self._proposer.learn(proposal, self.pool.entries.get(proposal.parent), reward)


class _WhenAsked(Sequence[shards.Practice]):
    """One shard, which is made only if it has yet to be done. What a finished one began from may be gone."""

    def __init__(self, make: Callable[[], shards.Practice]) -> None:
        self._make = make

    def __len__(self) -> int:
        return 1

    @overload
    def __getitem__(self, index: int) -> shards.Practice: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[shards.Practice]: ...
    def __getitem__(self, index: int | slice) -> shards.Practice | Sequence[shards.Practice]:
        return [self._make()][index]
