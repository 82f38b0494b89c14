"""The step kernel: one call takes a world through a whole control step, with no Python in the loop."""

from typing import Any

import numpy as np

from simgen.physics.jit import kernel
from simgen.physics.native import (
    Record,
    data_at,
    mj_collision,
    mj_flex,
    mj_kinematics,
    mj_step1,
    mj_step2,
    mju_error,
    numbers,
    table,
)
from simgen.physics.spatial import aligned, clip, quaternion, store, vector
from simgen.robostress.arm import believe, borrow, give_back, settle, take_up_weight, to_encoders, to_links, transmit
from simgen.robostress.records import WEAR
from simgen.robots.actions import aim
from simgen.robots.arm import ARM, tool_pose
from simgen.robots.control import drive
from simgen.robots.wheels import base_pose, roll
from simgen.world.entities import ENTITY, bottom, held_share
from simgen.world.flexes import FLEX, measure_flexes, observe_flexes
from simgen.world.goals import judge
from simgen.world.measure import measure_contacts, measure_entities
from simgen.world.observation import observe, observe_robot
from simgen.world.records import CONDITION, EPISODE, HEADER, WORKSPACE
from simgen.world.reward import follow_plan, pay

# Metres or radians a second. A can that is knocked flying stays under a tenth of it.
UNSTABLE_SPEED = 2000.0
UNSTABLE_POSITION = 1000.0

_FLAG, _INDEX, _SINGLE = np.dtype(np.bool_), np.dtype(np.int64), np.dtype(np.float32)


@kernel
def _check_stable(header: Record, arm: Record, data: Record, earliest: float) -> None:
    """Raise MuJoCo's own error on a runaway. The batch traps it, and keeps this world as it was before the step."""
    qpos, qvel = numbers(data.qpos, arm.nq), numbers(data.qvel, arm.nv)
    stable = data.time >= earliest  # MuJoCo answers a bad acceleration by starting again from time 0
    for i in range(arm.nq):
        stable &= abs(qpos[i]) < UNSTABLE_POSITION  # false for NaN too
    for i in range(arm.nv):
        stable &= abs(qvel[i]) < UNSTABLE_SPEED
    if not stable:
        mju_error(header.unstable_message)


@kernel
def _advance(m: int, d: int, world: int, header: Record, arms: Any, episode: Record, entities: Any) -> None:
    arm, data, wear = arms[0], data_at(d), table(header.wear, header.worlds, WEAR)[world]
    workspace = table(header.workspaces, header.worlds, WORKSPACE)[world]
    scratch, gears = workspace.arm, workspace.gears
    action = numbers(header.actions, (header.worlds, header.n_action))[world]
    bounds = numbers(header.action_bounds, (header.n_action, 2))
    for i in range(header.n_action):
        action[i] = clip(action[i], bounds[i, 0], bounds[i, 1])
    _check_stable(header, arm, data, data.time)
    for substep in range(header.substeps):
        if wear.active:
            believe(header.nominal, d, arms, wear, gears)
        else:
            mj_step1(m, d)
        for hand in range(len(arms)):
            target = episode.second_target if hand else episode.target
            if substep == 0:
                aim(arms[hand], data, header.mode, action, target)
            drive(arms[hand], data, header.mode, target, action, scratch)
        if arm.base.rolls:
            roll(arm, data, action, episode.base_target)
        before = data.time
        if wear.active:
            to_links(arms, data, gears)
            for hand in range(len(arms)):
                transmit(m, arms[hand], hand, data, wear, gears, header.mode, held_share(entities, hand, len(arms)))
            mj_step1(m, d)
        mj_step2(m, d)
        if wear.active:
            for hand in range(len(arms)):
                settle(m, arms[hand], hand, data, wear, gears)
        _check_stable(header, arm, data, before + 1e-9)
    episode.steps += 1


@kernel
def _locate(arm: Record, data: Record, pos: Any, quat: Any) -> None:
    place, turn = tool_pose(arm, data)
    store(pos, 0, place)
    store(quat, 0, aligned(turn, quaternion(arm.home_quat)))


def step_world(m: int, d: int, world: int, argument: int) -> None:
    """Advance one world by a control step and judge it. With `starting` set, only look at a world just reset."""
    header = table(argument, 1, HEADER)[0]
    arms = table(header.arm, header.n_arms, ARM)
    arm, data, worlds, n = arms[0], data_at(d), header.worlds, header.n_entities
    episode = table(header.episodes, worlds, EPISODE)[world]
    entities = table(header.entities, (worlds, n), ENTITY)[world]
    touching = table(header.touching, (worlds, n, n), _FLAG)[world]
    wear, gears = table(header.wear, worlds, WEAR)[world], table(header.workspaces, worlds, WORKSPACE)[world].gears
    if wear.active:
        for hand in range(len(arms)):
            borrow(m, arms[hand], hand, gears)
        if not wear.seated:
            take_up_weight(header.nominal, d, arms, wear, gears)
    if not header.starting:
        _advance(m, d, world, header, arms, episode, entities)
    if wear.active:
        for hand in range(len(arms)):
            give_back(m, arms[hand], hand, gears)

    # After `mj_step2`, poses and contacts still describe the state before it.
    mj_kinematics(m, d)
    if header.n_flexes:
        mj_flex(m, d)
    mj_collision(m, d)
    _locate(arm, data, episode.tool_pos, episode.tool_quat)
    _locate(arms[len(arms) - 1], data, episode.second_pos, episode.second_quat)
    measure_entities(arm, data, entities)
    flexes = table(header.flexes, header.n_flexes, FLEX)
    measure_flexes(arm, data, flexes, entities)
    measure_contacts(arms, data, table(header.geom_owner, header.n_geoms, _INDEX), entities, touching)
    if header.starting:
        if arm.base.rolls:
            store(episode.base_target.pose, 0, base_pose(arm, data))
        for i in range(n):
            store(entities[i].start_pos, 0, vector(entities[i].pos))
            store(entities[i].start_quat, 0, quaternion(entities[i].quat))
            entities[i].start_bottom = bottom(entities[i])

    judged = header.n_goal + header.n_order + header.n_keep
    conditions = table(header.conditions, judged + header.n_milestones, CONDITION)
    milestones = conditions[judged:]
    judge(header, conditions, episode, entities, touching)
    follow_plan(milestones, episode, entities, touching)
    pay(header, milestones, episode, entities, touching)
    out = table(header.observations, (worlds, header.n_observation), _SINGLE)[world]
    observe(header, arms, data, episode, entities, out)
    observe_flexes(flexes, entities, out, header.marks_at)
    if wear.active:  # A robot knows itself only by its encoders, which are on the motors.
        to_encoders(arms, data, wear, gears)
        mj_kinematics(m, d)
        observe_robot(arms, data, out)
        to_links(arms, data, gears)
