"""The ``simgen.<kind>/<version>`` stamp that every stored file carries."""

import re

from simgen.core.errors import InputError, quoted

_STAMP = re.compile(r"simgen\.(?P<kind>[a-z0-9_.-]{1,64})/(?P<version>[1-9][0-9]{0,8})")


def check_format(found: object, expected: str, source: str) -> None:
    """Raise an `InputError` that says what `source` is instead, unless its stamp is `expected`."""
    if found == expected:
        return
    ours = _STAMP.fullmatch(expected)
    theirs = _STAMP.fullmatch(found) if isinstance(found, str) else None
    if ours and theirs and theirs["kind"] != ours["kind"]:
        raise InputError(f"{source} is {_a(theirs['kind'])} ({found}), but {_a(ours['kind'])} is needed here.")
    if ours and theirs and int(theirs["version"]) > int(ours["version"]):
        raise InputError(f"{source} has the format {found}, and this simgen reads {expected}. Upgrade simgen.")
    raise InputError(f"{source} has the unknown format {quoted(found)}. It should be {expected}.")


def _a(kind: str) -> str:
    return f"{'an' if kind[0] in 'aeiou' else 'a'} {kind.replace('_', ' ')} file"
