import json
import shutil

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import simgen
from simgen import CheckFailed, InputError, commands
from simgen.assets import FAMILIES
from simgen.datasets.lerobot import LeRobotReader
from simgen.physics import gl
from simgen.world.start import Starter

needs_gl = pytest.mark.skipif(gl.backend() is None, reason="needs OpenGL")
DATA = "data/chunk-000/file-000.parquet"


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    root = tmp_path_factory.mktemp("original")
    simgen.generate("lift", episodes=3, cameras=["front"], resolution=32, workers=1, out=root)
    return root


@pytest.fixture
def dataset(original, tmp_path):
    return shutil.copytree(original, tmp_path / "data")


def contents(root):
    return {path: path.read_bytes() for path in root.rglob("*") if path.is_file()}


def alter(root, column, episode, step, change, component=0):
    """Change one number in LeRobot's table, and return the step counted from the episode's start."""
    table = pq.read_table(root / DATA)
    rows = np.flatnonzero(table["episode_index"].to_numpy() == episode)
    values, kind = table[column].to_pylist(), table[column].type
    holder, key = (values[rows[step]], component) if pa.types.is_fixed_size_list(kind) else (values, rows[step])
    holder[key] = change(holder[key])
    pq.write_table(table.set_column(table.column_names.index(column), column, pa.array(values, kind)), root / DATA)
    return step % len(rows)


def edit_manifest(root, **changes):
    path = root / "replay/dataset.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


def one_ulp(value):
    return float(np.nextafter(np.float32(value), np.float32(np.inf)))


def differences(root, **keys):
    with pytest.raises(CheckFailed) as failure:
        simgen.replay(root, **keys)
    return failure.value


def test_a_moved_dataset_replays_without_the_sampler_or_the_objects_and_nothing_is_written(dataset, monkeypatch):
    monkeypatch.setattr(Starter, "draw", lambda *_: pytest.fail("drew a start"))
    monkeypatch.delitem(FAMILIES, "box")
    monkeypatch.chdir(dataset.parent)
    before = contents(dataset.parent)
    summary = simgen.replay(dataset)
    assert (summary["checked"], summary["identical"], summary["drift"]) == (3, 3, [])
    assert summary["frames"] == LeRobotReader(dataset).info["total_frames"]
    assert contents(dataset.parent) == before


@pytest.mark.parametrize(
    ("column", "step", "component", "change"),
    [
        ("action", 10, 0, lambda value: value / 2 + 0.3),
        ("action", 10, 2, one_ulp),
        ("action", -1, 0, one_ulp),
        ("action", -1, 6, one_ulp),  # past the gripper's bound, so it is clipped and moves nothing
        ("action", 0, 1, lambda value: np.nan),
        ("action", 7, 1, lambda value: np.inf),
        ("observation.state", 4, 3, one_ulp),
        ("observation.environment_state", 0, 1, one_ulp),
        ("next.reward", 20, 0, one_ulp),
        ("next.success", -1, 0, lambda value: False),
        ("next.done", 3, 0, lambda value: True),
    ],
)
def test_one_altered_number_is_found_at_its_episode_and_step(dataset, column, step, component, change):
    step = alter(dataset, column, 1, step, change, component)
    failure = differences(dataset)
    (found,) = failure.summary["differences"]
    assert (failure.summary["checked"], failure.summary["identical"]) == (3, 2)
    assert (found["episode"], found["step"]) == (1, step) and column in found["what"]
    assert f"Episode 1 first differs at step {step}" in str(failure)
    assert simgen.replay(dataset, episode=2)["identical"] == 1


def test_other_physics_is_found_by_the_states_and_version_drift_is_named(dataset):
    path = dataset / "replay/blueprints.parquet"
    rows = pq.read_table(path).to_pylist()
    assert "<option " in rows[0]["blueprint"]
    rows[0]["blueprint"] = rows[0]["blueprint"].replace("<option ", "<option gravity='0 0 -9.8100001' ")
    pq.write_table(pa.Table.from_pylist(rows), path)
    edit_manifest(dataset, versions={"mujoco": "1.0.0"})
    failure = differences(dataset)
    (found,) = failure.summary["differences"]
    assert (found["episode"], found["step"]) == (0, 0) and "physical state" in found["what"]
    assert "action" not in found["what"] and "mujoco 1.0.0, now" in str(failure)


def cut(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])


