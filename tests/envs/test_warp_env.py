"""The Warp kernels against the first ones. Each test runs on the CPU, and on CUDA too where there is one."""

import gymnasium as gym
import numpy as np
import pytest
import torch
import warp as wp
from scipy.spatial.transform import Rotation

import simgen
from simgen.core.errors import InputError
from simgen.robots.action_space import ACTION_MODES
from simgen.tasks.expert import Expert
from simgen.world.entities import ENTITY
from simgen.world.predicates import PREDICATES
from simgen.world.records import CONDITION, EPISODE, SUCCESS, UNSTABLE
from simgen.world.warp import judging, records
from simgen.world.warp.predicates import TESTS
from simgen.world.warp.records import Table
from simgen.world.warp.worlds import DeviceWorlds
from simgen.world.worlds import Worlds

NO_GPU = pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no GPU")


@pytest.fixture(params=["cpu", pytest.param("cuda:0", marks=NO_GPU)])
def device(request):
    wp.init()
    return torch.device(request.param)


def random_entities(count):
    """Near enough to each other, and often enough level, for every predicate to go both ways."""
    random, entities = np.random.default_rng(0), np.zeros((count, 3), ENTITY)
    size = random.choice([0.004, 0.05, 0.3], (count, 1, 1))
    for name in ENTITY.names:
        field = entities[name]
        if field.dtype == bool or name == "pinched":
            field[:] = random.random(field.shape) < 0.5
        elif field.dtype.kind == "f":
            field[:] = random.random(field.shape) * size.reshape(-1, *[1] * (field.ndim - 1))
    entities["pos"] *= (3, 3, 1)
    entities["half"] /= 4
    tilts = random.choice([0, 0, 0, 0.1, 1.5, 3.1], (count, 3))
    angles = np.stack([tilts, random.choice([0, 1], (count, 1)) * random.uniform(-3, 3, (count, 3))], -1)
    entities["quat"] = Rotation.from_euler("xz", angles.reshape(-1, 2)).as_quat(scalar_first=True).reshape(count, 3, 4)
    entities["start_quat"], entities["solid"] = (1, 0, 0, 0), range(3)
    entities["scale"], entities["opening"] = random.uniform(0.8, 1.2, (count, 3)), random.random((count, 3))
    entities["travel"] *= random.random((count, 3)) < 0.5
    return entities


def test_every_predicate_agrees(device):
    entities, conditions, episodes = random_entities(600), np.zeros(len(PREDICATES), CONDITION), np.zeros(600, EPISODE)
    conditions["predicate"], conditions["host"], conditions["other"] = range(len(PREDICATES)), 1, 2
    touching = np.random.default_rng(1).random((600, 3, 3)) < 0.7
    pairs = (records.Entity, entities), (records.Condition, conditions), (records.Episode, episodes)
    tables, scene = [Table(struct, host, device) for struct, host in pairs], judging.Scene()
    with wp.ScopedDevice(str(device)):
        scene.entities, scene.conditions, scene.episodes = (each.array for each in tables)
        scene.touching, shape = wp.array(touching, dtype=bool), (600, len(PREDICATES))
        scene.holds, scene.progress = wp.zeros(shape, bool), wp.zeros(shape, float)
        wp.launch(judging.evaluate, shape, [scene])
    rows = [tuple(each) for each in entities.view(np.recarray)]
    for n, (name, predicate) in enumerate(PREDICATES.items()):
        if name not in TESTS:  # a task that has it is refused
            continue
        answers = [predicate.test(*row, each[0, 1], (0, 0, 0)) for row, each in zip(rows, touching, strict=True)]
        holds, progress = np.array(answers).T
        assert 0 < holds.sum() < len(holds), name
        assert np.array_equal(scene.holds.numpy()[:, n], holds), name
        np.testing.assert_allclose(scene.progress.numpy()[:, n], progress, atol=1e-4, err_msg=name)


def moments_of_an_episode(worlds, every):
    """A batch with a world for some of the steps of the expert's episode, and the action that it took in each."""
    worlds.reset(0, 1)
    expert, moments, actions = Expert(worlds), [], []
    while not worlds.episodes["outcome"][0]:
        actions.append(expert.act(0))
        moments.append(worlds.snapshot())
        worlds.step(actions[-1])
    assert worlds.episodes["outcome"][0] == SUCCESS
    moments, batch = moments[::-every], Worlds(worlds.blueprint, len(actions[::-every]))
    batch.load({name: np.concatenate([each[name] for each in moments]) for name in moments[0]})
    return batch, np.array(actions[::-every])


