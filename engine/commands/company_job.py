"""What the company commands share: their keys, their default folders, and a resumable job with a shard a world."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field, InstanceOf

from simgen.commands.definition import Summary
from simgen.commands.folders import default_out
from simgen.commands.stopwatch import Stopwatch
from simgen.core import atomic
from simgen.core.runners import Runner, check_runner
from simgen.core.specs import Document

if TYPE_CHECKING:
    from simgen.minicorp.market.spec import MarketSpec

Market = str | dict[str, Any] | Path | InstanceOf[Document]
Worlds = Annotated[int, Field(ge=1, le=100_000)]
Workers = Annotated[int, Field(ge=1, le=256)]

_RESULT = "result.json"


def report_line(summary: Summary) -> str:
    return f"Report: {Path(summary['out'], 'report.html')}"


def folder_for(kind: str, name: str, settings: dict[str, Any]) -> Path:
    """The same for the same settings, so that a command finds its work again, and another for any others."""
    from simgen.core.seeding import derive

    folder = default_out("company", f"{kind} {name}")
    return folder.with_name(f"{folder.name}-{derive(0, json.dumps(settings, sort_keys=True)) % 16**6:06x}")


def run_worlds(
    kind: str,
    market: Any,
    keys: dict[str, Any],
    work: Callable[["MarketSpec", int, int, Path], Any],
    merge: Callable[["MarketSpec", list[Any], list[Path], Path], Summary],
    report: Callable[[Summary, Path], str],
    *,
    workers: int | None,
    out: Path | None,
    runner: Runner = "local",
    address: str | None = None,
) -> Summary:
    """Do ``simgen company <kind>``, or find it done.

    Args:
        keys: All that decides the result beside the market, with `worlds` and `seed`.
        work: ``work(spec, world, seed, folder)`` does one world, and returns JSON data in which arrays may stand.
        merge: ``merge(spec, results, folders, root)`` writes what it likes into `root`, and returns the findings.
        report: ``report(summary, root)`` returns the page.
        workers, runner, address: As `Job.run` takes them.
    """
    stopwatch = Stopwatch()
    from simgen.core.jobs import Job
    from simgen.core.seeding import derive
    from simgen.minicorp.market.presets import FILE_NAME, load_market

    check_runner(runner, address)
    spec = load_market(market)
    settings = keys | {"market": spec.model_dump(mode="json")}
    job = Job(out or folder_for(kind, spec.name, settings), f"company {kind}", settings)
    if earlier := job.finished():
        return earlier | {"out": str(job.out)}

    def shard(world: int, folder: Path) -> None:
        result = work(spec, world, derive(keys["seed"], kind, world), folder)
        (folder / _RESULT).write_text(json.dumps(result, default=lambda array: array.tolist()))

    with job:
        worlds = range(keys["worlds"])
        folders = list(job.run(shard, worlds, workers=workers, runner=runner, address=address, label="Worlds"))
        with job.publishing() as root:
            found = merge(spec, [json.loads((folder / _RESULT).read_bytes()) for folder in folders], folders, root)
            cpu_seconds = stopwatch.cpu_seconds + job.cluster_cpu_seconds
            cost = {"seconds": round(stopwatch.seconds, 2), "cpu_seconds": round(cpu_seconds, 2)}
            summary = keys | {"market": FILE_NAME, "market_name": spec.name} | found | cost | {"out": str(job.out)}
            spec.save(root / FILE_NAME)
            atomic.write_text(root / "report.html", report(summary, root))
        return job.finish(summary)
