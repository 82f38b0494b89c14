"""Design one task into a folder: the unit that a worker does, and that a resumed job does not do again."""

import json
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from simgen.commands.definition import Summary
from simgen.commands.verification import describe, verify
from simgen.core import atomic
from simgen.core.checkpoint import Checkpoint
from simgen.core.errors import SimgenError, is_disk_full
from simgen.reports.scene_pictures import refinement_pictures
from simgen.robots.spec import Robot, carrying
from simgen.studies.moments import last_moment
from simgen.studies.starts import check_starts
from simgen.studies.unseen import try_unseen
from simgen.tasks.language import paraphrase
from simgen.tasks.library import TASK_FILE, TASKS_FOLDER
from simgen.tasks.proposers.identity import families_of
from simgen.tasks.refinement import Card, Lessons, Refinement, has_evidence, refine
from simgen.tasks.refinement.lessons import Lesson
from simgen.tasks.spec import Task
from simgen.tasks.wordings import PARAPHRASES
from simgen.world.worlds import Worlds

CARDS_FOLDER = "cards"
OUTPUT = "output"  # in a shard: what goes into the job's folder, under the paths that it will have there
_RESULT = "result.json"


class Brief(NamedTuple):
    """A task to design, or the `fault` for which there is none. `unread` marks a sentence that the grammar refused."""

    name: str
    instruction: str
    task: Task | None = None
    fault: str = ""
    unread: bool = False
    transcript: str | None = None


class Result(NamedTuple):
    """`entry` goes into the summary, and `pictures` into the report."""

    entry: Summary
    pictures: dict[str, Any] | None
    learned: list[Lesson]

    @classmethod
    def load(cls, folder: Path) -> "Result":
        entry, pictures, learned = json.loads((folder / _RESULT).read_bytes())
        return cls(entry, pictures, [Lesson.parse(each) for each in learned])

    def save(self, folder: Path) -> None:
        atomic.write_json(folder / _RESULT, [*self[:2], [each.model_dump(mode="json") for each in self.learned]])


@dataclass(frozen=True)
class Designer:
    """``designer(brief, folder)`` fills a shard. `alone` says that the job has this one task, and `draw` has OpenGL."""

    seed: int
    refine: bool
    lessons: Lessons
    trials: int
    resets: int
    alone: bool
    draw: bool
    robots: dict[str, Robot]

    def __call__(self, brief: Brief, folder: Path) -> None:
        began, fault = time.process_time(), brief.fault
        if brief.task is not None:
            try:
                with carrying(self.robots):
                    return self._design(brief, brief.task, folder / OUTPUT).save(folder)
            except Exception as error:
                # One task's fault must not cost the others, but a full disk or memory is not that task's fault.
                if self.alone or isinstance(error, OSError | MemoryError) or is_disk_full(error):
                    raise
                fault = str(error) if isinstance(error, SimgenError) else f"A fault in simgen: {error!r}"
        entry: Summary = {"name": brief.name, "file": None, "instruction": brief.instruction, "accepted": False}
        entry |= {"success_rate": None, "rounds": 0, "trials": 0, "successes": 0, "low": 0.0, "high": 1.0}
        entry |= {"verdict": fault, "changes": [], "chosen": None, "history": [], "notes": [], "recalled": []}
        entry |= {"skills": 0, "plan": [], "families": [], "cpu_seconds": round(time.process_time() - began, 2)}
        return Result(entry | {"unseen": None, "starts": None, "transcript": brief.transcript}, None, []).save(folder)

    def _design(self, brief: Brief, stated: Task, root: Path) -> Result:
        began, name = time.process_time(), brief.name
        ends: dict[int, Checkpoint] = {}  # by the seed of the trial that failed

        def keep(card: Card, worlds: Worlds) -> None:
            ends[card.seed] = last_moment(card, worlds)

        if self.alone:
            refinement = verify(stated, self.seed, self.refine, self.lessons, keep)
        else:
            refinement = refine(stated, self.seed, self.refine, lessons=self.lessons, on_failure=keep)
        task = _finished(stated, refinement.task)
        file = TASK_FILE if self.alone else f"{TASKS_FOLDER}/{name}.yaml"
        entry = {"name": name, "file": file, "instruction": task.instruction, **describe(refinement)}
        moments = _write_cards(refinement, ends, entry, root, CARDS_FOLDER if self.alone else f"{CARDS_FOLDER}/{name}")
        pictures = refinement_pictures(refinement, moments, self.alone) if self.draw else None
        entry |= {
            "notes": list(task.notes),
            "recalled": list(refinement.recalled),
            "skills": len(task.plan),
            "plan": [step.skill for step in task.plan],
            "families": families_of(task),
            "cpu_seconds": round(time.process_time() - began, 2),
            "unseen": try_unseen(task, self.trials, self.seed) if self.trials else None,
            "starts": check_starts(task, self.resets, self.seed) if self.resets else None,
            "transcript": brief.transcript,
        }
        task.save(root / file)
        return Result(entry, pictures, list(refinement.learned))


def _finished(stated: Task, task: Task) -> Task:
    """With paraphrases. If it was designed before, what was chosen then is still not the user's own choice."""
    if task.evidence and stated.evidence and has_evidence(stated):
        chosen = dict.fromkeys((*stated.evidence.chosen, *task.evidence.chosen))
        task = task.replace(evidence=task.evidence.replace(chosen=tuple(chosen)))
    return task.replace(paraphrases=task.paraphrases or paraphrase(task, PARAPHRASES, 0))


def _write_cards(
    refinement: Refinement, ends: dict[int, Checkpoint], entry: Summary, root: Path, folder: str
) -> list[Checkpoint | None]:
    """Save every failure and list it in its round. Returns each round's moment that best shows its diagnosis."""
    shown = []
    for number, (tried, record) in enumerate(zip(refinement.rounds, entry["history"], strict=True), start=1):
        record["cards"], moments = [], []
        for index, card in enumerate(tried.cards, start=1):
            stem = f"{folder}/round{number}_{index}"
            card.save(root / f"{stem}.yaml")
            if moment := ends.get(card.seed):
                moment.save(root / f"{stem}.simgen")
                moments += [moment] if card.diagnosis == tried.diagnosis else []
            files = {"file": f"{stem}.yaml", "checkpoint": f"{stem}.simgen" if moment else None}
            fields = card.model_dump(mode="json", include={"diagnosis", "cause", "step", "edit", "mended"})
            record["cards"].append(files | fields | {"worst_sizes": card.scales is not None})
        shown.append(moments[0] if moments else None)
    return shown