def check_one_step_from_each(worlds, every, device, grazing=0.0):
    """In a share of moments up to `grazing`, a contact a few microns deep may be found by only one of the two."""
    (ours, actions), (theirs, _) = (moments_of_an_episode(worlds, every) for _ in range(2))
    stepped = DeviceWorlds(ours, device)
    stepped.upload(list(range(ours.count)))
    stepped.step(torch.tensor(actions, device=device))
    stepped.download()
    theirs.step(actions)
    gaps = np.abs(ours.observations - theirs.observations).max(1)
    differs = (gaps > 0.01) | (np.abs(ours.episodes["terms"] - theirs.episodes["terms"]).max(1) > 1e-4)
    for name in ("steps", "outcome", "held", "stage", "passed", "milestone", "armed"):
        differs |= ours.episodes[name] != theirs.episodes[name]
    assert np.median(gaps) < 1e-4 and differs.mean() <= grazing, np.flatnonzero(differs)
    assert ours.episodes["outcome"][0] == SUCCESS and ours.entities["gripped"].any()


@pytest.mark.parametrize("mode", ACTION_MODES)
def test_a_step_from_any_moment_of_an_episode_agrees(make_worlds, device, mode):
    check_one_step_from_each(make_worlds("lift", action_mode=mode), 1 if mode == "ee_delta" else 3, device)


@pytest.mark.slow
@pytest.mark.parametrize("task", ["mug_in_drawer", "spare_the_glass", "heat_mug", "hang_mug"])
def test_so_does_one_of_a_task_with_parts_an_order_or_something_to_keep(make_worlds, device, task):
    check_one_step_from_each(make_worlds(f"tabletop/{task}"), 2, device, grazing=0.05)


def test_the_environment_has_mujocos_episodes_as_tensors_and_resumes(device, tmp_path):
    theirs = gym.make_vec("simgen/Lift-v0", 2, max_steps=3, threads=1)
    ours = gym.make_vec("simgen/Lift-v0", 2, max_steps=3, backend="warp", device=str(device))
    assert np.array_equal(ours.reset(seed=4)[0].cpu(), theirs.reset(seed=4)[0])
    for step in range(6):
        if step == 2:
            ours.checkpoint().save(tmp_path / "warp.simgen")
        actions = simgen.expert(theirs)()
        np.testing.assert_allclose(simgen.expert(ours)(), actions, atol=1e-3)
        found, wanted = ours.step(torch.tensor(actions, device=device)), theirs.step(actions)
        for a, b in zip(found[:4], wanted[:4], strict=True):
            assert a.device == device
            np.testing.assert_allclose(a.cpu(), b, atol=1e-4)
        assert found[4]["outcome"].tolist() == wanted[4]["outcome"].tolist()
        if step == 2:
            again = simgen.resume(tmp_path / "warp.simgen").step(actions)[0].to(device)
            assert torch.allclose(again, found[0], rtol=0, atol=0 if device.type == "cpu" else 1e-5)
    with pytest.raises(simgen.InputError, match="its dx of world 0 is nan"):
        ours.step(torch.full((2, 7), torch.nan))


def test_a_world_that_blows_up_is_truncated_and_spoils_no_other(device):
    envs = gym.make_vec("simgen/Lift-v0", 2, backend="warp", device=str(device))
    before, _ = envs.reset(seed=0)
    wp.to_torch(envs._device_worlds._data.qvel)[0] = torch.nan
    seen, rewards, terminated, truncated, _ = envs.step(np.zeros((2, 7)))
    assert envs.worlds.episodes["outcome"].tolist() == [UNSTABLE, 0] and truncated.tolist() == [True, False]
    assert torch.equal(seen[0], before[0]) and rewards[0] == 0 and not terminated.any()
    assert envs.step(np.zeros((2, 7)))[0].isfinite().all() and not envs.worlds.episodes["outcome"].any()


def test_ppo_trains_on_it_with_a_teacher(device, tmp_path):
    keys = {"teacher": "expert", "settings": {"worlds": 2, "rollout": 3}, "env": {"max_steps": 90}, "videos": 0}
    summary = simgen.train("lift", backend="warp", device=str(device), steps=1, check_episodes=1, out=tmp_path, **keys)
    assert summary["backend"] == "warp" and summary["steps"] > 40 and summary["curve"][0]["kl"] > 0


@pytest.mark.parametrize(
    ("keywords", "message"), [({"cameras": ["front"]}, "states only"), ({"stress": "aged_elbow"}, "no joint faults")]
)
def test_what_it_cannot_do_is_refused(keywords, message):
    with pytest.raises(simgen.InputError, match=message):
        gym.make_vec("simgen/Lift-v0", 2, backend="warp", **keywords)


def test_a_soft_object_is_refused():
    with pytest.raises(InputError, match="rigid scenes only"):
        gym.make_vec("simgen/Task-v0", num_envs=1, task="deformable/soft_ball_in_bowl", backend="warp")
