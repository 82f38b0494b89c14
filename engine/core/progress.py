"""Progress and notes for the person watching. All of it goes to stderr, which keeps stdout for results."""

import contextlib
import sys
import time
from collections.abc import Iterator
from typing import Protocol

_SECONDS_BETWEEN_LINES = 10.0


class Advance(Protocol):
    """Counts `amount` more units of work as done."""

    def __call__(self, amount: int = 1) -> None: ...


def note(message: str) -> None:
    """Print one line of plain text, above the bar if one is showing."""
    print(message, file=sys.stderr, flush=True)


@contextlib.contextmanager
def progress(label: str, total: int | None = None, *, done: int = 0) -> Iterator[Advance]:
    """Show progress through `total` units, `done` of them finished beforehand, and yield the function that counts.

    A terminal gets a live bar. A log or a notebook gets a plain line at the start, at the end and every ten seconds.
    """
    display = _bar if sys.stderr is not None and sys.stderr.isatty() else _lines
    with display(label, total, done) as advance:
        yield advance


@contextlib.contextmanager
def _bar(label: str, total: int | None, done: int) -> Iterator[Advance]:
    from rich import progress as bars
    from rich.console import Console

    columns = (
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        *((bars.MofNCompleteColumn(), bars.TimeRemainingColumn()) if total is not None else ()),
        bars.TimeElapsedColumn(),
    )
    with bars.Progress(*columns, console=Console(file=sys.stderr), refresh_per_second=4, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=total, completed=done)
        yield lambda amount=1: bar.advance(task, amount)


@contextlib.contextmanager
def _lines(label: str, total: int | None, done: int) -> Iterator[Advance]:
    started = printed = time.monotonic()

    def count() -> str:
        return f"{label}: {done}/{total}" if total is not None else f"{label}: {done}" if done else label

    def advance(amount: int = 1) -> None:
        nonlocal done, printed
        done += amount
        if time.monotonic() - printed >= _SECONDS_BETWEEN_LINES and done != total:
            printed = time.monotonic()
            note(count())

    note(count())
    yield advance
    note(f"{count()} ({time.monotonic() - started:.1f} s)")
