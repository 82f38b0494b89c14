"""After the physics: measure each world, conclude its step, and observe it. See `simgen.world.measure`."""

import warp as wp
from mujoco_warp import OverflowType

from simgen.robots.gripper import SIDES
from simgen.world.measure import PINCH_COSINE, PINCH_EFFORT
from simgen.world.records import FIRST_FINGER, ROBOT, UNSTABLE
from simgen.world.step import UNSTABLE_POSITION, UNSTABLE_SPEED
from simgen.world.warp.control import Rig, tool_pose
from simgen.world.warp.judging import Scene, follow_plan, judge, pay
from simgen.world.warp.records import Episode
from simgen.world.warp.spatial import aligned, to_world, wxyz

wp.set_module_options({"enable_backward": False})

HANDLED = SIDES  # the index of an entity's mark for any touch of the robot's, after those for each finger's pinch
# A world that lost contacts for lack of room is no longer the task's, any more than one that blew up.
SPOILT = int(OverflowType.NEFC | OverflowType.NJMAX_NNZ | OverflowType.BROADPHASE | OverflowType.NARROWPHASE)
SPOILT |= int(OverflowType.CCD | OverflowType.BADQACC)
IDENTITY = wp.vec4(1.0, 0.0, 0.0, 0.0)


@wp.struct
class Contacts:
    """MuJoCo Warp's, which are in one list for all worlds."""

    count: wp.array[int]
    worldid: wp.array[int]
    geom: wp.array[wp.vec2i]
    frame: wp.array[wp.mat33]
    dist: wp.array[float]
    geom_owner: wp.array[int]
    marks: wp.array3d[bool]
    sunk: wp.array2d[float]


@wp.kernel
def measure_contacts(rig: Rig, contacts: Contacts, scene: Scene) -> None:
    c = wp.tid()
    if c >= contacts.count[0]:
        return
    world = contacts.worldid[c]
    first, second = contacts.geom_owner[contacts.geom[c][0]], contacts.geom_owner[contacts.geom[c][1]]
    low, high = wp.min(first, second), wp.max(first, second)
    if low > ROBOT:
        scene.touching[world, low, high] = True
        scene.touching[world, high, low] = True
        wp.atomic_max(contacts.sunk, world, high, -contacts.dist[c])
    elif high > ROBOT:
        contacts.marks[world, high, HANDLED] = True
        if low <= FIRST_FINGER:
            finger = rig.fingers[FIRST_FINGER - low]
            opening = wp.dot(contacts.frame[c][0], rig.xaxis[world, finger.joint]) * wp.where(first == low, 1.0, -1.0)
            if opening < -PINCH_COSINE and rig.ctrl[world, finger.motor] < -PINCH_EFFORT * finger.max_effort:
                contacts.marks[world, high, FIRST_FINGER - low] = True


@wp.kernel
def measure_entities(rig: Rig, contacts: Contacts, scene: Scene) -> None:
    world, i = wp.tid()
    entity, marks, qvel = scene.entities[world, i], contacts.marks[world, i], rig.qvel[world]
    entity.pos = rig.xpos[world, entity.body]
    entity.quat = wxyz(rig.xquat[world, entity.body])
    entity.handled = marks[HANDLED]
    entity.pinched = wp.vec2i(int(marks[0]), int(marks[1]))
    entity.gripped = marks[0] and marks[1]
    entity.sunk = contacts.sunk[world, i]
    dof = entity.dof
    if entity.turns:
        entity.opening = rig.qpos[world, entity.qpos] / entity.travel
        entity.spin = wp.abs(qvel[dof])
    elif entity.travel > 0.0:
        entity.opening = rig.qpos[world, entity.qpos] / (entity.travel * entity.scale)
        entity.speed = wp.abs(qvel[dof])
    elif dof >= 0:
        entity.speed = wp.length(wp.vec3(qvel[dof], qvel[dof + 1], qvel[dof + 2]))
        entity.spin = wp.length(wp.vec3(qvel[dof + 3], qvel[dof + 4], qvel[dof + 5]))
    scene.entities[world, i] = entity
    if i == 0:
        episode = scene.episodes[world]
        pos, quat = tool_pose(rig, world)
        episode.tool_pos = pos
        episode.second_pos = pos
        episode.tool_quat = aligned(quat, rig.arm[0].home_quat)
        episode.second_quat = episode.tool_quat
        scene.episodes[world] = episode


@wp.func
def _put(out: wp.array[float], at: int, values: wp.vec3) -> int:
    for k in range(3):
        out[at + k] = values[k]
    return at + 3


@wp.func
def _put_pose(out: wp.array[float], at: int, pos: wp.vec3, quat: wp.vec4) -> int:
    out[_put(out, at, pos)] = quat[0]
    return _put(out, at + 4, wp.vec3(quat[1], quat[2], quat[3]))


@wp.func
def _observe(rig: Rig, scene: Scene, world: int, episode: Episode, out: wp.array[float]) -> None:
    header, n, tool = rig.header[0], rig.arm[0].n, episode.tool_pos
    for j in range(n):
        out[j] = rig.qpos[world, rig.joints[j].qpos]
        out[n + j] = rig.qvel[world, rig.joints[j].dof]
    at = _put_pose(out, 2 * n, tool, episode.tool_quat)
    out[at] = rig.qpos[world, rig.fingers[0].qpos] + rig.qpos[world, rig.fingers[1].qpos]
    at += 1
    for i in range(1, header.n_entities):
        entity = scene.entities[world, i]
        if i <= header.n_objects:
            at = _put_pose(out, at, entity.pos, aligned(entity.quat, IDENTITY))
            at = _put(out, _put(out, at, entity.pos - tool), entity.half * 2.0 * entity.scale)
        elif entity.travel > 0.0:
            handle = to_world(entity, entity.grip_point)
            out[at] = entity.opening
            at = _put(out, _put(out, at + 1, handle), handle - tool)
        else:
            continue
        out[at] = float(entity.gripped)
        at += 1
    out[at] = float(episode.stage) / float(wp.max(1, header.n_order))
    out[at + 1] = wp.min(1.0, float(episode.held) / float(header.hold_steps))


@wp.func
def _within(values: wp.array[float], limit: float) -> bool:
    for i in range(values.shape[0]):  # noqa: SIM110 - Warp has no generators
        if not wp.abs(values[i]) < limit:  # which NaN is not
            return False
    return True


@wp.kernel
def conclude(rig: Rig, scene: Scene, overflow: wp.array[int], observations: wp.array2d[float]) -> None:
    world = wp.tid()
    header, episode = rig.header[0], scene.episodes[world]
    stable = _within(rig.qpos[world], UNSTABLE_POSITION) and _within(rig.qvel[world], UNSTABLE_SPEED)
    if stable and (overflow[world] & SPOILT) == 0:
        episode.steps += 1
        paid = pay(header, scene, world, follow_plan(header, scene, world, judge(header, scene, world, episode)))
        _observe(rig, scene, world, paid, observations[world])
        scene.episodes[world] = paid
    else:
        episode.outcome = UNSTABLE
        episode.reward = 0.0
        episode.terms = episode.potentials * 0.0
        scene.episodes[world] = episode
    overflow[world] = 0
