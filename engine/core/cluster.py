"""Fill folders on a Ray cluster that the user runs. The nodes need simgen, and share no files with anyone.

A shard is one Ray task. It fills a temporary folder on its node, and its files come back through Ray's object store to
the process that holds the job's lock, which alone writes to the job's folder.
"""

import contextlib
import ipaddress
import itertools
import logging
import os
import socket
import tempfile
import time
import uuid
from collections.abc import Callable, Generator, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import cloudpickle

from simgen.core.errors import DiskFull, InputError, SimgenError, is_disk_full
from simgen.core.progress import note
from simgen.core.runners import RETRIES, check_listening, endpoint_of
from simgen.core.versions import LIBRARIES, drift, versions
from simgen.core.workers import WorkerDied, pickle_error, unpickle

_LOOK_SECONDS = 5.0  # between counts of the cluster's CPUs, which change as nodes come and go
_TASKS_A_CPU = 2  # One waits behind each that runs, so no CPU idles, and an autoscaler sees that there is more to do.
_FINDS_OWN_ADDRESS = "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"

_work_of_this_process: dict[str, Callable[[Any, Path], object]] = {}


class _Filled(NamedTuple):
    """`entries` has each file's bytes, and None for each folder, with parents first."""

    entries: dict[str, bytes | None]
    cpu_seconds: float


@contextlib.contextmanager
def connected(address: str | None) -> Iterator[None]:
    """Join the cluster at `address` for the block. A connection that this process has already is used and kept."""
    ray = _import_ray(address)
    if ray.is_initialized():
        present = ray.get_runtime_context().gcs_address
        if address is not None and _resolved(address).isdisjoint(_resolved(present)):
            raise InputError(f"This process has joined the Ray cluster at {present} already. Leave out address.")
        yield
        return
    assert address is not None
    check_listening(address)
    try:
        ray.init(address=address, logging_level=logging.ERROR)
    except (ConnectionError, RuntimeError, ValueError) as error:
        cause = str(error.__cause__ or error).strip().partition("\n")[0]
        raise InputError(
            f"Cannot join the Ray cluster at {address}: {cause} This machine must be one of its nodes "
            f"(`ray start --address={address}`), with its token and the same versions of Ray and Python."
        ) from None
    try:
        yield
    finally:
        ray.shutdown()


def _import_ray(address: str | None) -> Any:
    """Ray swaps a loopback address for the one on this machine's route to a public DNS server, unless told not to."""
    keep_loopback = address is not None and _is_loopback(endpoint_of(address).host)
    added = keep_loopback and _FINDS_OWN_ADDRESS not in os.environ
    if added:
        os.environ[_FINDS_OWN_ADDRESS] = "0"  # It is read once, on import.
    try:
        import ray
    finally:
        if added:
            del os.environ[_FINDS_OWN_ADDRESS]
    return ray


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _resolved(address: str) -> set[tuple[Any, ...]]:
    try:
        return {entry[4][:2] for entry in socket.getaddrinfo(*endpoint_of(address))}
    except OSError:
        return set()


def fill_unordered(
    work: Callable[[Any, Path], object], calls: Iterable[tuple[Any, Path]], workers: int | None
) -> Generator[tuple[int, float], None, None]:
    """For each ``(shard, folder)``, make that folder here with what `work` wrote on a node. Call it while `connected`.

    Yields the call's position and its CPU seconds as each one finishes. At most `workers` are out at once, or without
    that a few for each CPU that the cluster has at the time. The first error is raised here, and cancels the rest.
    """
    import ray

    remote = ray.remote(num_cpus=1, max_retries=RETRIES)(_fill)
    shared = (uuid.uuid4().hex, ray.put(cloudpickle.dumps(work)), versions())
    pending, width = enumerate(calls), _Width(workers)
    running: dict[Any, tuple[int, Path]] = {}
    try:
        while True:
            for n, (shard, folder) in itertools.islice(pending, max(width.now() - len(running), 0)):
                running[remote.remote(*shared, cloudpickle.dumps(shard))] = n, folder
            if not running:
                return
            # Results stay on their nodes until they are asked for, so this process holds one at a time.
            for task in ray.wait(list(running), timeout=_LOOK_SECONDS, fetch_local=False)[0]:
                n, folder = running.pop(task)
                yield n, _write(_result(task), folder)
    finally:
        for task in running:
            ray.cancel(task, force=True)


class _Width:
    """How many tasks to have out."""

    def __init__(self, workers: int | None) -> None:
        self._workers, self._cpus, self._counted_at = workers, -1, -_LOOK_SECONDS

    def now(self) -> int:
        import ray

        if time.monotonic() - self._counted_at >= _LOOK_SECONDS:
            cpus, self._counted_at = int(ray.cluster_resources().get("CPU", 0)), time.monotonic()
            if cpus != self._cpus:
                note(f"CPUs in the cluster: {cpus}.{'' if cpus else ' Waiting for a node that has some.'}")
            self._cpus = cpus
        return self._workers or _TASKS_A_CPU * max(self._cpus, 1)


def _result(task: Any) -> _Filled:
    import ray

    try:
        filled, error = unpickle(ray.get(task))
    except ray.exceptions.RayTaskError as failure:  # The work's own errors come as values, so it never began.
        cause = str(failure.cause).strip().splitlines()[-1]
        raise SimgenError(f"A node could not start the work ({cause}). Install this simgen on every node.") from None
    except ray.exceptions.RayError as failure:
        cause = str(failure).strip().partition("\n")[0]
        raise WorkerDied(f"The cluster could not finish a shard, even with {RETRIES} retries: {cause}") from None
    if error is not None:
        raise error
    return _Filled(*filled)


def _write(filled: _Filled, folder: Path) -> float:
    folder.mkdir()
    for name, data in filled.entries.items():
        if data is None:
            (folder / name).mkdir()
        else:
            (folder / name).write_bytes(data)
    return filled.cpu_seconds


def _fill(key: str, pickled_work: bytes, wanted: dict[str, str], pickled_shard: bytes) -> bytes:
    """The task. `work` is unpickled once in a process, so what it caches lasts from shard to shard."""
    began, node = time.process_time(), socket.gethostname()
    try:
        if changes := drift({name: wanted[name] for name in (*LIBRARIES, "platform")}):
            raise InputError(
                f"The node {node} has other libraries than this machine ({'; '.join(changes)}), whose results would "
                "not match. Install the same on every node."
            )
        if key not in _work_of_this_process:
            _work_of_this_process.clear()
            _work_of_this_process[key] = unpickle(pickled_work)
        with tempfile.TemporaryDirectory(prefix="simgen-") as name:
            folder = Path(name)
            _work_of_this_process[key](unpickle(pickled_shard), folder)
            paths = sorted(folder.rglob("*"))
            entries = {p.relative_to(folder).as_posix(): None if p.is_dir() else p.read_bytes() for p in paths}
        reply: bytes = cloudpickle.dumps(((entries, time.process_time() - began), None))
    except Exception as error:  # noqa: BLE001 - raised again where the job runs
        if is_disk_full(error):
            return pickle_error(DiskFull(f"The disk that holds {tempfile.gettempdir()} on the node {node} is full."))
        return pickle_error(error)
    return reply
