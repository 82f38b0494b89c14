import numpy as np
import pytest

from simgen.robots.looks import LOOKS
from simgen.robots.looks.loft import Section, loft, rectangle
from simgen.robots.spec import load_robot


@pytest.mark.parametrize("axis", "xyz")
@pytest.mark.parametrize("top", [3, -3])
def test_a_loft_is_closed_and_faces_outwards_along_any_axis(axis, top):
    pyramid = loft(axis, rectangle(), [Section(0, 1), Section(top, 0.5, (4, 0))])
    assert pyramid.is_volume
    assert pyramid.volume == pytest.approx(3 / 3 * (4 + 2 + 1))  # a frustum: h/3 (A + sqrt(A a) + a)


@pytest.mark.parametrize("name", LOOKS)
def test_a_look_is_light_enough_for_a_software_renderer(name):
    assert sum(len(mesh.faces) for meshes in LOOKS[name]().values() for mesh in meshes.values()) <= 4000


@pytest.mark.parametrize("name", ["hand", "left_finger", "right_finger"])
def test_the_pandas_gripper_looks_the_size_that_it_collides_at(name):
    link = next(link for link in load_robot("panda").links if link.name == name)
    solid = np.array([np.add(box.pos, np.multiply(sign, box.size)) for box in link.solids for sign in (-1, 1)])
    seen = np.vstack([mesh.vertices for mesh in LOOKS["panda"]()[name].values()])
    np.testing.assert_allclose(seen.max(axis=0), solid.max(axis=0), atol=0.001)
    np.testing.assert_allclose(seen.min(axis=0)[:2], solid.min(axis=0)[:2], atol=0.001)
