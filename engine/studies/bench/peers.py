"""Other libraries' environments, each kept waiting in a process of its own so that it can take turns with ours.

A peer needs other versions of MuJoCo and numpy than simgen does, hence a virtual environment for each.
"""

import contextlib
import json
import math
import os
import queue
import subprocess
import tempfile
import threading
from pathlib import Path
from typing import Any

from simgen.core.errors import quoted

# What to install for each. `make bench` pins exact versions.
PEERS = {"robosuite": "robosuite 'mujoco==3.3.*'", "fetch": "gymnasium-robotics 'mujoco==3.3.*'"}
PATIENCE = 180.0  # s for an answer, beyond the time asked for: robosuite's first start compiles code

_SCRIPT = Path(__file__).with_name("peer_script.py")
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "NUMBA_NUM_THREADS"), "1")
_LAST_LINES = 4  # of a traceback: the error, and the line that raised it
_NOT_INHERITED = ("MUJOCO_GL", "PYOPENGL_PLATFORM")


class Peer:
    """One peer, started at once. It never raises: whatever goes wrong becomes its `problem`, and it measures no more.

    Attributes:
        status: `measured`, `absent` or `failed`.
        step_seconds: The simulated time that one of its steps covers.
    """

    def __init__(self, name: str, folder: Path) -> None:
        self.name = name
        self.status = "measured"
        self.problem: str | None = None
        self.versions: Any = None
        self.step_seconds: float | None = None
        self._open = contextlib.ExitStack()
        home = folder.absolute() / name
        python = home / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
        if not os.path.lexists(python):
            self.status = "absent"
            self.problem = (
                f"There is no virtual environment at {folder / name}. `make bench` builds one, or make it yourself "
                f"and pip install {PEERS[name]} in it."
            )
            return
        try:
            self._start(python)
        except OSError as error:
            self._fail(f"Its Python does not start: {error}.")

    def _start(self, python: Path) -> None:
        self._log = self._open.enter_context(tempfile.TemporaryFile())  # noqa: SIM115 - the stack closes it
        self._process = subprocess.Popen(
            [python, "-I", _SCRIPT, self.name],  # -I: neither our PYTHONPATH nor the script's folder is on its path
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            bufsize=0,
            cwd=self._open.enter_context(tempfile.TemporaryDirectory()),  # for the logs that it drops
            env={key: value for key, value in os.environ.items() if key not in _NOT_INHERITED} | _ONE_THREAD,
        )
        self._open.enter_context(self._process)
        self._open.callback(self._process.kill)
        self._lines: queue.Queue[bytes] = queue.Queue()
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        with contextlib.suppress(ValueError, OSError):  # the pipe was closed under it
            for line in self._process.stdout or ():
                self._lines.put(line)
        self._lines.put(b"")

    def wait_until_ready(self) -> None:
        """Wait for it to load and warm up, so that it disturbs no timing."""
        if self.problem is None and (answer := self._answer(PATIENCE, "step_seconds")):
            self.versions, self.step_seconds = answer.get("versions"), answer["step_seconds"]

    def steps_per_cpu_second(self, seconds: float) -> float | None:
        """Have it step for that many CPU seconds. None if it cannot."""
        if self.problem is not None:
            return None
        assert self._process.stdin is not None
        with contextlib.suppress(OSError):  # if it has died, its last words say why
            self._process.stdin.write(f"{seconds}\n".encode())
        answer = self._answer(PATIENCE + seconds, "steps", "cpu_seconds")
        return answer["steps"] / answer["cpu_seconds"] if answer else None

    def _answer(self, timeout: float, *positive: str) -> dict[str, Any] | None:
        try:
            line = self._lines.get(timeout=timeout)
        except queue.Empty:
            self._fail(f"It gave no answer in {timeout:.0f} s.")
            return None
        with contextlib.suppress(ValueError, TypeError, KeyError):
            answer: dict[str, Any] = json.loads(line)
            if all(0 < answer[key] < math.inf for key in positive):
                return answer
        if line:
            self._fail(f"Its answer makes no sense: {quoted(line.decode(errors='replace').strip())}.")
        else:
            with contextlib.suppress(subprocess.TimeoutExpired):
                self._process.wait(PATIENCE)  # its pipe can close before its traceback is written
            self._log.seek(0)
            words = "\n".join(self._log.read().decode(errors="replace").strip().splitlines()[-_LAST_LINES:])
            self._fail(f"It stopped with status {self._process.returncode}. Its last words:\n{words or '(none)'}")
        return None

    def _fail(self, problem: str) -> None:
        self.status, self.problem = "failed", problem
        self.close()

    def close(self) -> None:
        self._open.close()

    def describe(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in ("name", "status", "versions", "step_seconds", "problem")}
