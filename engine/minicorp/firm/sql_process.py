"""The process that runs agents' queries. `simgen.minicorp.firm.sql` starts it, and it imports nothing of simgen's.

It holds no table but those of the query in hand, which are already cut down to what the role may know. So a query that
slipped past every check here would still find no hidden parameter, future or private mail. A query that overruns ends
the process, since DuckDB cannot be interrupted inside a function.

Each request and reply is a line of JSON. A request to run is followed by its tables, as Arrow streams.
"""

import faulthandler
import json
import math
import os
import sys
from collections.abc import Iterator
from typing import Any

MAX_CHARACTERS = 1_000_000  # of a result

_SETTINGS: dict[str, Any] = {
    "threads": 1,  # which fixes the order of rows and of sums
    "memory_limit": "256MB",
    "temp_directory": "",
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "python_enable_replacements": False,
}
_LAST_SETTINGS = (
    "enable_external_access = false",
    "TimeZone = 'UTC'",
    "enable_progress_bar = false",
    "lock_configuration = true",
)
_TABLE_FUNCTIONS = {"range", "generate_series", "unnest", "json_each", "json_tree"}
# What DuckDB calls stable within a query, though it reads the clock or the machine.
_UNSTABLE = {"now", "today", "age", "ago", "transaction_timestamp", "localtime", "localtimestamp", "version"}
_UNSTABLE |= {"reservoir_quantile"}
_UNSTABLE_STARTS = ("current_", "get_current_", "pg_", "txid_", "get_block_", "json_serialize_")
_ONE_SELECT = "Give one SELECT statement. Nothing can be written or set, and a PIVOT needs its IN (...)."
_REPLAY = "gives another answer each time, and a run must replay"


class Refused(Exception):
    pass


class Engine:
    def __init__(self) -> None:
        import duckdb

        self._connection = duckdb.connect(config=dict(_SETTINGS))
        for setting in _LAST_SETTINGS:
            self._connection.execute(f"SET {setting}")
        volatile = "SELECT function_name FROM duckdb_functions() WHERE stability = 'VOLATILE'"
        self._unstable = _UNSTABLE | {name for (name,) in self._connection.execute(volatile).fetchall()}
        self._catalogue = {
            name for (name,) in self._connection.execute("SELECT view_name FROM duckdb_views()").fetchall()
        }

    def tables_of(self, sql: str) -> dict[str, list[str]]:
        """Check a query, and give the names that it reads and those that it defines itself."""
        import duckdb

        if "\0" in sql or [each.type for each in self._connection.extract_statements(sql)] != [
            duckdb.StatementType.SELECT
        ]:
            raise Refused(_ONE_SELECT)
        ((text,),) = self._connection.execute("SELECT json_serialize_sql(?)", [sql]).fetchall()
        if (tree := json.loads(text))["error"]:
            raise Refused(_ONE_SELECT)
        read, defined = [], []
        for node in _nodes(tree):
            self._check(node)
            if node.get("type") == "BASE_TABLE":
                read.append(".".join(node["qualified_name"]["path"]).lower())
            if "cte_map" in node:
                defined += [each["key"].lower() for each in node["cte_map"]["map"]]
        for name in defined:  # Outside its WITH, such a name would mean something other than a table.
            if name in self._catalogue or not name.isidentifier():
                raise Refused(f"A WITH cannot use the name {name!r}. Choose another.")
        return {"read": read, "defined": defined}

    def _check(self, node: dict[str, Any]) -> None:
        if node.get("sample"):
            raise Refused(f"Sampling {_REPLAY}.")
        if node.get("type") == "TABLE_FUNCTION":
            if (name := node["function"].get("function_name", "").lower()) not in _TABLE_FUNCTIONS:
                raise Refused(f"A query reads only your tables, and cannot call {name}().")
        elif node.get("type") == "SHOW_REF" and not node.get("query"):
            raise Refused("A query reads only your tables. DESCRIBE SELECT * FROM one, to see its columns.")
        elif name := node.get("function_name", "").lower():
            if name in self._unstable or name.startswith(_UNSTABLE_STARTS):
                raise Refused(f"{name}() {_REPLAY}. Time is in weeks, in occurred_at.")
        elif node.get("type") == "COLUMN_REF":
            name = node["column_names"][-1].lower()
            if name.removeprefix("current_").removeprefix("local") in {"date", "time", "timestamp"} - {name}:
                raise Refused(f"{name} {_REPLAY}. Time is in weeks, in occurred_at.")

    def run(self, sql: str, tables: dict[str, Any], most: int) -> dict[str, Any]:
        try:
            for name, table in tables.items():
                self._connection.register(name, table)
            cursor = self._connection.execute(sql)
            columns, rows = [column[0] for column in cursor.description], cursor.fetchmany(most + 1)
        finally:
            for name in tables:
                self._connection.unregister(name)
        result = {"columns": columns, "rows": _plain(rows[:most]), "truncated": len(rows) > most}
        if len(json.dumps(result)) > MAX_CHARACTERS:
            raise Refused(f"The result is longer than {MAX_CHARACTERS:,} characters. Ask for less.")
        return result


def _nodes(tree: Any) -> Iterator[dict[str, Any]]:
    stack = [tree]
    while stack:
        if isinstance(node := stack.pop(), dict):
            yield node
            stack += node.values()
        elif isinstance(node, list):
            stack += node


def _plain(value: Any) -> Any:
    if value is None or isinstance(value, bool | int | str):
        return value
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value]
    if isinstance(value, dict):
        return {str(key): _plain(each) for key, each in value.items()}
    if hasattr(value, "__float__"):
        return float(value) if math.isfinite(value) else None
    return str(value)


def serve() -> None:
    import duckdb
    import pyarrow as pa

    engine, requests, nowhere = Engine(), sys.stdin.buffer, os.open(os.devnull, os.O_WRONLY)
    engine.run("SELECT * FROM t", {"t": pa.table({"n": [0]})}, 1)  # so that no query's time goes on imports
    print(flush=True)
    for line in requests:
        request = json.loads(line)
        streams = {name: requests.read(size) for name, size in request.get("tables", {}).items()}
        # A watchdog in C, which ends the process whatever holds the interpreter, and even if the parent has gone.
        faulthandler.dump_traceback_later(request["seconds"], exit=True, file=nowhere)
        reply: dict[str, Any]
        try:
            if "tables" in request:
                tables = {name: pa.ipc.open_stream(stream).read_all() for name, stream in streams.items()}
                reply = engine.run(request["sql"], tables, request["rows"])
            else:
                reply = engine.tables_of(request["sql"])
        except (duckdb.OutOfMemoryException, MemoryError):
            reply = {"error": "The query needs too much memory. Ask for less."}
        except (Refused, duckdb.Error, RecursionError, ValueError, OverflowError) as error:
            reply = {"error": str(error).partition("\n\n")[0][:1000]}
        faulthandler.cancel_dump_traceback_later()
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    serve()
