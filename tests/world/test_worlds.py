import numpy as np
import pytest

from simgen.world.entities import ENTITY
from simgen.world.records import RUNNING, UNSTABLE

DRAWER = "put the mug in the drawer and close it"
ACTIONS = np.random.default_rng(0).uniform(-1, 1, (60, 7)) + np.array([0, -0.4, -0.5, 0, 0, 0, 0])


def final_state(worlds, world, seed):
    for each in range(worlds.count):
        worlds.reset(each, seed + each - world)
    for action in ACTIONS:
        worlds.step(action)
    return worlds.batch.state[world].tobytes() + worlds.observations[world].tobytes()


def test_an_episode_depends_on_neither_batch_threads_visuals_nor_history(make_worlds):
    used = make_worlds(DRAWER)
    expected = final_state(used, 0, seed=7)
    assert final_state(used, 0, seed=8) != expected
    assert final_state(used, 0, seed=7) == expected
    assert final_state(make_worlds(DRAWER, count=5, threads=2), 3, seed=7) == expected
    assert final_state(make_worlds(DRAWER, visuals=True), 0, seed=7) == expected


@pytest.mark.parametrize("poison", ["nan", "speed", "force"])
def test_an_unstable_world_ends_alone_and_keeps_its_last_observation(make_worlds, poison, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    healthy, poisoned = make_worlds("lift", count=3, threads=2), make_worlds("lift", count=3, threads=2)
    for worlds in (healthy, poisoned):
        for world in range(3):
            worlds.reset(world, world)
        worlds.step(ACTIONS[0])
    last_good = poisoned.observations[1].copy()
    if poison == "force":
        poisoned.batch.models[1].opt.gravity[2] = -1e20
    else:
        poisoned.batch.qvel[1, -1] = np.nan if poison == "nan" else 1e9
    for worlds in (healthy, poisoned):
        worlds.step(ACTIONS[1])
    assert poisoned.episodes["outcome"].tolist() == [RUNNING, UNSTABLE, RUNNING]
    assert np.array_equal(poisoned.batch.state[::2], healthy.batch.state[::2])
    assert np.array_equal(poisoned.observations[1], last_good) and poisoned.episodes["reward"][1] == 0
    assert not list(tmp_path.iterdir())

    poisoned.batch.models[1].opt.gravity[2] = -9.81
    assert final_state(poisoned, 1, seed=4) == final_state(healthy, 1, seed=4)


def test_the_observation_is_what_mujoco_says(make_worlds, solve, forwarded):
    worlds = make_worlds(DRAWER)
    worlds.reset(0, 0)
    solve(worlds, until=lambda: worlds.entities["gripped"][0, 1] and worlds.entities["pos"][0, 1, 2] > 0.1)
    model, data = forwarded(worlds)
    seen = {name: worlds.observations[0, where] for name, where in worlds.layout.items()}
    tool, drawer = data.site("robot/tool").xpos, "cabinet.top_drawer"
    expected = {
        "joint_pos": data.qpos[:7],
        "joint_vel": data.qvel[:7],
        "tool_pos": tool,
        "gripper": [data.qpos[7] + data.qpos[8]],
        "mug.pos": data.body("mug").xpos,
        "mug.offset": data.body("mug").xpos - tool,
        "mug.gripped": [1],
        "cabinet.pos": data.body("cabinet").xpos,
        "cabinet.size": np.multiply([0.3, 0.34, 0.42], worlds.scales[0, 1]),
        f"{drawer}.opening": data.joint(drawer).qpos / model.joint(drawer).range[1],
        f"{drawer}.gripped": [0],
        "progress": [0, 0],
    }
    for name, value in expected.items():
        assert seen[name] == pytest.approx(value, abs=1e-5), name
    assert abs(seen["mug.quat"] @ data.body("mug").xquat) == pytest.approx(1, abs=1e-6)
    assert len(seen["proprio"]) == 22 and len(seen["proprio"]) + len(seen["state"]) == worlds.observations.shape[1]


def test_no_field_of_an_entity_is_hidden_by_a_method_when_a_kernel_runs_as_python():
    assert not set(ENTITY.names) & set(dir(np.record))
