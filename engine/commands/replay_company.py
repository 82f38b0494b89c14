"""``simgen replay`` of a company run: each world is run again from its recorded calls, and every table compared."""

import hashlib
from pathlib import Path

from simgen.commands.definition import Summary
from simgen.commands.replay_checks import summarise
from simgen.core.errors import CheckFailed
from simgen.core.progress import progress
from simgen.core.stopwatch import Stopwatch
from simgen.studies.firm.exports import FOLDER
from simgen.studies.firm.stored import StoredRun


def run(path: Path, world: int | None, out: Path | None, stopwatch: Stopwatch) -> Summary:
    """Replay one world or all. Raises `CheckFailed` if any differs."""
    stored = StoredRun(path)
    weeks = {n: stored.weeks(n) for n in (range(len(stored.summary["results"])) if world is None else [world])}

    def examine() -> list[Summary]:
        findings = []
        with progress("Replaying", len(weeks)) as advance:
            for number, count in weeks.items():
                findings.append({"world": number, "weeks": count, "difference": stored.first_difference(number)})
                advance()
        return findings

    summary = summarise("worlds", path, f"{_digest(path) if out else ''}/{world}", examine, out, stopwatch)
    if first := next((finding for finding in summary["worlds"] if finding["difference"]), None):
        cause = "The run was altered, or this simgen computes differently."
        raise CheckFailed(f"In world {first['world']}, {first['difference']}. {cause}", summary)
    return summary


def _digest(root: Path) -> str:
    digest = hashlib.sha256()
    for path in sorted([root / "summary.json", *root.glob("*.yaml"), *root.glob(f"{FOLDER}/*.parquet")]):
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:16]
