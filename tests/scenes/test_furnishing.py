import mujoco
import numpy as np
import pytest

from simgen import InputError
from simgen.assets import FAMILIES
from simgen.scenes.furnishing import add_distractors, furnish
from simgen.scenes.interiors import INTERIORS
from simgen.scenes.spec import Scene
from simgen.tasks.library import load_task

ROOMS = [name for name in INTERIORS if name != "table"]


def scene_of(*categories, setting="table"):
    return Scene.parse({"setting": setting, "objects": [{"id": name, "category": name} for name in categories]})


def furnished(task, setting, count=50, seed=0):
    task = load_task(task)
    return task.replace(scene=furnish(task.scene.replace(setting=setting), count, seed))


@pytest.mark.parametrize("setting", INTERIORS)
@pytest.mark.parametrize("own", [("can", "basket"), ("mug", "cabinet")])
def test_every_setting_takes_fifty_objects_that_suit_it(setting, own):
    before = scene_of(*own, setting=setting)
    scene = furnish(before, 50)
    assert len(scene.objects) == 50
    assert scene.objects[:2] == before.objects
    assert all(setting in ("table", *FAMILIES[item.category].settings) for item in scene.objects[2:])
    assert len({item.category for item in scene.objects}) > 12
    assert 0 < sum(item.movable for item in scene.objects[2:]) < 6


def test_nothing_that_is_added_could_be_taken_for_what_was_there():
    before = scene_of("mug", "bottle", "box", setting="kitchen")
    alike = {"mug", "cup", "glass", "bottle", "wine_bottle", "squeeze_bottle", "box", "cereal_box", "packet", "carton"}
    for scene in (furnish(before, 60), add_distractors(before, 20)):
        assert not alike & {item.category for item in scene.objects[3:]}


def test_the_seed_decides_what_is_added():
    scene = scene_of("can", setting="office")
    for add in (furnish, add_distractors):
        assert add(scene, 12, seed=1) == add(scene, 12, seed=1) != add(scene, 12, seed=2)


def test_distractors_are_loose_and_start_where_the_tasks_own_objects_do():
    added = add_distractors(scene_of("can"), 3).objects[1:]
    assert len({item.category for item in added}) == 3
    assert all(item.movable and item.region is None for item in added)


def test_a_scene_that_has_enough_is_left_alone():
    scene = scene_of("can", "mug", "plate")
    assert furnish(scene, 2) == add_distractors(scene, 0) == scene


@pytest.mark.parametrize(
    ("add", "count", "reason"),
    [
        (furnish, 10_000, "up to 100"),
        (furnish, 100, r"room for \d+ objects here"),
        (add_distractors, -1, "cannot have -1"),
    ],
)
def test_an_impossible_count_is_refused_with_the_reason(add, count, reason):
    with pytest.raises(InputError, match=reason):
        add(scene_of("can"), count)


@pytest.mark.parametrize("setting", ROOMS)
def test_worktops_are_out_of_reach_and_every_ledge_is_on_one(setting):
    solids = [np.array(fitting.box) for fitting in INTERIORS[setting].fittings if fitting.solid]
    assert all(np.linalg.norm(np.clip(0, *box[:2].T)) > 1.0 for box in solids)
    for ledge in INTERIORS[setting].ledges:
        spans = np.array([ledge.x, ledge.y])
        assert any(box[2, 1] == ledge.z and np.allclose(np.clip(spans.T, *box[:2].T), spans.T) for box in solids)


@pytest.mark.parametrize("setting", INTERIORS)
def test_fifty_objects_start_apart_and_at_rest_and_the_task_is_still_solved(make_worlds, forwarded, solve, setting):
    worlds = make_worlds(furnished("put the mug in the top drawer", setting))
    ids = [item.id for item in worlds.blueprint.scene.objects]
    for seed in range(3):
        worlds.reset(0, seed)
        model, data = forwarded(worlds)
        # Pieces of scenery never collide with each other, so contacts would not show an overlap.
        solid = np.flatnonzero(np.isin(model.body_rootid[model.geom_bodyid], [model.body(name).id for name in ids]))
        owner = model.body_rootid[model.geom_bodyid[solid]]
        near = np.linalg.norm(data.geom_xpos[solid, None] - data.geom_xpos[solid], axis=2) < 0.25
        for a, b in solid[np.argwhere(near & (owner[:, None] < owner))]:
            assert mujoco.mj_geomDistance(model, data, a, b, 0.01, None) > 0
        before = worlds.entities["pos"][0, 1 : 1 + len(ids)].copy()
        for _ in range(20):
            worlds.step(np.zeros((1, 7)))
        assert np.abs(worlds.entities["pos"][0, 1 : 1 + len(ids)] - before).max() < 0.002
    assert solve(worlds) == "success"


def test_a_crowded_table_leaves_room_for_a_door_to_swing(make_worlds):
    worlds = make_worlds(furnished("put the mug in the microwave", "table", count=30))
    assert len({worlds.reset(0, seed).state.tobytes() for seed in range(40)}) == 40
