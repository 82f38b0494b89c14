"""Read a JSON file that a job stored, and that may since have been through anything."""

import json
from pathlib import Path
from typing import Any

MAX_BYTES = 512 * 2**20


def read_json(path: Path) -> dict[str, Any]:
    """Raises `OSError`, or a `ValueError` whose message says what is wrong with the contents."""
    if path.stat().st_size > MAX_BYTES:
        raise ValueError(f"it is larger than {MAX_BYTES >> 20} MiB")
    try:
        data = json.loads(path.read_bytes())
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    if not isinstance(data, dict):
        raise ValueError("it holds no keys and values")
    return data
