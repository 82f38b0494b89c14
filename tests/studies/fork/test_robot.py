import json
import sys
from pathlib import Path

import gymnasium as gym
import numpy as np
import pytest

import simgen
from simgen.datasets.episodes import open_episode
from simgen.datasets.video import read_frames
from simgen.physics import gl
from simgen.physics.contact import TIMESTEP

EXAMPLE = Path(__file__).parents[3] / "examples" / "arms" / "robot.yaml"
STILL = np.array([0, 0, 0, 0, 0, 0, -1], np.float32)


def saved(env, folder, name="moment.simgen"):
    env.unwrapped.checkpoint().save(folder / name)
    return folder / name


@pytest.fixture
def reach():
    env = gym.make("simgen/Reach-v0", max_steps=70)
    env.reset(seed=3)
    return env


def test_an_empty_arm_is_simulated_and_its_effect_is_exactly_zero_while_replicates_differ(cans, fork):
    result = fork(cans, at=30, arms={"nothing": []}, replicates=3, noise=0.2, metric="return")
    arm = result.arms["nothing"]
    assert (arm["effect"], arm["low"], arm["high"], arm["exact"]) == (0, 0, 0, True)
    digests = [row["digest"] for row in result.branches]
    assert digests[0::2] == digests[1::2] and len(set(digests)) == 3


@pytest.mark.parametrize("mode", ["react", "hold"])
def test_with_no_change_the_recorded_future_is_the_recorded_episode(cans, fork, mode):
    result = fork(cans, episode=1, at=37, arms={"nothing": []}, replicates=0, mode=mode)
    assert np.array_equal(result.trajectory(None)["action"], open_episode(cans, 1).actions[37:])
    assert result["unchanged"][0]["outcomes"] == {"success": 1}


def test_a_noisy_start_belongs_to_the_episode(fork, tmp_path):
    simgen.generate("reach", episodes=1, cameras=[], noisy_starts=1, workers=1, out=tmp_path / "noisy")
    episode, result = open_episode(tmp_path / "noisy", 0), fork(tmp_path / "noisy", arms={"nothing": []}, replicates=0)
    assert episode.noisy_steps and np.array_equal(result.trajectory(None)["action"], episode.actions)


def test_a_policy_recovers_from_what_recorded_actions_cannot(cans, fork):
    arms = {"moved": [{"kind": "move", "object": "can", "by": [-0.07, 0]}]}
    assert fork(cans, at=2, arms=arms, replicates=1).arms["moved"]["outcomes"] == {"success": 1}
    held = fork(cans, at=2, arms=arms, replicates=2, mode="hold").arms["moved"]
    assert (held["effect"], held["low"], held["high"], held["exact"]) == (-1, -1, -1, True)


def test_agreeing_replicates_are_not_called_exact_where_there_is_chance(cans, fork):
    arms = {"heavier": [{"kind": "mass", "object": "can", "times": 1.1}]}
    arm = fork(cans, at=-30, arms=arms, replicates=4, noise=0.02).arms["heavier"]
    assert arm["effect"] == 0 and not arm["exact"] and arm["low"] < -0.4 and arm["high"] > 0.4


