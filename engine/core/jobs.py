"""Long work as deterministic shards in an output folder, so that the same call again picks up where it stopped.

::

    job = Job(out, "generate", settings)       # Only looks. Refuses a folder that holds anything else.
    if (summary := job.finished()) is not None:
        return summary
    with job:                                  # Creates and locks the folder.
        folders = job.run(record, shards, workers=2, label="Recording")
        with job.publishing() as folder:       # What is written here moves into `out`.
            summary = merge(folders, folder)
        return job.finish(summary)

Inside the folder:

========================  =======================================================================================
``.job/job.json``         ``simgen.job/1``: the kind, settings and library versions, and at the end each file's size
``.job/lock``             Locked through the operating system, so that a killed job leaves no stale lock
``.job/work/<stage>/<n>`` A finished shard. It gets this name in one rename, and is deleted when the job finishes
``summary.json``          Written last. The job is finished exactly when it exists
========================  =======================================================================================
"""

import contextlib
import json
import os
import shutil
import uuid
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Self, TypeVar

from filelock import FileLock, Timeout

from simgen.core import atomic, cluster
from simgen.core.cpus import usable_cpus
from simgen.core.errors import DiskFull, InputError, is_disk_full, quoted
from simgen.core.formats import check_format
from simgen.core.json_file import read_json
from simgen.core.progress import note, progress
from simgen.core.runners import Runner, check_runner
from simgen.core.shard_folders import Filler, ShardFolders
from simgen.core.versions import LIBRARIES, drift, versions
from simgen.core.workers import WorkerDied, map_unordered

FORMAT = "simgen.job/1"

Shard = TypeVar("Shard")

_ELSEWHERE = "Choose another folder with out=, or move this one away."
_RESUME = "Finished work is kept: run the same command again to resume."
_CLUTTER = {".DS_Store", "Thumbs.db", "desktop.ini", "lost+found"}  # Put into empty folders by the system.


