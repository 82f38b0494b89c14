import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from simgen.physics import cholesky
from simgen.physics.spatial import compose, rotate, turn, turn_between


def wxyz(rotation):
    return tuple(rotation.as_quat(scalar_first=True))


@pytest.mark.parametrize("seed", range(10))
def test_rotations_agree_with_scipy(seed):
    a, b = Rotation.random(2, rng=seed)
    v = (0.3, -1.0, 2.0)
    assert rotate(wxyz(a), v) == pytest.approx(a.apply(v))
    assert rotate(compose(wxyz(a), wxyz(b)), v) == pytest.approx((a * b).apply(v))
    assert rotate(turn(tuple(a.as_rotvec())), v) == pytest.approx(a.apply(v))
    assert turn_between(wxyz(a), wxyz(b)) == pytest.approx((b * a.inv()).as_rotvec())


def test_cholesky_agrees_with_numpy_on_a_corner_of_a_larger_matrix():
    random = np.random.default_rng(0)
    root, x = random.normal(size=(8, 8)), random.normal(size=8)
    matrix = root @ root.T
    expected = np.linalg.solve(matrix[:6, :6], x[:6])
    cholesky.factor(matrix, 6)
    cholesky.solve(matrix, x, 6)
    assert x[:6] == pytest.approx(expected)
