"""Read a folder of a servo's logs, in SI units. Whatever had to be inferred or left out is noted."""

import contextlib
import hashlib
import math
from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path, PureWindowsPath
from typing import Any, Literal, NamedTuple

import numpy as np

from simgen.core.errors import InputError, quoted
from simgen.core.table_file import MAX_BYTES, read_bytes, read_table
from simgen.core.written_numbers import DecimalMark, choose_mark, decimal_marks, to_number, to_share
from simgen.studies.servo.columns import column_named, find_columns, split_cell, split_name

Angles = Literal["auto", "radians", "degrees"]

MAX_LOGS, MAX_SECONDS = 200, 3600.0  # in all
MAX_GAP = 0.05  # s. The command through a longer gap is not known, so a replay starts again after it.
MIN_STRETCH = 0.25  # s
_TABLES = (".csv", ".tsv", ".txt", ".xlsx", ".parquet", ".gz")
_NEEDED = ("time", "goal", "position")
_CLOCKS = (("seconds", 1.0), ("milliseconds", 1e-3), ("microseconds", 1e-6), ("nanoseconds", 1e-9))
_SLOWEST = 0.4  # s between samples, past which the clock must be in a smaller unit
_MOST_DEGREES = 400.0
_SWITCH = {"on": 1, "enabled": 1, "off": 0, "disabled": 0}
_WRAP = 0.9 * math.tau  # rad between two samples, or between goal and position, that is really a turn less


class Stretch(NamedTuple):
    """Samples with no long gap between them."""

    time: np.ndarray
    goal: np.ndarray
    position: np.ndarray
    enabled: np.ndarray
    volts: np.ndarray


class Log(NamedTuple):
    """One run, with a point `mass` at `length` from the joint. The angle is zero where that hangs down."""

    name: str
    mass: float
    length: float
    gain: float
    stretches: list[Stretch]


class Reading(NamedTuple):
    """The user's keys. `mass` and `length` hold for logs that state none."""

    columns: Mapping[str, str]
    angles: Angles
    decimal: DecimalMark
    mass: float | None
    length: float | None


class _Table:
    def __init__(self, path: Path, reading: Reading) -> None:
        self.path, self._decimal, self.data = path, reading.decimal, read_bytes(path)
        self.header, self.rows = read_table(self.data, path, lambda row: len(find_columns(row, reading.columns)))
        self.roles = find_columns(self.header, reading.columns, path)
        self._marks = decimal_marks(cell for _, row in self.rows[:200] for cell in row)

    def cells(self, role: str) -> list[Any]:
        at = self.roles[role]
        return [row[at] if at < len(row) else None for _, row in self.rows]

    def unit(self, role: str) -> float | None:
        return split_name(self.header[self.roles[role]])[1]

    def numbers(self, role: str, cells: list[Any] | None = None) -> np.ndarray:
        """As written, with NaN for a cell that holds none."""
        cells = cells or self.cells(role)
        mark, read = choose_mark(cells, self._marks, self._decimal), to_share if role == "enabled" else to_number
        try:
            return np.array([read(cell.rstrip("° ") if isinstance(cell, str) else cell, mark) for cell in cells], float)
        except InputError as error:
            raise InputError(f"In {self.path}, {error}") from None

    def switch(self, role: str) -> np.ndarray:
        cells = self.cells(role)
        values = self.numbers(role, [_SWITCH.get(str(cell).strip().casefold(), cell) for cell in cells])
        if cells and np.isnan(values).all():
            raise InputError(
                f"In {self.path}, {quoted(self.header[self.roles[role]])} holds {quoted(cells[0])}, and should say "
                f"whether the torque is on: 1 or 0, true or false. To do without it, give 'columns={{{role}: \"\"}}'."
            )
        return values

    def scaled(self, role: str) -> np.ndarray:
        """In SI, by the unit that a cell ends with, or else its column's name."""
        cells, units = zip(*map(split_cell, self.cells(role)), strict=True) if self.rows else ((), ())
        return self.numbers(role, list(cells)) * [unit or self.unit(role) or 1.0 for unit in units]