class Job:
    """One piece of work and the folder that it owns.

    Args:
        out: The folder. It may be missing or empty, or hold this same job.
        kind: What the work is, usually the command's name.
        settings: JSON data: all that decides the output and nothing else, so not `workers` or `runner`.

    Attributes:
        cluster_cpu_seconds: What this run's shards have cost on Ray, which no clock of this process sees.

    Raises:
        InputError: If `out` holds anything else. Nothing in it is touched.
    """

    def __init__(self, out: str | os.PathLike[str], kind: str, settings: Mapping[str, Any]) -> None:
        self.out = Path(os.path.expanduser(out))
        self.kind = kind
        self.settings: dict[str, Any] = json.loads(json.dumps(dict(settings), allow_nan=False))
        self._state = self.out.absolute() / ".job"
        self._manifest, self._work = self._state / "job.json", self._state / "work"
        self._summary = self._state.parent / "summary.json"
        self._lock = FileLock(self._state / "lock", timeout=0)
        self._created: list[Path] = []
        self._connection = contextlib.ExitStack()
        self.cluster_cpu_seconds = 0.0
        self._check_folder()

    def finished(self) -> dict[str, Any] | None:
        """If the job is done already, say so on stderr and return its stored summary, with `out` as it is now.

        Raises:
            InputError: If a file that it left has gone, or has another size.
        """
        if not self._summary.exists():
            return None
        summary = _read_json(self._summary)
        for name, size in _read_json(self._manifest).get("files", {}).items():
            path = self._state.parent / name
            if not path.is_file() or path.stat().st_size != size:
                raise InputError(f"{self.out} was finished, but its {name} is now missing or changed. {_ELSEWHERE}")
        if self._work.exists():  # It was killed as it cleared up.
            with contextlib.suppress(OSError), self._lock:
                self._remove_shards()
        note(f"{self.out} is done already, so there is nothing to do.")
        return summary | {"out": str(self.out)} if "out" in summary else summary

    def check_shares(self, other: Path, key: str) -> None:
        """Raise an `InputError` unless the folder `other` holds a job of this kind with the same ``settings[key]``."""
        manifest = other / self._manifest.relative_to(self._state.parent)
        if not manifest.is_file() or (stored := _read_json(manifest)).get("kind") != self.kind:
            raise InputError(f"{other} does not hold the work of `{self.kind}`.")
        if changes := _differences(stored.get("settings", {}).get(key), self.settings[key]):
            raise InputError(f"{other} was made with other settings: {'; '.join(changes[:4])}.")

    def __enter__(self) -> Self:
        self._created = [folder for folder in self._state.parents if not folder.exists()]
        try:
            self._state.mkdir(parents=True, exist_ok=True)
            self._lock.acquire()
        except Timeout:
            raise InputError(f"Another job is running in {self.out}. Wait for it, or choose another out=.") from None
        except OSError as error:
            self._explain(error)
            raise InputError(f"Cannot write to {self.out}: {error.strerror}. Choose another out=.") from None
        try:
            self._check_folder()  # Again, since another job may have come and gone before the lock was taken.
            if self._summary.exists():
                raise InputError(f"{self.out} is done already. Run the same command again to see its summary.")
            self._remove_partials()
            manifest = {"format": FORMAT, "kind": self.kind, "settings": self.settings, "versions": versions()}
            atomic.write_json(self._manifest, manifest)
        except BaseException as error:
            self._lock.release()
            self._explain(error)
            raise
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        try:
            self._connection.close()
            self._remove_partials()
            if not self._holds_work():
                shutil.rmtree(self._state, ignore_errors=True)
                with contextlib.suppress(OSError):
                    for folder in self._created:
                        folder.rmdir()
        finally:
            self._lock.release()
        self._explain(error)

    def _explain(self, error: BaseException | None) -> None:
        """If the machine is at fault, and neither the input nor simgen, say so and how to go on."""
        if isinstance(error, WorkerDied | DiskFull):
            raise type(error)(f"{error} {_RESUME}") from None
        if is_disk_full(error):
            raise DiskFull(
                f"The disk that holds {self.out} is full. Make room, or move the folder. {_RESUME}"
            ) from None

    def run(
        self,
        work: Callable[[Shard, Path], object],
        shards: Sequence[Shard],
        *,
        workers: int | None = 1,
        runner: Runner = "local",
        address: str | None = None,
        label: str = "Working",
        sizes: Sequence[int] | None = None,
        stage: str = "shards",
    ) -> Sequence[Path]:
        """Do each shard that is not done yet, and return the folders of all of them, in order.

        Args:
            work: ``work(shard, folder)`` fills an empty folder, from the shard and the settings alone. The folder
                is renamed afterwards, so store no path to it. With several workers, `work` must pickle. On Ray it
                can read no file of this machine.
            shards: The same on every run of the job. Each is asked for only when its turn comes.
            workers: How many shards run at once. None is one for each CPU, of this machine or of the cluster. With
                the local runner, 1 is this process.
            runner: `local` for processes of this machine, or `ray`.
            address: The Ray cluster's. It is joined only if there is something to do.
            label: The text beside the progress bar.
            sizes: How many units of progress each shard is worth. The default is 1 each.
            stage: A folder name that tells this list from the job's other lists.
        """
        check_runner(runner, address)
        if workers is not None and workers < 1:
            raise InputError(f"workers must be 1 or more, not {workers}.")
        folders = ShardFolders(self._work / stage, len(shards))
        todo = folders.missing()
        total, left = (len(shards), len(todo)) if sizes is None else (sum(sizes), sum(sizes[n] for n in todo))
        if len(todo) < len(shards):
            note(f"Resuming {self.out}. {label}: {total - left} of {total} kept from the last run.")
        if not todo:
            return folders

        scratch = self._scratch()
        folders.parent.mkdir(parents=True, exist_ok=True)
        calls = ((shards[n], scratch / str(n)) for n in todo)
        if runner == "ray":
            self._connection.enter_context(cluster.connected(address))
            filled = self._fill_on_cluster(work, calls, workers, lambda position: scratch / str(todo[position]))
        else:
            filled = map_unordered(Filler(work), calls, min(workers or usable_cpus(), len(todo)))
        with progress(label, total, done=total - left) as advance, contextlib.closing(filled):
            for position, _ in filled:
                # Only the holder of the lock commits, so a straggler from a killed run can do no harm.
                n = todo[position]
                (scratch / str(n)).rename(folders[n])
                advance(1 if sizes is None else sizes[n])
        return folders

    def _fill_on_cluster(
        self,
        work: Callable[[Shard, Path], object],
        calls: Iterator[tuple[Shard, Path]],
        workers: int | None,
        folder_at: Callable[[int], Path],
    ) -> Generator[tuple[int, None], None, None]:
        with contextlib.closing(cluster.fill_unordered(work, calls, workers)) as filled:
            for position, cpu_seconds in filled:
                self.cluster_cpu_seconds += cpu_seconds
                atomic.sync_tree(folder_at(position))
                yield position, None

    @contextlib.contextmanager
    def publishing(self) -> Iterator[Path]:
        """Yield an empty folder. If the block ends well, its entries move into `out`, over an earlier attempt's."""
        staged = self._scratch()
        yield staged
        atomic.sync_tree(staged)
        replaced = self._scratch()
        for entry in sorted(staged.iterdir(), key=lambda entry: entry.name == self._summary.name):
            target = self._state.parent / entry.name
            if target.exists():
                target.rename(replaced / entry.name)
            entry.rename(target)
        atomic.sync(self._state.parent)

    def finish(self, summary: Mapping[str, Any]) -> dict[str, Any]:
        """Write ``summary.json``, delete the shards, and return the summary as `finished` will from now on."""
        self._require_lock()
        self._remove_partials()
        root = self._state.parent
        paths = (path for name in self._contents() for path in (root / name, *(root / name).rglob("*")))
        files = {path.relative_to(root).as_posix(): path.stat().st_size for path in paths if path.is_file()}
        files.pop(self._summary.name, None)
        atomic.write_json(self._manifest, _read_json(self._manifest) | {"files": dict(sorted(files.items()))})
        atomic.write_json(self._summary, dict(summary))
        self._remove_shards()
        return _read_json(self._summary)

    def _require_lock(self) -> None:
        if not self._lock.is_locked:
            raise RuntimeError("A job writes only inside `with job:`.")

    def _scratch(self) -> Path:
        self._require_lock()
        folder = self._state / f"{atomic.PARTIAL_PREFIX}{uuid.uuid4().hex}"
        folder.mkdir()
        return folder

    def _remove_partials(self) -> None:
        for folder in (self._state, self._state.parent):
            for path in folder.glob(f"{atomic.PARTIAL_PREFIX}*"):
                if path.is_dir():
                    shutil.rmtree(path, ignore_errors=True)
                else:
                    path.unlink()

    def _remove_shards(self) -> None:
        """One at a time, since `rmtree` would first list them all."""
        for stage in self._work.glob("*"):
            with contextlib.suppress(OSError), os.scandir(stage) as shards:
                for shard in shards:
                    shutil.rmtree(shard.path, ignore_errors=True)
        shutil.rmtree(self._work, ignore_errors=True)

    def _contents(self) -> list[str]:
        return sorted(set(os.listdir(self._state.parent)) - _CLUTTER - {self._state.name})

    def _holds_work(self) -> bool:
        return bool(self._contents()) or any(map(_has_entries, self._work.glob("*")))

    def _check_folder(self) -> None:
        try:
            if not self._holds_work():
                return
        except FileNotFoundError:
            return
        except NotADirectoryError:
            raise InputError(f"{self.out} is a file, or lies under one. Give out= a folder.") from None
        except OSError as error:
            raise InputError(f"Cannot use {self.out}: {error.strerror}. Choose another out=.") from None
        if not self._manifest.exists():
            example = next(iter(self._contents()), self._state.name)
            raise InputError(f"{self.out} already holds other files, such as {quoted(example)}. {_ELSEWHERE}")

        stored = _read_json(self._manifest)
        check_format(stored.get("format"), FORMAT, str(self._manifest))
        if stored.get("kind") != self.kind:
            raise InputError(f"{self.out} holds the work of `{stored.get('kind')}`, not `{self.kind}`. {_ELSEWHERE}")
        if changes := _differences(stored.get("settings"), self.settings):
            raise InputError(f"{self.out} was made with other settings: {'; '.join(changes[:4])}. {_ELSEWHERE}")
        libraries = {name: version for name, version in stored.get("versions", {}).items() if name in LIBRARIES}
        if not self._summary.exists() and (changes := drift(libraries)):
            raise InputError(
                f"{self.out} was started with other libraries ({'; '.join(changes)}), whose results would not match. "
                "Resume with those, or choose another out=."
            )


def _has_entries(folder: Path) -> bool:
    with contextlib.suppress(NotADirectoryError), os.scandir(folder) as entries:
        return any(entries)
    return False


def _read_json(path: Path) -> dict[str, Any]:
    try:
        return read_json(path)
    except (OSError, TypeError, ValueError) as error:
        raise InputError(f"{path} is damaged ({error}). {_ELSEWHERE}") from None


def _differences(old: Any, new: Any, path: str = "") -> list[str]:
    if isinstance(old, dict) and isinstance(new, dict):
        return [line for key in old | new for line in _differences(old.get(key), new.get(key), f"{path}.{key}")]
    return [] if old == new else [f"{path.removeprefix('.')} was {quoted(old)}, now {quoted(new)}"]
