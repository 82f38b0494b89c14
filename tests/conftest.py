import sys
from pathlib import Path

import mujoco
import numpy as np
import pytest

from simgen.assets import FAMILIES
from simgen.tasks.build import build_blueprint
from simgen.tasks.expert import Expert
from simgen.tasks.library import load_task
from simgen.world.blueprint import Settings
from simgen.world.predicates import PREDICATES
from simgen.world.records import OUTCOMES
from simgen.world.worlds import Worlds


@pytest.fixture(autouse=True)
def _families_keep_their_order():
    """Monkeypatch puts a deleted family back at the table's end, and seeded draws from the table follow its order."""
    before = dict(FAMILIES)
    yield
    FAMILIES.clear()
    FAMILIES.update(before)


@pytest.fixture
def halting():
    """The start of a `simgen` command line that sends itself a signal in mid-job. See halting.py."""
    script = str(Path(__file__).with_name("halting.py"))
    return lambda signal, shards: [sys.executable, "-P", script, str(int(signal)), str(shards)]


@pytest.fixture
def make_worlds():
    """Worlds of a sentence or a task as it stands, with no refinement."""

    def make(task, count=1, threads=1, visuals=False, variant=0, **settings):
        return Worlds(build_blueprint(load_task(task), Settings(**settings), variant), count, threads, visuals)

    return make


@pytest.fixture
def solve():
    """Let the expert run the first world on from where it is, and say how the episode ended."""

    def run(worlds, until=lambda: False):
        expert = Expert(worlds)
        while not worlds.episodes["outcome"][0] and not expert.gave_up(0) and not until():
            worlds.step(expert.act(0))
        return OUTCOMES[worlds.episodes["outcome"][0]]

    return run


@pytest.fixture
def forwarded():
    """A world's state in a plain MjData, worked out by MuJoCo alone."""

    def forward(worlds, world=0):
        model = worlds.batch.models[world]
        data = mujoco.MjData(model)
        mujoco.mj_setState(model, data, np.array(worlds.batch.state[world]), mujoco.mjtState.mjSTATE_INTEGRATION)
        mujoco.mj_forward(model, data)
        return model, data

    return forward


@pytest.fixture
def holds():
    """Whether a predicate is true of a world now, by the kernel's own test."""

    def test(worlds, predicate, *names, world=0):
        entities = worlds.entities[world].view(np.recarray)
        a, b, c = (*map(worlds.names.index, names), 0, 0)[:3]
        touching = worlds.touching[world, a, entities[b].solid]
        return PREDICATES[predicate].test(entities[a], entities[b], entities[c], touching, (0, 0, 0))[0]

    return test
