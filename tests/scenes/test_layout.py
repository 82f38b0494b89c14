import mujoco
import numpy as np
import pytest

from simgen.assets import FAMILIES
from simgen.robots import load_robot
from simgen.scenes.compile import compile_scene, load_model
from simgen.scenes.layout import LayoutError
from simgen.scenes.outlines import Outline
from simgen.scenes.resize import Resizer
from simgen.scenes.spec import Scene
from simgen.tasks.spec import Task


def lifting(categories, relations=(), **scene):
    objects = [{"id": name, "category": name.rstrip("0123456789")} for name in categories]
    relations = [{"predicate": predicate, "args": args} for predicate, *args in map(str.split, relations)]
    scene = {"objects": objects, "relations": relations} | scene
    return Task.parse(
        {"instruction": "lift", "scene": scene, "goal": [{"predicate": "lifted", "args": [categories[0]]}]}
    )


SCENES = [
    lifting(["can", "mug", "bowl", "plate", "box", "bottle", "tray", "basket"]),
    lifting(["mug", "cabinet", "bowl", "can"], ["inside mug cabinet.middle_drawer", "on can cabinet"]),
    lifting(["box", "cabinet"], ["inside box cabinet.bottom_drawer", "open cabinet.bottom_drawer"]),
    lifting(["can", "box", "tray", "box2"], ["on can tray", "on box tray", "on box2 box"]),
    lifting(["can", "plate", "mug", "box"], ["left_of can plate", "in_front_of mug plate", "next_to box can"]),
    lifting(["bowl", "ramekin", "bowl2", "bowl3", "plate"], ["on bowl ramekin", "on bowl2 bowl3", "on bowl3 plate"]),
    lifting(["mug", "bottle", "book", "box"], ["lying mug", "lying bottle", "lying book", "upside_down box"]),
    lifting(["can", "microwave", "apple", "lidded_box"], ["inside can microwave", "inside apple lidded_box"]),
    lifting(["book", "caddy", "cup", "shelf", "stove"], ["inside book caddy", "under cup shelf", "turned_on stove"]),
    lifting(["can", "fridge", "box", "mug", "cup"], ["blocking can fridge", "between box mug cup"]),
    lifting(["peg", "peg_block", "can"], ["on can table.back_left", "next_to peg peg_block"]),
]


@pytest.mark.parametrize("task", SCENES)
def test_objects_start_apart_at_rest_and_as_their_relations_say(make_worlds, forwarded, holds, task):
    worlds = make_worlds(task, count=12)
    for world in range(worlds.count):
        worlds.reset(world, world)
        assert forwarded(worlds, world)[1].contact.dist.min() > -5e-4
    before = worlds.entities["pos"].copy()
    for _ in range(20):
        worlds.step(np.zeros(7))
    assert np.abs(worlds.entities["pos"] - before).max() < 1e-3
    for relation in worlds.blueprint.scene.relations:
        assert all(holds(worlds, relation.predicate, *relation.args, world=k) for k in range(worlds.count)), relation


@pytest.mark.parametrize(
    "sentence",
    [
        "put the bowl next to the ramekin on the plate",
        "put the bowl between the plate and the can in the tray",
        "pick up the can to the left of the mug",
        "take the box from table center and put it in the bowl",
        "lift the can in front of the stove",
    ],
)
def test_a_reference_is_true_of_its_object_and_never_of_the_look_alike(make_worlds, holds, sentence):
    worlds = make_worlds(sentence)
    scene = worlds.blueprint.scene
    assert scene.relations and scene.ruled_out
    for seed in range(150):
        worlds.reset(0, seed)
        assert all(holds(worlds, c.predicate, *c.args) for c in scene.relations)
        assert not any(holds(worlds, c.predicate, *c.args) for c in scene.ruled_out if c.args[-1] in worlds.names)


def test_a_door_has_room_to_swing_and_its_handle_stays_in_reach(make_worlds):
    worlds = make_worlds("open the microwave with four distractors")
    door = worlds.names.index("microwave.door")
    for seed in range(40):
        worlds.reset(0, seed)
        for angle in np.linspace(0, 1.7, 6):
            worlds.batch.qpos[0, worlds.entities["qpos"][0, door]] = angle
            worlds.step(np.zeros(7))
            assert not worlds.touching[0, door].any()
            assert 0.36 < np.hypot(*worlds.observations[0, worlds.layout["microwave.door.handle"]][:2]) < 0.79


def test_room_is_kept_for_what_is_to_be_put_beside_something(make_worlds):
    worlds = make_worlds("put the can to the left of the box with six distractors")
    box, can = worlds.names.index("box"), worlds.names.index("can")
    for seed in range(40):
        worlds.reset(0, seed)
        spot, pos = worlds.entities["pos"][0, box, :2] + (0, 0.1), worlds.entities["pos"][0, :, :2]
        assert min(np.hypot(*(pos[row] - spot)) for row in range(1, len(pos)) if row not in (box, can)) > 0.04


