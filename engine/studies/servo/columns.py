"""What a column of a servo's log holds, and in which unit, by its name."""

import math
import re
import unicodedata
from collections.abc import Mapping
from typing import Any

from simgen.core.errors import InputError, quoted, unknown
from simgen.core.table_file import Row

_ANGLE = r"(position|pos|angle|theta|q)"
# Each is matched against a whole name, in lower case, with its unit and all but letters and digits taken out.
ROLES = {
    "time": r"(t|time|timestamp|stamp|elapsed|elapsedtime|seconds|secs|millis|micros)",
    "goal": rf"(goal|target|desired|des|commanded|command|cmd|reference|ref|setpoint|set)(joint)?{_ANGLE}?"
    rf"|{_ANGLE}(goal|target|desired|des|d|command|cmd|reference|ref|setpoint)",
    "position": rf"(present|measured|meas|actual|current|joint)?{_ANGLE}(measured|meas|actual)?|measured|actual",
    "enabled": r"(torque|motor)?(enable|enabled|on|powered)",
    "volts": r"(present)?(input|supply|bus)?(volts|voltage)|vin",
    "file": r"(log)?(file|filename|log|path)",
    "mass": r"(load|payload|pendulum)?mass|load|payload|weight",
    "length": r"(arm|lever|pendulum)?length|lever|arm",
    "gain": r"(firmware|position)?(kp|pgain|gain)",
}
_UNITS = {
    "s sec secs seconds": 1.0,
    "ms msec millis milliseconds": 1e-3,
    "us μs usec micros microseconds": 1e-6,
    "ns nanoseconds": 1e-9,
    "rad rads radian radians": 1.0,
    "deg degs degree degrees °": math.pi / 180,
    "mrad": 1e-3,
    "kg m v": 1.0,
    "g grams mm mv": 1e-3,
    "cm": 1e-2,
}
UNITS = {name: factor for names, factor in _UNITS.items() for name in names.split()}


def split_name(cell: Any) -> tuple[str, float | None]:
    """A column's bare name, and the size in SI of the unit that it ends with, if it does."""
    text = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", unicodedata.normalize("NFKC", str(cell or "")[:200]))
    words = re.findall(r"[^\W_]+|°", text.casefold())
    if len(words) > 1 and words[-1] in UNITS:
        return "".join(words[:-2] if words[-2] == "in" and words[:-2] else words[:-1]), UNITS[words[-1]]
    return "".join(words), UNITS.get("".join(words))


def split_cell(cell: Any) -> tuple[Any, float | None]:
    """The same for a cell such as ``490 g``."""
    found = re.fullmatch(r"(.*\d)\s*([a-z]+)", cell.strip()[:100].casefold()) if isinstance(cell, str) else None
    return (found[1], UNITS[found[2]]) if found and found[2] in UNITS else (cell, None)


def column_named(header: Row, name: str) -> int | None:
    """By its whole name, or else by that less its unit."""
    key, texts = name.strip().casefold(), [str(cell or "").strip().casefold() for cell in header]
    if key and key in texts:
        return texts.index(key)
    bare = [n for n, cell in enumerate(header) if key and split_name(cell)[0] == re.sub(r"[\W_]", "", key)]
    return bare[0] if len(bare) == 1 else None


def find_columns(header: Row, given: Mapping[str, str], source: object = None) -> dict[str, int]:
    """Each role's column, as `given` by name or else as recognised. With a `source`, two that fit raise an error."""
    for role in given:
        if role not in ROLES:
            raise unknown("column role", role, ROLES)
    found = {role: at for role, name in given.items() if (at := column_named(header, name)) is not None}
    for role, pattern in ROLES.items():
        if role in found or given.get(role) == "":
            continue
        fits = [n for n, c in enumerate(header) if n not in found.values() and re.fullmatch(pattern, split_name(c)[0])]
        if len(fits) > 1 and source:
            names = " and ".join(quoted(header[n]) for n in fits[:2])
            raise InputError(f"In {source}, both {names} may be the {role}. Choose with 'columns={{{role}: NAME}}'.")
        if fits:
            found[role] = fits[0]
    return found
