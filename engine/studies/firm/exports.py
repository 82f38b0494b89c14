"""Write a world's weeks as they come, and join the worlds. Memory does not grow with either."""

import contextlib
import csv
import json
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from simgen.core.spreadsheet import inert
from simgen.minicorp.firm import entries, prompts
from simgen.minicorp.firm.firm import Firm, Week
from simgen.minicorp.market import records
from simgen.minicorp.market.spec import WEEKS_A_YEAR
from simgen.studies.firm.mail import write_mail

FOLDER = "tables"
TABLES = (*records.TABLES, *entries.TABLES)
FILES = {"mail": "mbox", "conversations": "jsonl", "checkpoints": "simgen"}  # a file for each world


def to_arrow(weeks: Sequence[Week], table: str, world: int) -> pa.Table:
    if table in records.TABLES:
        return records.to_arrow([week.records for week in weeks], table, world)
    return entries.to_arrow([entry for week in weeks for entry in week.entries], entries.TABLES[table], world)


class Writer(contextlib.ExitStack):
    """One world's files, in a folder of its own. Tables are written a year to a file."""

    def __init__(self, firm: Firm, folder: Path, world: int, exports: Sequence[str]) -> None:
        super().__init__()
        self._firm, self._folder, self._world, self._exports = firm, folder, world, exports
        self._weeks: list[Week] = []
        self._systems: tuple[object, dict[str, str]] = None, {}
        self._files = {
            name: self.enter_context((folder / name).open("wb"))
            for name in ("mail", "conversations")
            if name in exports
        }

    def step(self) -> Week:
        if self._systems[0] is not (handbook := self._firm.handbook):
            self._systems = handbook, {role: prompts.system_text(handbook, role) for role in handbook["roles"]}
        week = self._firm.step()
        if "mail" in self._files:
            write_mail(self._files["mail"], week.entries, self._world)
        for turn in week.turns if "conversations" in self._files else ():
            if turn.calls:
                messages = prompts.conversation(self._systems[1][turn.role], turn.briefing, turn.calls, turn.results)
                self._files["conversations"].write(json.dumps({"messages": messages}).encode() + b"\n")
        self._weeks.append(week._replace(turns=[]))
        if len(self._weeks) == WEEKS_A_YEAR:
            self._flush()
        return week

    def finish(self) -> None:
        self._flush()
        if "checkpoints" in self._exports:
            self._firm.checkpoint().save(self._folder / "checkpoints")

    def _flush(self) -> None:
        for table in TABLES if self._weeks else ():
            pq.write_table(
                to_arrow(self._weeks, table, self._world), self._folder / f"{table}-{self._firm.week:05d}.parquet"
            )
        self._weeks = []


def join(folders: Sequence[Path], root: Path, exports: Sequence[str]) -> dict[str, Any]:
    """Returns where everything is, relative to `root`."""
    (root / FOLDER).mkdir()
    for table in TABLES:
        parts = [part for folder in folders for part in sorted(folder.glob(f"{table}-*.parquet"))]
        with pq.ParquetWriter(root / FOLDER / f"{table}.parquet", pq.read_schema(parts[0]), compression="zstd") as out:
            for part in parts:
                out.write_table(pq.ParquetFile(part).read())
    for name in exports:
        (root / name).mkdir()
        if name == "csv":
            for table in TABLES:
                _write_csv(root / FOLDER / f"{table}.parquet", root / name / f"{table}.csv")
        else:
            for world, folder in enumerate(folders):
                shutil.copyfile(folder / name, root / name / f"world-{world:04d}.{FILES[name]}")
    return {"tables": {table: f"{FOLDER}/{table}.parquet" for table in TABLES}}


def _write_csv(source: Path, target: Path) -> None:
    def cell(value: Any) -> Any:
        value = " ".join(value) if isinstance(value, list) else value
        return inert(value) if isinstance(value, str) else value

    file = pq.ParquetFile(source)
    with target.open("w", encoding="utf-8-sig", newline="") as out:  # The mark tells spreadsheets the encoding.
        writer = csv.writer(out)
        writer.writerow(file.schema_arrow.names)
        for batch in file.iter_batches(4096):
            writer.writerows(map(cell, row.values()) for row in batch.to_pylist())