def test_a_push_a_mass_and_a_friction_move_a_box_as_newton_says(reach, fork, tmp_path):
    force, kg, friction, substeps = 2.0, 1.0, 0.1, 40

    def travel(acceleration, n):
        return acceleration * TIMESTEP**2 * n * (n + 1) / 2

    weigh = {"kind": "mass", "object": "box", "kg": kg}
    push = {"kind": "push", "object": "box", "force": [force, 0, 0]}
    aloft = {"kind": "move", "object": "box", "by": [0.3, 0, 1]}
    arms = {
        "in the air": [weigh, aloft, push],
        "pushed for half the time": [weigh, aloft, push | {"steps": 2}],
        "sliding": [weigh, {"kind": "friction", "object": "box", "coefficient": friction}, push],
        "sliding table": [weigh, {"kind": "friction", "object": "table", "coefficient": friction}, push],
        "stuck": [weigh, push],
    }
    found = fork(saved(reach, tmp_path), arms=arms, policy="idle", horizon=4, replicates=1, metric="box.pos.x").arms
    assert found["in the air"]["effect"] - 0.3 == pytest.approx(travel(force / kg, substeps), rel=1e-3)
    coasting = travel(force / kg, substeps) - travel(force / kg, substeps // 2)
    assert found["pushed for half the time"]["effect"] - 0.3 == pytest.approx(coasting, rel=1e-3)
    for name in ("sliding", "sliding table"):
        assert found[name]["effect"] == pytest.approx(travel(force / kg - friction * 9.81, substeps), rel=0.05)
    assert abs(found["stuck"]["effect"]) < 1e-3


def test_the_policy_sees_a_move_at_once_and_other_actions_replace_its_own(fork, tmp_path):
    env = gym.make("simgen/OpenDrawer-v0")
    before, _ = env.reset(seed=0)
    layout = env.unwrapped.observation_layout
    arms = {
        "ajar": [{"kind": "move", "object": "cabinet.top_drawer", "opening": 0.3}],
        "shifted": [{"kind": "move", "object": "cabinet", "by": [0.02, 0]}],
        "scripted": [{"kind": "actions", "values": [[0, 0, 1, 0, 0, 0, 1], [0, 0, 5, 0, 0, 0, -1]], "after": 1}],
    }
    result = fork(saved(env, tmp_path), arms=arms, horizon=4, replicates=0)
    seen = {name: np.array(result.trajectory(name)["observation"][0]) for name in arms}
    assert seen["ajar"][layout["cabinet.top_drawer.opening"]] == pytest.approx(0.3)
    assert (seen["shifted"] - before)[layout["cabinet.pos"]] == pytest.approx([0.02, 0, 0], abs=1e-6)
    actions = result.trajectory("scripted")["action"]
    assert actions[0] == result.trajectory(None)["action"][0]
    assert actions[1:3] == [[0, 0, 1, 0, 0, 0, 1], [0, 0, 1, 0, 0, 0, -1]] and actions[3] != actions[2]


def test_a_branch_forked_again_carries_on_with_all_that_was_done_to_it(cans, fork):
    changes = [
        {"kind": "mass", "object": "can", "times": 3},
        {"kind": "friction", "object": "can", "coefficient": 0.5},
        {"kind": "push", "object": "gripper", "force": [0, 10, 0], "steps": 30},
        {"kind": "policy", "policy": "random", "after": 18, "steps": 5},
        {"kind": "move", "object": "basket", "by": [0, 0.01], "after": 35},
    ]
    parent = fork(cans, at=10, arms={"troubled": changes}, replicates=1, noise=0.1)
    number, whole = parent.branch("troubled")["branch"], parent.trajectory("troubled")
    for mode in ("react", "hold"):
        child = fork(parent.out, episode=number, at=30, arms={"nothing": []}, replicates=0, mode=mode)
        assert child.trajectory(None) == {name: column[20:] for name, column in whole.items()}
    grandchild = fork(child.out, episode=1, at=40, arms={"nothing": []}, replicates=1)
    lineage = json.loads(grandchild.lines("counterfactuals")[0]["lineage"])
    assert [step.get("at") for step in lineage] == [None, 10, 30, 40]
    assert lineage[0]["source"] == "cans" and lineage[1]["interventions"] == changes
    with pytest.raises(simgen.InputError, match="steps 10 to .* fork what it came from"):
        fork(parent.out, episode=number, at=5, arms={"nothing": []})


def test_a_checkpoint_with_an_edited_model_goes_on_as_its_environment_does(reach, fork, tmp_path):
    reach.unwrapped.model.opt.gravity[0] = 1.0
    for _ in range(5):
        reach.step(STILL)
    result = fork(saved(reach, tmp_path), arms={"nothing": []}, replicates=0, horizon=10)
    expert, observations = simgen.expert(reach), [reach.unwrapped.observe()]
    observations += [reach.step(expert())[0] for _ in range(9)]
    assert result["at"] == 5 and np.array_equal(result.trajectory(None)["observation"], observations)


def test_a_checkpoint_that_the_expert_reached_can_be_forked_before_its_moment(fork, tmp_path):
    envs = gym.make_vec("simgen/Reach-v0", num_envs=2, threads=1)
    expert, observations = simgen.expert(envs), [envs.reset(seed=0)[0]]
    observations += [envs.step(expert())[0] for _ in range(12)]
    result = fork(saved(envs, tmp_path), episode=1, at=4, arms={"nothing": []}, replicates=0, horizon=9)
    assert np.array_equal(result.trajectory(None)["observation"], np.array(observations)[4:, 1])


def test_a_sweep_finds_the_very_step_at_which_an_idle_robot_ran_out_of_time(reach, fork, tmp_path):
    path = saved(reach, tmp_path)
    credit = fork(path, policy="idle", mode="hold", replicates=0, sweep_every=9)["credit"]

    def is_saved_after(idle_steps):
        reach.unwrapped.restore(path)
        expert = simgen.expert(reach)
        for step in range(70):
            *_, terminated, truncated, info = reach.step(STILL if step < idle_steps else expert())
            if terminated or truncated:
                break
        return info["is_success"]

    assert credit["saved_by"] == "the expert takes over" and credit["lost_at"] % 9
    assert is_saved_after(credit["lost_at"]) and not is_saved_after(credit["lost_at"] + 1)


def test_a_sweep_of_a_success_measures_its_largest_effects_again_on_new_replicates(reach, fork, tmp_path):
    result = fork(saved(reach, tmp_path), replicates=1, sweep_every=20)
    most = result["credit"]["most"]
    assert most[0]["first_effect"] == max((arm["effect"] for arm in result["arms"]), key=abs)
    retest = [row for row in result.branches if row["at"] == most[0]["at"] and row["replicate"] >= 1]
    assert most[0]["effect"] == np.mean([row["steps"] * (2 if row["arm"] else -2) for row in retest])


def test_pairs_prefer_the_better_choice_and_never_the_luckier_world(cans, fork):
    arms = {
        "idle": [{"kind": "policy", "policy": "idle"}],
        "swept off": [{"kind": "move", "object": "can", "to": [2, 2]}],
    }
    result = fork(cans, at=20, arms=arms, replicates=0)
    assert [pair["difference"] for pair in result.lines("counterfactuals")] == [-1, -1]
    (pair,) = result.lines("preferences")
    assert (pair["chosen_branch"], pair["rejected_branch"]) == (0, result.branch("idle")["branch"])
    assert json.loads(pair["rejected"]) == [STILL.tolist()] * 20 and pair["supported"]
    assert json.loads(pair["prompt"])["instruction"] == "put the can in the basket"


WANDERER = """
import numpy as np

class Wanderer:
    def reset(self, mask):
        self.heading = np.zeros(7)

    def __call__(self, observation):
        self.heading = 0.9 * self.heading + {draw}.normal(0, 0.1, 7)
        return self.heading

policy = Wanderer()
"""


def test_a_users_policy_keeps_its_memory_and_shares_its_luck_across_arms(reach, fork, module, tmp_path):
    policy = f"{module(WANDERER.format(draw='np.random'))}:policy"
    state = np.random.get_state()[1].copy()  # noqa: NPY002
    early, late = (
        fork(saved(reach, tmp_path), policy=policy, at=at, arms={"nothing": []}, replicates=0) for at in (0, 25)
    )
    assert early.trajectory(None)["action"][25:] == late.trajectory(None)["action"]
    many = fork(saved(reach, tmp_path), policy=policy, at=25, arms={"nothing": []}, replicates=3)
    assert many.arms["nothing"]["exact"] and len({row["digest"] for row in many.branches}) == 3
    assert np.array_equal(state, np.random.get_state()[1])  # noqa: NPY002


def test_a_policy_with_luck_of_its_own_is_noticed(reach, fork, module, tmp_path):
    policy = f"{module(WANDERER.format(draw='np.random.default_rng()'))}:policy"
    result = fork(saved(reach, tmp_path), policy=policy, arms={"nothing": []}, replicates=0, metric="tool_pos.x")
    assert not result["paired"] and not result.arms["nothing"]["exact"] and result.arms["nothing"]["effect"] != 0


def test_no_file_gets_a_module_imported(cans, fork, module, tmp_path):
    name = module("def policy(observation):\n    return [0.0] * 7\n")
    arms = tmp_path / "arms.yaml"
    arms.write_text(f"horizon: 5\narms:\n  mine: {{kind: policy, policy: '{name}:policy'}}\n")
    with pytest.raises(simgen.InputError, match=rf"allow=\[{name}:policy\]"):
        fork(cans, arms=arms)
    assert name not in sys.modules
    parent = fork(cans, arms=arms, replicates=1, allow=[f"{name}:policy"])
    del sys.modules[name]
    with pytest.raises(simgen.InputError, match="allow="):
        fork(parent.out, episode=1, at=3, arms={"nothing": []})
    assert (
        fork(parent.out, episode=1, at=3, arms={"nothing": []}, mode="hold", horizon=2, replicates=1)["branches"] == 2
    )
    assert name not in sys.modules


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"arms": {"a": {"kind": "weight"}}}, "arm 'a'.*Unknown kind 'weight'"),
        ({"arms": {"a": ["mass"]}}, "needs a `kind`"),
        ({"arms": {"a": {"kind": "mass", "object": "cann", "times": 2}}}, "Did you mean 'can'"),
        ({"arms": {"a": {"kind": "mass", "object": "can"}}}, "either `times` or `kg`"),
        ({"arms": {"a": {"kind": "move", "object": "can", "by": [0, 0, -0.02]}}}, "2.0 cm deep in table"),
        ({"arms": {"a": {"kind": "actions", "values": [[0, 1]]}}}, "7 numbers"),
        ({"arms": {"a": {"kind": "policy", "policy": "idle", "after": 9}}, "horizon": 9}, "would never come"),
        ({"arms": {1: [], "1": []}}, "same name"),
        ({"at": 9999}, "steps 0 to"),
        ({"episode": 2}, "2"),
        ({"agents": "idle"}, "for a company"),
        ({"metric": "profit"}, "Unknown metric"),
        ({"mode": "hold", "policy": "idle"}, "no use to mode=hold"),
        ({"sweep_every": 1, "replicates": 100_000}, "at most 200,000"),
        ({"arms": Path("missing.yaml")}, "Cannot read missing.yaml"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(cans, fork, tmp_path, keys, message):
    with pytest.raises(simgen.InputError, match=message):
        fork(cans, **keys)
    assert not list(tmp_path.iterdir())


def test_a_damaged_or_newer_fork_is_named_as_such(cans, fork):
    out = fork(cans, arms={"nothing": []}, replicates=1, horizon=3).out
    with pytest.raises(simgen.InputError, match="branches 0 to 1"):
        fork(out, episode=2)
    (out / "trajectories.parquet").write_bytes((out / "trajectories.parquet").read_bytes()[:-9])
    with pytest.raises(simgen.InputError, match="trajectories.parquet is truncated or was altered"):
        fork(out)
    (out / "fork.json").write_text('{"format": "simgen.fork/2"}')
    with pytest.raises(simgen.InputError, match="Upgrade simgen"):
        fork(out)


def test_the_example_gives_the_same_data_at_any_number_of_workers(cans, fork):
    one, two = (fork(cans, at=15, arms=EXAMPLE, replicates=2, noise=0.05, horizon=40, workers=n) for n in (1, 2))
    assert [name for name, arm in one.arms.items() if arm["identical"]] == ["nothing"]
    for name in ("fork.json", "counterfactuals.jsonl", "preferences.jsonl"):  # The first has the others' checksums.
        assert (one.out / name).read_bytes() == (two.out / name).read_bytes()


def test_the_report_plays_branches_side_by_side_and_keeps_a_name_text(cans, fork):
    if gl.backend() is None:
        pytest.skip("there is no working OpenGL")
    name = "<script>alert(1)</script>/../x"
    arms = {name: [{"kind": "move", "object": "basket", "to": [2, 2]}]}
    result = fork(cans, arms=arms, replicates=1, horizon=20, cameras=["front"], resolution=64)
    unchanged, changed = (np.array(list(read_frames(result.out / video["file"])), int) for video in result["videos"])
    assert len(unchanged) == len(changed) == 21 > result.branch(name)["length"]
    assert np.abs(unchanged[0] - changed[0]).max() > 50
    page = (result.out / "report.html").read_text()
    assert page.count("<video") == 2 and "<script>alert" not in page and "&lt;script&gt;alert" in page
