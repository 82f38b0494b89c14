import copy

import gymnasium as gym
import numpy as np
import pytest

import simgen
from simgen import InputError
from simgen.core.seeding import rng
from simgen.datasets.lerobot import LeRobotReader
from simgen.physics import gl
from simgen.scenes.appearance import Appearance
from simgen.scenes.layout import LayoutError
from simgen.scenes.spec import Region
from simgen.tasks.library import load_task

needs_gl = pytest.mark.skipif(gl.backend() is None, reason="needs OpenGL")

ALL = ["assets", "layout", "appearance", "language"]
WORDINGS = tuple(f"{verb} the can in the basket" for verb in ("place", "set", "drop", "leave", "stow"))
SEEN = {"cameras": ["front", "wrist"], "resolution": 48}


@pytest.fixture(scope="module")
def task():
    return load_task("pick_place").replace(paraphrases=WORDINGS)


def make(task, **keywords):
    return gym.make("simgen/Task-v0", task=task, refine=False, **keywords).unwrapped


def episodes(env, count=60):
    """What each level decided in each episode."""
    rows = []
    for seed in range(count):
        _, info = env.reset(seed=seed)
        rows.append(
            {
                "assets": tuple(env.worlds.scales[0]),
                "layout": tuple(env.data.body("can").xpos[:2]),
                "appearance": env.blueprint.appearance_of(seed, 0),
                "language": info["instruction"],
            }
        )
    return {level: [row[level] for row in rows] for level in ALL}


def test_by_default_only_sizes_and_poses_vary(task):
    drawn = episodes(make(task), 8)
    assert len(set(drawn["assets"])) == len(set(drawn["layout"])) == 8
    assert set(drawn["appearance"]) == {None}
    assert set(drawn["language"]) == {task.instruction}


@pytest.mark.parametrize("level", ALL)
def test_a_level_varies_by_itself_and_draws_the_same_whatever_else_varies(task, level):
    # Sizes decide what fits where, so a layout is the same only among objects of the same size.
    others = [name for name in ALL if (name, level) != ("assets", "layout")]
    alone, among = (episodes(make(task, randomize=levels), 12)[level] for levels in ([level], others))
    assert alone == among
    assert len(set(map(str, alone))) > 3


@pytest.mark.parametrize("level", ["appearance", "language"])
def test_holding_out_one_level_leaves_the_others_as_they_were(task, level):
    plain, held = (
        episodes(make(task, randomize=ALL, **keys), 8) for keys in ({}, {"hold_out": level, "split": "test"})
    )
    assert [name for name in ALL if plain[name] != held[name]] == [level]


