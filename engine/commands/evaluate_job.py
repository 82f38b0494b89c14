"""The steps of ``simgen evaluate``, in order: check, verify the tasks, run the episodes, film failures, report."""

import json
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from simgen.commands.definition import Summary
from simgen.commands.folders import default_out, marked_out
from simgen.commands.generate_preparation import Prepared, Preparer
from simgen.commands.generate_request import Request
from simgen.commands.verification import announce_compilation
from simgen.core import atomic
from simgen.core.errors import InputError
from simgen.core.jobs import Job
from simgen.core.progress import note
from simgen.core.runners import Crew
from simgen.core.stopwatch import Stopwatch
from simgen.datasets.actors import CarriedPolicy
from simgen.datasets.filming import why_no_gl
from simgen.datasets.recipe import Recipe
from simgen.envs.cameras import check_cameras
from simgen.policies.compensation import check_methods
from simgen.policies.remote import RemotePolicy
from simgen.reports.evaluate import evaluate_report
from simgen.reports.stress import stress_report
from simgen.studies.evaluation.contestants import Contestant
from simgen.studies.evaluation.deployments import Deployer
from simgen.studies.evaluation.episodes import ROWS, Examiner
from simgen.studies.evaluation.failures import film_failures
from simgen.studies.evaluation.findings import findings
from simgen.studies.evaluation.stress_findings import stress_findings
from simgen.studies.evaluation.trials import Trials
from simgen.tasks.build import build_blueprint
from simgen.tasks.refinement import has_evidence
from simgen.world.worlds import Worlds

FORMAT = "simgen.evaluation/1"
TABLE = "episodes.parquet"


class Examination(NamedTuple):
    request: Request
    recipe: Recipe
    contestants: dict[str, Contestant]
    keys: dict[str, Any]
    trials: Trials


def run(exam: Examination, crew: Crew, out: Path | None, stopwatch: Stopwatch) -> Summary:
    request, recipe, contestants, trials = exam.request, exam.recipe, exam.contestants, exam.trials
    stated = {"episodes": recipe.episodes, "seed": recipe.seed, **recipe.settings.model_dump(mode="json")}
    stated |= trials.stated()
    policies = [
        {"name": name, "source": each.source, **each.viewing.model_dump(mode="json")}
        for name, each in contestants.items()
    ]
    settings = request.settings() | stated | exam.keys | {"policies": policies}
    job = Job(out or default_folder(request.title, settings, contestants), "evaluate", settings)
    if earlier := job.finished():
        return earlier
    _check(exam, crew)
    announce_compilation()
    where = crew_for(crew, contestants)._asdict()
    briefs = [(name, task, order.robot) for order in request.orders for name, task in order.tasks.items()]
    preparer = Preparer(recipe, CarriedPolicy("expert"), exam.keys["refine"], request.many)
    with job:
        prepared = list(map(Prepared.load, job.run(preparer, briefs, label="Verifying", stage="tasks", **where)))
        names = [
            name if request.many else each.task.instruction for (name, _, _), each in zip(briefs, prepared, strict=True)
        ]
        tasks = {name: (each.task, robot) for name, each, (_, _, robot) in zip(names, prepared, briefs, strict=True)}
        examiner = Examiner(tasks, contestants, recipe)
        deployer = None if trials.plain else Deployer(examiner, trials)
        work: Any = deployer or examiner
        shards = work.shards
        folders = job.run(work, shards, label="Episodes", sizes=[len(each.episodes) for each in shards], **where)
        found = [
            (row, folder / f"{row['episode']}.npy")
            for folder in folders
            for row in json.loads((folder / ROWS).read_bytes())
        ]
        with job.publishing() as root:
            rows = [row for row, _ in found]
            table = pa.Table.from_pylist(rows, metadata={"format": FORMAT})
            pq.write_table(table.sort_by([("task", "ascending"), ("episode", "ascending")]), root / TABLE)
            failures = [
                (row, file) for row, file in found if not row["success"] and file.exists() and trials.shows(row)
            ]
            if no_gl := why_no_gl() if failures and exam.keys["videos"] else None:
                note(f"{no_gl}\nGoing on with no videos of the failures.")
            subgoals = {
                name: [str(each.condition) for each in examiner.worlds(name, recipe.variants[0]).blueprint.milestones]
                for name in tasks
            }
            summary = {"format": FORMAT, **stated, "table": TABLE}
            tally = partial(stress_findings, trials=trials) if deployer else findings
            summary |= tally(rows, subgoals, list(contestants))
            summary["tasks"] = [
                {"name": name, "instruction": each.task.instruction, "verified": _verified(each)}
                for name, each in zip(names, prepared, strict=True)
            ]
            summary["videos"] = [] if no_gl else film_failures(examiner, failures, exam.keys["videos"], root)
            summary |= stopwatch.cost(job.cluster_cpu_seconds) | {"out": str(job.out)}
            page = (
                stress_report(summary, deployer.traces(folders), root) if deployer else evaluate_report(summary, root)
            )
            atomic.write_text(root / "report.html", page)
        return job.finish(summary)


def default_folder(title: str, settings: dict[str, Any], contestants: dict[str, Contestant]) -> Path:
    """Other weights may stand behind a user's name or address next time, so their results are not found again."""
    if all(each.built_in or each.trained for each in contestants.values()):
        return marked_out("evaluate", title, settings)
    return Path(f"{default_out('evaluate', title)}-{datetime.now():%Y%m%d-%H%M%S-%f}")


def crew_for(crew: Crew, contestants: dict[str, Contestant]) -> Crew:
    """A user's own policy may be too large to copy, so it gets one process unless they ask for more."""
    ours = all(each.built_in or each.trained for each in contestants.values())
    return crew._replace(workers=crew.workers or (None if ours or crew.runner != "local" else 1))


def _verified(prepared: Prepared) -> bool:
    return bool(prepared.verification["accepted"] if prepared.verification else has_evidence(prepared.task))


def _check(exam: Examination, crew: Crew) -> None:
    """What would stop the job at its first episode, before anything is written."""
    cameras = {name for each in exam.contestants.values() if not each.built_in for name in each.viewing.cameras}
    for order in exam.request.orders:
        for task in order.tasks.values():
            blueprint = build_blueprint(task, exam.recipe.settings, exam.recipe.variant_of(0))
            blueprint.check_splits()
        for stress in filter(None, exam.trials.arms.values()):
            stress.check(order.robot)
        if cameras:
            check_cameras(blueprint.scene, sorted(cameras))
    if cameras and crew.runner == "local" and (no_gl := why_no_gl()):
        raise InputError(f"The policy needs images. {no_gl}")
    for each in exam.contestants.values():
        check_methods(exam.trials.methods, each.policy, each.name)
        if isinstance(each.policy, RemotePolicy):
            each.policy.connect()
            each.policy.close()
        elif not each.built_in and crew.runner == "local":
            each.try_once(Worlds(blueprint))