def test_an_open_drawer_never_starts_against_the_arm(make_worlds, forwarded):
    worlds = make_worlds("close the top drawer")
    for seed in range(150):
        worlds.reset(0, seed)
        assert not forwarded(worlds)[1].ncon


def test_objects_keep_their_clearance_and_stay_in_reach(make_worlds, forwarded):
    worlds = make_worlds(lifting(["can", "mug", "tray"], clearance=0.06))
    owner = worlds.geom_owner
    pairs = [(a, b) for a in range(len(owner)) for b in range(len(owner)) if 0 < owner[a] < owner[b]]
    for seed in range(30):
        worlds.reset(0, seed)
        model, data = forwarded(worlds)
        assert min(mujoco.mj_geomDistance(model, data, a, b, 1.0, None) for a, b in pairs) > 0.058
        assert all(0.3 <= np.hypot(x, y) <= 0.76 for x, y, _ in worlds.entities["pos"][0, 1:])


@pytest.mark.parametrize("sentence", ["put the mug in the drawer and close it", "put the can in the basket"])
def test_starts_spread_over_20_cm_any_yaw_and_15_percent_in_size(make_worlds, sentence):
    worlds, starts = make_worlds(sentence), []
    for seed in range(300):
        worlds.reset(0, seed)
        pos, quat = worlds.entities["pos"][0, 1:3], worlds.entities["quat"][0, 1:3]
        starts.append(np.column_stack([pos[:, :2], 2 * np.arctan2(quat[:, 3], quat[:, 0]), worlds.scales[0]]))
    for item, (x, y, yaw, scale) in zip(worlds.blueprint.scene.objects, np.ptp(starts, axis=0), strict=True):
        assert x > 0.2 and y > 0.2 and scale > 0.29
        assert yaw > (0.55 if item.fixed else 6.1)


def test_each_level_of_randomisation_can_be_switched_off_alone(make_worlds):
    def two_starts(*levels):
        worlds = make_worlds("lift", randomize=levels)
        a, b = worlds.reset(0, 0), worlds.reset(0, 1)
        return not np.array_equal(a.scales, b.scales), not np.array_equal(a.state, b.state)

    assert two_starts("assets") == (True, False)
    assert two_starts("layout") == (False, True)
    assert two_starts() == (False, False)


def test_a_scene_with_no_room_names_what_could_not_be_placed(make_worlds):
    with pytest.raises(LayoutError, match=r"inside\(tray, mug\)"):
        make_worlds(lifting(["tray", "mug"], ["inside tray mug"])).reset(0, 0)
    with pytest.raises(LayoutError, match="no room for tray"):
        make_worlds(lifting([f"tray{i}" for i in range(20)])).reset(0, 0)


def test_a_resized_model_equals_one_compiled_at_that_size():
    def model(scale):
        size = tuple(scale * length for length in FAMILIES["box"].size)
        scene = Scene.parse({"objects": [{"id": "box", "category": "box", "size": size}]})
        return load_model(compile_scene(scene, load_robot("panda")).mjcf, visuals=False)

    resized, expected = model(1).__copy__(), model(1.2)
    Resizer(model(1), ["box"]).apply(resized, np.array([1.2]))
    for name in ("body_mass", "body_inertia", "body_ipos", "body_invweight0", "geom_size", "geom_pos", "geom_rbound"):
        assert getattr(resized, name) == pytest.approx(getattr(expected, name), rel=1e-4), name


def test_gaps_between_outlines_have_their_closed_forms():
    assert Outline(0, 0, radius=1).gap(Outline(3, 4, radius=2)) == pytest.approx(2)
    diamond = Outline(3, 0, 1, 1, cosine=0.5**0.5, sine=0.5**0.5)
    assert Outline(0, 0, 1, 5).gap(diamond) == pytest.approx(2 - 2**0.5)
    assert Outline(0, 0, 1, 1).gap(Outline(1.5, 0, 1, 1)) == pytest.approx(-0.5)


def test_variants_differ_in_looks_but_never_in_a_stated_colour():
    scene = Scene.parse({"objects": [{"id": "a", "category": "mug", "color": "blue"}, {"id": "b", "category": "mug"}]})
    variants = [compile_scene(scene, load_robot("panda"), variant).objects for variant in range(8)]
    assert {a.color for a, _ in variants} == {"blue"}
    others = {b.color for _, b in variants}
    assert len(others) > 2 and "blue" not in others
    assert len({a.affordances.size for a, _ in variants}) > 5
