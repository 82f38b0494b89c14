"""Files that an earlier simgen wrote must keep opening, and damage to any of them must be named. See make.py."""

import json
import shutil
from pathlib import Path

import minari
import numpy as np
import pytest

import simgen
from simgen import InputError, SimgenError
from simgen.datasets.episodes import Dataset, open_episode
from simgen.datasets.replay import Replayer
from simgen.tasks.library import load_task

SETS = sorted(path.parent for path in Path(__file__).parent.glob("*/observations.json"))
FORMATS = ("lerobot", "lerobot-v2.1", "minari")

pytestmark = [
    pytest.mark.parametrize("samples", SETS, ids=lambda path: path.name),
    pytest.mark.filterwarnings("ignore:This run may drift"),
]
every_format = pytest.mark.parametrize("format", FORMATS)


@every_format
def test_a_dataset_opens_and_its_actions_still_do_what_they_did(samples, format):
    """To a tolerance, since another processor or MuJoCo may change the last bits."""
    dataset = Dataset(samples / format)
    replayed, stored = Replayer(dataset).replay(0), dataset.read(0)[0]
    assert replayed.ends_alike and open_episode(samples / format, 0).success
    for name in ("observation.state", "observation.environment_state"):
        np.testing.assert_allclose(replayed.recording.columns[name], stored.columns[name], atol=1e-4)
    assert np.array_equal(stored.columns["action"], open_episode(samples / "lerobot", 0).actions)


def test_minari_opens_its_sample(samples):
    (episode,) = minari.MinariDataset(samples / "minari/data")
    assert episode.terminations[-1] and episode.observations["front"].shape == (len(episode) + 1, 8, 8, 3)


@pytest.mark.parametrize("name", ["robot", "market"])
def test_a_checkpoint_resumes_where_it_was_and_runs_on(samples, name):
    env = simgen.resume(samples / f"{name}.simgen")
    expert, observation, ended = simgen.expert(env), env.observe(), [False]
    np.testing.assert_allclose(observation, json.loads((samples / "observations.json").read_text())[name], rtol=1e-6)
    while not any(ended):
        observation, _, *ended, info = env.step(expert(observation))
    assert info["is_success"] if name == "robot" else env.market.week == 6


def test_a_task_file_loads_and_is_solved(samples, make_worlds, solve):
    worlds = make_worlds(load_task(samples / "task.yaml"))
    worlds.reset(0, 0)
    assert solve(worlds) == "success"


@every_format
def test_a_flipped_byte_a_cut_or_a_loss_in_any_file_is_named(samples, format, tmp_path):
    root, random = shutil.copytree(samples / format, tmp_path / "data"), np.random.default_rng(0)
    for path in sorted(path for path in root.rglob("*") if path.is_file()):
        whole = path.read_bytes()
        places = [random.integers(len(whole)), len(whole) - 12]  # The second is in a table's footer.
        harms = [(whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :], "was altered") for at in places]
        for data, word in [*harms, (whole[:-1], "is truncated"), (None, "is missing")]:
            path.unlink() if data is None else path.write_bytes(data)
            with pytest.raises(SimgenError) as error:
                simgen.replay(root)
            assert word in str(error.value).partition(str(path))[2][:40], error.value
        path.write_bytes(whole)


@every_format
def test_a_file_that_readers_would_take_for_data_is_named(samples, format, tmp_path):
    root = shutil.copytree(samples / format, tmp_path / "data")
    (root / "data/more.parquet").write_bytes(b"")
    (root / "data/.DS_Store").write_bytes(b"")
    (root / "notes.txt").write_text("mine")
    with pytest.raises(SimgenError) as error:
        simgen.replay(root)
    assert error.value.summary["damage"] == [
        f"{root}/data/more.parquet was added: it is not among the dataset's files."
    ]


@every_format
def test_a_newer_dataset_says_to_upgrade_and_an_altered_one_gives_no_episode(samples, format, tmp_path):
    root = shutil.copytree(samples / format, tmp_path / "data")
    text = (manifest := root / "replay/dataset.json").read_text()
    manifest.write_text(text.replace('"expert"', '"random"'))
    with pytest.raises(InputError, match=r"dataset\.json was altered"):
        open_episode(root, 0)
    manifest.write_text(text.replace("simgen.dataset/1", "simgen.dataset/9"))
    for opening in (simgen.replay, Dataset):
        with pytest.raises(InputError, match="Upgrade simgen"):
            opening(root)


@pytest.mark.parametrize("name", ["robot", "market"])
def test_a_cut_or_altered_checkpoint_is_named(samples, name, tmp_path):
    whole = (samples / f"{name}.simgen").read_bytes()
    for data, words in [(whole[:-30], "is truncated"), (whole[:10] + b"\1" + whole[11:], "was altered")]:
        (tmp_path / "saved").write_bytes(data)
        with pytest.raises(InputError, match=words):
            simgen.resume(tmp_path / "saved")
