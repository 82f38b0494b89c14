"""The market's records of the last weeks, which reports and queries are made from."""

from collections.abc import Iterable
from typing import Any, Self

from simgen.minicorp.market.records import TABLES, Records, column_types, gather

Columns = dict[str, list[Any]]


class Archive:
    """It holds only weeks that have run, so nothing in it lies in anyone's future."""

    def __init__(self, kept: int) -> None:
        self._kept = kept
        self._weeks: list[_Week] = []

    def add(self, records: Records) -> None:
        self._weeks = [*self._weeks[1 - self._kept :], _Week(records, {})]

    def columns(self, table: str, weeks: int | None = None, names: Iterable[str] = ()) -> Columns:
        """The rows of the last so many weeks, or of all, in the columns that are named, or in all."""
        found = [week.columns(table) for week in self._weeks[-(weeks or self._kept) :]]
        return {name: [value for each in found for value in each[name]] for name in names or column_types(table)}

    def rows(self, table: str, weeks: int = 1) -> list[dict[str, Any]]:
        columns = self.columns(table, weeks)
        return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]

    def copy(self) -> Self:
        twin = type(self)(self._kept)
        twin._weeks = self._weeks
        return twin

    def to_data(self) -> list[dict[str, Columns]]:
        return [{table: week.columns(table) for table in TABLES} for week in self._weeks]

    @classmethod
    def from_data(cls, kept: int, weeks: list[dict[str, Columns]]) -> Self:
        archive = cls(kept)
        archive._weeks = [_Week(Records(0), tables) for tables in weeks]
        return archive


class _Week:
    """Most tables of most weeks are never read, so each is turned into plain lists when it first is."""

    def __init__(self, records: Records, tables: dict[str, Columns]) -> None:
        self._records, self._tables = records, tables

    def columns(self, table: str) -> Columns:
        if table not in self._tables:
            found = gather([self._records], table)
            self._tables[table] = {name: column.tolist() for name, column in found.items()}
        return self._tables[table]
