"""What a piece of work cost."""

import os
import time


class Stopwatch:
    """Counts from when it is made."""

    def __init__(self) -> None:
        self._wall, self._cpu = time.monotonic(), _cpu_seconds()

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._wall

    @property
    def cpu_seconds(self) -> float:
        """Of this process and of every worker that has ended. Windows does not report the workers'."""
        return _cpu_seconds() - self._cpu

    def cost(self, elsewhere: float = 0.0) -> dict[str, float]:
        """The two keys that a summary has for it. `elsewhere` is CPU time that was spent on a cluster."""
        return {"seconds": round(self.seconds, 2), "cpu_seconds": round(self.cpu_seconds + elsewhere, 2)}


def _cpu_seconds() -> float:
    times = os.times()
    return time.process_time() + times.children_user + times.children_system
