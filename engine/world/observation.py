"""The observation vector: the names of its numbers, and the kernel that writes them in the same order."""

from typing import Any

from simgen.physics.jit import kernel
from simgen.physics.native import Record, numbers
from simgen.physics.solids import IDENTITY
from simgen.physics.spatial import aligned, quaternion, rotate, store, sub, times, turn, vector
from simgen.robots.arm import own_tool_pose
from simgen.robots.fingers import half_opening
from simgen.robots.wheels import base_pose
from simgen.scenes.compile import CompiledScene
from simgen.world.entities import to_world

_XYZ, _WXYZ = ("x", "y", "z"), ("w", "x", "y", "z")


def proprio_fields(scene: CompiledScene) -> dict[str, tuple[str, ...]]:
    """What a real robot knows of itself. Each field lists the names of its components."""
    robot = scene.robot

    def each(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(prefix + name for prefix in robot.prefixes for name in names)

    joints = tuple(joint.name for joint in robot.arm_joints)
    fields = {"joint_pos": joints, "joint_vel": joints, "tool_pos": each(_XYZ), "tool_quat": each(_WXYZ)}
    fields["gripper"] = each(("opening",))
    if fingers := tuple(name for arm in robot.arms if arm.gripper.independent for name in arm.gripper.joints):
        fields["finger_pos"] = fingers
    if robot.wheeled:
        fields |= {"base_pose": ("x", "y", "yaw"), "base_vel": ("forward", "left", "turn")}
    return fields


def state_fields(scene: CompiledScene) -> dict[str, tuple[str, ...]]:
    """What only a simulator knows. An `offset` is from the first tool to the thing, along the world's axes."""
    fields: dict[str, tuple[str, ...]] = {}
    for item in scene.objects:
        own = {"pos": _XYZ, "quat": _WXYZ, "offset": _XYZ, "size": _XYZ, "gripped": ("flag",)}
        fields |= {f"{item.id}.{name}": components for name, components in own.items()}
    for item in scene.objects:
        for part in (name for name, shape in item.parts.items() if shape.joint):
            own = {"opening": ("share",), "handle": _XYZ, "offset": _XYZ, "gripped": ("flag",)}
            fields |= {f"{item.id}.{part}.{name}": components for name, components in own.items()}
    fields["progress"] = ("order", "hold")
    for item in scene.objects:
        if item.soft:
            fields[f"{item.id}.marks"] = tuple(f"{n}.{axis}" for n in range(len(item.soft.marks)) for axis in _XYZ)
    if scene.liquid:
        fields["liquid"] = (*_XYZ, "spilled", *(f"in_{name}" for name in scene.vessels))
    return fields


def observation_layout(scene: CompiledScene) -> dict[str, slice]:
    """Where each field is in the vector. `proprio` and `state` are its two halves."""
    layout, start = {}, 0
    for half, fields in (("proprio", proprio_fields(scene)), ("state", state_fields(scene))):
        first = start
        for name, components in fields.items():
            layout[name] = slice(start, start + len(components))
            start += len(components)
        layout[half] = slice(first, start)
    return layout


def component_names(fields: dict[str, tuple[str, ...]]) -> list[str]:
    return [f"{name}.{component}" for name, components in fields.items() for component in components]


@kernel
def observe_robot(arms: Any, data: Record, out: Any) -> int:
    """Write `proprio`, and return its size."""
    first, count = arms[0], len(arms)
    qpos, qvel, n = numbers(data.qpos, first.nq), numbers(data.qvel, first.nv), first.n
    tools = 2 * count * n
    at = tools + 8 * count
    for hand in range(count):
        arm = arms[hand]
        for j in range(n):
            out[hand * n + j], out[(count + hand) * n + j] = qpos[arm.joints[j].qpos], qvel[arm.joints[j].dof]
        pos, quat = own_tool_pose(arm, data)
        store(out, tools + 3 * hand, pos)
        store(out, tools + 3 * count + 4 * hand, aligned(quat, quaternion(arm.home_quat)))
        out[tools + 7 * count + hand] = 2 * half_opening(arm, data)
        for k in range(arm.n_fingers if arm.independent else 0):
            at = store(out, at, (qpos[arm.fingers[k].qpos],))
    if first.base.rolls:
        pose = base_pose(first, data)
        at = store(out, at, pose)
        at = store(out, at, rotate(turn((0.0, 0.0, -pose[2])), vector(qvel[first.base.dof :])))
    return int(at)


@kernel
def observe(header: Record, arms: Any, data: Record, episode: Record, entities: Any, out: Any) -> None:
    at, tool = observe_robot(arms, data, out), vector(episode.tool_pos)
    for i in range(1, len(entities)):
        entity = entities[i]
        if i <= header.n_objects:
            at = store(out, at, vector(entity.pos))
            at = store(out, at, aligned(quaternion(entity.quat), IDENTITY))
            at = store(out, at, sub(vector(entity.pos), tool))
            at = store(out, at, times(vector(entity.half), 2 * entity.scale))
        elif entity.travel == 0:  # a compartment or a place on the table, which its owner's pose gives
            continue
        else:
            handle = to_world(entity, vector(entity.grip_point))
            at = store(out, at, (entity.opening,))
            at = store(out, at, handle)
            at = store(out, at, sub(handle, tool))
        at = store(out, at, (1.0 if entity.gripped else 0.0,))
    out[at] = episode.stage / max(1, header.n_order)
    out[at + 1] = min(1.0, episode.held / header.hold_steps)
