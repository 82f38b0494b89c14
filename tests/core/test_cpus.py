import math
import os

import pytest

from simgen.core import cpus


@pytest.mark.parametrize(
    ("files", "quota"),
    [
        ({}, math.inf),
        ({"cpu.max": "max 100000"}, math.inf),
        ({"cpu.max": "150000 100000"}, 1.5),
        ({"batch/cpu.max": "200000 100000", "batch/job/cpu.max": "800000 100000"}, 2),
        ({"cpu/cpu.cfs_quota_us": "300000\n", "cpu/cpu.cfs_period_us": "100000\n"}, 3),
        ({"cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100000\n"}, math.inf),
    ],
)
def test_the_tightest_quota_on_the_way_up_counts(tmp_path, files, quota):
    tree = {"proc/self/cgroup": "0::/batch/job\n"} | {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in tree.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert cpus.cgroup_quota(tmp_path) == quota


@pytest.mark.parametrize(("quota", "count"), [(math.inf, 4), (2.5, 3), (0.1, 1)])
def test_the_count_is_the_lower_of_affinity_and_quota(monkeypatch, quota, count):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0, 1, 5, 6}, raising=False)
    monkeypatch.setattr(cpus, "cgroup_quota", lambda: quota)
    for unset in ("", "default", "0"):
        monkeypatch.setenv("PYTHON_CPU_COUNT", unset)
        assert cpus.usable_cpus() == count
    monkeypatch.setenv("PYTHON_CPU_COUNT", "7")
    assert cpus.usable_cpus() == 7
