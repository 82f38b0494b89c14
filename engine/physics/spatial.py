"""Vectors and wxyz quaternions as tuples. They cost nothing in a kernel, and less than numpy does in Python."""

import math
from typing import Any

from simgen.physics.jit import kernel
from simgen.physics.solids import Quaternion, Vector

UP: Vector = (0.0, 0.0, 1.0)


@kernel
def vector(v: Any) -> Vector:
    return (float(v[0]), float(v[1]), float(v[2]))


@kernel
def quaternion(q: Any) -> Quaternion:
    return (float(q[0]), float(q[1]), float(q[2]), float(q[3]))


@kernel
def store(target: Any, start: int, values: Any) -> int:
    """Write `values` into an array from `start` on, and return where they end."""
    for i in range(len(values)):
        target[start + i] = values[i]
    return start + len(values)


@kernel
def clip(x: float, low: float, high: float) -> float:
    return min(max(x, low), high)


@kernel
def add(a: Vector, b: Vector) -> Vector:
    return (a[0] + b[0], a[1] + b[1], a[2] + b[2])


@kernel
def sub(a: Vector, b: Vector) -> Vector:
    return (a[0] - b[0], a[1] - b[1], a[2] - b[2])


@kernel
def times(a: Vector, factor: float) -> Vector:
    return (a[0] * factor, a[1] * factor, a[2] * factor)


@kernel
def dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@kernel
def cross(a: Vector, b: Vector) -> Vector:
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


@kernel
def norm(a: Vector) -> float:
    return math.sqrt(a[0] * a[0] + a[1] * a[1] + a[2] * a[2])


@kernel
def capped(a: Vector, length: float) -> Vector:
    """`a`, shortened to `length` if it is longer."""
    present = norm(a)
    return times(a, length / present) if present > length else a


@kernel
def inverse(q: Quaternion) -> Quaternion:
    return (q[0], -q[1], -q[2], -q[3])


@kernel
def compose(a: Quaternion, b: Quaternion) -> Quaternion:
    """The rotation `b`, then `a`."""
    return (
        a[0] * b[0] - a[1] * b[1] - a[2] * b[2] - a[3] * b[3],
        a[0] * b[1] + a[1] * b[0] + a[2] * b[3] - a[3] * b[2],
        a[0] * b[2] - a[1] * b[3] + a[2] * b[0] + a[3] * b[1],
        a[0] * b[3] + a[1] * b[2] - a[2] * b[1] + a[3] * b[0],
    )


@kernel
def rotate(q: Quaternion, v: Vector) -> Vector:
    # Written out, since planning calls it from Python a great many times.
    w, x, y, z = q[0], q[1], q[2], q[3]
    a, b, c = (y * v[2] - z * v[1]) * 2.0, (z * v[0] - x * v[2]) * 2.0, (x * v[1] - y * v[0]) * 2.0
    return (v[0] + a * w + (y * c - z * b), v[1] + b * w + (z * a - x * c), v[2] + c * w + (x * b - y * a))


@kernel
def turn(v: Vector) -> Quaternion:
    """The rotation by a rotation vector."""
    angle = norm(v)
    factor = math.sin(angle / 2) / angle if angle > 1e-9 else 0.5
    return (math.cos(angle / 2), v[0] * factor, v[1] * factor, v[2] * factor)


@kernel
def turn_between(start: Quaternion, end: Quaternion) -> Vector:
    """The shortest rotation vector, in the world's frame, that takes `start` to `end`."""
    q = compose(end, inverse(start))
    axis = (q[1], q[2], q[3])
    sine = norm(axis)
    factor = 2 * math.atan2(sine, abs(q[0])) / sine if sine > 1e-9 else 2.0
    return times(axis, factor if q[0] >= 0 else -factor)


@kernel
def angle_between(a: Quaternion, b: Quaternion) -> float:
    return 2 * math.acos(min(1.0, abs(a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3])))


@kernel
def aligned(q: Quaternion, like: Quaternion) -> Quaternion:
    """Of `q` and `-q`, which are one rotation, the one nearer to `like`."""
    if q[0] * like[0] + q[1] * like[1] + q[2] * like[2] + q[3] * like[3] >= 0:
        return q
    return (-q[0], -q[1], -q[2], -q[3])
