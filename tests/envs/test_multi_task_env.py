import copy
import json
import os
import subprocess
from pathlib import Path

import gymnasium as gym
import numpy as np
import pytest

import simgen
from simgen.datasets.episodes import Dataset
from simgen.envs.lerobot import make_env, sim_settings
from simgen.scenes.layout import LayoutError
from simgen.world.start import Starter

TASKS = ["reach", "lift", "open_drawer"]


def make(count=7, **keywords):
    return gym.make_vec("simgen/MultiTask-v0", count, **{"task": TASKS, "variants": 2, "threads": 1} | keywords)


def test_each_world_is_its_tasks_own_environment_in_the_shared_layout():
    envs = make(max_steps=4)
    assert envs.task_of.tolist() == [0, 0, 0, 1, 1, 2, 2]
    single = gym.make("simgen/OpenDrawer-v0", variant=1, max_steps=4)
    (seen, _), (own, _) = envs.reset(seed=10), single.reset(seed=16)
    handle = envs.layout.names.index("part0.handle.x")
    for step in range(7):
        actions = np.random.default_rng(step).uniform(-1, 1, (7, 7))
        seen, rewards, _, truncated, info = envs.step(actions)
        own, reward = (single.reset()[0], 0) if step == 4 else single.step(actions[6])[:2]
        assert seen in envs.observation_space and truncated.all() == (step == 3) and rewards[6] == reward
        assert seen[6, handle] == own[single.unwrapped.observation_layout["cabinet.top_drawer.handle"].start]
    assert info["task"].tolist() == envs.task_of.tolist() and info["reward_terms"]["reach"].shape == (7,)
    assert not seen[:5, handle].any()


def test_only_the_goal_tells_two_tasks_in_one_scene_apart():
    envs = make(2, task=["reach", "lift"])
    seen, _ = envs.reset(seed=[5, 5])
    differing = [name for name, a, b in zip(envs.layout.names, *seen, strict=True) if a != b]
    assert differing == ["goal0.lifted", "goal0.reached"]


def test_the_expert_solves_every_task_and_a_checkpoint_resumes_exactly(tmp_path):
    envs = make(3)
    envs.reset(seed=0)
    expert, solved = simgen.expert(envs), np.zeros(3, bool)
    for _ in range(20):
        envs.step(expert())
    envs.checkpoint().save(tmp_path / "many.simgen")
    others = [simgen.resume(tmp_path / "many.simgen"), copy.deepcopy(envs)]
    experts = [simgen.expert(each) for each in others]
    for _ in range(150):
        seen, *_, info = envs.step(expert())
        solved |= info["is_success"]
        assert all(np.array_equal(each.step(its())[0], seen) for each, its in zip(others, experts, strict=True))
    assert solved.all()
    with pytest.raises(simgen.InputError, match="of other tasks"):
        make(4).restore(tmp_path / "many.simgen")


def test_an_episode_with_no_layout_is_passed_over(monkeypatch):
    envs = make(1, task="lift", max_steps=1)
    envs.reset(seed=0)
    worlds, draw = envs.batches[0].worlds, Starter.draw

    def fail_once(self, seed, episode, *rest):
        if episode == 1:
            raise LayoutError("There is no room.", "box")
        return draw(self, seed, episode, *rest)

    monkeypatch.setattr(Starter, "draw", fail_once)
    for _ in range(2):
        envs.step(np.zeros((1, 7)))
    assert worlds.keys == [(0, 2)]


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"count": 2}, "3 tasks need at least as many worlds"),
        ({"cameras": ["front"]}, "Leave out cameras"),
        ({"task": []}, "Say which tasks"),
        ({"backend": "wrap"}, "Did you mean 'warp'"),
        ({"device": "cuda"}, "use backend='warp'"),
    ],
)
def test_bad_keywords_are_named(keywords, message):
    with pytest.raises(simgen.InputError, match=message):
        make(**keywords)


def test_lerobot_sees_what_a_dataset_of_the_same_tasks_holds(tmp_path):
    (tmp_path / "two.yaml").write_text("format: simgen.suite/1\ntasks: {a: lift, b: open_drawer}")
    simgen.generate(tmp_path / "two.yaml", episodes=1, cameras=[], workers=1, out=tmp_path / "data")
    stored, trace = Dataset(tmp_path / "data").read(0)
    envs = make_env(2, tasks=tmp_path / "two.yaml", cameras=[])["simgen"]
    seen, _ = envs[0].reset(seed=[trace.seed, 1])
    assert np.array_equal(seen["agent_pos"][0], stored.columns["observation.state"][0])
    assert np.array_equal(seen["environment_state"][0], stored.columns["observation.environment_state"][0])
    assert envs[0].call("task_description")[0] == stored.task and envs[0].call("_max_episode_steps")[0] > stored.length
    for action in stored.columns["action"]:
        *_, info = envs[0].step(np.stack([action, 0 * action]))
    assert info["final_info"]["is_success"].tolist() == [True, False]
    assert envs[1].single_observation_space == envs[0].single_observation_space
    assert len(sim_settings()["state_names"]) == seen["agent_pos"].shape[1]


# It asks every environment for pictures, and Gymnasium warns where one has none to offer.
UNDRAWN = pytest.mark.filterwarnings("ignore:.*render_mode='rgb_array' that is not in the possible")


@pytest.mark.parametrize(
    ("name", "render_mode"), [("simgen/Reach-v0", "rgb_array"), pytest.param("simgen/MiniCorp-v0", None, marks=UNDRAWN)]
)
def test_stable_baselines_trains_from_the_id_alone(name, render_mode):
    from stable_baselines3 import PPO

    model = PPO("MlpPolicy", name, n_steps=16, batch_size=16, n_epochs=1, seed=0, device="cpu")
    assert model.get_env().render_mode == render_mode
    before = model.policy.action_net.weight.clone()
    assert model.learn(16).num_timesteps == 16 and (model.policy.action_net.weight != before).any()


@pytest.mark.slow
def test_the_real_lerobot_rolls_one_of_its_policies_out_in_them():
    root = Path(__file__).parents[2]
    python = os.environ.get("SIMGEN_LEROBOT_PYTHON") or root / "build/lerobot/bin/python"
    if not Path(python).exists():
        pytest.skip("needs the real LeRobot: run `make setup-lerobot`, or set SIMGEN_LEROBOT_PYTHON")
    arguments = [python, "-I", Path(__file__).with_name("load_with_lerobot.py"), root / "examples/lerobot"]
    run = subprocess.run(arguments, env=os.environ | {"HF_HUB_OFFLINE": "1"}, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    assert json.loads(run.stdout.splitlines()[-1]) == {"actions": [2, 5, 7], "task": "lift the red box"}
