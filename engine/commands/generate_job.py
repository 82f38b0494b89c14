"""The steps of ``simgen generate``, in order: check, verify, try the policy, record, assemble, report.

For one task, nothing is created until it is verified and the policy has been run, so that bad input leaves no trace.
Many tasks are got ready as shards, and one that cannot be recorded is left out.
"""

import shutil
from collections.abc import Iterable
from pathlib import Path

from simgen.commands.definition import Summary
from simgen.commands.folders import default_out
from simgen.commands.generate_preparation import PREPARED, Prepared, Preparer
from simgen.commands.generate_request import Order, Request
from simgen.commands.generate_summary import Findings, why_short
from simgen.commands.verification import announce_compilation
from simgen.core import atomic
from simgen.core.cpus import usable_cpus
from simgen.core.errors import CheckFailed, InputError
from simgen.core.jobs import Job
from simgen.core.progress import note, progress
from simgen.core.runners import Crew
from simgen.core.stopwatch import Stopwatch
from simgen.datasets.actors import CarriedPolicy
from simgen.datasets.assembly import Assembler
from simgen.datasets.checksums import require_whole
from simgen.datasets.contents import Contents
from simgen.datasets.filming import why_no_gl
from simgen.datasets.recipe import Recipe
from simgen.datasets.recorder import Recorder
from simgen.datasets.replay_files import FOLDER
from simgen.datasets.sensors import Sensors
from simgen.datasets.shards import Shard
from simgen.datasets.task_files import save_tasks
from simgen.envs.cameras import check_cameras
from simgen.envs.padding import Padding
from simgen.reports.dataset_card import seal
from simgen.reports.generate import generate_report
from simgen.tasks.build import build_blueprint


def run(
    request: Request,
    recipe: Recipe,
    policy_code: str | None,
    out: Path | None,
    refine: bool,
    crew: Crew,
    stopwatch: Stopwatch,
) -> Summary:
    """Do the job, or find it done. Raises `CheckFailed` if a task is infeasible or the dataset is short."""
    _check_tasks(request, recipe)
    no_gl = why_no_gl() if recipe.sensors.cameras and crew.runner == "local" else None  # A cluster draws for itself.
    settings = {
        **request.settings(),
        **recipe.model_dump(mode="json", exclude={"settings", "sensors"}),
        **recipe.settings.model_dump(mode="json"),
        **recipe.sensors.model_dump(mode="json"),
        "refine": refine,
        "policy_code": policy_code,
        # So that a folder of states is not taken for done once video can be had, nor the two mixed in a resumed job.
        "video": "left out for lack of OpenGL" if no_gl else "as asked for",
    }
    job = Job(out or default_out("generate", request.title), "generate", settings)
    if no_gl:
        note(f"{no_gl}\nGoing on with states only: this dataset will have no video.")
        recipe = recipe.replace(sensors=Sensors())
    if summary := job.finished():
        require_whole(job.out / dataset["folder"] for dataset in summary["datasets"])
    else:
        workers = crew.workers or (usable_cpus() if crew.runner == "local" else None)
        summary = _record(job, Findings(request, recipe, no_gl, workers, stopwatch), refine, crew)
    summary["out"] = str(job.out)  # The folder may have moved since.
    if summary["episodes"] < summary["requested"]:
        raise CheckFailed(why_short(summary), summary)
    return summary


def _check_tasks(request: Request, recipe: Recipe) -> None:
    """Some faults show only in a plan or a compiled scene."""
    for name, task in (each for order in request.orders for each in order.tasks.items()):
        for remark in task.notes if request.alone else ():
            note(f"Note: {remark}")
        try:
            blueprint = build_blueprint(task, recipe.settings, recipe.variant_of(0))
            blueprint.check_splits()
            recipe.sensors.check_length(blueprint.max_steps, raw_images=recipe.format == "minari")
        except InputError as error:
            raise InputError(f"In the task {name}: {error}") if request.many else error from None
    if recipe.sensors.cameras:
        check_cameras(blueprint.scene, recipe.sensors.cameras, recipe.sensors.extra_cameras)


