"""Where a job goes when the user gives no ``out``."""

import re
from pathlib import Path

_MAX_NAME = 60


def default_out(kind: str, instruction: str) -> Path:
    """``runs/<kind>/<the instruction's words>``, so that the same command finds its folder again."""
    words = "-".join(re.findall("[a-z0-9]+", instruction.lower()))
    return Path("runs", kind, words[:_MAX_NAME].rstrip("-") or "task")
