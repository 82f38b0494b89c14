"""``simgen bench``: the engine's speed beside its targets and its peers."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, NonNegativeInt

from simgen.commands.definition import DEFAULT, Summary, command
from simgen.commands.folders import report_line
from simgen.commands.tables import table
from simgen.core.progress import note


def _text(summary: Summary) -> str:
    from simgen.studies.bench.figures import cells

    rows = [cells(figure) for figure in summary["figures"]]
    lines = [
        f'"{summary["instruction"]}" on {summary["cpus"]} usable CPUs: {summary["rounds"]} rounds, '
        f"{summary['worlds']} worlds a vector env, memory over {summary['resets']:,} resets.",
        "",
        table([list(rows[0]), *(list(row.values()) for row in rows)]),
        "",
        "Our steps include resets, and the peers' do not. The share of bare mj_step and the video leave them out.",
    ]
    explained = set()
    for figure in summary["figures"]:
        if (why := figure["not_measured"]) and why not in explained:
            explained.add(why)
            lines.append(f"{figure['label']}: not measured. {why}")
    if summary["out"]:
        lines.append(report_line(summary))
    return "\n".join(lines)


@command(text=_text)
def bench(
    task: Any = DEFAULT,
    *,
    seconds: Annotated[float, Field(gt=0, le=86_400)] = DEFAULT,
    rounds: Annotated[int, Field(ge=1, le=1000)] = DEFAULT,
    worlds: Annotated[int, Field(ge=2, le=4096)] = DEFAULT,
    resets: Annotated[int, Field(ge=1, le=10_000_000)] = DEFAULT,
    seed: NonNegativeInt = DEFAULT,
    peers: Path = DEFAULT,
    out: Path | None = DEFAULT,
) -> Summary:
    """Measure stepping, resets, video and memory, beside robosuite and Gymnasium-Robotics.

    The targets are those for pick_place. One that is missed is shown, and is no error. Leave the machine idle: the
    figure for two threads needs two free cores.

    The summary has `figures: [{name, unit, median, low, high, samples, at_least, at_most, met, not_measured}]`,
    `peers: [{name, status, versions, problem}]`, and the `methods` in words.

    Args:
        task: A sentence, a task file, or the name of a built-in task.
        seconds: About how long the timed rounds take in all. Video, memory and loading come on top.
        rounds: How many turns each side takes. A figure is their median. Each round also films one episode.
        worlds: How many the vector environments have.
        resets: Over how many memory is watched.
        seed: Decides the episodes and the random actions.
        peers: A folder with the virtual environments robosuite and fetch, which `make bench` builds.
        out: A folder for summary.json and report.html. One that holds this benchmark already is shown as it is.

    Example:
        simgen bench
        simgen bench open_drawer seconds=10 rounds=3 resets=1000 out=runs/bench/drawer
    """
    from simgen.core import atomic
    from simgen.core.jobs import Job
    from simgen.reports.bench import bench_report
    from simgen.studies.bench.run import benchmark
    from simgen.tasks.library import load_task

    spec = load_task(task)
    keys: dict[str, Any] = {"seconds": seconds, "rounds": rounds, "worlds": worlds, "resets": resets, "seed": seed}
    if out is None:
        return benchmark(spec, peers=peers, **keys) | {"out": None}
    job = Job(out, "bench", keys | {"task": spec.model_dump(mode="json"), "peers": str(peers)})
    if earlier := job.finished():
        note(f"These figures were measured earlier. To measure again, choose another out= than {out}.")
        return earlier
    summary = benchmark(spec, peers=peers, **keys) | {"out": str(job.out)}
    with job:
        with job.publishing() as folder:
            atomic.write_text(folder / "report.html", bench_report(summary))
        return job.finish(summary)
