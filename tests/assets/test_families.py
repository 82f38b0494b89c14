import mujoco
import numpy as np
import pytest

from simgen.assets import COLORS, FAMILIES
from simgen.robots import load_robot
from simgen.scenes.compile import compile_scene, load_model
from simgen.scenes.spec import Scene

SIZES = [(name, size) for name, f in FAMILIES.items() for size in (f.size, f.smallest, f.largest)]


def alone(category, size=None):
    scene = Scene.parse({"objects": [{"id": "thing", "category": category, "size": size}]})
    compiled = compile_scene(scene, load_robot("panda"))
    model = load_model(compiled.mjcf, visuals=False)
    data = mujoco.MjData(model)
    mujoco.mj_forward(model, data)
    return compiled.affordances(), model, data


def cast(model, data, body, start, direction):
    """The distance from a point in a body's frame to the first surface along a direction."""
    return mujoco.mj_ray(model, data, data.body(body).xpos + start, np.array(direction, float), None, 1, -1, None)


@pytest.mark.parametrize("category", FAMILIES)
def test_an_object_weighs_what_its_family_says(category):
    _, model, _ = alone(category)
    assert model.body("thing").mass[0] == pytest.approx(FAMILIES[category].mass, rel=1e-3)


@pytest.mark.parametrize(("category", "size"), SIZES)
def test_what_is_seen_fills_the_declared_bounds(category, size):
    piece = FAMILIES[category].build(size, COLORS["red"])
    vertices = np.concatenate([mesh.vertices for mesh, _ in piece.looks])
    assert vertices.min(axis=0) == pytest.approx(piece.affordances.low, abs=0.003)
    assert vertices.max(axis=0) == pytest.approx(piece.affordances.high, abs=0.003)


@pytest.mark.parametrize(("category", "size"), SIZES)
def test_a_declared_cavity_is_empty_down_to_its_floor(category, size):
    shapes, model, data = alone(category, size)
    hollow = {name: shape.area for name, shape in shapes.items() if shape.area and shape.area.height}
    assert bool(hollow) == (category not in ("box", "can", "bottle"))
    for name, area in hollow.items():
        for x, y in [(0, 0), (0.9, 0), (0, -0.9)]:
            start = np.add(area.center, (x * area.half[0], y * area.half[1], 0.95 * area.height))
            assert cast(model, data, name, start, (0, 0, -1)) == pytest.approx(0.95 * area.height, abs=1e-4)


@pytest.mark.parametrize("category", FAMILIES)
def test_a_declared_grasp_has_material_of_its_width_between_the_fingers(category):
    shapes, model, data = alone(category)
    grasps = [(name, grasp) for name, shape in shapes.items() for grasp in shape.grasps]
    assert grasps
    for name, grasp in grasps:
        middle = np.add(grasp.point, np.multiply(grasp.approach, grasp.depth / 2))
        for side in (1, -1):
            outward = side * np.array(grasp.across)
            gap = cast(model, data, name, middle + outward * (grasp.width / 2 + 0.005), -outward)
            assert gap == pytest.approx(0.005, abs=3e-4)
