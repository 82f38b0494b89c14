"""A worn arm in environments, checkpoints, datasets and forks."""

import copy
import shlex

import gymnasium as gym
import numpy as np
import pytest

import simgen
from simgen.cli import main
from simgen.robostress import BENCHMARK, load_stress
from simgen.robostress.records import LENT_FIELDS, WEAR, WORN_JOINT
from simgen.world.entities import held_share

EVERYTHING = "aged_uniform@0.5+thermal_friction@0.5+thermal_backlash@0.5+heavy_payload@0.5"
ACTIONS = np.random.default_rng(0).uniform(-1, 1, (20, 7)).astype(np.float32)


def make(name="Lift", **keywords):
    return gym.make(f"simgen/{name}-v0", disable_env_checker=True, **keywords).unwrapped


def run(env, seed=None, actions=ACTIONS):
    if seed is not None:
        env.reset(seed=seed)
    return np.array([env.step(action)[0] for action in actions])


def test_severity_zero_is_the_healthy_arm_bit_for_bit_and_every_scenario_differs_from_it():
    healthy = run(make(), 0)
    assert np.array_equal(run(make(stress=list(BENCHMARK), severity=0), 0), healthy)
    assert np.array_equal(run(make(stress="none"), 0), healthy)
    assert np.abs(run(make(stress=EVERYTHING, severity=1e-6), 0) - healthy).max() < 0.02
    for name in BENCHMARK:
        assert np.abs(run(make(stress=name), 0) - healthy).max() > 0.05, name


def test_a_world_does_not_depend_on_its_batch_or_on_what_ran_before():
    single = make(stress="random_wear+thermal_friction")
    first, other, again = run(single, 6), run(single, 5), run(single, 6)
    batch = gym.make_vec("simgen/Lift-v0", 3, threads=2, stress="random_wear+thermal_friction")
    together = run(batch, 4, np.repeat(ACTIONS[:, None], 3, axis=1))
    assert np.array_equal(first, again) and np.array_equal(together[:, 2], first)
    assert np.array_equal(together[:, 1], other)
    assert len({world["joints"]["coulomb"].tobytes() for world in batch.unwrapped.worlds.wear.table}) == 3


def test_a_checkpoint_holds_the_faults_and_their_state(tmp_path):
    env = make(stress=EVERYTHING)
    run(env, 0)
    env.checkpoint().save(tmp_path / "worn.simgen")
    twin, future = copy.deepcopy(env), run(env)
    env.restore(tmp_path / "worn.simgen")
    for each in (env, twin, simgen.resume(tmp_path / "worn.simgen")):
        assert np.array_equal(run(each), future)
    with pytest.raises(simgen.InputError, match="other settings"):
        make().restore(tmp_path / "worn.simgen")


@pytest.mark.parametrize("persist", [False, True])
def test_heat_persists_if_asked_until_a_seed_begins_a_new_deployment(persist):
    env = make(stress="thermal_friction", persist=persist)
    env.reset(seed=0)
    cold = env.heat.copy()
    run(env)
    warm = env.heat.copy()
    env.reset()
    assert (warm - cold).max() > 0.2 and np.array_equal(env.heat, warm if persist else cold)
    env.reset(seed=0)
    assert np.array_equal(env.heat, cold)


def test_proprio_is_the_encoders_and_state_is_the_truth():
    env = make(stress={"faults": [{"kind": "backlash", "play": 0.02}]})
    seen, layout = env.reset(seed=0)[0], env.observation_layout
    true = env.data.site("robot/tool").xpos
    assert np.abs(seen[layout["joint_pos"]] - env.data.qpos[:7]).max() == pytest.approx(0.01, rel=0.05)
    assert seen[layout["tool_pos"]][2] - true[2] > 0.003
    assert seen[layout["box.pos"]] - seen[layout["box.offset"]] == pytest.approx(true, abs=1e-6)


def test_a_held_payload_weighs_only_while_something_is_held(solve):
    load = {"faults": [{"kind": "gravity", "payload": 1.0, "while_holding": True}]}
    sunk = []
    for env in (make(), make(stress=load)):
        before = run(env, 0)
        env.reset(seed=0)
        solve(env.worlds, until=lambda env=env: env.worlds.entities["pos"][0, 1, 2] > 0.08)
        sunk.append((before, run(env, actions=[[0, 0, 0, 0, 0, 0, 1]] * 8)[-1, env.observation_layout["box.pos"]][2]))
    assert sunk[0][0] == pytest.approx(sunk[1][0], abs=1e-4) and sunk[0][1] - sunk[1][1] > 0.01


def test_the_model_is_left_as_it_was_even_by_a_step_that_fails():
    env = make(stress="aged_shoulder+thermal_friction")
    run(env, 0)
    before = env.worlds.wear.table.copy()
    env.data.xfrc_applied[5, 0] = 1e12
    assert env.step(ACTIONS[0])[4]["unstable"] and env.worlds.wear.table == before
    for field in LENT_FIELDS:
        assert np.array_equal(getattr(env.model, field), getattr(env.worlds.nominal, field))


