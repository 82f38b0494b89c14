"""The errors that simgen raises on purpose. Anything else that escapes is a bug."""

import difflib
import errno
import os
from collections.abc import Iterable
from typing import Any, ClassVar

_MAX_LISTED = 60
_MAX_QUOTED = 80


class SimgenError(Exception):
    """A failure with a message fit for a user. The command line prints it without a traceback."""

    exit_status: ClassVar[int] = 1


class InputError(SimgenError, ValueError):
    """Bad input. The message names the cause and the mend."""

    exit_status = 2


class CheckFailed(SimgenError):
    """The input was fine and the answer is no: a task is infeasible, a replay differs.

    Attributes:
        summary: What the command found before it gave that answer, if anything. ``--json`` prints it.
    """

    def __init__(self, message: str, summary: dict[str, Any] | None = None) -> None:
        # Only the message goes into ``args``; pickle brings the summary back through ``__dict__``.
        super().__init__(message)
        self.summary = summary


class DiskFull(SimgenError, OSError):
    """There was no room to write. Nothing that was finished is lost."""


def is_disk_full(error: BaseException | None) -> bool:
    """Whether a full disk or quota caused `error`. Writers wrap that in errors of their own, but keep its words."""
    phrases = [os.strerror(code) for code in (errno.ENOSPC, errno.EDQUOT)]
    while error is not None:
        if any(phrase in str(error) for phrase in phrases):
            return True
        error = error.__context__
    return False


def unknown(kind: str, name: str, valid: Iterable[str]) -> InputError:
    """Return (not raise) the error for a name that is not among `valid`, with the closest one and the list."""
    names = sorted(set(valid))
    message = f"Unknown {kind} {quoted(name)}."
    if closest := difflib.get_close_matches(str(name)[:_MAX_QUOTED].lower(), names, n=1):
        message += f" Did you mean {closest[0]!r}?"
    if not names:
        return InputError(f"{message} There are none to choose from.")
    rest = f" and {len(names) - _MAX_LISTED} more" if len(names) > _MAX_LISTED else ""
    return InputError(f"{message} Choose from: {', '.join(names[:_MAX_LISTED])}{rest}.")


def quoted(value: object) -> str:
    """Return a user's value as it should appear in a message: escaped, and cut short if long."""
    text = repr(value)
    return text if len(text) <= _MAX_QUOTED else f"{text[: _MAX_QUOTED - 3]}..."
