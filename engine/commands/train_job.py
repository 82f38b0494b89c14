"""The steps of ``simgen train``, in order: set the course up, resume or extend, learn, film, report."""

import shutil
from pathlib import Path
from typing import Any

from simgen.commands.definition import Summary
from simgen.commands.folders import marked_out
from simgen.commands.train_request import Request
from simgen.commands.verification import announce_compilation
from simgen.core import atomic
from simgen.core.devices import cpu_threads, repeatable_convolutions
from simgen.core.errors import InputError
from simgen.core.jobs import Job
from simgen.core.progress import note
from simgen.core.stopwatch import Stopwatch
from simgen.datasets.filming import why_no_gl
from simgen.reports.train import train_report
from simgen.studies.training.checks import RobotCheck
from simgen.studies.training.films import film_trials
from simgen.studies.training.loop import Budget, Training, thinned

FORMAT = "simgen.training/1"
SAVED, LOGS = "training.simgen", "tensorboard"


def run(
    request: Request, budget: Budget, videos: int, extend: Path | None, out: Path | None, watch: Stopwatch
) -> Summary:
    room = request.room
    # PPO's network is too small to gain from a second thread, which goes to the worlds and changes no bit. In
    # imitation the count of threads decides the order of sums, so there it is part of the run.
    threads = room.threads if request.kind == "imitation" and room.device.type == "cpu" else 1
    course = request.stated | {"material": request.material, "threads": threads}
    settings = {"run": course, **budget._asdict(), "check_episodes": room.check_episodes, "videos": videos}
    job = Job(out or marked_out("train", room.title, settings), "train", settings)
    if earlier := job.finished():
        return earlier
    if extend:
        job.check_shares(extend, "run")
    no_gl = why_no_gl() if request.kind != "company" and (videos or request.stated.get("cameras")) else None
    if no_gl and request.stated.get("cameras"):
        raise InputError(f"Checking a policy that sees images needs OpenGL. {no_gl}")
    if request.kind != "company":
        announce_compilation()
    with job, cpu_threads(threads), repeatable_convolutions():
        training, saved = Training(request.open_course(room)), job.out / SAVED
        if saved.exists():
            training.restore(saved)
            note(f"Resuming {job.out} from step {training.learner.steps:,}.")
        elif extend:
            training.restore(extend / SAVED)
            if budget.steps is not None and budget.steps < training.learner.steps:
                raise InputError(f"{extend} has had {training.learner.steps:,} steps already. Ask for more.")
            if budget.minutes is not None and 60 * budget.minutes <= training.seconds:
                spent = f"{extend} has had {training.seconds / 60:.2g} minutes already"
                raise InputError(f"{spent}, and those count. Ask for more minutes in all.")
            if (extend / LOGS).is_dir():
                shutil.copytree(extend / LOGS, job.out / LOGS, dirs_exist_ok=True)
        stopped_by = training.run(budget, saved, job.out / LOGS)
        with job.publishing() as root:
            training.learner.policy.save(root)
            if no_gl:
                note(f"{no_gl}\nGoing on with no videos.")
            summary = {"format": FORMAT, **request.stated, "stopped_by": stopped_by} | _figures(training)
            summary["videos"] = _videos(training, 0 if no_gl else videos, root)
            summary |= {"command_seconds": round(watch.seconds, 2), "threads": room.threads, "out": str(job.out)}
            atomic.write_text(root / "report.html", train_report(summary, root))
        return job.finish(summary)


def _figures(training: Training) -> dict[str, Any]:
    times = {"seconds": round(training.seconds, 2), "cpu_seconds": round(training.cpu_seconds, 2)}
    return {"steps": training.learner.steps, **times, "checks": training.checks, "curve": thinned(training.curve)}


def _videos(training: Training, most: int, root: Path) -> list[dict[str, Any]]:
    check = training.course.check
    if not (most and isinstance(check, RobotCheck)):
        return []
    if not check.trials:  # The last check was made before a kill.
        check(training.learner.policy)
    return film_trials(check.trials, most, root)
