"""Compile a blueprint's scene and conditions to the kernel's tables."""

from collections.abc import Sequence

import mujoco
import numpy as np

from simgen.assets.affordances import Affordances
from simgen.physics.solids import Layer
from simgen.robots.build import PREFIX
from simgen.scenes.compile import CompiledScene
from simgen.scenes.naming import owner_of
from simgen.scenes.places import PLACES, place_shape
from simgen.scenes.room import TABLE
from simgen.scenes.soft import points_of
from simgen.scenes.spec import Condition
from simgen.world.blueprint import Blueprint, Milestone
from simgen.world.entities import ENTITY, TABLE_ROW
from simgen.world.predicates import PREDICATES
from simgen.world.records import CONDITION, FIRST_FINGER, ROBOT

ELBOW_ROOM = 0.06  # m round an object with no doors, within which another is in its way


def entity_shapes(scene: CompiledScene) -> dict[str, Affordances]:
    """The table, the objects, their parts and the named places that are used, in the order of their rows."""
    used = dict.fromkeys(c.args[-1] for c in (*scene.relations, *scene.planned) if c.args[-1] in PLACES)
    table, *places = ((name, place_shape(name, scene.robot.reach[1])) for name in (TABLE, *used))
    return dict([table]) | scene.affordances() | dict(places)


def entity_table(scene: CompiledScene, model: mujoco.MjModel) -> np.ndarray:
    shapes, items = entity_shapes(scene), {item.id: item for item in scene.objects}
    names = list(shapes)
    table = np.zeros(len(names), ENTITY)
    for row, (name, shape) in zip(table, shapes.items(), strict=True):
        owner = owner_of(name)
        solid = name if shape.joint else owner
        body = model.body(0 if owner == TABLE else solid)
        joint = body.jntadr[0] if solid == name else -1
        row["body"], row["owner"], row["solid"], row["scale"] = body.id, names.index(owner), names.index(solid), 1.0
        row["qpos"], row["dof"] = (model.jnt_qposadr[joint], model.jnt_dofadr[joint]) if joint >= 0 else (-1, -1)
        row["center"], row["half"], row["is_round"] = shape.center, np.array(shape.size) / 2, shape.round
        row["rest_size"] = shape.size
        if name in items and items[name].is_a("strand"):  # whose bounds allow for its wave
            row["rest_size"][1] = shape.size[2]
        row["loose"] = name in items and not items[name].fixed
        room = items[name].sweep if name in items else None
        row["room_center"], row["room_half"] = (room or shape).center[:2], np.array((room or shape).size[:2]) / 2
        if room is None or room.size == shape.size:
            row["room_half"] += ELBOW_ROOM
        if shape.joint:
            row["travel"], row["turns"], row["grip_point"] = shape.travel, shape.joint.turns, shape.grasps[0].point
        if area := shape.area:
            row["area_center"], row["area_half"], row["area_round"] = area.center, area.half, area.round
            row["area_height"], row["area_flare"], row["area_roofed"] = area.height, area.flare, area.roofed
        if shape.eye:
            row["eye"] = np.add(shape.eye.start, shape.eye.end) / 2
        if shape.hook:
            row["hook_start"], row["hook_end"] = shape.hook.start, shape.hook.end
    return table


def geom_owners(scene: CompiledScene, model: mujoco.MjModel, entities: np.ndarray) -> np.ndarray:
    """For each geom: its entity's row, `ROBOT`, or `FIRST_FINGER` less the index of its gripper's side.

    The flexes follow, in reverse.
    """
    by_body = np.full(model.nbody, TABLE_ROW, np.int64)
    for link in scene.robot.links:
        by_body[model.body(PREFIX + link.name).id] = ROBOT
    for index, side in enumerate(side for arm in scene.robot.arms for side in arm.gripper.fingers):
        by_body[[model.body(PREFIX + name).id for name in side]] = FIRST_FINGER - index
    by_body[entities["body"]] = entities["solid"]
    soft = {row: item.id for row, item in enumerate(scene.objects, start=1) if item.soft}
    for row, name in soft.items():
        by_body[points_of(model, name)] = row
    # Feet on the floor are the robot's own affair, and no touch of the table's.
    owners = np.where(model.geom_contype == Layer.FLOOR, ROBOT, by_body[model.geom_bodyid])
    return np.append(owners, np.array([*soft][::-1], np.int64))


def condition_table(blueprint: Blueprint) -> np.ndarray:
    """The goal, the order, what to keep and the milestones, one after another."""
    names = list(entity_shapes(blueprint.scene))
    plain = [Milestone(skill="", condition=each) for each in (*blueprint.goal, *blueprint.order, *blueprint.keep)]
    table = np.zeros(len(plain) + len(blueprint.milestones), CONDITION)
    for row, milestone in zip(table, (*plain, *blueprint.milestones), strict=True):
        _fill(row, milestone.condition, names)
        row["until"] = -1 if milestone.until is None else milestone.until
        row["stage"] = -1 if milestone.stage is None else milestone.stage
        row["latch"] = milestone.latch
    for row, condition in zip(table, (*blueprint.goal, *blueprint.order), strict=False):
        by_chance = PREDICATES[condition.predicate].by_chance or condition.args[-1] in PLACES
        row["must_start_false"] = by_chance and condition not in (*blueprint.scene.relations, *blueprint.keep)
    return table


def _fill(row: np.void, condition: Condition, names: Sequence[str]) -> None:
    row["predicate"] = list(PREDICATES).index(condition.predicate)
    row["subject"], row["host"], row["other"] = map(names.index, (*condition.args, TABLE, TABLE)[:3])
    row["in_hand"] = PREDICATES[condition.predicate].in_hand
