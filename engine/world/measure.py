"""Read a world's poses, speeds and contacts into its entities."""

from typing import Any

from simgen.physics.jit import kernel
from simgen.physics.native import CONTACT, Record, numbers, table
from simgen.physics.solids import Vector
from simgen.physics.spatial import dot, norm, quaternion, rotate, store, times, vector
from simgen.robots.arm import tool_pose
from simgen.robots.fingers import closing_effort
from simgen.robots.gripper import SIDES
from simgen.world.entities import holders
from simgen.world.records import FIRST_FINGER, ROBOT

PINCH_COSINE = 0.6  # a pinch pushes along the way that the finger closes, give or take 53 degrees
PINCH_EFFORT = 1 / 7  # of its most, with which a gripper must be closing: 5 N for a Panda


@kernel
def measure_entities(arm: Record, data: Record, entities: Any) -> None:
    qpos, qvel = numbers(data.qpos, arm.nq), numbers(data.qvel, arm.nv)
    xpos, xquat = numbers(data.xpos, (arm.nbody, 3)), numbers(data.xquat, (arm.nbody, 4))
    for i in range(len(entities)):
        entity = entities[i]
        store(entity.pos, 0, vector(xpos[entity.body]))
        store(entity.quat, 0, quaternion(xquat[entity.body]))
        entity.handled, entity.sunk = False, 0.0
        entity.pinched[0] = entity.pinched[1] = 0
        dof = entity.dof
        if entity.turns:
            entity.opening = qpos[entity.qpos] / entity.travel
            entity.spin = abs(qvel[dof])
        elif entity.travel > 0:
            entity.opening = qpos[entity.qpos] / (entity.travel * entity.scale)
            entity.speed = abs(qvel[dof])
        elif dof >= 0:
            entity.speed = norm((qvel[dof], qvel[dof + 1], qvel[dof + 2]))
            entity.spin = norm((qvel[dof + 3], qvel[dof + 4], qvel[dof + 5]))


@kernel
def note_pinch(arms: Any, data: Record, pad: int, push: Vector, entity: Record) -> None:
    """Mark an entity that the geom owner `pad` pushes in the direction `push`, if that is a pinch."""
    hand, side = divmod(FIRST_FINGER - pad, SIDES)
    inwards = rotate(tool_pose(arms[hand], data)[1], (0.0, 1.0 if side else -1.0, 0.0))
    if dot(push, inwards) > PINCH_COSINE and closing_effort(arms[hand], data) > PINCH_EFFORT:
        entity.pinched[side] |= 1 << hand


@kernel
def _owner(contact: Record, side: int, geom_owner: Any) -> int:
    """The flexes' owners are at the end of the table, counting back."""
    return int(geom_owner[contact.geom[side] if contact.geom[side] >= 0 else -1 - contact.flex[side]])


@kernel
def measure_contacts(arms: Any, data: Record, geom_owner: Any, entities: Any, touching: Any) -> None:
    for i in range(len(entities)):
        for j in range(len(entities)):
            touching[i, j] = False
    found = table(data.contact, data.ncon, CONTACT)
    for c in range(len(found)):
        contact = found[c]
        first, second = _owner(contact, 0, geom_owner), _owner(contact, 1, geom_owner)
        low, high = min(first, second), max(first, second)
        if low > ROBOT:
            touching[low, high] = touching[high, low] = True
            entities[high].sunk = max(entities[high].sunk, -contact.dist)
        elif high > ROBOT:
            entities[high].handled = True
            if low <= FIRST_FINGER:  # The normal points from the first geom to the second.
                note_pinch(arms, data, low, times(vector(contact.frame), 1.0 if first == low else -1.0), entities[high])
    for i in range(len(entities)):
        entities[i].gripped = holders(entities[i]) > 0