def flip_a_byte(path):
    data = bytearray(path.read_bytes())
    data[len(data) // 2] ^= 0xFF
    path.write_bytes(data)


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (shutil.rmtree, "does not exist"),
        (lambda root: shutil.rmtree(root / "replay"), "no replay/ folder"),
        (lambda root: shutil.rmtree(root / "meta"), "not a finished LeRobot dataset"),
        (lambda root: edit_manifest(root, format="simgen.dataset/2"), "Upgrade simgen"),
        (lambda root: edit_manifest(root, episodes=4), "3 episodes, not 4"),
        (lambda root: cut(root / "replay/dataset.json"), "dataset.json is truncated"),
        (lambda root: cut(root / "replay/episodes.parquet"), "episodes.parquet is truncated"),
        (lambda root: flip_a_byte(root / "replay/blueprints.parquet"), "blueprints.parquet is truncated, damaged"),
        (lambda root: (root / "replay/blueprints.parquet").unlink(), "blueprints.parquet is missing"),
        (lambda root: cut(root / DATA), "file-000.parquet is truncated"),
    ],
)
def test_a_damaged_foreign_or_newer_dataset_is_named_as_such(dataset, harm, message):
    harm(dataset)
    with pytest.raises(InputError, match=message):
        simgen.replay(dataset)


@needs_gl
def test_a_video_that_was_cut_short_is_named(dataset):
    cut(next(dataset.rglob("*.mp4")))
    failure = differences(dataset)
    assert failure.summary["identical"] == 3 and "file-000.mp4" in str(failure)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"episode": 3, "out": "out"}, "no episode 3"),
        ({"cameras": ["front"]}, "Add out="),
        ({"format": "minari"}, "Add out="),
        ({"cameras": ["top"], "out": "out"}, "Unknown camera"),
        ({"lighting": {"brightness": 2}, "out": "out"}, "lighting needs a camera"),
        ({"cameras": ["front"], "lighting": {"direction": [0, 0, 1]}, "out": "out"}, "downwards"),
        ({"cameras": ["front"], "resolution": 33, "out": "out"}, "even"),
        ({"out": "data/check"}, "inside the dataset"),
    ],
)
def test_bad_keys_write_nothing(dataset, monkeypatch, keys, message):
    monkeypatch.chdir(dataset.parent)
    before = set(dataset.parent.rglob("*"))
    with pytest.raises(InputError, match=message):
        simgen.replay(dataset, **keys)
    assert set(dataset.parent.rglob("*")) == before


@needs_gl
def test_it_draws_an_episode_again_from_another_camera_at_another_size(dataset, tmp_path):
    out = tmp_path / "again"
    simgen.replay(dataset, episode=2, cameras=["wrist"], resolution=(32, 48), out=out)
    (episode,) = LeRobotReader(out)
    frames = np.array(list(episode.videos["wrist"].frames()))
    assert frames.shape == (LeRobotReader(dataset).episode(2).length, 32, 48, 3)
    assert np.abs(frames[0].astype(int) - frames[-1]).mean() > 5
    assert "data:video/mp4" in (out / "report.html").read_text()


def test_a_stored_verdict_is_not_given_for_a_dataset_that_changed_since(dataset, tmp_path):
    assert simgen.replay(dataset, out=tmp_path / "first")["identical"] == 3
    alter(dataset, "action", 0, 5, one_ulp)
    with pytest.raises(InputError, match="dataset was"):
        simgen.replay(dataset, out=tmp_path / "first")
    assert differences(dataset, out=tmp_path / "second").summary["identical"] == 2
    assert "<td>0</td><td>5</td>" in (tmp_path / "second/report.html").read_text()


def test_a_company_run_replays_and_an_altered_table_is_named_with_its_world_and_week(tmp_path):
    run = tmp_path / "run"
    commands.company_run(weeks=3, worlds=2, market={"base": "grocer", "shoppers": {"count": 500}}, workers=1, out=run)
    assert simgen.replay(run, out=tmp_path / "check")["identical"] == 2
    table = pq.read_table(run / "tables/sales.parquet")
    rows = table.to_pylist()
    rows[-1]["units"] += 1
    pq.write_table(pa.Table.from_pylist(rows, table.schema), run / "tables/sales.parquet")
    with pytest.raises(InputError, match=r"sales\.parquet .*was altered"):
        simgen.replay(run)
    summary = json.loads((run / "summary.json").read_text())
    (run / "summary.json").write_text(json.dumps(summary | {"checksums": {}}))
    assert "In world 1, sales differs in week 2" in str(differences(run))
    assert simgen.replay(run, episode=0)["identical"] == 1
    with pytest.raises(InputError, match="other settings"):
        simgen.replay(run, out=tmp_path / "check")
    with pytest.raises(InputError, match="no world 2"):
        simgen.replay(run, episode=2)
