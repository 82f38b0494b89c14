"""A replay that is quick and has no shards: it looks, and with a folder it also leaves a summary and a report."""

from collections.abc import Callable
from pathlib import Path

from simgen.commands.definition import Summary
from simgen.core import atomic
from simgen.core.errors import InputError
from simgen.core.jobs import Job
from simgen.core.stopwatch import Stopwatch
from simgen.reports.page import render


def check_outside(out: Path | None, path: Path, what: str) -> None:
    if out is not None and out.resolve().is_relative_to(path.resolve()):
        raise InputError(f"{out} is inside {what}, which replay never changes. Choose another out=.")


def summarise(
    kind: str, path: Path, digest: str, examine: Callable[[], list[Summary]], out: Path | None, stopwatch: Stopwatch
) -> Summary:
    """The counts, and under `kind` each finding, whose `difference` is None if it is identical.

    `digest` is of what is replayed, so that an old verdict is never given for something that has changed since. The
    report is the template ``replay_<kind>``.
    """
    check_outside(out, path, str(path))
    job = out and Job(out, "replay", {kind: digest})
    if job and (done := job.finished()) is not None:
        return done
    findings = examine()
    counts = {"checked": len(findings), "identical": sum(not finding["difference"] for finding in findings)}
    summary = counts | {kind: findings, "out": out and str(out), **stopwatch.cost()}
    if not job:
        return summary
    with job:
        atomic.write_text(job.out / "report.html", render(f"replay_{kind}", summary=summary, path=str(path)))
        return job.finish(summary)
