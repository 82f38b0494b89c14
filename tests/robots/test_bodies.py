"""What holds of every built-in robot, and of wheels, hands, legs, two arms and five joints."""

import mujoco
import numpy as np
import pytest

from simgen.core.errors import InputError
from simgen.robots import built_in_robots, load_robot
from simgen.robots.action_space import ACTION_MODES, action_bounds, action_slots, still_action
from simgen.robots.build import PREFIX
from simgen.robots.gripper import Gripper
from simgen.tasks.library import load_task


@pytest.fixture
def standing(make_worlds):
    def make(robot, mode="ee_delta", sentence="lift the can"):
        worlds = make_worlds(load_task(sentence, robot), action_mode=mode)
        worlds.reset(0, 0)
        return worlds

    return make


def seen(worlds, field):
    return worlds.observations[0, worlds.layout[field]].astype(float)


def run(worlds, steps, **numbers):
    robot, mode = worlds.blueprint.scene.robot, worlds.blueprint.settings.action_mode
    action = still_action(robot, mode, worlds.layout, worlds.observations[0])
    for name, value in numbers.items():
        action[list(action_bounds(robot, mode)).index(name)] = value
    for _ in range(steps):
        worlds.step(action)


@pytest.mark.parametrize("mode", ACTION_MODES)
@pytest.mark.parametrize("robot", built_in_robots())
def test_the_still_action_keeps_every_tool_where_it_is(standing, robot, mode):
    worlds = standing(robot, mode)
    before = seen(worlds, "tool_pos")
    run(worlds, 20)
    assert seen(worlds, "tool_pos") == pytest.approx(before, abs=0.006)


@pytest.mark.parametrize("robot", built_in_robots())
def test_the_opening_that_is_observed_is_the_gap_between_the_pads(standing, forwarded, robot):
    worlds, spec = standing(robot), load_robot(robot)
    run(worlds, 20, **{f"{spec.prefixes[0]}gripper": -0.2})
    model, data = forwarded(worlds)
    sides = [
        np.flatnonzero(
            np.isin(model.geom_bodyid, [model.body(PREFIX + link).id for link in side]) & (model.geom_contype > 0)
        )
        for side in spec.arms[0].gripper.fingers
    ]
    gap = min(mujoco.mj_geomDistance(model, data, a, b, 1.0, None) for a in sides[0] for b in sides[1])
    opening = seen(worlds, "gripper")[0]
    assert 0.3 * spec.max_opening < opening < 0.7 * spec.max_opening
    # Fingers that swing are nearer together at their roots than at their pads.
    assert gap == pytest.approx(opening, abs=1e-3) if spec.like_the_panda else 0 < gap < opening + 0.012


def test_each_arm_answers_only_to_its_own_numbers(standing):
    worlds = standing("aloha")
    before = seen(worlds, "tool_pos")
    run(worlds, 10, right_dz=-0.5, right_gripper=1)
    moved = seen(worlds, "tool_pos") - before
    assert np.abs(moved[:5]).max() < 0.005 and moved[5] < -0.04
    left, right = seen(worlds, "gripper")
    assert left > 0.95 * load_robot("aloha").max_opening and right < 0.005


def test_two_arms_cannot_pass_through_each_other(standing, forwarded):
    worlds = standing("aloha", "ee_pose")
    run(worlds, 40, left_x=0.4, left_y=-0.05, left_z=0.25, right_x=0.4, right_y=0.05, right_z=0.25)
    model, data = forwarded(worlds)
    pairs = [{model.body(model.geom_bodyid[geom]).name[:10] for geom in pair} for pair in data.contact.geom]
    assert {"robot/left", "robot/righ"} in pairs and data.contact.dist.min() > -0.002


def test_the_base_drives_along_its_own_heading_and_carries_the_tool(standing):
    worlds = standing("mobile")
    worlds.batch.qpos[0, :3] = -2.0, 0.0, 0.5
    worlds.episodes["base_target"]["pose"][0] = -2.0, 0.0, 0.5
    worlds.look(0)
    tool, speed = seen(worlds, "tool_pos"), load_robot("mobile").base.speed
    run(worlds, 30, base_forward=0.5)
    assert seen(worlds, "base_vel") == pytest.approx([0.5 * speed, 0, 0], abs=0.005)
    run(worlds, 20)
    far = 0.5 * speed * 1.5  # Slowing down gives back what speeding up lost.
    assert seen(worlds, "base_pose") == pytest.approx([-2 + far * np.cos(0.5), far * np.sin(0.5), 0.5], abs=0.01)
    assert seen(worlds, "tool_pos") == pytest.approx(tool, abs=0.02)


