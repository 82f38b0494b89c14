"""On an arm that is written here, so that nothing of the simulator is in reach."""

import subprocess
import sys

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from simgen import InputError
from simgen.policies.compensation import Compensator, Integral, Lora, Motion, Observer, Response

JOINTS = Motion("joint_delta", joint_step=1.0)


class Arm:
    """Two critically damped masses, with a steady `load` and a `wall` that the first cannot pass."""

    def __init__(self, load=0.0, wall=np.inf):
        self.pose, self.speed, self.load, self.wall = np.zeros(2), np.zeros(2), load, wall

    def step(self, action):
        target = self.pose + action[:-1] + self.load
        for _ in range(10):
            self.speed = self.speed + 0.005 * (150 * (target - self.pose) - 24.5 * self.speed)
            self.pose = self.pose + 0.005 * self.speed
            if self.pose[0] > self.wall:
                self.pose[0], self.speed[0] = self.wall, 0.0


def drive(arm, compensate, action, steps):
    for _ in range(steps):
        arm.step(sent := compensate(arm.pose, action))
    return sent


@pytest.fixture(scope="module")
def response():
    arm, actions, poses = Arm(), np.random.default_rng(0).uniform(-1, 1, (60, 3)), []
    for action in actions:
        poses.append(arm.pose)
        arm.step(action)
    return Response.fit([(poses, actions)], JOINTS)


@pytest.fixture(params=["observer", "lora"])
def compensate(request, response):
    return Observer(response) if request.param == "observer" else Lora(response, lambda: np.arange(5.0))


def test_the_healthy_response_is_exact_for_a_linear_arm(response):
    assert response.noise < 1e-9
    assert (response.gain + response.lag) / (1 - response.carry) == pytest.approx(0.27, abs=0.02)


def test_a_steady_load_is_found_and_cancelled(compensate):
    sent = drive(Arm(load=np.array([-0.3, 0.2])), compensate, [0.1, 0.0, 1.0], 80)
    assert sent == pytest.approx([0.4, -0.2, 1.0], abs=0.01)


def test_a_healthy_arm_is_left_alone_even_when_it_presses_on_a_wall(compensate):
    assert drive(Arm(wall=1.0), compensate, [0.5, 0.2, 1.0], 200).tolist() == [0.5, 0.2, 1.0]


def test_integral_action_winds_up_on_that_wall(response):
    assert drive(Arm(wall=1.0), Integral(response), [0.5, 0.2, 1.0], 200)[0] > 0.9


def test_a_worn_arm_at_a_wall_pushes_no_more_than_its_faults_explain(compensate):
    assert drive(Arm(load=-0.15, wall=1.0), compensate, [0.4, 0.0, 1.0], 200)[0] <= 0.4 + 2 * 0.15


def test_the_adapter_learns_which_situation_has_which_fault_and_keeps_it_when_frozen(response):
    holding = np.zeros(2)
    lora, arm = Lora(response, lambda: holding), Arm()
    situations = (([1, 0], np.array([0.0, -0.4])), ([0, 1], np.array([0.0, 0.0])))
    for _ in range(40):
        for holding[:], arm.load in situations:
            drive(arm, lora, [0, 0, 1], 10)
    lora.learning = False
    for holding[:], load in situations:
        lora.reset()
        assert lora(arm.pose, [0, 0, 1])[:2] == pytest.approx(-load, abs=0.03)


def test_the_anchor_holds_the_adapter_to_the_frozen_policy(response):
    free, held = (drive(Arm(-0.3), Lora(response, lambda: np.ones(3), anchor=a), [0, 0, 1], 99)[0] for a in (0, 3))
    assert free == pytest.approx(0.3, abs=0.01) and 0 < held < 0.25


def test_every_action_mode_commands_and_shifts_the_same_motion():
    start, by = Rotation.from_rotvec([0.3, -1, 2]), np.array([0.1, -0.2, 0.3, 0.2, 0.1, -0.3])
    pose, angles = np.append([0.5, 0, 0.3], start.as_quat(scalar_first=True)), np.linspace(-1, 1, 6)
    for mode, here in (("ee_delta", pose), ("ee_pose", pose), ("joint_pos", angles), ("joint_delta", angles)):
        motion, still = Motion(mode), np.append(np.zeros(6) if mode.endswith("delta") else here, 0.7)
        moved = motion.shifted(motion.checked(here, still)[1], by)
        assert motion.commanded(here, moved) == pytest.approx(by) and moved[-1] == 0.7
    end = (Rotation.from_rotvec(0.3 * by[3:]) * start).as_quat(scalar_first=True)
    assert Motion().between(pose, np.append(pose[:3] + 0.05 * by[:3], -end)) == pytest.approx(by)


@pytest.mark.parametrize(
    ("pose", "action", "message"),
    [([0, np.nan], [0, 0, 0], "finite"), ([0, 0], [[0, 0, 0]] * 5, "do not fit"), ([0, 0, 0], [0] * 4, "2 axes")],
)
def test_a_bad_reading_is_refused(response, pose, action, message):
    with pytest.raises(InputError, match=message):
        Compensator(response)(pose, action)


def test_logs_that_do_not_show_the_response_are_refused():
    with pytest.raises(InputError, match="at least 20 steps"):
        Response.fit([], JOINTS)
    with pytest.raises(InputError, match="Axis 0 does not follow"):
        Response.fit([(np.zeros((50, 2)), np.ones((50, 3)))], JOINTS)


def test_it_loads_neither_the_simulator_nor_torch():
    code = "import sys, simgen.policies.compensation; print({'mujoco', 'numba', 'torch'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.strip() == "set()"
