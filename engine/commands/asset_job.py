"""The job that every route to an asset ends in: a folder for each, a summary and a report."""

import hashlib
import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path

from simgen.commands.asset_shard import OUTPUT, Order, fill, result_of
from simgen.commands.definition import Summary
from simgen.commands.verification import announce_compilation
from simgen.core import atomic
from simgen.core.errors import CheckFailed, InputError
from simgen.core.jobs import Job
from simgen.core.stopwatch import Stopwatch
from simgen.physics.mesh_files import MAX_BYTES
from simgen.reports.assets import assets_report

_HASHED = MAX_BYTES // 2  # at each end of a file, which is all of any mesh. Only a model's weights are larger.


def digests(files: Iterable[Path], root: Path) -> dict[str, str]:
    """What tells a job that its input has changed, by each file's path from `root`."""
    result = {}
    for file in files:
        try:
            with file.open("rb") as stream:
                digest, size = hashlib.sha256(stream.read(_HASHED)), file.stat().st_size
                stream.seek(max(stream.tell(), size - _HASHED))
                digest.update(stream.read())
            text = f"{size} bytes, {digest.hexdigest()[:12]}"
        except OSError:
            text = "unreadable"
        result[file.relative_to(root).as_posix() if root in file.parents else file.name] = text
    return result


def model_digests(model: str | None) -> dict[str, str] | str | None:
    """A folder counts by its weights, which training again changes, and a hub's model by its name."""
    return digests(sorted(Path(model).rglob("*.safetensors")), Path(model)) if model and Path(model).is_dir() else model


def run(job: Job, title: str, orders: Sequence[Order], workers: int | None, stopwatch: Stopwatch) -> Summary:
    """Do the job, or find it done. Raises `CheckFailed` if an asset was made and is not sound."""
    summary: Summary = job.finished() or _make(job, title, orders, workers, stopwatch)
    if faulty := [entry for entry in summary["assets"] if entry["fault"]]:
        count = f"{len(faulty)} of {len(summary['assets'])} assets failed their trials. " * (len(orders) > 1)
        raise CheckFailed(f"{count}{faulty[0]['name']} was written, but {faulty[0]['fault']}.", summary)
    return summary


def _make(job: Job, title: str, orders: Sequence[Order], workers: int | None, stopwatch: Stopwatch) -> Summary:
    with job:
        announce_compilation()
        folders = job.run(fill, orders, workers=workers, label="Making and trying assets")
        results = [(*result_of(folder), folder) for folder in folders]
        made, skipped = ([each for each in results if ("reason" in each[0]) == bad] for bad in (False, True))
        if not made:
            for folder in folders:  # so that `out` is free for another try
                shutil.rmtree(folder)
            raise InputError(f"None of the {len(orders)} could be used. The first: {skipped[0][0]['reason']}")
        entries = [entry for entry, _, _ in made]
        summary = {"file": entries[0]["file"]} if len(orders) == 1 else {}
        summary |= {"assets": entries, "skipped": [entry for entry, _, _ in skipped], "out": str(job.out)}
        summary |= stopwatch.cost()
        with job.publishing() as root:
            for entry, _, folder in made:
                shutil.copytree(folder / OUTPUT, root / entry["name"])
            page = assets_report(summary, [pictures for _, pictures, _ in made], job.kind, title)
            atomic.write_text(root / "report.html", page)
        return job.finish(summary)
