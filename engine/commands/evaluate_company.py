"""``simgen evaluate minicorp``: policies as the company's manager."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from simgen.commands.definition import Summary
from simgen.commands.evaluate_job import FORMAT, TABLE, crew_for, default_folder
from simgen.core import atomic
from simgen.core.jobs import Job
from simgen.core.runners import Crew
from simgen.core.stopwatch import Stopwatch
from simgen.envs.company_vector_env import MiniCorpVectorEnv
from simgen.reports.evaluate import company_report
from simgen.studies.evaluation.company import MINICORP, CompanyExaminer, company_findings
from simgen.studies.evaluation.contestants import Contestant
from simgen.studies.evaluation.episodes import ROWS


def run(
    contestants: dict[str, Contestant],
    keywords: Mapping[str, Any],
    episodes: int,
    seed: int,
    crew: Crew,
    out: Path | None,
    stopwatch: Stopwatch,
) -> Summary:
    envs = MiniCorpVectorEnv(1, **keywords)
    world = {"market": envs.market_spec.model_dump(mode="json"), "weeks": envs.weeks}
    stated = {"episodes": episodes, "seed": seed, "weeks": envs.weeks}
    settings = world | stated | {"policies": {name: each.source for name, each in contestants.items()}}
    job = Job(out or default_folder(MINICORP, settings, contestants), "evaluate", settings)
    if earlier := job.finished():
        return earlier
    examiner = CompanyExaminer(contestants, world, seed)
    shards = [(name, episode) for episode in range(episodes) for name in contestants]
    with job:
        folders = job.run(examiner, shards, label="Worlds", **crew_for(crew, contestants)._asdict())
        rows = [json.loads((folder / ROWS).read_bytes()) for folder in folders]
        with job.publishing() as root:
            pq.write_table(pa.Table.from_pylist(rows, metadata={"format": FORMAT}), root / TABLE)
            summary = {"format": FORMAT, **stated, "table": TABLE} | company_findings(rows, list(contestants))
            summary |= stopwatch.cost(job.cluster_cpu_seconds) | {"out": str(job.out)}
            atomic.write_text(root / "report.html", company_report(summary))
        return job.finish(summary)
