"""New datasets from old ones, and the cards that say how to make each again."""

import json
import shutil

import numpy as np
import pytest

import simgen
from simgen import CheckFailed, InputError
from simgen.datasets.checksums import write_checksums
from simgen.datasets.lerobot import LeRobotReader
from simgen.physics import gl
from simgen.tasks.library import load_task
from simgen.world.worlds import Worlds

needs_gl = pytest.mark.skipif(gl.backend() is None, reason="needs OpenGL")
KEYS = {"episodes": 2, "noisy_starts": 0.5, "seed": 2, "workers": 1}
VIEW = {"cameras": ["front"], "resolution": (32, 48)}


@pytest.fixture(scope="module")
def states(tmp_path_factory):
    root = tmp_path_factory.mktemp("states")
    simgen.generate("reach", cameras=[], out=root, **KEYS)
    return root


def own_files(listing):
    """All but the two that say how the dataset came about."""
    return [line for line in listing[:-1] if not line.endswith(('"README.md"', '"replay/dataset.json"'))]


@needs_gl
@pytest.mark.parametrize("format", ["lerobot", pytest.param("lerobot-v2.1", marks=pytest.mark.slow), "minari"])
def test_states_that_are_drawn_later_are_the_dataset_that_was_drawn_at_once(states, tmp_path, checksums, format):
    keys = {"format": format, "depth": True, "calibration": True, **VIEW}
    simgen.generate("reach", out=tmp_path / "at once", **KEYS, **keys)
    summary = simgen.replay(states, out=tmp_path / "later", **keys)
    assert [each["episodes"] for each in summary["datasets"]] == [2]
    assert own_files(checksums(tmp_path / "later")) == own_files(checksums(tmp_path / "at once"))
    simgen.replay(tmp_path / "later", format="lerobot", out=tmp_path / "back")
    assert own_files(checksums(tmp_path / "back")) == own_files(checksums(states))


@needs_gl
def test_the_light_and_the_look_change_the_pictures_and_nothing_else(states, tmp_path):
    def draw(name, **keys):
        simgen.replay(states, episode=1, depth=True, out=tmp_path / name, **VIEW, **keys)
        (episode,) = LeRobotReader(tmp_path / name)
        return next(episode.videos["front"].frames()).astype(float), episode.columns

    plain, columns = draw("plain")
    dusk, same = draw("dusk", lighting={"brightness": 0.4, "ambient": 0.4})
    assert dusk.mean() / plain.mean() == pytest.approx(0.4, abs=0.05)
    np.testing.assert_equal(same, columns)
    warm, _ = draw("warm", lighting={"warmth": 0.5})
    assert warm[..., 0].mean() > plain[..., 0].mean() + 10 and warm[..., 2].mean() < plain[..., 2].mean() - 10
    assert np.abs(draw("slanted", lighting={"direction": [2, 0, -1]})[0] - plain).mean() > 5
    other, moved = draw("other", appearance_seed=0)
    assert np.abs(other - plain).mean() > 5 and np.array_equal(moved["action"], columns["action"])


@needs_gl
def test_the_card_of_a_dataset_that_was_drawn_again_makes_it_again(states, tmp_path, run_card, checksums):
    top = {"top": {"position": [0.5, 1e-5, 1], "look_at": [0.5, 0, 0]}}
    keys = {"extra_cameras": top, "lighting": {"warmth": -0.2}, "appearance_seed": 0, "segmentation": True}
    simgen.replay(states, episode=0, resolution=32, out=tmp_path / "new", **keys)
    assert LeRobotReader(tmp_path / "new").cameras == ["top"]
    assert checksums(run_card(tmp_path / "new")) == checksums(tmp_path / "new")


@pytest.mark.parametrize("format", ["lerobot", "lerobot-v2.1", "minari"])
def test_the_card_makes_its_dataset_again_and_keeps_the_instruction_as_text(tmp_path, run_card, checksums, format):
    task = load_task("reach").replace(instruction="reach <img src=x> | it\n```sh\nrm $HOME\n```")
    keys = {"action_mode": "joint_delta", "randomize": [], "keep_failures": True, "format": format, "cameras": []}
    simgen.generate(task, out=tmp_path / "data", **KEYS, **keys)
    assert r"reach \<img src=x\> \| it" in (tmp_path / "data/README.md").read_text()
    assert checksums(run_card(tmp_path / "data")) == checksums(tmp_path / "data")


@pytest.mark.slow
def test_workers_convert_to_the_same_bytes(states, tmp_path, checksums):
    for workers in (1, 2):
        simgen.replay(states, format="minari", workers=workers, out=tmp_path / str(workers))
    assert checksums(tmp_path / "1") == checksums(tmp_path / "2")


@pytest.mark.parametrize(("gravity", "kept"), [(-9.8100001, 2), (9.81, 0)])
def test_under_other_physics_only_episodes_that_end_alike_are_kept(tmp_path, monkeypatch, gravity, kept):
    simgen.generate("lift", episodes=2, cameras=[], workers=1, out=tmp_path / "old")
    begin = Worlds.begin

    def otherwise(worlds, world, start, *key):
        worlds.batch.models[world].opt.gravity[2] = gravity
        begin(worlds, world, start, *key)

    monkeypatch.setattr(Worlds, "begin", otherwise)
    with pytest.raises(CheckFailed, match="first differs at step 0") as failure:
        simgen.replay(tmp_path / "old", format="minari", out=tmp_path / "new")
    assert sum(each["episodes"] for each in failure.value.summary["datasets"]) == kept
    if kept:
        assert simgen.replay(tmp_path / "new")["identical"] == kept


def test_damage_is_not_passed_on_under_new_checksums(states, tmp_path):
    old = shutil.copytree(states, tmp_path / "old")
    (old / "task.yaml").write_text("edited")
    with pytest.raises(InputError, match=r"task\.yaml is truncated or was altered"):
        simgen.replay(old, format="minari", out=tmp_path / "new")
    assert not (tmp_path / "new").exists()


def test_an_edit_is_found_by_simulation_even_if_the_checksums_were_made_to_fit(states, tmp_path):
    old = shutil.copytree(states, tmp_path / "old")
    manifest = json.loads((old / "replay/dataset.json").read_text())
    manifest["contents"]["tasks"]["task"]["subtasks"][0]["text"] = "wave"
    (old / "replay/dataset.json").write_text(json.dumps(manifest))
    write_checksums(old)
    with pytest.raises(CheckFailed, match="step 0, in: subtask"):
        simgen.replay(old)
