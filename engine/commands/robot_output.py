"""What ``simgen robot import`` and ``simgen robot dress`` share."""

import hashlib
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from pydantic import Field

from simgen.commands.definition import Summary
from simgen.commands.folders import report_line

# The most fill about two thirds of what a YAML file may hold.
Faces = Annotated[int, Field(ge=1000, le=60_000)]


def digest(files: Iterable[Path]) -> str:
    """Of their contents, which tells a job that its input has changed."""
    return hashlib.sha256(b"".join(hashlib.sha256(file.read_bytes()).digest() for file in files)).hexdigest()


def closing_lines(summary: Summary) -> list[str]:
    lists = (("Assumed:", summary["notes"]), ("Could not work out:", summary["unknown"]))
    lines = [line for title, each in lists if each for line in (title, *(f"  {sentence}" for sentence in each))]
    return [
        *lines,
        f"Use it with robot={Path(summary['out'], summary['file'])}",
        report_line(summary),
    ]
