"""Read a world's poses, speeds and contacts into its entities."""

from typing import Any

from simgen.physics.jit import kernel
from simgen.physics.native import CONTACT, Record, numbers, table
from simgen.physics.spatial import dot, norm, quaternion, store, vector
from simgen.robots.spec import FINGERS
from simgen.world.records import FIRST_FINGER, ROBOT

PINCH_COSINE = 0.6  # a pinch pushes along the way that the finger closes, give or take 53 degrees
PINCH_FORCE = 5.0  # N with which a finger must be closing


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
def measure_contacts(arm: Record, data: Record, geom_owner: Any, entities: Any, touching: Any) -> None:
    for i in range(len(entities)):
        for j in range(len(entities)):
            touching[i, j] = False
    found, axes, ctrl = (
        table(data.contact, data.ncon, CONTACT),
        numbers(data.xaxis, (arm.njnt, 3)),
        numbers(data.ctrl, arm.nu),
    )
    for c in range(len(found)):
        contact = found[c]
        first, second = geom_owner[contact.geom[0]], geom_owner[contact.geom[1]]
        low, high = min(first, second), max(first, second)
        if low > ROBOT:
            touching[low, high] = touching[high, low] = True
            entities[high].sunk = max(entities[high].sunk, -contact.dist)
        elif high > ROBOT:
            entities[high].handled = True
            if low <= FIRST_FINGER:
                # The normal points from the first geom to the second, and a finger's axis the way that it opens.
                finger = arm.fingers[FIRST_FINGER - low]
                opening = dot(vector(contact.frame), vector(axes[finger.joint])) * (1.0 if first == low else -1.0)
                if opening < -PINCH_COSINE and ctrl[finger.motor] < -PINCH_FORCE:
                    entities[high].pinched[FIRST_FINGER - low] = 1
    for i in range(len(entities)):
        entities[i].gripped = entities[i].pinched[0] + entities[i].pinched[1] == FINGERS
