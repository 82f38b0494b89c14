"""Read-only SQL over the tables that a role may know, with limits on time and rows."""

import atexit
import contextlib
import functools
import json
import os
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from simgen.core.errors import InputError, SimgenError, unknown

if TYPE_CHECKING:
    import pyarrow as pa

OVERRAN = "The query ran past its limit on time, or on memory. Ask for less."

Tables = Mapping[str, Callable[[], "pa.Table"]]
"""By name. Only those that a query names are made."""


def run_query(sql: str, tables: Tables, seconds: float, rows: int) -> tuple[dict[str, Any], list[str]]:
    """The result's ``columns``, ``rows`` and ``truncated``, and the tables that it read. Raises `InputError`."""
    read, defined = _names_in(sql, seconds)
    for name in read:
        if name not in tables and name not in defined:
            raise unknown("table", name, tables)
    used = [name for name in tables if name in read]
    streams = {name: _stream(tables[name]()) for name in used}
    request = {"sql": sql, "seconds": seconds, "rows": rows, "tables": {k: len(v) for k, v in streams.items()}}
    return _PROCESS.ask(request, streams.values()), [name for name in used if name not in defined]


@functools.lru_cache(maxsize=256)
def _names_in(sql: str, seconds: float) -> tuple[list[str], list[str]]:
    reply = _PROCESS.ask({"sql": sql, "seconds": seconds})
    return reply["read"], reply["defined"]


def _stream(table: "pa.Table") -> bytes:
    import pyarrow as pa

    sink = pa.BufferOutputStream()
    with pa.ipc.new_stream(sink, table.schema) as writer:
        writer.write_table(table)
    return bytes(sink.getvalue().to_pybytes())


class _Process:
    """Started at the first query, and again after one that overran."""

    _child: "subprocess.Popen[bytes] | None"

    def __init__(self) -> None:
        self._forget()
        atexit.register(self._stop)
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=self._forget)

    def ask(self, request: dict[str, Any], streams: Iterable[bytes] = ()) -> dict[str, Any]:
        with self._lock:
            try:
                line = self._exchange(b"".join([json.dumps(request).encode(), b"\n", *streams]))
            except BaseException:  # such as the end of a turn, which would leave a reply for the next asker to find
                self._stop()
                raise
            if not line.endswith(b"\n"):
                self._stop()
                raise InputError(OVERRAN)
        if "error" in (reply := json.loads(line)):
            raise InputError(reply["error"])
        return dict(reply)

    def _exchange(self, message: bytes) -> bytes:
        fresh = self._child is None or self._child.poll() is not None
        if fresh or self._child is None:
            self._stop()
            self._child = subprocess.Popen(
                [sys.executable, "-P", str(Path(__file__).with_name("sql_process.py"))],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path)), "OPENBLAS_NUM_THREADS": "1"},
                start_new_session=True,  # Ctrl-C reaches the parent alone.
            )
        assert self._child.stdin and self._child.stdout
        if fresh and not self._child.stdout.readline():
            raise SimgenError("The process that runs SQL did not start. Check that duckdb and pyarrow import.")
        self._child.stdin.write(message)
        self._child.stdin.flush()
        return bytes(self._child.stdout.readline())

    def _stop(self) -> None:
        if child := self._child:
            self._child = None
            child.kill()
            with contextlib.suppress(OSError), child:
                pass

    def _forget(self) -> None:
        self._lock = threading.Lock()
        self._child = None


_PROCESS = _Process()
