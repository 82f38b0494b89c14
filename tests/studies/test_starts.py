import numpy as np
import pytest

from simgen.studies.starts import check_starts, deepest_penetration
from simgen.tasks.build import complete
from simgen.tasks.library import load_task
from simgen.world.worlds import Worlds


def test_a_box_that_is_sunk_into_the_table_is_measured_by_how_far(make_worlds):
    worlds = make_worlds("lift the box")
    worlds.reset(0, 0)
    assert deepest_penetration(worlds)[0] < 1e-4
    model = worlds.batch.models[0]
    worlds.batch.qpos[0, model.jnt_qposadr[model.body("box").jntadr[0]] + 2] -= 0.004
    depth, between = deepest_penetration(worlds)
    assert depth == pytest.approx(0.004, abs=2e-4) and "box" in between


def test_furniture_inside_furniture_counts_though_it_makes_no_contact(make_worlds):
    worlds = make_worlds("turn on the stove and turn on the lamp")
    worlds.reset(0, 0)
    worlds.batch.mocap_pos[0, 1] = worlds.batch.mocap_pos[0, 0]
    depth, between = deepest_penetration(worlds)
    assert depth > 0.001 and set(between) == {"stove", "lamp"}


def test_a_thing_that_starts_in_the_air_is_not_at_rest(monkeypatch):
    task = complete(load_task("put the box next to the can"))
    sound = check_starts(task, 3, seed=0)
    assert (sound["resets"], sound["objects"], sound["at_rest"], sound["solved"]) == (3, 6, 6, 0)
    reset = Worlds.reset

    def raised(worlds, world, seed):
        start, model = reset(worlds, world, seed), worlds.nominal
        worlds.batch.qpos[0, model.jnt_qposadr[model.body("box").jntadr[0]] + 2] += 0.01
        worlds.begin(world, start._replace(state=np.array(worlds.batch.state[0])))

    monkeypatch.setattr(Worlds, "reset", raised)
    assert check_starts(task, 3, seed=0)["at_rest"] == 3
