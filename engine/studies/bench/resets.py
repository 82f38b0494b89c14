"""Time a single environment's resets, and watch the process's memory across them."""

import gc
import mmap
import sys
import time
from pathlib import Path

from simgen.envs.task_env import TaskEnv


def reset_milliseconds(env: TaskEnv, resets: int) -> float:
    """The mean CPU time of that many resets, each of which draws a new layout and new sizes."""
    start = time.process_time()
    for _ in range(resets):
        env.reset()
    return 1000 * (time.process_time() - start) / resets


def resident_megabytes() -> float | None:
    """The memory that this process holds: now on Linux, at its peak on macOS, and None on Windows."""
    gc.collect()
    if (pages := Path("/proc/self/statm")).exists():
        return int(pages.read_text().split()[1]) * mmap.PAGESIZE / 1e6
    if sys.platform == "darwin":
        import resource

        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    return None
