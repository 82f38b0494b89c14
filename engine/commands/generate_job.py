"""The steps of ``simgen generate``, in order: check, verify, try the policy, record, assemble, report.

Nothing is created until the task is verified and the policy has been run, so that bad input leaves no trace.
"""

import json
from pathlib import Path

from simgen.commands.definition import Summary
from simgen.commands.folders import default_out
from simgen.commands.stopwatch import Stopwatch
from simgen.commands.verification import announce_compilation, describe, verify
from simgen.core import atomic
from simgen.core.errors import CheckFailed
from simgen.core.jobs import Job
from simgen.core.progress import note, progress
from simgen.core.specs import Spec
from simgen.datasets.actors import check_policy
from simgen.datasets.assembly import assemble
from simgen.datasets.filming import why_no_gl
from simgen.datasets.recipe import MAX_ATTEMPTS, Recipe
from simgen.datasets.shards import Recorder, split
from simgen.datasets.tally import Tally
from simgen.envs.cameras import check_cameras
from simgen.reports.generate import generate_report
from simgen.robots import load_robot
from simgen.tasks.build import build_blueprint, complete
from simgen.tasks.refinement import has_evidence
from simgen.tasks.refinement.trials import CAUSES
from simgen.tasks.spec import Task

_VERIFIED = ".verified.json"  # Lies in the folder of an unfinished job, which then need not verify again.


class _Verified(Spec):
    """The task to record. `verification` is None if it was taken as it stood."""

    task: Task
    verification: Summary | None = None
    cpu_seconds: float = 0.0


def run(
    task: Task, recipe: Recipe, out: Path | None, *, refine: bool, format: str, workers: int, stopwatch: Stopwatch
) -> Summary:
    """Do the job, or find it done. Raises `CheckFailed` if the task is infeasible or the dataset is short."""
    check_policy(recipe.policy)
    for remark in task.notes:
        note(f"Note: {remark}")
    blueprint = build_blueprint(task, recipe.settings, recipe.variant_of(0))
    blueprint.check_splits()
    if recipe.viewing.cameras:
        check_cameras(blueprint.scene, recipe.viewing.cameras)
    no_gl = why_no_gl() if recipe.viewing.cameras else None
    settings = {
        "task": task.model_dump(mode="json"),
        "robot": load_robot(task.robot).model_dump(mode="json"),
        **recipe.model_dump(mode="json", exclude={"settings", "viewing"}),
        **recipe.settings.model_dump(mode="json"),
        **recipe.viewing.model_dump(mode="json"),
        "refine": refine,
        "format": format,
        # So that a folder of states is not taken for done once video can be had, nor the two mixed in a resumed job.
        "video": "left out for lack of OpenGL" if no_gl else "as asked for",
    }
    job = Job(out or default_out("generate", task.instruction), "generate", settings)
    if no_gl:
        note(f"{no_gl}\nGoing on with states only: this dataset will have no video.")
        recipe = recipe.without_video()
    summary = job.finished() or _record(job, task, recipe, no_gl, workers, stopwatch)
    summary["out"] = str(job.out)  # The folder may have moved since.
    if summary["episodes"] < recipe.episodes:
        raise CheckFailed(_why_short(summary), summary)
    return summary


def _record(job: Job, task: Task, recipe: Recipe, no_gl: str | None, workers: int, stopwatch: Stopwatch) -> Summary:
    announce_compilation()
    saved = job.out / _VERIFIED
    if saved.exists():
        verified = _Verified.parse(json.loads(saved.read_bytes()), str(saved))
        inherited = verified.cpu_seconds
    else:
        verified, inherited = _verify(task, job.settings["refine"]), 0.0
    task, tally = verified.task, Tally([item.id for item in verified.task.scene.objects])

    def summary() -> Summary:
        cpu_seconds = stopwatch.cpu_seconds + inherited
        return {
            "instruction": task.instruction,
            "out": str(job.out),
            "requested": recipe.episodes,
            **tally.summary(),
            "policy": recipe.policy,
            "cameras": list(recipe.viewing.cameras),
            "no_video_because": no_gl,
            "verification": verified.verification,
            "workers": workers,
            "seconds": round(stopwatch.seconds, 2),
            "cpu_seconds": round(cpu_seconds, 2),
            "cpu_seconds_per_episode": round(cpu_seconds / tally.successes, 3) if tally.successes else None,
            "verification_cpu_seconds": round(verified.cpu_seconds, 2),
        }

    if verified.verification and not verified.verification["accepted"]:
        verdict = verified.verification["verdict"]
        raise CheckFailed(f"{verdict} Nothing was written. `simgen design` reports on every round.", summary())
    recorder = Recorder({n: build_blueprint(task, recipe.settings, n) for n in recipe.variants}, recipe)
    hopeless = recorder.hopeless()
    tally.add(hopeless)
    with job:
        atomic.write_text(saved, verified.model_dump_json())
        shards = [] if hopeless else split(recipe.episodes)
        folders = job.run(recorder, shards, workers=workers, label="Recording", sizes=list(map(len, shards)))
        with job.publishing() as root:
            if folders:
                with progress("Writing the dataset", recipe.episodes) as advance:
                    inherited += assemble(recorder, folders, root, tally, advance)
            task.save(root / "task.yaml")
            result = summary()
            atomic.write_text(root / "report.html", generate_report(result, task, recipe, recorder.blueprint, tally))
        saved.unlink()
        return job.finish(result)


def _verify(task: Task, refine: bool) -> _Verified:
    if not refine or has_evidence(task):
        return _Verified(task=complete(task))
    stopwatch = Stopwatch()
    refinement = verify(task)  # At the default seed, so that this is the task that `gym.make` gives.
    verification = describe(refinement)
    if refinement.accepted:
        note("".join([refinement.verdict, *(f"\n  Refinement {change}." for change in verification["changes"])]))
    return _Verified(task=refinement.task, verification=verification, cpu_seconds=stopwatch.cpu_seconds)


def _why_short(summary: Summary) -> str:
    cause = CAUSES[next(iter(summary["failures"]))]
    if not summary["episodes"]:
        return (
            f"The policy {summary['policy']} succeeded in 0 of {summary['attempts']} attempts, so there is no dataset. "
            f"Most often, {cause}. Try another policy, or check the task with `simgen design`."
        )
    return (
        f"The dataset has {summary['episodes']} of {summary['requested']} episodes, since the rest failed "
        f"{MAX_ATTEMPTS} attempts each. Most often, {cause}. It can be used as it is, or ask for more episodes."
    )