def test_the_base_is_stopped_by_the_table(standing):
    worlds = standing("mobile")
    worlds.batch.qpos[0, :3] = worlds.episodes["base_target"]["pose"][0] = -0.3, 0.0, 0.0
    run(worlds, 60, base_forward=1)
    assert seen(worlds, "base_pose")[0] < 0.45 and abs(seen(worlds, "base_vel")[0]) < 0.02


def test_one_finger_of_a_hand_moves_by_itself(standing):
    worlds = standing("dexterous")
    before = seen(worlds, "finger_pos")
    run(worlds, 15, offset_mfj1=0.5)
    moved = np.abs(seen(worlds, "finger_pos") - before)
    assert moved.argmax() == load_robot("dexterous").arms[0].gripper.joints.index("mfj1")
    assert moved.max() > 0.3 > 3 * np.sort(moved)[-2]


@pytest.mark.parametrize("robot", ["dexterous", "humanoid"])
def test_a_hand_holds_a_ball_with_three_fingers_or_more(standing, solve, forwarded, robot):
    worlds = standing(robot, sentence="lift the ball")
    assert solve(worlds) == "success"
    model, data = forwarded(worlds)
    ball = model.body("ball").id
    links = {body for pair in model.geom_bodyid[data.contact.geom] if ball in pair for body in pair} - {ball}
    assert len(links - set(model.body_parentid[list(links)])) >= 3


def test_the_humanoids_feet_bear_all_its_weight_and_a_shove_fells_it(standing, forwarded):
    worlds = standing("humanoid")
    run(worlds, 30)
    model, data = forwarded(worlds)
    pelvis, force = model.body(PREFIX + "pelvis").id, np.zeros(6)
    borne = 0.0
    for index, pair in enumerate(model.geom_bodyid[data.contact.geom]):
        if any("ankle" in model.body(body).name for body in pair):
            mujoco.mj_contactForce(model, data, index, force)
            borne += force[0]
    assert borne == pytest.approx(9.81 * model.body_subtreemass[pelvis], rel=0.02)
    worlds.batch.xfrc_applied[0, pelvis, 0] = -150
    run(worlds, 20)
    assert worlds.batch.qpos[0, 2] < data.qpos[2] - 0.1


def test_five_joints_give_up_direction_before_position(standing):
    worlds = standing("so101", "ee_pose")
    sideways = {"qw": 0.7071, "qx": 0.7071, "qy": 0, "qz": 0}
    run(worlds, 40, x=0.25, y=0.0, z=0.12, **sideways)
    assert np.linalg.norm(seen(worlds, "tool_pos") - [0.25, 0, 0.12]) < 0.1
    assert abs(seen(worlds, "tool_quat") @ list(sideways.values())) < 0.95


@pytest.mark.parametrize("mode", ACTION_MODES)
@pytest.mark.parametrize("robot", built_in_robots())
def test_an_action_ends_with_a_gripper_and_its_slots_do_not_overlap(robot, mode):
    names, slots = list(action_bounds(load_robot(robot), mode)), action_slots(load_robot(robot), mode)
    assert slots[0].move.start == 0 and slots[-1].gripper == len(names) - 1
    assert all(own.move.stop <= own.gripper and names[own.gripper].endswith("gripper") for own in slots)


@pytest.mark.parametrize(
    ("stroke", "message"),
    [
        ([(0.0, [0.0])], "two grips or more"),
        ([(0.0, [0.0]), (0.1, [0.0])], "from shut to wide open"),
        ([(0.0, [0.0]), (0.05, [1.0]), (0.1, [0.5])], "from shut to wide open"),
    ],
)
def test_a_stroke_must_open_steadily(stroke, message):
    fields = load_robot("panda").arms[0].gripper.model_dump() | {"joints": ["jaw"]}
    with pytest.raises(InputError, match=message):
        Gripper.parse(fields | {"stroke": [{"opening": opening, "joints": joints} for opening, joints in stroke]})
