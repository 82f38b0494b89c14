import json
import shutil
from functools import partial

import numpy as np
import pyarrow.parquet as pq
import pytest

from simgen.core.errors import InputError
from simgen.datasets.lerobot import Feature, LeRobotReader, LeRobotWriter, OldLeRobotWriter
from simgen.datasets.video import VideoEncoder

FEATURES = {
    "action": Feature("float32", ("x", "y", "grip")),
    "observation.state": Feature("float64", ("height",)),
    "next.done": Feature("bool"),
}
CAMERAS = {"front": (48, 64), "wrist": (48, 64)}
LENGTHS = [13, 1, 24, 7, 11]
STARTS = np.cumsum([0, *LENGTHS])
TASKS = ["lift the can", "ouvre le tiroir, s'il te plaît", "lift the can", "0", "lift the can"]
CARD_OFFSETS = {"front": 0, "wrist": 3}
DATA_FILE = "data/chunk-000/file-000.parquet"


def columns(episode, length=None):
    rng, length = np.random.default_rng(episode), length or LENGTHS[episode]
    return {
        "action": rng.normal(size=(length, 3)).astype(np.float32),
        "observation.state": rng.normal(size=length),
        "next.done": np.arange(length) == length - 1,
    }


def whole(name):
    return np.concatenate([columns(episode)[name] for episode in range(5)])


@pytest.fixture(scope="module")
def videos(tmp_path_factory, card):
    def encode(episode, camera):
        with VideoEncoder(tmp_path_factory.mktemp("clip") / "clip.mp4", width=64, height=48, fps=20) as encoder:
            for n in range(STARTS[episode], STARTS[episode + 1]):
                encoder.add(card(n + CARD_OFFSETS[camera]))
        return encoder.close()

    return [{camera: encode(episode, camera) for camera in CAMERAS} for episode in range(5)]


def write(root, videos, format="lerobot"):
    """Limits so small that five episodes take several files, some of them shared."""
    cameras = CAMERAS if videos else {}
    kind = partial(LeRobotWriter, data_file_mb=0.001, video_file_mb=0.006) if format == "lerobot" else OldLeRobotWriter
    with kind(root, fps=20, features=FEATURES, cameras=cameras) as out:
        for n, task in enumerate(TASKS):
            out.add_episode(task, columns(n), videos and videos[n], {"seed": 2**62 + n, "success": np.bool_(n != 1)})
    return root


@pytest.fixture
def root(tmp_path, videos):
    return write(tmp_path / "dataset", videos)


def snapshot(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_episodes_come_back_exactly_across_several_files(root, is_card):
    episodes = list(LeRobotReader(root))
    assert [episode.task for episode in episodes] == TASKS
    assert 1 < len({episode.videos["front"].path for episode in episodes}) < 5
    assert 1 < len(list(root.glob("data/*/*"))) < 5
    for n, episode in enumerate(episodes):
        assert episode.extra == {"seed": 2**62 + n, "success": n != 1}
        assert episode.columns["index"].tolist() == list(range(STARTS[n], STARTS[n + 1]))
        for name, values in columns(n).items():
            np.testing.assert_array_equal(episode.columns[name], values, strict=True)
        for camera, offset in CARD_OFFSETS.items():
            frames = zip(episode.videos[camera].frames(), episode.columns["index"], strict=True)
            assert all(is_card(frame, index + offset) for frame, index in frames)


def test_the_old_version_gives_the_same_episodes_from_files_of_their_own(root, videos, tmp_path, is_card):
    old = LeRobotReader(write(tmp_path / "old", videos, "lerobot-v2.1"))
    assert len(list(old.root.glob("data/chunk-000/episode_*"))) == old.info["total_videos"] / 2 == 5
    for ours, theirs in zip(old, LeRobotReader(root), strict=True):
        assert (ours.task, ours.extra) == (theirs.task, theirs.extra)
        np.testing.assert_equal(ours.columns, theirs.columns)
        assert is_card(next(ours.videos["wrist"].frames()), ours.columns["index"][0] + CARD_OFFSETS["wrist"])


def test_short_episodes_share_row_groups_since_a_writer_holds_each_groups_description(tmp_path):
    with LeRobotWriter(tmp_path, fps=20, features=FEATURES) as writer:
        for n in range(300):
            writer.add_episode("task", columns(n, 100))
    assert pq.read_metadata(tmp_path / DATA_FILE).num_row_groups == 2
    assert all(np.array_equal(e.columns["action"], columns(e.index, 100)["action"]) for e in LeRobotReader(tmp_path))


def test_the_same_episodes_give_the_same_bytes(root, videos, tmp_path):
    assert snapshot(write(tmp_path / "again", videos)) == snapshot(root)


def test_statistics_are_those_of_all_the_frames(root, card):
    stats = json.loads((root / "meta/stats.json").read_text())
    pixels = np.array([card(n) for n in range(STARTS[-1])]).reshape(-1, 3) / 255
    for key, values, method in [
        ("action", whole("action"), "linear"),
        ("observation.images.front", pixels, "inverted_cdf"),
    ]:
        expected = {"min": values.min(0), "max": values.max(0), "mean": values.mean(0), "std": values.std(0)}
        expected |= {f"q{q:02d}": np.quantile(values, q / 100, axis=0, method=method) for q in (1, 10, 50, 90, 99)}
        assert stats[key].pop("count") == [STARTS[-1]]
        assert stats[key].keys() == expected.keys()
        for name, value in expected.items():
            assert np.ravel(stats[key][name]) == pytest.approx(value, abs=1e-5), (key, name)


def test_many_episodes_with_no_cameras_spread_over_several_episode_tables(tmp_path):
    with LeRobotWriter(tmp_path, fps=20, features=FEATURES, data_file_mb=0.01) as writer:
        for n in range(140):
            writer.add_episode(f"task {n % 3}", columns(n, 2))
    reader = LeRobotReader(tmp_path)
    assert len(list(tmp_path.glob("meta/episodes/*/*"))) == 2
    assert (len(reader), reader.cameras, reader.episode(139).task) == (140, [], "task 1")
    assert np.array_equal(reader.episode(139).columns["action"], columns(139, 2)["action"])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"action": np.zeros((13, 2))}, r"shape \(frames, 3\)"),
        ({"action": np.full((13, 3), np.nan)}, "NaN"),
        ({"action": np.zeros((12, 3))}, "same number of frames"),
        ({"next.done": np.full(13, 0.5)}, "declared as bool"),
        ({"speed": np.zeros(13)}, "must have the features"),
        (columns(0, 12), "has 13 frames"),
    ],
)
def test_a_refused_episode_leaves_no_trace(tmp_path, videos, change, message):
    with LeRobotWriter(tmp_path / "clean", fps=20, features=FEATURES, cameras=CAMERAS) as writer:
        writer.add_episode("good", columns(0), videos[0])
    with LeRobotWriter(tmp_path / "tried", fps=20, features=FEATURES, cameras=CAMERAS) as writer:
        with pytest.raises(InputError, match=message):
            writer.add_episode("bad", columns(0) | change, videos[0])
        writer.add_episode("good", columns(0), videos[0])
    assert snapshot(tmp_path / "tried") == snapshot(tmp_path / "clean")


