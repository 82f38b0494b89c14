"""A run's curves, for TensorBoard.

It reads a folder's files in the order of their names, and a later file drops what the earlier ones logged from its
first step on. `SummaryWriter` names a file by the clock, the host and the process, which can put a resumed run's file
first, and so lose all of it. These files are numbered.
"""

import time
from pathlib import Path
from typing import Any

from tensorboard.compat.proto.event_pb2 import Event, SessionLog
from tensorboard.compat.proto.summary_pb2 import Summary
from tensorboard.summary.writer.record_writer import RecordWriter

PREFIX, DIGITS = "events.out.tfevents.", 10


class Log:
    """What a killed run logged from `first_step` on, which is past its last save, is dropped."""

    def __init__(self, folder: Path, first_step: int) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        taken = [int(file.name.removeprefix(PREFIX)[:DIGITS]) for file in folder.glob(f"{PREFIX}{'[0-9]' * DIGITS}*")]
        self._records = RecordWriter((folder / f"{PREFIX}{max(taken, default=0) + 1:0{DIGITS}}").open("xb"))
        self._write(file_version="brain.Event:2")
        self._write(step=first_step, session_log=SessionLog(status=SessionLog.START))

    def add(self, group: str, figures: dict[str, float], step: int) -> None:
        values = [Summary.Value(tag=f"{group}/{name}", simple_value=value) for name, value in figures.items()]
        self._write(step=step, summary=Summary(value=values))

    def close(self) -> None:
        self._records.close()

    def _write(self, **fields: Any) -> None:
        self._records.write(Event(wall_time=time.time(), **fields).SerializeToString())
        self._records.flush()
