"""Run ``simgen COMMAND [ARGUMENT] [key=value ...] [--json]``, and turn how it ended into an exit status."""

import atexit
import contextlib
import gc
import json
import os
import sys
from collections.abc import Sequence

from simgen import commands
from simgen.cli.arguments import find_command, parse_arguments
from simgen.cli.help_text import command_help, overview
from simgen.cli.summary_text import summary_text
from simgen.commands.definition import Command, Summary
from simgen.core.errors import CheckFailed, SimgenError
from simgen.core.progress import note
from simgen.core.versions import versions

_INTERRUPTED = 130  # 128 + SIGINT, as shells report it.
_BROKEN_PIPE = 141  # 128 + SIGPIPE.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def main(argv: Sequence[str] | None = None) -> int:
    """Return 0 when done (or done already), 1 when a check or the system failed, and 2 for bad input."""
    if argv is None:  # The process is ours. Searching the libraries' millions of objects for cycles costs it seconds.
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        atexit.register(gc.freeze)
    try:
        try:
            _run(list(sys.argv[1:] if argv is None else argv))
        finally:
            sys.stdout.flush()
    except SimgenError as error:
        note(f"{'Failed' if isinstance(error, CheckFailed) else 'Error'}: {error}")
        return error.exit_status
    except KeyboardInterrupt:
        note("Interrupted. A job keeps its finished work: run the same command again to resume.")
        return _INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Or Python complains as it exits.
        return _BROKEN_PIPE
    except OSError as error:
        note(f"Error: {error}. Mend that and run the same command again: a job keeps its finished work.")
        return 1
    return 0


def _run(words: list[str]) -> None:
    wants_json = "--json" in words
    wants_help = words[:1] == ["help"] or "--help" in words or "-h" in words
    words = [word for word in words[words[:1] == ["help"] :] if word not in ("--json", "--help", "-h")]
    if not words:
        print(overview(commands.COMMANDS))
        return
    if words == ["--version"]:
        print(f"simgen {versions()['simgen']}")
        return

    command, words = find_command(commands.COMMANDS, words)
    if wants_help:
        print(command_help(command))
        return
    values = parse_arguments(command, words)
    try:
        with contextlib.redirect_stdout(sys.stderr):  # A stray print must not spoil the JSON.
            summary = command(**values)
    except CheckFailed as failure:
        if failure.summary is not None:
            _show(command, failure.summary, wants_json)
        raise
    _show(command, summary, wants_json)


def _show(command: Command[...], summary: Summary, as_json: bool) -> None:
    text = json.dumps(summary, indent=2, allow_nan=False) if as_json else (command.text or summary_text)(summary)
    if text:
        encoding = sys.stdout.encoding or "utf-8"
        print(text.encode(encoding, "backslashreplace").decode(encoding))