def _record(job: Job, findings: Findings, refine: bool, crew: Crew) -> Summary:
    announce_compilation()
    request, recipe, where = findings.request, findings.recipe, crew._asdict()
    policy = CarriedPolicy(recipe.policy, afar=crew.runner != "local")
    preparer = Preparer(recipe, policy, refine, request.many)
    briefs = [(name, task, order.robot) for order in request.orders for name, task in order.tasks.items()]
    if request.alone:
        resumed = (job.out / PREPARED).exists()  # An unfinished job keeps it, and then need not verify again.
        only = Prepared.load(job.out) if resumed else preparer.prepare(*briefs[0], watched=True)
        findings.set_prepared([only])
        findings.inherited_cpu_seconds += only.cpu_seconds if resumed else 0.0
        if only.verification and not only.verification["accepted"]:
            verdict, summary = only.verification["verdict"], findings.summary(job)
            raise CheckFailed(f"{verdict} Nothing was written. `simgen design` reports on every round.", summary)
    with job:
        if request.alone:
            only.save(job.out)
        else:
            findings.set_prepared(
                map(Prepared.load, job.run(preparer, briefs, label="Verifying", stage="tasks", **where))
            )
        recorded = []
        for number, order in enumerate(request.orders):
            if recorder := _recorder(order, findings, policy):
                shards, label = recorder.shards, f"Recording {order.folder}".strip()
                sizes = [len(episodes) for _, episodes in shards]
                folders = job.run(recorder, shards, label=label, sizes=sizes, stage=f"robot{number}", **where)
                recorded.append((order, recorder, folders))
        with job.publishing() as root:
            for order, recorder, folders in recorded:
                _assemble(root / order.folder, order, recorder, folders, findings)
            if request.alone and not recorded:
                save_tasks(root, {briefs[0][0]: only.task}, briefs[0][2], many=False)
            summary = findings.summary(job)
            first = next(iter(findings.prepared.values())).task
            page = generate_report(summary, first if request.alone else None, recipe, findings.tally, findings.sealed)
            atomic.write_text(root / "report.html", page)
        (job.out / PREPARED).unlink(missing_ok=True)
        return job.finish(summary)


def _recorder(order: Order, findings: Findings, policy: CarriedPolicy) -> Recorder | None:
    usable = findings.usable(order)
    notes = {name: each.notes for name, each in usable.items() if each.notes}
    if not notes:
        return None
    padding = Padding.fitting(each.slots for each in notes.values()) if findings.request.many else None
    contents = Contents(robot=order.robot.name, tasks=notes, padding=padding, recipe=findings.recipe)
    return Recorder(contents, {name: each.task for name, each in usable.items()}, order.robot, policy)


def _assemble(root: Path, order: Order, recorder: Recorder, shards: Iterable[Path], findings: Findings) -> None:
    save_tasks(
        root, {name: each.task for name, each in findings.usable(order).items()}, order.robot, findings.request.many
    )
    total = sum(part.recipe.episodes for part in recorder.parts)
    with progress("Writing the dataset", total) as advance, Assembler(root, recorder.contents) as assembler:
        for shard in map(Shard, shards):
            if shard.run != recorder.run:  # This run's clocks did not see it.
                findings.inherited_cpu_seconds += shard.cpu_seconds
            for key, text in shard.blueprints:
                assembler.add_blueprint(key, text)
            for attempts, episode in shard:
                assembler.add_attempts(attempts)
                videos = {name: video.path for name, video in episode.videos.items()} if episode else None
                findings.tally.add(attempts, videos, order.folder)
                if episode:
                    assembler.add_episode(episode)
                advance()
    if assembler.manifest and assembler.blueprint:
        findings.sealed[order.folder] = seal(root, assembler.manifest, assembler.blueprint)
    else:
        shutil.rmtree(root / FOLDER)
