import hashlib
import io
import json
import zipfile

import numpy as np
import pytest

from simgen.core import checkpoint
from simgen.core.checkpoint import Checkpoint
from simgen.core.errors import InputError
from simgen.core.versions import drift

RECORD = np.dtype([("done", "?"), ("pose", "f8", (2, 3)), ("inner", [("a", "u1"), ("b", "i4")])], align=True)


def example(padding=0):
    records = np.full(4 * RECORD.itemsize, padding, dtype=np.uint8).view(RECORD)
    records["done"], records["pose"], records["inner"]["a"], records["inner"]["b"] = True, 0.1, 2, -3
    arrays = {
        "state/qpos": np.array([[0.1, np.nan], [-0.0, np.inf]]).T,
        "records": records,
        "wide": np.zeros(1, [(f"a_long_field_name_{n}", "f4") for n in range(500)]),
        "scalar": np.array(3),
        "empty": np.zeros((0, 7), dtype=np.float32),
    }
    return Checkpoint("robot", {"seed": 2**100, "text": "é"}, arrays)


@pytest.fixture
def path(tmp_path):
    example().save(tmp_path / "moment.simgen")
    return tmp_path / "moment.simgen"


def rewrite(path, change):
    with zipfile.ZipFile(path) as archive:
        entries = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in (entries | change(entries)).items():
            archive.writestr(name, data)


def test_everything_comes_back_bit_for_bit_and_writable(path):
    saved, loaded = example(), Checkpoint.load(path)
    assert (loaded.kind, loaded.meta, loaded.versions) == (saved.kind, saved.meta, saved.versions)
    assert loaded.arrays.keys() == saved.arrays.keys()
    for name, array in saved.arrays.items():
        assert (loaded.arrays[name].dtype, loaded.arrays[name].shape) == (array.dtype, array.shape)
        assert loaded.arrays[name].flags.writeable
        if array.dtype.names:
            assert np.array_equal(loaded.arrays[name], array)
        else:
            assert loaded.arrays[name].tobytes() == array.tobytes()


def test_equal_checkpoints_give_equal_bytes_whatever_their_order_and_padding(path, tmp_path):
    other = example(padding=0xAB)
    Checkpoint(other.kind, other.meta, dict(reversed(other.arrays.items()))).save(tmp_path / "other")
    assert (tmp_path / "other").read_bytes() == path.read_bytes()


def test_another_version_opens_and_reports_its_drift(tmp_path):
    Checkpoint("robot", {}, {}, {"mujoco": "1.0"}).save(tmp_path / "old")
    (change,) = drift(Checkpoint.load(tmp_path / "old").versions)
    assert change.startswith("mujoco 1.0, now 4.")


def test_every_flipped_byte_and_every_cut_is_named(tmp_path):
    path = tmp_path / "small"
    Checkpoint("robot", {"step": 4}, {"q": np.arange(3.0)}).save(path)
    original = path.read_bytes()
    for position in range(len(original)):
        path.write_bytes(original[:position] + bytes([original[position] ^ 0x5A]) + original[position + 1 :])
        with pytest.raises(InputError, match="was altered"):
            Checkpoint.load(path)
        path.write_bytes(original[:position])
        with pytest.raises(InputError, match="is truncated"):
            Checkpoint.load(path)


@pytest.mark.parametrize(
    ("entry", "old", "new", "message"),
    [
        ("checkpoint.json", b'"robot"', b'"other"', "was altered"),
        ("arrays/2.npy", b"\x03\x00", b"\x04\x00", "was altered .*'scalar'"),
        ("checkpoint.json", b"checkpoint/1", b"checkpoint/2", "Upgrade simgen"),
    ],
)
def test_an_edited_or_newer_file_is_named_as_such(path, entry, old, new, message):
    rewrite(path, lambda entries: {entry: entries[entry].replace(old, new)})
    with pytest.raises(InputError, match=message):
        Checkpoint.load(path)


def test_a_pickled_array_is_refused_even_with_good_checksums(path):
    def plant(entries):
        np.save(buffer := io.BytesIO(), np.array([{}], dtype=object))
        header = json.loads(entries["checkpoint.json"])
        header["arrays"][0]["sha256"] = hashlib.sha256(buffer.getvalue()).hexdigest()
        manifest = json.dumps(header).encode()
        checksum = hashlib.sha256(manifest).hexdigest()
        return {"arrays/0.npy": buffer.getvalue(), "checkpoint.json": manifest, "checkpoint.sha256": checksum}

    rewrite(path, plant)
    with pytest.raises(InputError, match="was altered"):
        Checkpoint.load(path)


def test_a_file_past_the_limit_is_neither_read_nor_written(path, monkeypatch):
    monkeypatch.setattr(checkpoint, "MAX_BYTES", 1000)
    with pytest.raises(InputError, match="too large"):
        Checkpoint.load(path)
    with pytest.raises(InputError, match="too large"):
        example().save(path)


def test_what_cannot_be_stored_is_refused_before_anything_is_written(tmp_path):
    with pytest.raises(InputError, match="Python objects"):
        Checkpoint("robot", {}, {"a": np.array([{}])}).save(tmp_path / "a")
    with pytest.raises(InputError, match="JSON"):
        Checkpoint("robot", {"a": {1}}, {}).save(tmp_path / "a")
    assert not list(tmp_path.iterdir())


def test_another_kind_of_file_is_named_as_such(tmp_path):
    (tmp_path / "task.yaml").write_text("format: simgen.task/1")
    with pytest.raises(InputError, match="not a simgen checkpoint"):
        Checkpoint.load(tmp_path / "task.yaml")