class Folder:
    """Its `logs` by name, `notes` on how they were read, and a `digest` of the files."""

    def __init__(self, root: Path, reading: Reading) -> None:
        self._reading, self.notes = reading, list[str]()
        self._guessed: dict[tuple[str, bool], str] = {}  # a log, by its position's name and whether that is degrees
        tables = []
        for path in _files(root):
            tables.append(_Table(path, reading))
            if sum(len(each.data) for each in tables) > MAX_BYTES:
                raise InputError(f"The tables in {root} hold more than {MAX_BYTES >> 20} MiB in all. Keep fewer.")
        self.digest = hashlib.sha256(b"".join(hashlib.sha256(each.data).digest() for each in tables)).hexdigest()
        for role, name in reading.columns.items():
            if name and all(column_named(table.header, name) is None for table in tables):
                raise InputError(f"No table in {root} has the column {quoted(name)} that is given as the {role}.")
        lists = [each for each in tables if "file" in each.roles and "position" not in each.roles]
        runs = {key: run for table in lists for key, run in _runs(table).items()}
        logs = [each for each in tables if each not in lists]
        for missing in sorted(runs.keys() - {_key(each.path.name) for each in logs}):
            self.notes.append(f"{lists[0].path.name} lists {quoted(missing)}, which is not in the folder.")
        self.logs = []
        for table in logs:
            if runs and _key(table.path.name) not in runs and not table.roles.keys() >= set(_NEEDED):
                self.notes.append(f"{table.path.name} is no log, and was passed over.")
            else:
                self.logs.append(self._log(table, runs.get(_key(table.path.name), {})))
        if not self.logs:
            raise InputError(f"{root} lists runs, but holds none of their logs.")
        self._check_together(root)

    def _check_together(self, root: Path) -> None:
        seconds = sum(np.ptp(each.time) for log in self.logs for each in log.stretches)
        if seconds > MAX_SECONDS:
            raise InputError(f"{root} logs {seconds:,.0f} s, and the limit is {MAX_SECONDS:,.0f} s. Keep fewer.")
        known = {
            "gain": [not math.isnan(log.gain) for log in self.logs],
            "volts": [not math.isnan(log.stretches[0].volts[0]) for log in self.logs],
        }
        for role, stated in known.items():
            if any(stated) and not all(stated):
                name = self.logs[stated.index(False)].name
                raise InputError(f"Other logs in {root} have their {role}, but {name} has none. Add it to the runs.")

    def _log(self, table: _Table, run: dict[str, float]) -> Log:
        name, reading = table.path.name, self._reading
        if lacking := [role for role in _NEEDED if role not in table.roles]:
            raise InputError(
                f"{table.path} has no column that looks like the {lacking[0]}. Its columns are "
                f"{quoted([str(cell) for cell in table.header if cell])}. Add 'columns={{{lacking[0]}: NAME}}'."
            )
        run = {"mass": reading.mass or math.nan, "length": reading.length or math.nan, "gain": math.nan} | run
        for role in table.roles.keys() & {"mass", "length", "gain"}:
            if len(values := (numbers := table.scaled(role))[np.isfinite(numbers)]):
                run[role] = float(np.median(values))
        for role, unit, most in (("mass", "kilograms", 100), ("length", "metres", 3)):
            if math.isnan(run[role]):
                raise InputError(
                    f"The {role} of the load in {name} is not known, and without it torques have no scale. "
                    f"Give {role}= in {unit}, or a table of the runs with the columns file, mass_kg and length_m."
                )
            if not 0 < run[role] <= most:
                raise InputError(f"The {role} in {name} is {run[role]:g}. It must be in {unit}, above 0 and to {most}.")
        if run["gain"] <= 0:
            raise InputError(f"The gain in {name} is {run['gain']:g}. It must be above 0.")
        ones = np.ones(len(table.rows))
        enabled = table.switch("enabled") if "enabled" in table.roles else ones
        volts = table.scaled("volts") if "volts" in table.roles else ones * math.nan
        known = np.flatnonzero(volts > 0)
        volts = (
            np.interp(np.arange(len(volts)), known, volts[known]) if len(known) else ones * run.get("volts", math.nan)
        )
        columns = np.array([self._seconds(table), *self._radians(table), enabled, volts])
        return Log(name, run["mass"], run["length"], run["gain"], self._stretches(table, columns))

    def _seconds(self, table: _Table) -> np.ndarray:
        times = table.numbers("time")
        if np.isfinite(times).sum() < len(times) / 2:
            return np.array([_moment(cell) for cell in table.cells("time")])
        if unit := table.unit("time"):
            return times * unit
        steps = np.abs(np.diff(times[np.isfinite(times)]))
        step = np.median(steps[steps > 0]) if steps.any() else 0.0
        name, unit = next((each for each in _CLOCKS if step * each[1] < _SLOWEST), _CLOCKS[-1])
        if unit != 1:
            self.notes.append(f"{table.path.name}: times are read as {name}, since samples are {step:g} apart.")
        return times * unit

    def _radians(self, table: _Table) -> list[np.ndarray]:
        """The goal and the position. A pendulum does not go round and round, so past a whole turn they are degrees."""
        values = {role: table.numbers(role) for role in ("goal", "position")}
        sizes = {role: np.abs(each[np.isfinite(each)]).max(initial=0.0) for role, each in values.items()}
        told = {"auto": None, "radians": 1.0, "degrees": math.pi / 180}[self._reading.angles]
        units = {role: table.unit(role) or told for role in values}
        for role, other in (("goal", "position"), ("position", "goal")):
            if units[role] is None:
                if sizes[role] <= math.tau < sizes[other] / 10 and sizes[role]:
                    raise InputError(
                        f"In {table.path}, the {other} reaches {sizes[other]:g} but the {role} only {sizes[role]:g}. "
                        "If their units differ, end their names with _deg and _rad. If not, give angles=."
                    )
                units[role] = math.pi / 180 if max(sizes.values()) > math.tau else 1.0
                if role == "position":
                    self._note_guess(table, degrees=units[role] != 1)
            if sizes[role] * (units[role] or 1.0) > math.radians(_MOST_DEGREES):
                raise InputError(
                    f"In {table.path}, the {role} reaches {sizes[role]:g}, which is more than a turn. Check angles=. "
                    "Encoder counts must be turned into radians or degrees, with zero where the load hangs down."
                )
        goal, position = (values[role] * units[role] for role in values)
        if unwrapped := _unwrapped(goal, position):
            self.notes.append(f"{table.path.name}: angles wrap round at a whole turn, and were joined up.")
        return unwrapped or [goal, position]

    def _note_guess(self, table: _Table, degrees: bool) -> None:
        """A small swing in degrees looks like a large one in radians, so logs of one make must agree."""
        column = str(table.header[table.roles["position"]])
        self._guessed.setdefault((column, degrees), table.path.name)
        if (column, not degrees) in self._guessed:
            raise InputError(
                f"The angles in {self._guessed[column, True]} pass 6.28, so they are degrees, but those in "
                f"{self._guessed[column, False]} do not. If all are degrees, give angles=degrees. If their units "
                "differ, end the columns' names with _deg and _rad."
            )
        if degrees:
            self.notes.append(f"{table.path.name}: angles are read as degrees, since they pass 6.28.")

    def _stretches(self, table: _Table, columns: np.ndarray) -> list[Stretch]:
        name, whole = table.path.name, np.isfinite(columns[:4]).all(axis=0)
        if not whole.all():
            line = table.rows[int(whole.argmin())][0]
            self.notes.append(
                f"{name}: rows that lack a number are left out: {(~whole).sum()}, the first at line {line}."
            )
        columns = columns[:, whole]
        if (np.diff(columns[0]) <= 0).all():
            columns = columns[:, ::-1]
        columns = columns[:, np.diff(columns[0], prepend=math.inf) != 0]
        steps = np.diff(columns[0])
        parts = np.split(columns, np.flatnonzero((steps > MAX_GAP * 1.01) | (steps < 0)) + 1, axis=1)
        kept = [Stretch(*part) for part in parts if part.size and np.ptp(part[0]) >= MIN_STRETCH]
        if 2 * sum(len(each.time) for each in kept) < max(len(table.rows), 1):
            raise InputError(
                f"Under half of the {len(table.rows):,} rows of {table.path} can be used. They need numbers for the "
                f"time, goal and position, in order and at most {MAX_GAP} s apart, for {MIN_STRETCH} s at a stretch."
            )
        if len(parts) > 1:
            self.notes.append(f"{name}: gaps in time: {len(parts) - 1}. A replay starts again from the log after each.")
        return kept


