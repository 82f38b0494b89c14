"""Rotations and the geometry of entities. A quaternion is a ``vec4`` in wxyz order."""

import warp as wp

from simgen.world.entities import CLOSENESS_REACH
from simgen.world.warp.records import Entity

wp.set_module_options({"enable_backward": False})

UP = wp.vec3(0.0, 0.0, 1.0)
AHEAD = wp.vec3(1.0, 0.0, 0.0)
LEFT = wp.vec3(0.0, 1.0, 0.0)


@wp.func
def wxyz(q: wp.quat) -> wp.vec4:
    """MuJoCo Warp keeps its own order in Warp's type."""
    return wp.vec4(q[0], q[1], q[2], q[3])


@wp.func
def axis_of(q: wp.vec4) -> wp.vec3:
    return wp.vec3(q[1], q[2], q[3])


@wp.func
def inverse(q: wp.vec4) -> wp.vec4:
    return wp.vec4(q[0], -q[1], -q[2], -q[3])


@wp.func
def compose(a: wp.vec4, b: wp.vec4) -> wp.vec4:
    axis = a[0] * axis_of(b) + b[0] * axis_of(a) + wp.cross(axis_of(a), axis_of(b))
    return wp.vec4(a[0] * b[0] - wp.dot(axis_of(a), axis_of(b)), axis[0], axis[1], axis[2])


@wp.func
def rotate(q: wp.vec4, v: wp.vec3) -> wp.vec3:
    twice = 2.0 * wp.cross(axis_of(q), v)
    return v + q[0] * twice + wp.cross(axis_of(q), twice)


@wp.func
def turn(v: wp.vec3) -> wp.vec4:
    axis = wp.normalize(v) * wp.sin(wp.length(v) / 2.0)
    return wp.vec4(wp.cos(wp.length(v) / 2.0), axis[0], axis[1], axis[2])


@wp.func
def turn_between(start: wp.vec4, end: wp.vec4) -> wp.vec3:
    q = compose(end, inverse(start))
    return wp.normalize(axis_of(q)) * 2.0 * wp.atan2(wp.length(axis_of(q)), wp.abs(q[0])) * wp.sign(q[0])


@wp.func
def aligned(q: wp.vec4, like: wp.vec4) -> wp.vec4:
    return q * wp.sign(wp.dot(q, like))


@wp.func
def capped(v: wp.vec3, length: float) -> wp.vec3:
    return v * (length / wp.max(wp.length(v), length))


@wp.func
def level(v: wp.vec3) -> wp.vec3:
    return wp.vec3(v[0], v[1], 0.0)


@wp.func
def to_world(entity: Entity, point: wp.vec3) -> wp.vec3:
    return entity.pos + rotate(entity.quat, point * entity.scale)


@wp.func
def middle(entity: Entity) -> wp.vec3:
    return to_world(entity, entity.center)


@wp.func
def extent(entity: Entity, direction: wp.vec3) -> float:
    along = wp.cw_mul(wp.abs(rotate(inverse(entity.quat), direction)), entity.half)
    return (wp.where(entity.is_round, wp.length(level(along)), along[0] + along[1]) + along[2]) * entity.scale


@wp.func
def bottom(entity: Entity) -> float:
    return middle(entity)[2] - extent(entity, UP)


@wp.func
def beyond_area(host: Entity, point: wp.vec3) -> float:
    local = rotate(inverse(host.quat), point - to_world(host, host.area_center))
    half = (host.area_half + wp.vec2(host.area_flare)) * host.scale
    square = wp.max(wp.abs(local[0]) - half[0], wp.abs(local[1]) - half[1])
    return wp.where(host.area_round, wp.length(level(local)) - half[0], square)


@wp.func
def closeness(distance: float) -> float:
    return 1.0 - wp.tanh(wp.max(distance, 0.0) / CLOSENESS_REACH)


@wp.func
def reach_point(entity: Entity) -> wp.vec3:
    return wp.where(entity.travel > 0.0, to_world(entity, entity.grip_point), middle(entity) + UP * extent(entity, UP))
