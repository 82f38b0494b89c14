"""The tables that a role can query."""

import functools
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from simgen.minicorp.firm import entries
from simgen.minicorp.firm.archive import Archive
from simgen.minicorp.firm.sql import Tables
from simgen.minicorp.firm.subjects import SUBJECTS, Table
from simgen.minicorp.market.records import column_types

if TYPE_CHECKING:
    import pyarrow as pa

OWN = {table: kind for table, kind in entries.TABLES.items() if kind not in ("outcome", "turn")}
"""The parts of the firm's record that anyone may query, for what they wrote or were sent."""

SUBJECT_OF = {table: name for name, subject in SUBJECTS.items() for table in subject.tables}


def columns_of(table: Table) -> list[str]:
    return f"occurred_at known_at {table.columns}".split() if table.columns else list(column_types(table.source))


def tables_for(sees: Sequence[str], archive: Archive, known: Callable[[], list[entries.Entry]]) -> Tables:
    def of_market(table: Table) -> "pa.Table":
        import pyarrow as pa

        types, columns = column_types(table.source), archive.columns(table.source, names=columns_of(table))
        return pa.table({name: pa.array(values, pa.type_for_alias(types[name])) for name, values in columns.items()})

    def of_firm(kind: str) -> "pa.Table":
        return entries.to_arrow(known(), kind)

    market = {name: table for subject in sees for name, table in SUBJECTS[subject].tables.items()}
    tables: dict[str, Callable[[], pa.Table]] = {name: functools.partial(of_market, t) for name, t in market.items()}
    return tables | {name: functools.partial(of_firm, kind) for name, kind in OWN.items()}
