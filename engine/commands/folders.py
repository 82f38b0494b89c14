"""A job's folder: where it goes when the user gives no ``out``, and how its report is pointed to."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

_MAX_NAME = 60


def default_out(kind: str, instruction: str) -> Path:
    """``runs/<kind>/<the instruction's words>``, so that the same command finds its folder again."""
    words = "-".join(re.findall("[a-z0-9]+", instruction.lower()))
    return Path("runs", kind, words[:_MAX_NAME].rstrip("-") or "task")


def marked_out(kind: str, title: str, settings: Mapping[str, Any]) -> Path:
    """Likewise, with a mark of the settings, so that any others get another folder."""
    from simgen.core.seeding import derive

    return Path(f"{default_out(kind, title)}-{derive(0, json.dumps(settings, sort_keys=True)) % 16**6:06x}")


def report_line(summary: Mapping[str, Any]) -> str:
    return f"Report: {Path(summary['out'], 'report.html')}"
