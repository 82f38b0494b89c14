"""The steps of ``simgen flywheel``: choose the proposer, turn the rounds, and write the policy, library and report."""

import hashlib
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from simgen.commands.definition import Summary
from simgen.commands.folders import marked_out
from simgen.commands.verification import announce_compilation
from simgen.core import atomic
from simgen.core.jobs import Job
from simgen.core.llm import Endpoint, LanguageModel
from simgen.core.runners import Crew
from simgen.flywheel.loop import COSTS, Course, Flywheel
from simgen.flywheel.proposers.adaptive import AdaptiveProposer
from simgen.flywheel.proposers.outside import CommandProposer, ModelProposer
from simgen.flywheel.proposers.proposer import Proposer, RandomProposer
from simgen.flywheel.records import Challenge
from simgen.reports.flywheel import flywheel_report

FORMAT = "simgen.flywheel/1"
LIBRARY, WORKSPACES, REPLIES = "library", "workspaces", "replies"
BUILT_IN = {"adaptive": AdaptiveProposer, "random": RandomProposer, "none": Proposer}


class Asked(NamedTuple):
    rounds: int
    minutes: float | None
    proposer: str
    timeout: float
    endpoint: Endpoint | None


def run(course: Course, asked: Asked, crew: Crew, out: Path | None) -> Summary:
    world = "robot" if course.start[0].task else "minicorp"
    stated = {"world": world, "seed": course.seed, "proposer": asked.proposer, "settings": course.settings.model_dump()}
    settings = stated | {
        "rounds": asked.rounds,
        "minutes": asked.minutes,
        "model": asked.endpoint and asked.endpoint.model,
    }
    settings |= {"start": _digest(course.start), "held_out": _digest(course.held_out)}
    job = Job(out or marked_out("flywheel", world, settings), "flywheel", settings)
    if earlier := job.finished():
        return earlier
    wheel = Flywheel(course, _proposer(asked, job.out), job, crew)
    if world == "robot":
        announce_compilation()
    with job:
        while len(wheel.rounds) < asked.rounds and not (asked.minutes and wheel.seconds >= 60 * asked.minutes):
            wheel.turn()
        final = wheel.final()
        with job.publishing() as root:
            wheel.policy.save(root)
            for number, folder in enumerate(wheel.workspaces, 1):
                shutil.copytree(folder, root / WORKSPACES / f"{number:02}")
            summary = {"format": FORMAT, **stated, "rounds": wheel.rounds, "final": final, **_totals(wheel, final)}
            summary |= {"held_out_tasks": list(map(course.domain.title, course.held_out)), "out": str(job.out)}
            summary["library"] = _library(wheel, course, root / LIBRARY)
            atomic.write_text(root / "report.html", flywheel_report(summary))
        return job.finish(summary)


def _digest(challenges: Sequence[Challenge]) -> str:
    return hashlib.sha256("".join(each.model_dump_json() for each in challenges).encode()).hexdigest()[:16]


def _proposer(asked: Asked, out: Path) -> Proposer:
    if asked.endpoint:
        return ModelProposer(LanguageModel(asked.endpoint, out / REPLIES))
    if asked.proposer in BUILT_IN:
        return BUILT_IN[asked.proposer]()
    return CommandProposer(asked.proposer, asked.timeout, [*BUILT_IN, "llm"])


def _totals(wheel: Flywheel, final: dict[str, Any]) -> dict[str, Any]:
    counts = {
        key: sum(each[key] for each in wheel.rounds) for key in ("proposed", "valid", "one_shot", "kept", "closed")
    }
    costs = {name: round(sum(each["cpu_seconds"][name] for each in wheel.rounds), 1) for name in COSTS}
    costs["held_out"] = round(costs["held_out"] + final["cpu_seconds"], 1)
    each_valid = round(costs["proposer"] / counts["valid"], 2) if counts["valid"] else None
    times: Summary = {"seconds": round(wheel.seconds, 1), "cpu_seconds": round(sum(costs.values()), 1)}
    times |= {"cpu_seconds_by_part": costs, "cpu_seconds_per_valid": each_valid}
    return counts | {"steps": wheel.rounds[-1]["steps"]} | times


def _library(wheel: Flywheel, course: Course, folder: Path) -> list[dict[str, Any]]:
    folder.mkdir()
    return [
        {"name": entry.name, "file": f"{LIBRARY}/{course.domain.save(entry.challenge, folder / entry.name)}"}
        | {"title": course.domain.title(entry.challenge), "parent": entry.parent, "move": entry.move}
        | {"round": entry.born, "status": entry.status, "cause": entry.cause, "changes": entry.changes}
        | {"scores": [[number, score] for number, score in entry.scores.items()], "trained": entry.trained}
        for entry in wheel.pool.entries.values()
    ]