def _unwrapped(goal: np.ndarray, position: np.ndarray) -> list[np.ndarray] | None:
    """Both, if they are from an encoder that goes from 0 to 359 degrees, or from 180 to -180, in a step."""
    known, joined = np.isfinite(position), position.copy()
    if not ((np.abs(np.diff(position[known])) > _WRAP).any() or (np.abs(goal - position) > _WRAP).any()):
        return None
    joined[known] = np.unwrap(position[known])
    return [goal + math.tau * np.round((joined - goal) / math.tau), joined]


def _files(root: Path) -> list[Path]:
    if not root.is_dir():
        raise InputError(f"{root} is {'a file' if root.exists() else 'missing'}. Give the folder that holds the logs.")
    paths = sorted(
        path
        for path in root.iterdir()
        if path.suffix.lower() in _TABLES
        and path.is_file()
        and not path.name.lower().startswith((".", "~$", "readme", "license", "notes"))
    )
    if not paths:
        raise InputError(f"{root} holds no table. Give a folder of logs as CSV, TSV, xlsx or Parquet.")
    if len(paths) > MAX_LOGS + 1:
        raise InputError(f"{root} holds {len(paths):,} tables, and the limit is {MAX_LOGS} logs. Keep fewer.")
    return paths


def _key(name: object) -> str:
    """A log's name, whatever its folder, case and format."""
    key = PureWindowsPath(str(name).strip()).name.casefold()
    while key.endswith(_TABLES):
        key = key.rpartition(".")[0]
    return key


def _runs(table: _Table) -> dict[str, dict[str, float]]:
    columns = {role: table.scaled(role) for role in ("mass", "length", "gain", "volts") if role in table.roles}
    return {
        _key(name): {role: float(values[n]) for role, values in columns.items() if math.isfinite(values[n])}
        for n, name in enumerate(table.cells("file"))
        if str(name or "").strip()
    }


def _moment(cell: Any) -> float:
    with contextlib.suppress(ValueError):
        moment = cell if isinstance(cell, datetime) else datetime.fromisoformat(str(cell).strip())
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    return math.nan
