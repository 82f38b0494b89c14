from functools import cache
from pathlib import Path

import mujoco
import numpy as np
import pytest

from simgen.assets import COLORS, FAMILIES
from simgen.assets.materials import MATERIALS
from simgen.robots import load_robot
from simgen.scenes.compile import compile_scene, load_model
from simgen.scenes.instances import typical
from simgen.scenes.spec import Scene
from simgen.scenes.sweeps import with_parts

RIGID = {name: family for name, family in FAMILIES.items() if not family.soft}
SIZES = [(name, size) for name, f in RIGID.items() for size in (f.size, f.smallest, f.largest)]
LOOSE = [name for name, family in RIGID.items() if not family.fixed]
TRIANGLES = 900  # of one object


@cache
def alone(category, size=None):
    scene = Scene.parse({"objects": [{"id": "thing", "category": category, "size": size}]})
    compiled = compile_scene(scene, load_robot("panda"))
    model = load_model(compiled.mjcf, visuals=False)
    data = mujoco.MjData(model)
    mujoco.mj_forward(model, data)
    return compiled.affordances(), model, data


def cast(model, data, name, start, direction):
    """The distance from a point in a piece's frame to the first surface along a direction."""
    found = mujoco.mj_name2id(model, mujoco.mjtObj.mjOBJ_BODY, name) >= 0  # a compartment has no body
    origin = data.body(name if found else "thing").xpos
    return mujoco.mj_ray(model, data, origin + start, np.array(direction, float), None, 1, -1, None)


def extents(solid):
    rotation = np.empty(9)
    mujoco.mju_quat2Mat(rotation, np.array(solid.quat))
    rotation = rotation.reshape(3, 3)
    if solid.shape == "box":
        return np.abs(rotation) @ solid.size
    radius, half, axis = solid.size[0], solid.size[-1] * (solid.shape != "sphere"), np.abs(rotation[:, 2])
    return half * axis + radius * (np.sqrt(np.clip(1 - axis**2, 0, 1)) if solid.shape == "cylinder" else 1)


@pytest.mark.parametrize("category", FAMILIES)
def test_a_family_names_what_exists(category):
    family = FAMILIES[category]
    assert set(family.colors) <= set(COLORS)
    assert set(family.materials) <= set(MATERIALS)
    assert set(family.settings) <= {"kitchen", "office", "workshop"}
    assert family.lid in (None, *FAMILIES)
    family.check_size(family.size)


@pytest.mark.parametrize("category", [name for name in FAMILIES if name != "line"])  # which has no solid
def test_an_object_weighs_what_its_family_says(category):
    _, model, _ = alone(category)
    assert model.body("thing").mass[0] == pytest.approx(FAMILIES[category].mass, rel=1e-3)


@pytest.mark.parametrize(("category", "size"), SIZES)
def test_what_is_seen_fills_the_declared_bounds(category, size):
    piece = FAMILIES[category].build(size, COLORS["red"])
    vertices = np.concatenate([mesh.vertices for mesh, _ in piece.looks])
    shape = with_parts(piece.affordances, {name: part.affordances for name, part in piece.parts.items()})
    low, high = np.array(shape.low), np.array(shape.high)
    assert (vertices.min(axis=0) > low - 0.003).all()
    assert (vertices.max(axis=0) < high + 0.003).all()
    if not piece.parts:  # a door or a lid may fill the rest
        assert np.ptp(vertices, axis=0) == pytest.approx(high - low, abs=0.005, rel=0.03)


@pytest.mark.parametrize(("category", "size"), SIZES)
def test_what_collides_stays_within_the_declared_bounds(category, size):
    piece = FAMILIES[category].build(size, COLORS["red"])
    corner = 0.02 * np.max(size) + 0.001  # of a round wall's flat facets
    for solid in piece.solids:
        assert (solid.pos - extents(solid) > np.subtract(piece.affordances.low, (corner, corner, 1e-9))).all()
        assert (solid.pos + extents(solid) < np.add(piece.affordances.high, corner)).all()


@pytest.mark.parametrize("category", FAMILIES)
def test_an_object_is_cheap_to_draw(category):
    piece = typical(category)
    assert sum(len(mesh.faces) for each in (piece, *piece.parts.values()) for mesh, _ in each.looks) < TRIANGLES


@pytest.mark.parametrize(("category", "size"), [(name, size) for name, size in SIZES if name in LOOSE])
def test_a_loose_object_is_at_rest_where_it_is_put(category, size):
    _, model, _ = alone(category, size)
    data = mujoco.MjData(model)
    pose = data.joint("thing").qpos
    pose[:3] = start = (0.9, 0.6, 0.0)  # beyond the limp arm's reach
    mujoco.mj_step(model, data, round(1 / model.opt.timestep))
    assert np.linalg.norm(pose[:3] - start) < 5e-4
    assert pose[3] > 0.9999


@pytest.mark.parametrize(("category", "size"), SIZES)
def test_a_declared_cavity_is_empty_down_to_its_floor(category, size):
    shapes, model, data = alone(category, size)
    hollow = {name: s.area for name, s in shapes.items() if s.area and s.area.height and not s.rooms}
    for name, area in hollow.items():
        for x, y in [(0, 0), (0.9, 0), (0, -0.9)]:
            start = np.add(area.center, (x * area.half[0], y * area.half[1], 0.95 * area.height))
            assert cast(model, data, name, start, (0, 0, -1)) == pytest.approx(0.95 * area.height, abs=1e-4)


@pytest.mark.parametrize("category", LOOSE)
def test_a_loose_object_has_a_pinch_from_above_that_fits_the_hand_at_its_largest(category):
    widest = load_robot("panda").max_opening - 0.006
    assert any(
        grasp.approach[2] < -0.8 and 1.15 * grasp.width < widest for grasp in typical(category).affordances.grasps
    )


@pytest.mark.parametrize("category", [*LOOSE, "cabinet"])
def test_a_declared_grasp_has_material_of_its_width_between_the_fingers(category):
    shapes, model, data = alone(category)
    for name, grasp in [(name, grasp) for name, shape in shapes.items() for grasp in shape.grasps]:
        middle = np.add(grasp.point, np.multiply(grasp.approach, grasp.depth / 2))
        for side in (1, -1):
            outward = side * np.array(grasp.across)
            gap = cast(model, data, name, middle + outward * (grasp.width / 2 + 0.005), -outward)
            assert gap == pytest.approx(0.005, abs=3e-4)


@pytest.mark.parametrize("category", [name for name, family in FAMILIES.items() if family.lid == "lid"])
def test_a_vessel_that_takes_a_round_lid_is_round_and_open_up_to_its_height(category):
    family, area = FAMILIES[category], typical(category).affordances.area
    assert family.round
    assert area.center[2] + area.height == pytest.approx(family.size[2])


def test_the_manual_lists_every_family_and_material():
    manual = (Path(__file__).parents[2] / "docs/objects.md").read_text()
    assert [name for name in (*FAMILIES, *MATERIALS) if f"| `{name}` |" not in manual] == []
