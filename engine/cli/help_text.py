"""The text of ``--help``, made from the commands' own signatures, docstrings and defaults."""

import json
import shutil
import textwrap
from collections.abc import Iterable
from typing import Any

from simgen.commands.definition import Command

_MAX_TERM_WIDTH = 28


def overview(commands: Iterable[Command[...]]) -> str:
    """List the commands."""
    return "\n\n".join(
        [
            "Usage: simgen COMMAND [ARGUMENT] [key=value ...] [--json]",
            _table("Commands", {command.name: command.description.partition("\n")[0] for command in commands}),
            "`simgen COMMAND --help` shows a command's keys and an example. --json prints the summary as JSON.\n"
            "Exit status: 0 done, 1 a check failed, 2 bad input.",
        ]
    )


def command_help(command: Command[...]) -> str:
    """Describe one command: each key with its default, and an example."""
    usage, sections = f"Usage: simgen {command.name}", []
    if argument := command.argument:
        usage += f" [{argument.upper()}]" if argument in command.defaults else f" {argument.upper()}"
        default = command.defaults.get(argument)
        fallback = "" if default is None else f" Default: {as_typed(default)}"
        sections.append(_table("Argument", {argument.upper(): command.help.get(argument, "") + fallback}))
    keys = {}
    for key in command.types:
        if key != argument:
            shown = as_typed(command.defaults[key]) if key in command.defaults else "(required)"
            keys[f"{key}={shown}"] = command.help.get(key, "")
    if keys:
        usage += " [key=value ...]"
        sections.append(_table("Keys, with their defaults", keys))
    sections.append(f"Example:\n{textwrap.indent(command.example, '  ')}")
    paragraphs = [textwrap.fill(paragraph, _width()) for paragraph in command.description.split("\n\n")]
    return "\n\n".join([f"{usage} [--json]", *paragraphs, *sections])


def as_typed(value: Any) -> str:
    """As one would write it after ``key=``."""
    if isinstance(value, list):
        return f"[{','.join(map(as_typed, value))}]"
    return value if isinstance(value, str) else json.dumps(value)


def _width() -> int:
    return min(max(shutil.get_terminal_size((100, 24)).columns, 60), 120)


def _table(title: str, rows: dict[str, str]) -> str:
    width = min(max(map(len, rows)), _MAX_TERM_WIDTH)
    indent = " " * (width + 4)
    lines = [f"{title}:"]
    for term, meaning in rows.items():
        body = textwrap.fill(meaning, _width(), initial_indent=indent, subsequent_indent=indent)
        lines.append(f"  {term}\n{body}" if len(term) > width else f"  {term:<{width}}  {body.lstrip()}")
    return "\n".join(lines)
