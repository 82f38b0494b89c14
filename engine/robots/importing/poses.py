"""Poses as 4 by 4 matrices."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.transform import Rotation

DECIMALS = 6  # of what is written to a robot file


def pose(pos: ArrayLike = (0, 0, 0), turn: ArrayLike | None = None) -> np.ndarray:
    """`turn` is a rotation matrix or a wxyz quaternion."""
    matrix = np.eye(4)
    matrix[:3, 3] = pos
    if turn is not None:
        matrix[:3, :3] = turn if np.ndim(turn) == 2 else Rotation.from_quat(turn, scalar_first=True).as_matrix()
    return matrix


def turning(axis: np.ndarray, angle: ArrayLike) -> np.ndarray:
    """Rotation matrices about a unit axis, one for each angle."""
    x, y, z = axis
    skew, angles = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]]), np.asarray(angle)[..., None, None]
    return np.asarray(np.eye(3) + np.sin(angles) * skew + (1 - np.cos(angles)) * (skew @ skew))


def moved(matrix: np.ndarray, points: np.ndarray) -> np.ndarray:
    return np.asarray(points @ matrix[:3, :3].T + matrix[:3, 3])


def unit(vector: np.ndarray) -> np.ndarray:
    return np.asarray(vector / max(float(np.linalg.norm(vector)), 1e-12))


def tidy(numbers: ArrayLike, decimals: int = DECIMALS) -> Any:
    """As plain, rounded numbers."""
    return (np.round(np.asarray(numbers, float), decimals) + 0.0).tolist()


def rounded(number: float) -> float:
    """To three figures."""
    return float(f"{number:.3g}")


def placed(matrix: np.ndarray) -> dict[str, Any]:
    """The `pos` and `quat` of a link, a solid or a mount."""
    quat = Rotation.from_matrix(matrix[:3, :3]).as_quat(canonical=True, scalar_first=True)
    return {"pos": tidy(matrix[:3, 3]), "quat": tidy(quat)}
