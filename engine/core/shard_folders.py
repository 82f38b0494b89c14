"""The folders of one stage of a job. There may be millions, so none is held in memory."""

import contextlib
import itertools
import os
import shutil
from array import array
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, overload

from simgen.core import atomic


class ShardFolders(Sequence[Path]):
    """Where each of `count` shards lies once it is finished."""

    def __init__(self, parent: Path, count: int) -> None:
        self.parent, self._numbers = parent, range(count)

    def __len__(self) -> int:
        return len(self._numbers)

    @overload
    def __getitem__(self, index: int) -> Path: ...

    @overload
    def __getitem__(self, index: slice) -> list[Path]: ...

    def __getitem__(self, index: int | slice) -> Path | list[Path]:
        if isinstance(index, slice):
            return [self[n] for n in self._numbers[index]]
        return self.parent / f"{self._numbers[index]:06d}"

    def missing(self) -> Sequence[int]:
        """The numbers of the shards that are not finished, from one pass over the folder."""
        wanted = bytearray([True]) * len(self)
        with contextlib.suppress(FileNotFoundError), os.scandir(self.parent) as entries:
            for entry in entries:
                if entry.name.isdecimal() and int(entry.name) < len(self):
                    wanted[int(entry.name)] = False
        return array("q", itertools.compress(self._numbers, wanted))


class Filler:
    """`work`, wrapped to make its folder first and to flush it to the disk afterwards, in the worker."""

    def __init__(self, work: Callable[[Any, Path], object]) -> None:
        self._work = work

    def __call__(self, shard: Any, folder: Path) -> None:
        if folder.exists():  # A worker died in it.
            shutil.rmtree(folder)
        folder.mkdir()
        self._work(shard, folder)
        atomic.sync_tree(folder)
