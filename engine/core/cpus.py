"""How many CPUs this process may really use. In a container or a batch job, `os.cpu_count` gives the host's."""

import math
import os
from pathlib import Path, PurePosixPath


def usable_cpus() -> int:
    """Return the number of CPUs that the affinity mask and the cgroup quotas allow: at least 1.

    ``PYTHON_CPU_COUNT`` overrides it, as it does Python's own count from 3.13 on.
    """
    if (stated := os.environ.get("PYTHON_CPU_COUNT", "")).isdecimal() and int(stated) > 0:
        return int(stated)
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(1, math.ceil(min(count, cgroup_quota())))


def cgroup_quota(root: Path = Path("/")) -> float:
    """Return the tightest CPU quota, in CPUs, on this process's cgroup (v1 or v2) and its ancestors, or infinity."""
    groups = {PurePosixPath()}
    for line in _read(root / "proc/self/cgroup").splitlines():
        group = PurePosixPath(line.split(":", 2)[-1].lstrip("/"))
        groups |= {group, *group.parents}

    quota = math.inf
    for group in groups:
        v1, v2 = root / "sys/fs/cgroup/cpu" / group, root / "sys/fs/cgroup" / group
        limit = _read(v2 / "cpu.max") or f"{_read(v1 / 'cpu.cfs_quota_us')} {_read(v1 / 'cpu.cfs_period_us')}"
        match limit.split():
            case [allowed, period] if allowed.isdigit() and period.isdigit():  # No limit is "max" or -1.
                quota = min(quota, int(allowed) / int(period))
    return quota


def _read(path: Path) -> str:
    try:
        return path.read_text()
    except OSError:
        return ""