@pytest.mark.parametrize("mode", ["ee_delta", "ee_pose", "joint_pos", "joint_delta"])
def test_the_expert_makes_up_for_a_worn_arm_in_every_action_mode(make_worlds, solve, mode):
    worlds = make_worlds("lift", action_mode=mode, stress=load_stress("aged_uniform"))
    worlds.reset(0, 0)
    assert solve(worlds) == "success"


@pytest.mark.parametrize("name", BENCHMARK)
def test_a_worn_arm_comes_to_rest(name):
    env = make(stress=name, action_mode="joint_pos")
    here = env.reset(seed=0)[0][:7]
    run(env, actions=[np.append(here + 0.2, -1)] * 100)
    assert np.abs(env.data.qvel[:7]).max() < 0.02


def test_a_stressed_dataset_replays_forks_and_says_how_to_make_it_again(tmp_path, capsys):
    scenario = tmp_path / "mine.yaml"
    load_stress("random_wear+thermal_backlash@0.3").save(scenario)
    keys = {"cameras": [], "workers": 1}
    simgen.generate("lift", episodes=2, stress=scenario, out=tmp_path / "worn", **keys)
    scenario.unlink()
    assert simgen.replay(tmp_path / "worn", out=tmp_path / "replay")["identical"]
    arms = {"nothing": [], "mended": [{"kind": "repair"}]}
    forked = simgen.fork(
        tmp_path / "worn", at=5, arms=arms, metric="tool_pos.z", mode="hold", out=tmp_path / "f", **keys
    )
    assert "drifts" not in capsys.readouterr().err
    assert [arm["effect"] != 0 for arm in forked["arms"]] == [False, True]

    line = next(each for each in (tmp_path / "worn/README.md").read_text().splitlines() if "simgen generate" in each)
    words = [word for word in shlex.split(line)[3:] if not word.startswith("out=")]
    assert main(["generate", "lift", *words, "workers=1", f"out={tmp_path / 'again'}"]) == 0
    first, second = ((tmp_path / name / "replay/episodes.parquet").read_bytes() for name in ("worn", "again"))
    assert first == second


def test_a_fault_can_begin_in_a_fork_of_a_healthy_episode(tmp_path):
    keys = {"cameras": [], "workers": 1, "replicates": 1, "mode": "hold"}
    simgen.generate("lift", episodes=1, cameras=[], workers=1, out=tmp_path / "data")
    arms = {
        f"at {severity}": [{"kind": "stress", "scenario": "aged_transmission", "severity": severity}]
        for severity in (1, 0)
    }
    forked = simgen.fork(tmp_path / "data", at=5, arms=arms, out=tmp_path / "fork", **keys)
    assert [arm["effect"] for arm in forked["arms"]] == [-1, 0]
    again = simgen.fork(tmp_path / "fork", episode=1, at=9, arms={"same": []}, out=tmp_path / "again", **keys)
    assert again["unchanged"][0]["outcomes"] == forked["arms"][0]["outcomes"]


def test_every_scenario_suits_an_arm_of_one_joint(rig):
    joint = rig(*load_stress("+".join(f"{name}@0.3" for name in BENCHMARK)).faults, armature=0.1, powered=True)
    assert joint.step(0.5, steps=60) == pytest.approx(0.5, abs=0.05) and joint.worn["flexible"]


@pytest.mark.parametrize(("side", "worn"), [("left", 0), ("right", 1)])
def test_of_two_arms_only_the_one_that_is_named_is_worn(side, worn):
    faults = [{"kind": "friction", "joints": side, "coulomb": 0.5}, {"kind": "backlash", "joints": side, "play": 0.02}]
    healthy, env = (make("Reach", robot="aloha", stress=stress) for stress in (None, {"faults": faults}))
    actions = np.tile(ACTIONS[:8], 2) / 2
    apart = np.abs(run(env, 0, actions) - run(healthy, 0, actions))[:, env.observation_layout["joint_pos"]]
    by_arm = apart.reshape(-1, 2, 6).max(axis=(0, 2))
    assert by_arm[worn] > 0.02 and by_arm[1 - worn] < 1e-3
    for field in LENT_FIELDS:
        assert np.array_equal(getattr(env.model, field), getattr(env.worlds.nominal, field))


def test_a_thing_in_both_hands_weighs_half_on_each_and_the_expert_lifts_it(solve):
    env = make("Task", task="bimanual/lift_pot", stress="heavy_payload+aged_elbow")
    env.reset(seed=0)
    assert env.worlds.wear.table["joints"]["coulomb"][0, :, 0].nonzero()[0].tolist() == [2, 8]
    assert solve(env.worlds) == "success"
    assert [held_share(env.worlds.entities[0].view(np.recarray), hand, 2) for hand in (0, 1)] == [0.5, 0.5]


def test_faults_that_were_saved_with_room_for_fewer_joints_still_load():
    env = make(stress=EVERYTHING)
    run(env, 0)
    wear = env.worlds.wear
    now, kinds = wear.table.copy(), {name: WEAR[name] for name in WEAR.names} | {"joints": (WORN_JOINT, (8,))}
    saved = np.zeros(1, list(kinds.items()))
    for name in kinds:
        saved[name] = now[name][:, :8] if name == "joints" else now[name]
    wear.load({"wear": saved})
    assert wear.table == now
