"""The compiled controllers, against the textbook formulas in numpy and against what each action mode promises."""

import mujoco
import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from simgen.robots import control, load_robot

PANDA = load_robot("panda")
EFFORT = np.array([87] * 4 + [12] * 3 + [35] * 2)
SPEED = np.array([2.175] * 4 + [2.61] * 3)


def field(worlds, name):
    return worlds.observations[0, worlds.layout[name]].astype(float)


def hold(worlds, action, steps):
    for _ in range(steps):
        worlds.step(np.array(action))


def reference_torque(model, data, pos, rotation):
    """Khatib's operational-space law with a null-space posture, with no damping of the inverse."""
    tool, jacobian, inertia = data.site("robot/tool"), np.empty((6, model.nv)), np.empty((model.nv, model.nv))
    mujoco.mj_jacSite(model, data, jacobian[:3], jacobian[3:], tool.id)
    mujoco.mj_fullM(model, data, inertia)
    jacobian, inertia, q, qd = jacobian[:, :7], inertia[:7, :7], data.qpos[:7], data.qvel[:7]
    error = np.r_[pos - tool.xpos, (rotation * Rotation.from_matrix(tool.xmat.reshape(3, 3)).inv()).as_rotvec()]
    gain = PANDA.control.tool_stiffness
    apparent = np.linalg.inv(jacobian @ np.linalg.solve(inertia, jacobian.T))
    null = np.eye(7) - jacobian.T @ apparent @ jacobian @ np.linalg.inv(inertia)
    homing = np.array([joint.homing for joint in PANDA.arm_joints])
    posture = (
        PANDA.control.posture_stiffness * homing * (PANDA.arms[0].home - q) - control.POSTURE_DAMPING * inertia @ qd
    )
    accel = gain * error - 2 * gain**0.5 * jacobian @ qd
    return jacobian.T @ apparent @ accel + null @ posture + data.qfrc_bias[:7] - data.qfrc_passive[:7]


def test_the_kernel_follows_a_plain_numpy_controller(make_worlds, forwarded):
    worlds = make_worlds("reach")
    worlds.reset(0, 0)
    model, data = forwarded(worlds)
    first = data.qpos[:7].copy()
    for action in np.random.default_rng(0).uniform(-0.5, 0.5, (10, 7)) + np.array([0.3, 0.3, 0, 0, 0, 0.3, -2]):
        worlds.step(action)
        mujoco.mj_forward(model, data)
        tool = data.site("robot/tool")
        pos = tool.xpos + 0.05 * action[:3]
        rotation = Rotation.from_rotvec(0.3 * action[3:6]) * Rotation.from_matrix(tool.xmat.reshape(3, 3))
        for _ in range(10):
            mujoco.mj_step1(model, data)
            data.ctrl[:7] = reference_torque(model, data, pos, rotation)
            mujoco.mj_step2(model, data)
    assert np.abs(data.qpos[:7] - first).max() > 0.1
    assert worlds.batch.qpos[0, :7] == pytest.approx(data.qpos[:7], abs=1e-3)


@pytest.mark.parametrize("mode", ["ee_delta", "joint_delta"])
def test_a_zero_delta_keeps_the_tool_where_it_is(make_worlds, mode):
    worlds = make_worlds("reach", action_mode=mode)
    worlds.reset(0, 1)
    before = field(worlds, "tool_pos")
    hold(worlds, np.zeros(len(worlds.action_bounds)), 60)
    assert field(worlds, "tool_pos") == pytest.approx(before, abs=1e-3)


@pytest.mark.parametrize("axis", range(6))
def test_an_ee_delta_moves_along_its_own_world_axis(make_worlds, axis):
    worlds = make_worlds("reach")
    worlds.reset(0, 2)
    pos, quat = field(worlds, "tool_pos"), Rotation.from_quat(field(worlds, "tool_quat"), scalar_first=True)
    hold(worlds, 0.5 * np.eye(7)[axis], 8)
    turned = Rotation.from_quat(field(worlds, "tool_quat"), scalar_first=True) * quat.inv()
    moved = np.r_[(field(worlds, "tool_pos") - pos) / 0.05, turned.as_rotvec() / 0.3]
    assert 0.8 < moved[axis] < 1.1  # 8 steps of half an action, of which a step carries out about a quarter
    assert np.abs(np.delete(moved, axis)).max() < 0.06 * moved[axis]


def test_ee_pose_arrives_at_the_pose_whatever_the_quaternions_length(make_worlds):
    worlds = make_worlds("reach", action_mode="ee_pose")
    worlds.reset(0, 3)
    quat = Rotation.from_euler("xz", [2.9, 0.6]).as_quat(scalar_first=True)
    hold(worlds, [0.55, -0.2, 0.3, *(-0.5 * quat), 0], 50)
    assert field(worlds, "tool_pos") == pytest.approx([0.55, -0.2, 0.3], abs=1e-3)
    assert abs(field(worlds, "tool_quat") @ quat) == pytest.approx(1, abs=1e-5)


def test_joint_pos_arrives_within_the_speed_limits(make_worlds):
    worlds = make_worlds("reach", action_mode="joint_pos")
    worlds.reset(0, 4)
    target, fastest = [1.5, -0.9, -1.0, -1.2, 1.4, 2.9, -2.0], np.zeros(7)
    for _ in range(50):
        hold(worlds, [*target, 0], 1)
        fastest = np.maximum(fastest, np.abs(field(worlds, "joint_vel")))
    assert field(worlds, "joint_pos") == pytest.approx(target, abs=1e-3)
    assert (fastest < 1.1 * SPEED).all() and fastest[6] > 0.8 * SPEED[6]


@pytest.mark.parametrize(("command", "opening"), [(-1, 0.08), (0, 0.035), (1, 0)])
def test_the_gripper_opens_in_proportion(make_worlds, command, opening):
    worlds = make_worlds("reach")
    worlds.reset(0, 0)
    hold(worlds, [0] * 6 + [command], 15)
    assert field(worlds, "gripper")[0] == pytest.approx(opening, abs=1e-3)


@pytest.mark.parametrize("mode", ["ee_delta", "ee_pose", "joint_pos", "joint_delta"])
def test_wild_actions_meet_the_torque_limits_and_stay_stable(make_worlds, forwarded, mode):
    worlds, random = make_worlds("put the mug in the drawer", action_mode=mode), np.random.default_rng(5)
    worlds.reset(0, 5)
    strongest = np.zeros(9)
    for step in range(400):
        if step % 40 == 0:
            action = random.uniform(-50, 50, len(worlds.action_bounds))
        worlds.step(action)
        assert worlds.episodes["steps"][0] == step + 1
        strongest = np.maximum(strongest, np.abs(forwarded(worlds)[1].actuator_force))
    assert (strongest <= EFFORT).all() and (strongest[:7] == EFFORT[:7]).any()
