import itertools
import json
import sys

import pyarrow.parquet as pq
import pytest

import simgen


@pytest.fixture(scope="session")
def cans(tmp_path_factory):
    """A dataset of two episodes in which the expert puts a can in a basket."""
    out = tmp_path_factory.mktemp("cans") / "cans"
    simgen.generate("pick_place", episodes=2, cameras=[], workers=1, out=out)
    return out


class Forked(dict):
    """A fork's summary, with its arms by name and its files."""

    def __init__(self, summary, out):
        super().__init__(summary)
        self.out, self.arms = out, {arm["name"]: arm for arm in summary["arms"]}
        self.branches = pq.read_table(out / "branches.parquet").to_pylist()

    def branch(self, arm):
        """The first of that arm, or with None the first unchanged one."""
        return next(row for row in self.branches if row["arm"] == arm)

    def trajectory(self, arm):
        wanted = [("branch", "=", self.branch(arm)["branch"])]
        return pq.read_table(self.out / "trajectories.parquet", filters=wanted).drop_columns("branch").to_pydict()

    def lines(self, name):
        return [json.loads(line) for line in (self.out / f"{name}.jsonl").read_text().splitlines()]


@pytest.fixture
def fork(tmp_path):
    numbers = itertools.count()

    def run(path, **keys):
        out = tmp_path / f"fork{next(numbers)}"
        return Forked(simgen.fork(path, **{"cameras": [], "workers": 1, "out": out} | keys), out)

    return run


@pytest.fixture
def module(tmp_path, monkeypatch):
    """Write a user's module, and return its name."""
    name = f"mine_{tmp_path.name}"
    monkeypatch.syspath_prepend(tmp_path)

    def write(code):
        (tmp_path / f"{name}.py").write_text(code)
        return name

    yield write
    sys.modules.pop(name, None)
