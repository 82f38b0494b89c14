"""Compile a blueprint's scene and conditions to the kernel's tables."""

from collections.abc import Sequence

import mujoco
import numpy as np

from simgen.assets.affordances import Affordances, Area
from simgen.robots.build import PREFIX
from simgen.scenes.compile import CompiledScene
from simgen.scenes.room import TABLE, TABLE_X, TABLE_Y
from simgen.scenes.spec import Condition
from simgen.world.blueprint import Blueprint, Milestone
from simgen.world.entities import ENTITY, TABLE_ROW
from simgen.world.predicates import PREDICATES
from simgen.world.records import CONDITION, FIRST_FINGER, ROBOT

_TABLE = Affordances(
    low=(TABLE_X[0], TABLE_Y[0], 0),
    high=(TABLE_X[1], TABLE_Y[1], 0),
    area=Area(
        center=(sum(TABLE_X) / 2, sum(TABLE_Y) / 2, 0),
        half=((TABLE_X[1] - TABLE_X[0]) / 2, (TABLE_Y[1] - TABLE_Y[0]) / 2),
    ),
)


def entity_shapes(scene: CompiledScene) -> dict[str, Affordances]:
    """The table, the objects and their parts, in the order of their rows."""
    return {TABLE: _TABLE} | scene.affordances()


def entity_table(scene: CompiledScene, model: mujoco.MjModel) -> np.ndarray:
    shapes = entity_shapes(scene)
    names = list(shapes)
    table = np.zeros(len(names), ENTITY)
    for row, (name, shape) in zip(table, shapes.items(), strict=True):
        body = model.body(0 if name == TABLE else name)
        joint = body.jntadr[0]
        row["body"], row["owner"], row["scale"] = body.id, names.index(name.partition(".")[0]), 1.0
        row["qpos"], row["dof"] = (model.jnt_qposadr[joint], model.jnt_dofadr[joint]) if joint >= 0 else (-1, -1)
        row["center"], row["half"] = shape.center, np.array(shape.size) / 2
        row["round"], row["travel"] = shape.round, shape.travel
        if shape.travel:
            row["grip_point"] = shape.grasps[0].point
        if area := shape.area:
            row["area_center"], row["area_half"], row["area_round"] = area.center, area.half, area.round
            row["area_height"], row["area_flare"] = area.height, area.flare
    return table


def geom_owners(scene: CompiledScene, model: mujoco.MjModel, entities: np.ndarray) -> np.ndarray:
    """For each geom: its entity's row, `ROBOT`, or `FIRST_FINGER` less the finger's index."""
    by_body = np.full(model.nbody, TABLE_ROW, np.int64)
    for link in scene.robot.links:
        by_body[model.body(PREFIX + link.name).id] = ROBOT
    fingers = [link.name for link in scene.robot.links if link.name in scene.robot.gripper.fingers]
    for index, name in enumerate(fingers):
        by_body[model.body(PREFIX + name).id] = FIRST_FINGER - index
    by_body[entities["body"]] = np.arange(len(entities))
    return np.ascontiguousarray(by_body[model.geom_bodyid])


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
        by_chance = PREDICATES[condition.predicate].by_chance
        row["must_start_false"] = by_chance and condition not in (*blueprint.scene.relations, *blueprint.keep)
    return table


def _fill(row: np.void, condition: Condition, names: Sequence[str]) -> None:
    row["predicate"] = list(PREDICATES).index(condition.predicate)
    row["subject"] = names.index(condition.args[0])
    row["host"] = names.index(condition.args[1]) if len(condition.args) > 1 else TABLE_ROW
    row["in_hand"] = PREDICATES[condition.predicate].in_hand
