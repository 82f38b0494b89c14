"""Small files that would unpack or expand without end are refused, by the name of the limit that they pass."""

import gzip
import io
import json
import re
import shutil
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import trimesh

from simgen.core import table_file
from simgen.core.errors import InputError
from simgen.datasets import damage
from simgen.datasets.episodes import open_episode
from simgen.physics.mesh_files import read_surfaces
from simgen.physics.mesh_instances import collada_expanded
from simgen.physics.model_files import read_model
from simgen.studies.firm.stored import StoredRun

TESTS = Path(__file__).parents[1]


def parquet(**columns):
    pq.write_table(pa.table(columns), buffer := io.BytesIO(), compression="zstd")
    return buffer.getvalue()


def workbook(*cells):
    book = openpyxl.Workbook()
    for row, column in ((1, 1), *cells):
        book.active.cell(row, column, "a")
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: gzip.compress(b"a,b\n" * 2**19), "more than 1 MiB"),
        (lambda: b"a,b" + b"\n" * 3000, "more than 1,000 rows"),
        (lambda: b"a,b" + b"\r" * 3000, "more than 1,000 rows"),
        (lambda: b"a,b\n" + b"," * 60_000, "more than 50,000 cells"),
        (lambda: parquet(a=["x" * 2**21]), "more than 1 MiB"),
        (lambda: parquet(a=["x" * 2**12] * 900), "more than 1 MiB"),
        (lambda: parquet(**{f"c{n}": np.zeros(900, bool) for n in range(60)}), "more than 50,000 cells"),
        (lambda: workbook((1_000_000, 1)), "more than 1,000 rows"),
        (lambda: workbook(*((row, 16_000) for row in range(1, 6))), "more than 50,000 cells"),
    ],
)
def test_a_table_is_measured_as_it_would_be_unpacked(make, message, tmp_path, monkeypatch):
    for name, limit in {"MAX_BYTES": 2**20, "MAX_ROWS": 1000, "MAX_CELLS": 50_000}.items():
        monkeypatch.setattr(table_file, name, limit)
    (path := tmp_path / "table").write_bytes(make())
    with pytest.raises(InputError, match=message):
        table_file.read_table(table_file.read_bytes(path), path, len)


@pytest.mark.parametrize(
    ("inside", "message"),
    [
        ("<body>" * 5000 + "</body>" * 5000, "nested more than 200"),
        ("<geom/>" * 60_000, "more than 50,000 elements"),
        ('<replicate count="100">' * 3 + '<geom size="1"/>' + "</replicate>" * 3, "more than 50,000 elements"),
        ('<flexcomp type="grid" count="900 900 900"/>', "more than 50,000 elements"),
        ('<texture builtin="flat" width="90000" height="90000"/>', "more than 50,000,000 cells"),
        ('<model name="again" file="model.xml"/>', "include itself"),
    ],
    ids=lambda text: text[:24],
)
def test_a_model_is_measured_as_mujoco_would_expand_it(inside, message, tmp_path):
    (tmp_path / "model.xml").write_text(f"<mujoco><worldbody>{inside}</worldbody></mujoco>")
    with pytest.raises(InputError, match=message):
        read_model(tmp_path / "model.xml")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"accessors": [{"count": 10**10, "type": "VEC3", "componentType": 5126}]}, "more data than 2,000,000 faces"),
        ({"accessors": [{"count": 3 * 10**6}] * 2, "nodes": [{"mesh": 0}] * 3}, "3,000,000 faces"),
        ({"nodes": [{"mesh": 0}] * 30_000}, "more than 50,000 nodes and meshes"),
        ({"extensionsRequired": ["KHR_draco_mesh_compression"]}, "without compression"),
    ],
)
@pytest.mark.parametrize("suffix", [".glb", ".gltf"])
def test_a_gltf_file_is_judged_by_its_header(change, message, suffix, tmp_path):
    box, path = trimesh.creation.box(), tmp_path / f"box{suffix}"
    if suffix == ".glb":
        path.write_bytes(trimesh.exchange.gltf.export_glb(box, tree_postprocessor=lambda tree: tree.update(change)))
    else:
        header = json.loads(trimesh.exchange.gltf.export_gltf(box, embed_buffers=True)["model.gltf"])
        path.write_text(json.dumps(header | change))
    with pytest.raises(InputError, match=message):
        read_surfaces(path)


