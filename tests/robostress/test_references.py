"""Each fault, through the compiled step, against a closed form or another integrator. `-s` prints the figures."""

import math

import mujoco
import numpy as np
import pytest
from scipy.integrate import solve_ivp
from scipy.optimize import curve_fit

from simgen.robostress import load_stress
from simgen.robots.build import TOOL_SITE

G = 9.81
LOCKED = {"kind": "friction", "coulomb": 1e3}  # a motor that cannot turn
STRIBECK = {"kind": "friction", "coulomb": 1.0, "stiction": 0.5, "stribeck_speed": 0.001, "viscous": 0.4}
GEARS = pytest.mark.parametrize("gears", [[], [{"kind": "compliance", "stiffness": 1e5}]], ids=["rigid", "flexible"])


def agree(what, found, reference, within):
    print(f"\n{what}: {found:.5g} for {reference:.5g} ({100 * (found / reference - 1):+.2f}%)")
    assert found == pytest.approx(reference, rel=within)


def break_away(joint, most):
    """The torque, rising over 20 s, at which the joint starts to move."""
    for torque in np.linspace(0, most, 400):
        joint.pull(torque)
        joint.step()
        if abs(joint.encoder) > 2e-4:
            return torque
    return math.inf


@GEARS
def test_a_joint_breaks_away_at_its_static_friction(rig, gears):
    agree("break-away", break_away(rig(STRIBECK, *gears, inertia=0.9, armature=0.1), 2.0), 1.5, 0.02)


def test_a_bearing_adds_to_the_motors_friction_and_holds_a_link_within_its_play(rig):
    joint = rig({"kind": "friction", "coulomb": 1.0, "bearing": 0.5}, {"kind": "backlash", "play": 0.02}, armature=0.1)
    joint.pull(0.49)
    assert abs(joint.step(steps=40)) < 1e-4
    joint.pull(0.51)
    assert joint.step(steps=80) == pytest.approx(0.01, rel=0.02)
    agree("break-away with a bearing", break_away(joint, 2.0), 1.5, 0.02)


def test_friction_grows_with_the_load_on_the_gears(rig):
    joint = rig({"kind": "friction", "coulomb": 1.0, "load": 0.1}, axis=(0, 1, 0), mass=4.0, lever=0.25)
    agree("break-away under load", break_away(joint, 2.5), 1.0 + 0.1 * 4.0 * G * 0.25, 0.02)


@GEARS
def test_stick_slip_has_the_period_of_the_lugre_model(rig, gears):
    """A unit inertia on a spring of 2 N m/rad, whose other end moves at 0.1 rad/s."""

    def lugre(t, y):
        x, v, z = y
        slip = v - 1e5 * abs(v) * z / (1 + 0.5 * math.exp(-((v / 0.001) ** 2)))
        return v, 2 * (0.1 * t - x) - 1e5 * z - math.sqrt(1e5) * slip - 0.4 * v, slip

    def period(speeds):
        starts = times[1:][np.diff((speeds > 0.05).astype(int)) > 0]
        assert len(starts) >= 4
        return np.diff(starts).mean()

    times = np.arange(0, 30, 0.05)
    reference = solve_ivp(lugre, (0, 30), (0, 0, 0), "LSODA", times, rtol=1e-7, atol=1e-11, max_step=0.01)
    joint, angles = rig(STRIBECK, *gears, inertia=0.9, armature=0.1), []
    joint.model.jnt_stiffness[0] = 2
    for time in times:
        joint.model.qpos_spring[0] = 0.1 * (time + 0.025)
        angles.append(joint.step())
    agree("stick-slip period", period(np.gradient(angles, 0.05)), period(reference.y[1]), 0.05)


@pytest.mark.parametrize("degrees", [0.2, 1.5])
def test_the_dead_band_is_the_play_and_the_encoder_misses_it(rig, degrees):
    joint = rig(LOCKED, {"kind": "backlash", "play": math.radians(degrees)}, inertia=0.1, armature=0.1)
    ends = []
    for torque in (0.5, -0.5):
        joint.pull(torque)
        ends.append(joint.step(steps=30))
        assert abs(joint.encoder) < 1e-6
    agree("dead band", ends[0] - ends[1], math.radians(degrees), 0.02)


def test_a_motor_crosses_the_play_before_its_link_moves(rig):
    joint = rig({"kind": "backlash", "play": 0.02}, armature=0.1, powered=True)
    joint.model.dof_damping[0] = 50  # so that the link does not coast
    lags = []
    for goals in (np.linspace(0, 0.1, 60), np.linspace(0.1, 0, 60)):
        lags.append([joint.step(goal) - joint.encoder for goal in goals][-1])
    agree("lost motion", lags[1] - lags[0], 0.02, 0.02)


