"""What the company commands share: their keys, their default folders, and a resumable job with a shard a world."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from simgen.commands.definition import Summary
from simgen.commands.folders import marked_out
from simgen.core import atomic
from simgen.core.runners import Runner, check_runner
from simgen.core.stopwatch import Stopwatch

if TYPE_CHECKING:
    from simgen.minicorp.market.spec import MarketSpec


_RESULT = "result.json"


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
    job = Job(out or marked_out("company", f"{kind} {spec.name}", settings), f"company {kind}", settings)
    if earlier := job.finished():
        return earlier

    def shard(world: int, folder: Path) -> None:
        result = work(spec, world, derive(keys["seed"], kind, world), folder)
        (folder / _RESULT).write_text(json.dumps(result, default=lambda array: array.tolist()))

    with job:
        worlds = range(keys["worlds"])
        folders = list(job.run(shard, worlds, workers=workers, runner=runner, address=address, label="Worlds"))
        with job.publishing() as root:
            found = merge(spec, [json.loads((folder / _RESULT).read_bytes()) for folder in folders], folders, root)
            cost = stopwatch.cost(job.cluster_cpu_seconds)
            summary = keys | {"market": FILE_NAME, "market_name": spec.name} | found | cost | {"out": str(job.out)}
            spec.save(root / FILE_NAME)
            atomic.write_text(root / "report.html", report(summary, root))
        return job.finish(summary)