def collada(mesh, levels):
    """Each level shows the one below it twice."""
    text = trimesh.exchange.dae.export_collada(mesh).decode()
    shown = re.search(r"<instance_geometry.*</instance_geometry>", text, re.DOTALL)[0]
    nodes = f'<node id="n0">{shown}</node>'
    nodes += "".join(f'<node id="n{n + 1}">' + 2 * f'<instance_node url="#n{n}"/>' + "</node>" for n in range(levels))
    text = text.replace(shown, f'<instance_node url="#n{levels}"/>')
    return text.replace("</COLLADA>", f"<library_nodes>{nodes}</library_nodes></COLLADA>").encode()


def zipped(data):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr("a.dae", data)
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda box: collada(box, 40), f"{12 * 2**40:,} faces"),
        (lambda box: collada(box, 15), "more than 50,000 nodes and meshes"),
        (lambda box: zipped(collada(box, 1)), "zip archive"),
        (lambda box: b'<!DOCTYPE a [<!ENTITY b "c">]>' + collada(box, 1), "XML entities"),
        (lambda box: collada(box, 1)[:900], "damaged or cut short"),
    ],
)
def test_collada_is_measured_before_its_instances_are_made(make, message, tmp_path, monkeypatch):
    (path := tmp_path / "part.dae").write_bytes(make(trimesh.creation.box()))
    monkeypatch.delattr(trimesh, "load_scene")
    with pytest.raises(InputError, match=message) as caught:
        read_surfaces(path)
    assert "load_scene" not in str(caught.value)


def test_collada_s_instances_are_counted_as_they_are_then_made(tmp_path):
    (path := tmp_path / "part.dae").write_bytes(collada(trimesh.creation.box(), 3))
    made = sum(len(mesh.faces) for mesh, _ in read_surfaces(path)[0])
    assert collada_expanded(path.read_bytes()).faces == made == 8 * 12


@pytest.mark.parametrize("text", ["[" * 100_000, "[]", "{}", '{"format": "simgen.company_run/1"}', ""], ids=len)
@pytest.mark.parametrize(
    ("folder", "name"),
    [
        ("samples/0.1/lerobot", "replay/dataset.json"),
        ("samples/0.1/lerobot", "meta/info.json"),
        ("samples/0.1/minari", "data/0/metadata.json"),
        ("samples/0.1/company_run", "summary.json"),
    ],
)
def test_stored_json_that_was_replaced_is_bad_input(folder, name, text, tmp_path):
    root = shutil.copytree(TESTS / folder, tmp_path / "copy")
    (root / name).write_text(text)
    with pytest.raises(InputError, match="copy"):
        StoredRun(root) if name == "summary.json" else open_episode(root, 0)


def test_a_dataset_is_refused_by_what_its_tables_would_unpack_to(monkeypatch):
    monkeypatch.setattr(damage, "MAX_UNPACKED", 1000)
    with pytest.raises(InputError, match="blueprints.parquet has a column that unpacks to over"):
        open_episode(TESTS / "samples/0.1/lerobot", 0)


def test_a_dataset_whose_line_ends_were_converted_says_so(tmp_path):
    listing = shutil.copytree(TESTS / "samples/0.1/lerobot", tmp_path / "copy") / "replay/checksums.txt"
    listing.write_bytes(listing.read_bytes().replace(b"\n", b"\r\n"))
    with pytest.raises(InputError, match="Windows line ends"):
        open_episode(tmp_path / "copy", 0)


def test_a_folder_with_a_colon_in_its_name_is_no_address(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(TESTS / "samples/0.1/lerobot", "lift:v2")
    assert open_episode("lift:v2", 0).success