@pytest.mark.parametrize(
    ("inertia", "stiffness", "armature", "step"),
    [(2.0, 1400, None, 0.005), (2.0, 400, 0.5, 0.005), (0.035, 1400, None, 0.0001)],
    ids=["shoulder", "free motor", "wrist at a finer step"],
)
def test_compliance_resonates_at_its_natural_frequency(rig, inertia, stiffness, armature, step):
    faults = [{"kind": "compliance", "stiffness": stiffness}, *([] if armature else [LOCKED])]
    joint = rig(*faults, inertia=inertia, armature=armature or 0.1, step=step)
    natural = math.sqrt(stiffness * (1 / inertia + (1 / armature if armature else 0)))
    joint.worlds._headers["substeps"] = 1  # to see every physics step
    joint.worlds.batch.qpos[0, 0], joint.worn["twist"] = 0.01, -0.01
    times = step * np.arange(round(3 * math.tau / natural / step))
    twists = [joint.step() - joint.encoder for _ in times]

    def ringing(t, size, decay, rate, phase):
        return size * np.exp(-decay * t) * np.cos(rate * t + phase)

    _, decay, rate, _ = curve_fit(ringing, times, twists, (0.01, 1, 0.95 * natural, 0))[0]
    agree("resonance, Hz", math.hypot(rate, decay) / math.tau, natural / math.tau, 0.02)
    agree("ringing, Hz", rate / math.tau, natural / math.tau, 0.04)


def test_a_loaded_joint_sags_by_its_gears_and_by_its_controller(rig):
    """The gears give by the whole weight. The controller, of stiffness 400 I, gives by what it does not know of."""
    load = {"kind": "gravity", "payload": 0.5, "mass_error": 0.1}
    faults = [load, {"kind": "compliance", "stiffness": 1400}, {"kind": "backlash", "play": 0.01}]
    joint = rig(*faults, armature=0.1, axis=(0, 1, 0), mass=4.0, lever=0.25, powered=True)
    joint.step(steps=80)
    known, unknown = 4.0 * G * 0.25, 0.5 * G * 1.0 + 0.1 * 4.0 * G * 0.25
    agree("the controller's sag", joint.encoder, unknown / (400 * 1.1), 0.002)
    agree("the gears' sag", joint.link - joint.encoder, (known + unknown) / 1400 + 0.005, 0.002)


def test_a_payload_drags_the_pandas_tool_by_its_inverse_inertia(make_worlds, forwarded):
    worlds = make_worlds(
        "reach", action_mode="ee_pose", stress=load_stress({"faults": [{"kind": "gravity", "payload": 1}]})
    )
    worlds.reset(0, 0)
    goal = np.concatenate([worlds.episodes["tool_pos"][0], worlds.episodes["tool_quat"][0], [-1]])
    for _ in range(100):
        worlds.step(goal)
    (model, data), jacobian = forwarded(worlds), np.zeros((3, worlds.nominal.nv))
    mujoco.mj_jacSite(model, data, jacobian, None, model.site(TOOL_SITE).id)
    accelerations = np.zeros((1, model.nv))
    mujoco.mj_solveM(model, data, accelerations, (model.opt.gravity @ jacobian)[None])
    agree("the tool's sag", worlds.episodes["tool_pos"][0, 2] - goal[2], (jacobian @ accelerations[0])[2] / 150, 0.02)


def test_heat_follows_work_and_fades_at_rest(rig):
    heat = {"work": 10.0, "cooling": 1e9}
    joint = rig({"kind": "friction", "coulomb": 3.0}, {"kind": "friction", "heat": heat}, inertia=0.1, powered=True)
    joint.step(steps=20)
    assert joint.worn["heat"] == 0
    for goal in np.linspace(0, 2, 100):
        joint.step(goal)
    joint.step(2.0, steps=20)
    agree("heat", hot := joint.worn["heat"], 1 - math.exp(-3.0 * joint.link / 10.0), 0.02)
    joint.worn["cooling"] = 1 / 2.0
    joint.step(2.0, steps=40)
    agree("heat after a rest", joint.worn["heat"], hot / math.e, 0.02)


def test_a_thermal_fault_is_in_proportion_to_the_heat(rig):
    joint = rig({"kind": "friction", "coulomb": 4.0, "heat": {"work": 1e9, "cooling": 1e9, "start": 0.25}})
    agree("break-away at a quarter of full heat", break_away(joint, 1.4), 1.0, 0.02)
