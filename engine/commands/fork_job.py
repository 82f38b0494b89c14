"""The steps of ``simgen fork``, in order: run the trials, give credit, write the folder, film, report."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from simgen.commands.company_staff import REPLIES
from simgen.commands.definition import Summary
from simgen.commands.folders import marked_out
from simgen.commands.fork_plan import Plan
from simgen.core import atomic
from simgen.core.errors import InputError
from simgen.core.jobs import Job
from simgen.core.llm import Endpoint, LanguageModel
from simgen.core.llm_budget import Budget
from simgen.core.progress import note
from simgen.core.runners import Crew
from simgen.core.stopwatch import Stopwatch
from simgen.core.user_code import fingerprint
from simgen.datasets.actors import CarriedPolicy
from simgen.datasets.filming import why_no_gl
from simgen.envs.cameras import check_cameras
from simgen.envs.options import Viewing
from simgen.minicorp.firm.agents.staff import LLM
from simgen.policies.folders import admit
from simgen.reports.fork import fork_report
from simgen.studies.fork.credit import give_credit
from simgen.studies.fork.findings import Finding, findings_of
from simgen.studies.fork.folder import Entry, write_folder
from simgen.studies.fork.pairs import write_pairs
from simgen.studies.fork.robot.filming import film_branch
from simgen.studies.fork.robot.source import RobotSource
from simgen.studies.fork.showcase import Shown, showcase
from simgen.studies.fork.study import Study, Trial, split

VIDEOS = "videos"


class Model(NamedTuple):
    """The language model's keys. Only its name is a setting of the job."""

    url: str | None
    name: str
    seconds: float
    tokens: int


def run(plan: Plan, viewing: Viewing, model: Model, crew: Crew, out: Path | None, stopwatch: Stopwatch) -> Summary:
    """Do the job, or find it done."""
    source, settings, no_gl = plan.study.source, plan.settings(), None
    if not isinstance(source, RobotSource):
        viewing = Viewing()
    elif viewing.cameras:
        check_cameras(source.blueprint.scene, viewing.cameras)
        if no_gl := why_no_gl():
            note(f"{no_gl}\nGoing on without videos.")
            viewing = Viewing()
    settings |= viewing.model_dump(mode="json", include={"cameras", "resolution"})
    named = plan.code_named()
    if LLM in named and crew.runner != "local":
        raise InputError("A model's replies and spending are kept in one folder, so llm agents need runner=local.")
    if model.url and LLM not in named:
        raise InputError("llm_url is of no use without a model in some role. Add agents=llm, or leave it out.")
    settings["llm_model"] = model.name if LLM in named else None
    if isinstance(source, RobotSource):
        settings["code"] = {name: admit(name) for name in sorted(named)}
    else:
        settings["code"] = {name: fingerprint(name) for name in sorted(named) if ":" in name}
    job = Job(out or marked_out("fork", source.title, settings), "fork", settings)
    if (summary := job.finished()) is None:
        plan = plan.checked()
        if isinstance(source, RobotSource):
            source.luggage = [CarriedPolicy(name, afar=crew.runner != "local") for name in sorted(named)]
        elif LLM in named:
            budget = Budget(model.tokens, job.out.absolute() / REPLIES)
            source.luggage = LanguageModel(Endpoint.of(model.url, model.name, model.seconds), budget.folder, budget)
        summary = _fork(job, plan, viewing, no_gl, crew, stopwatch)
    return summary | {"out": str(job.out)}  # The folder may have moved since.


def _fork(job: Job, plan: Plan, viewing: Viewing, no_gl: str | None, crew: Crew, stopwatch: Stopwatch) -> Summary:
    study, source, trials = plan.study, plan.study.source, plan.trials()

    def run_trials(trials: Sequence[Trial], label: str, stage: str) -> list[Finding]:
        if not (shards := split(trials)):
            return []
        sizes = [shard.branches for shard in shards]
        folders = job.run(study, shards, **crew._asdict(), label=label, sizes=sizes, stage=stage)
        return findings_of(study, trials, shards, folders)

    with job:
        first, credit, further = run_trials(trials, "Branches", "first"), None, list[Finding]()
        if plan.sweep:
            credit, further = give_credit(
                study, first, plan.arms_at, lambda more: run_trials(more, "Second pass", "second")
            )
        findings = [*first, *further]
        # Moments that were added between the others belong among them. Those that were only tried again do not.
        swept = {finding.trial.at: finding for finding in reversed(findings)}
        listed = [swept[at] for at in sorted(swept)]
        shown = showcase(findings, credit)
        films = _film(job, study, shown, viewing, crew)
        with job.publishing() as root:
            write_folder(study, findings, root)
            videos = _keep(films, shown, viewing, root)
            summary = {
                "world": source.WORLD,
                "title": source.title,
                "unit": source.UNIT,
                "recorded": {"first": source.span.start, "last": source.span[-1], "outcome": source.outcome},
                "lineage": source.lineage,
                "at": plan.moments.start,
                "metric": study.metric.name,
                "replicates": plan.replicates,
                **study.conditions.model_dump(),
                "paired": study.repeatable,
                "arms": [row for finding in listed for row in finding.arms],
                "unchanged": [finding.unchanged for finding in listed],
                "credit": credit,
                "branches": sum(finding.trial.branches for finding in findings),
                **write_pairs(study, findings, root),
                "videos": videos,
                "no_video_because": no_gl,
                "out": str(job.out),
                **stopwatch.cost(job.cluster_cpu_seconds),
            }
            atomic.write_text(root / "report.html", fork_report(summary, study, shown, root))
        return job.finish(summary)


def _film(job: Job, study: Study, shown: Sequence[Shown], viewing: Viewing, crew: Crew) -> Sequence[Path]:
    """Always on this machine, which is the one that is known to draw."""
    if not viewing.cameras:
        return []
    frames = max(each.entries[0].result.length for each in shown) + 1

    def film(entry: Entry, folder: Path) -> None:
        branch = study.source.continued(
            study.fork(entry.result.at, entry.arm, entry.result.replicate), entry.trajectory
        )
        assert isinstance(branch, RobotSource)
        film_branch(branch, viewing, frames, folder)

    workers = crew.workers if crew.runner == "local" else None
    return job.run(film, [each.entries[0] for each in shown], workers=workers, label="Filming", stage="films")


def _keep(films: Sequence[Path], shown: Sequence[Shown], viewing: Viewing, root: Path) -> list[Summary]:
    videos = []
    for folder, each in zip(films, shown, strict=False):
        (root / VIDEOS).mkdir(exist_ok=True)
        entry = each.entries[0]
        for camera in viewing.cameras:
            file = f"{VIDEOS}/branch-{entry.number}-{camera}.mp4"
            shutil.copyfile(folder / f"{camera}.mp4", root / file)
            videos.append({"arm": entry.arm and entry.arm.name, "branch": entry.number, "camera": camera, "file": file})
    return videos