def test_the_two_splits_share_no_size_band_square_or_wording(task):
    envs = [make(task, hold_out=ALL, split=split) for split in ("train", "test")]
    train, test = (
        {
            "assets": set((np.subtract(drawn["assets"], 0.85).ravel() // 0.0375).tolist()),
            "layout": {(x // 0.04, y // 0.04) for x, y in drawn["layout"]},
            "language": set(drawn["language"]),
        }
        for drawn in map(episodes, envs)
    )
    for level in train:
        assert min(len(train[level]), len(test[level])) > 1
        assert not train[level] & test[level], level
    assert train["language"] | test["language"] == {task.instruction, *WORDINGS}
    assert [env.blueprint.variant for env in envs] == [0, 1]


def test_the_two_splits_share_no_finish_and_no_band_of_camera_or_light():
    def options(split):
        looks = [Appearance.draw(rng(seed), split) for seed in range(200)]
        bands = {(k, value // 0.25) for look in looks for k, value in enumerate(look[1:8])}
        return bands | {each for look in looks for each in look.finishes.items()}

    train, test = options("train"), options("test")
    assert not train & test
    assert train | test == options(None)


def test_twins_have_one_size_in_every_episode(task):
    twins = [*task.scene.objects, task.scene.object("can").replace(id="other_can")]
    env = make(task.replace(scene=task.scene.replace(objects=twins)))
    ids = [item.id for item in twins]
    sizes = np.array(episodes(env, 6)["assets"])
    assert (sizes[:, ids.index("can")] == sizes[:, -1]).all()
    assert (sizes[:, ids.index("basket")] != sizes[:, -1]).all()


@pytest.mark.parametrize(
    ("keywords", "reason"),
    [
        ({"split": "test"}, "needs a level to hold out"),
        ({"hold_out": ["weather"]}, "appearance"),
        ({"hold_out": ["layout"], "split": "validation"}, "train"),
        ({"hold_out": ["assets"], "variant": 5}, "Variant 5 is not of the train split, which has 0, 2, 3"),
    ],
)
def test_a_split_that_cannot_be_kept_is_refused(task, keywords, reason):
    with pytest.raises(InputError, match=reason):
        make(task, **keywords)


def test_a_single_wording_cannot_be_held_out(task):
    with pytest.raises(InputError, match="only one"):
        make(task.replace(paraphrases=[task.instruction]), hold_out=["language"])


def test_a_start_that_never_varies_cannot_be_held_out(task):
    pinned = Region(x=(0.5, 0.5), y=(0.01, 0.01))
    objects = [item.replace(region=pinned) if item.id == "can" else item for item in task.scene.objects]
    env = make(task.replace(scene=task.scene.replace(objects=objects)), hold_out=["layout"], split="test")
    with pytest.raises(LayoutError, match="can never starts in a square of the test split"):
        env.reset(seed=0)


def test_a_task_with_no_paraphrases_of_its_own_is_given_some():
    env = make("put the can in the basket", randomize=["language"])
    assert len(set(episodes(env, 20)["language"])) > 3


@needs_gl
def test_appearance_changes_the_pictures_and_no_bit_of_the_physics_or_the_model(task):
    plain, varied = (make(task, randomize=levels, **SEEN) for levels in (ALL[:2], ALL[:3]))
    for env in (plain, varied):
        env.reset(seed=3)
        for _ in range(10):
            env.step(np.full(7, -0.3))
    assert plain.worlds.batch.state.tobytes() == varied.worlds.batch.state.tobytes()
    for camera in SEEN["cameras"]:
        assert np.abs(plain.observe()[camera].astype(int) - varied.observe()[camera]).mean() > 3
    assert np.array_equal(plain.model.cam_pos, varied.model.cam_pos)
    assert not [name for name in varied.checkpoint().arrays if name.startswith("model.")]


@needs_gl
def test_each_world_of_a_batch_looks_and_is_told_as_a_single_environment_is(task):
    batch = gym.make_vec("simgen/Task-v0", 3, task=task, refine=False, randomize=ALL, max_steps=1, **SEEN)
    single = make(task, randomize=ALL, **SEEN)
    firsts = batch.reset(seed=7)
    batch.step(np.zeros((3, 7)))
    observations, *_, infos = batch.step(np.zeros((3, 7)))  # which resets every world
    for world in range(3):
        for (seen, told), seed in ((firsts, 7 + world), ((observations, infos), None)):
            observation, info = single.reset(seed=seed)
            assert info["instruction"] == told["instruction"][world]
            assert all(np.array_equal(observation[name], seen[name][world]) for name in SEEN["cameras"])


@needs_gl
def test_a_checkpoint_keeps_its_episodes_look_and_wording(task, tmp_path):
    env = make(task, hold_out=ALL, **SEEN)
    env.reset(seed=4)
    before, info = env.reset()
    env.checkpoint().save(tmp_path / "moment.simgen")
    clone = copy.deepcopy(env)
    while env.reset()[1]["instruction"] == info["instruction"]:
        pass
    env.restore(tmp_path / "moment.simgen")
    for each in (env, clone, simgen.resume(tmp_path / "moment.simgen")):
        assert np.array_equal(each.observe()["front"], before["front"])
        assert each.step(np.zeros(7))[4]["instruction"] == info["instruction"]


@needs_gl
def test_a_held_out_dataset_is_what_the_environment_gives_and_replays_to_the_same_video(task, tmp_path):
    levels, seen = {"hold_out": ALL, "split": "test"}, {"cameras": ["front"], "resolution": 64}
    simgen.generate(task, episodes=3, workers=1, refine=False, out=tmp_path / "data", **levels, **seen)
    assert simgen.replay(tmp_path / "data", out=tmp_path / "again", **seen)["identical"]
    stored, drawn = LeRobotReader(tmp_path / "data"), LeRobotReader(tmp_path / "again")
    for episode, twin, variant in zip(stored, drawn, (1, 5, 9), strict=True):
        observation, info = make(task, variant=variant, **levels, **seen).reset(seed=episode.extra["seed"])
        filmed, again = (next(each.videos["front"].frames()) for each in (episode, twin))
        assert (episode.extra["variant"], episode.task) == (variant, info["instruction"])
        assert np.abs(filmed.astype(int) - observation["front"]).mean() < 6
        assert np.array_equal(filmed, again)
