"""A summary as plain text, for commands that bring no wording of their own."""

import textwrap
from collections.abc import Mapping
from typing import Any


def summary_text(summary: Mapping[str, Any]) -> str:
    """List each key with its value. A mapping is indented, and a list of mappings is a table."""
    lines = []
    for key, value in summary.items():
        if value and isinstance(value, Mapping):
            lines += [f"{key}:", textwrap.indent(summary_text(value), "  ")]
        elif value and isinstance(value, list) and all(isinstance(row, Mapping) for row in value):
            lines += [f"{key}:", textwrap.indent(_table(value), "  ")]
        else:
            lines.append(f"{key}: {_cell(value)}")
    return "\n".join(lines)


def _table(rows: list[Mapping[str, Any]]) -> str:
    columns = list(dict.fromkeys(key for row in rows for key in row))
    cells = [columns, *([_cell(row.get(column)) for column in columns] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)


def _cell(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.4g}" if abs(value) < 1000 else f"{value:.0f}"
    if isinstance(value, Mapping):
        return ", ".join(f"{key}={_cell(item)}" for key, item in value.items()) or "-"
    if isinstance(value, list | tuple):
        return ", ".join(map(_cell, value)) or "-"
    return "-" if value is None else str(value)
