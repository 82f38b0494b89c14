"""Run calls in local worker processes that cannot outlive their parent.

Each worker is a fresh interpreter that never imports the user's main module, so a script needs no ``__main__`` guard,
and ``python -c`` and notebooks work. Calls travel as cloudpickle over the worker's stdin, and results come back over
its stdout. The system closes stdin however the parent ends, even by SIGKILL, and the worker exits as soon as it does.
"""

import contextlib
import importlib
import itertools
import os
import pickle
import queue
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable, Generator, Iterable, Iterator
from contextvars import ContextVar
from typing import IO, Any, NamedTuple, TypeVar

import cloudpickle

from simgen.core.errors import SimgenError
from simgen.core.progress import note
from simgen.core.runners import RETRIES

Result = TypeVar("Result")

_START = "import sys; sys.path[:] = sys.argv[2:]; from simgen.core.workers import serve; serve(sys.argv[1])"
# Workers already fill the cores, so a thread pool in each would only compete with the others.
_THREAD_LIMITS = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}
_LENGTH_BYTES = 8

_spares: ContextVar["list[_Worker] | None"] = ContextVar("workers that were started early", default=None)


class WorkerDied(SimgenError):
    """Worker processes kept ending in the middle of one call."""


@contextlib.contextmanager
def start_early(workers: int, module: str) -> Iterator[None]:
    """Start workers for a `map_unordered` in this block, so that they import `module` while this process does too."""
    spares: list[_Worker] = []
    token = _spares.set(spares)
    try:
        spares.extend(_Worker(module) for _ in range(workers if workers > 1 else 0))
        yield
    finally:
        _spares.reset(token)
        for worker in spares:
            worker.close()


def map_unordered(
    function: Callable[..., Result], calls: Iterable[tuple[Any, ...]], workers: int
) -> Generator[tuple[int, Result], None, None]:
    """Yield ``(n, function(*calls[n]))`` as calls finish, in up to `workers` processes, or in this one if that is 1.

    `function` is sent to each worker once, so what it caches lasts from call to call. `calls` is consumed only as
    workers fall free. A call whose worker dies goes to a new one, up to `RETRIES` times. The first error is raised
    here. That, or closing the generator, stops every worker.
    """
    pending = enumerate(calls)
    if workers == 1:
        yield from ((n, function(*arguments)) for n, arguments in pending)
        return

    pickled_function = cloudpickle.dumps(function)
    replies: queue.Queue[tuple[_Worker, bytes | None]] = queue.Queue()
    running: dict[_Worker, _Call] = {}
    with contextlib.ExitStack() as stack:

        def start(first_calls: list[_Call]) -> None:
            # All are started before any is sent to, since a send waits for its worker to be up.
            spares = _spares.get() or []
            started = [
                stack.enter_context(contextlib.closing(spares.pop() if spares else _Worker())) for _ in first_calls
            ]
            for worker, call in zip(started, first_calls, strict=True):
                worker.begin(pickled_function, replies)
                give(worker, call)

        def give(worker: _Worker, call: _Call) -> None:
            running[worker] = call
            worker.send(cloudpickle.dumps(call.arguments))

        start([_Call(*each) for each in itertools.islice(pending, workers)])
        while running:
            worker, reply = replies.get()
            if (call := running.pop(worker, None)) is None:
                continue
            if reply is None:
                death = f"A worker process {worker.how_it_ended()}"
                if call.deaths == RETRIES:
                    advice = "If memory ran out, use fewer workers."
                    raise WorkerDied(f"{death}, and {RETRIES} before it died at the same work. {advice}")
                note(f"{death}. A new one takes over its work.")
                start([call._replace(deaths=call.deaths + 1)])
                continue
            result, error = unpickle(reply)
            if error is not None:
                raise error
            if following := next(pending, None):
                give(worker, _Call(*following))
            yield call.position, result


class _Call(NamedTuple):
    position: int
    arguments: tuple[Any, ...]
    deaths: int = 0


class _Worker:
    def __init__(self, module: str = __name__) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-c", _START, module, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=_THREAD_LIMITS | dict(os.environ),
            start_new_session=True,  # Ctrl-C reaches the parent alone, which then stops its workers.
        )
        assert self._process.stdin and self._process.stdout
        self._calls, self._results = self._process.stdin, self._process.stdout
        self._begun = False

    def begin(self, function: bytes, replies: "queue.Queue[tuple[_Worker, bytes | None]]") -> None:
        self._begun = True
        threading.Thread(target=self._listen, args=(replies,), daemon=True).start()
        self.send(pickle.dumps(list(map(str, sys.path))))  # which may have grown since it was started
        self.send(function)

    def _listen(self, replies: "queue.Queue[tuple[_Worker, bytes | None]]") -> None:
        with self._results:
            while (reply := _receive(self._results)) is not None:
                replies.put((self, reply))
        replies.put((self, None))

    def send(self, message: bytes) -> None:
        with contextlib.suppress(BrokenPipeError):  # The listener reports a dead worker.
            _send(self._calls, message)

    def how_it_ended(self) -> str:
        status = self._process.wait()
        return f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        if not self._begun:  # Otherwise the listener does.
            self._results.close()
        with contextlib.suppress(BrokenPipeError):
            self._calls.close()


def serve(module: str) -> None:
    """Be a worker: import `module`, read a function, then answer each tuple of arguments, until the parent goes."""
    calls, results = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # Whatever the work reads or prints, from Python or from C, must stay out of the two pipes.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    inbox: queue.Queue[bytes] = queue.Queue()

    def listen() -> None:
        while (message := _receive(calls)) is not None:
            inbox.put(message)
        os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    importlib.import_module(module)
    sys.path[:] = unpickle(inbox.get())
    function = unpickle(inbox.get())
    while True:
        try:
            reply = cloudpickle.dumps((function(*unpickle(inbox.get())), None))
        except Exception as error:  # noqa: BLE001 - raised again in the parent
            reply = pickle_error(error)
        with contextlib.suppress(BrokenPipeError):  # The parent is gone, and the listener is about to exit.
            _send(results, reply)


def pickle_error(error: Exception) -> bytes:
    """The reply for a call that raised `error`, which carries its traceback unless it is a message for the user."""
    trace = "In a worker process:\n" + "".join(traceback.format_exception(error))
    if not isinstance(error, SimgenError):
        error.add_note(trace)
    try:
        reply: bytes = cloudpickle.dumps((None, error))
        unpickle(reply)
    except Exception:  # noqa: BLE001 - an exception's own code can fail in any way
        return pickle.dumps((None, RuntimeError(trace)))
    return reply


def unpickle(message: bytes) -> Any:
    return pickle.loads(message)  # noqa: S301 - only ever what a job and its own workers send each other


def _send(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(len(message).to_bytes(_LENGTH_BYTES, "little") + message)
    pipe.flush()


def _receive(pipe: IO[bytes]) -> bytes | None:
    """Return the next message, or None if the other end has gone."""
    header = pipe.read(_LENGTH_BYTES)
    length = int.from_bytes(header, "little")
    message = pipe.read(length)
    return message if len(header) == _LENGTH_BYTES and len(message) == length else None