def test_a_dataset_is_never_overwritten_and_names_stay_inside_it(root):
    with pytest.raises(InputError, match="already holds a dataset"):
        LeRobotWriter(root, fps=20, features=FEATURES)
    with pytest.raises(InputError, match="cannot name"):
        LeRobotWriter(root / "new", fps=20, features=FEATURES, cameras={"../up": (48, 64)})


def flip_an_action(root):
    stored = columns(0)["action"][5].tobytes()
    (root / DATA_FILE).write_bytes((root / DATA_FILE).read_bytes().replace(stored, stored[::-1]))


def edit_info(root, **changes):
    (root / "meta/info.json").write_text(json.dumps(json.loads((root / "meta/info.json").read_text()) | changes))


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (shutil.rmtree, "does not exist"),
        (lambda root: (root / "meta/info.json").unlink(), "not a finished LeRobot dataset"),
        (lambda root: (root / "meta/info.json").write_text("{"), "info.json is truncated, damaged"),
        (lambda root: edit_info(root, codebase_version="v4.0"), "Upgrade simgen"),
        (lambda root: edit_info(root, total_episodes=4), "should list the 4 episodes"),
        (lambda root: shutil.rmtree(root / "meta/episodes"), "file-000.parquet is missing"),
        (lambda root: (root / DATA_FILE).unlink(), "file-000.parquet is missing"),
        (lambda root: (root / DATA_FILE).write_bytes((root / DATA_FILE).read_bytes()[:-9]), "parquet is truncated"),
        (flip_an_action, "damaged or altered .*CRC"),
        (lambda root: shutil.rmtree(root / "videos"), "file-000.mp4 is missing"),
    ],
)
def test_harm_to_a_dataset_is_named(root, harm, message):
    harm(root)
    with pytest.raises(InputError, match=message):
        list(LeRobotReader(root).episode(0).videos["front"].frames())


def test_an_episode_out_of_range_gets_the_range(root):
    with pytest.raises(InputError, match="episodes 0 to 4"):
        LeRobotReader(root).episode(5)


@pytest.mark.slow
@pytest.mark.parametrize("format", ["lerobot", "lerobot-v2.1"])
@pytest.mark.parametrize("filmed", [True, False])
def test_the_real_lerobot_reads_the_same_values(tmp_path, videos, load_with_lerobot, is_card, filmed, format):
    seen = load_with_lerobot(write(tmp_path / "dataset", videos if filmed else None, format), format)
    assert (seen["meta/episodes"], seen["meta/frames"], seen["meta/fps"]) == (5, STARTS[-1], 20)
    assert seen["task"].tolist() == np.repeat(TASKS, LENGTHS).tolist()
    assert np.array_equal(seen["action"], whole("action"))
    assert np.array_equal(seen["next.done"], whole("next.done"))
    assert seen["observation.state"] == pytest.approx(whole("observation.state"))
    assert seen["stats/action/std"] == pytest.approx(whole("action").std(axis=0), abs=1e-6)
    if format == "lerobot":
        assert seen["stats/action/q99"] == pytest.approx(np.quantile(whole("action"), 0.99, axis=0))
    for camera, offset in CARD_OFFSETS.items() if filmed else ():
        assert seen[f"stats/observation.images.{camera}/mean"].shape == (3, 1, 1)
        assert [is_card(frame, n + offset) for n, frame in enumerate(seen[f"observation.images.{camera}"])] == [
            True
        ] * 56
