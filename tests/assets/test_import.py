import json
import shutil
import time

import mujoco
import numpy as np
import pytest
import trimesh
from PIL import Image

from simgen.assets.asset import Asset
from simgen.assets.importing.export import export
from simgen.assets.importing.files import companions, import_file, object_files
from simgen.assets.importing.frame import Corrections, base_of, guess_up
from simgen.assets.importing.names import distinct, name_of_file
from simgen.assets.importing.reading import read_mesh
from simgen.assets.importing.repair import repaired
from simgen.cli import main
from simgen.commands import asset_import
from simgen.commands.asset_job import digests
from simgen.core.errors import CheckFailed, InputError

SIZE = (0.04, 0.06, 0.1)
UP = np.array([0.0, 0.0, 1.0])


def box():
    return trimesh.creation.box(SIZE).apply_translation([0, 0, 0.05])


def imported(file, **said):
    return import_file(file, "thing", Corrections(**said))


def test_a_bad_file_is_left_out_and_the_rest_of_a_folder_passes_its_trials(shelf):
    assert sorted(shelf["by_name"]) == ["camp_mug", "side_board", "tea_box"]
    assert [each["source"].endswith("broken.obj") and "no faces" in each["reason"] for each in shelf["skipped"]] == [
        True
    ]
    for entry in shelf["assets"]:
        assert entry["stable"] and entry["watertight"] and entry["trials"]["grasped"] == entry["trials"]["grasps"], (
            entry
        )


def test_units_and_the_up_axis_are_worked_out_and_told(shelf, mug):
    entry = shelf["by_name"]["camp_mug"]
    assert entry["size"] == pytest.approx(mug.extents, rel=0.01)
    assert any(note.startswith("y is taken to be up") for note in entry["notes"])
    assert any("units are taken to be mm" in note for note in entry["notes"])
    assert shelf["by_name"]["tea_box"]["size"] == pytest.approx([0.05, 0.08, 0.12], rel=0.001)


def test_a_ball_reaches_the_bottom_of_an_imported_mug_in_plain_mujoco(shelf):
    spec = mujoco.MjSpec.from_file(str(shelf["root"] / shelf["by_name"]["camp_mug"]["mjcf"]))
    spec.worldbody.add_geom(type=mujoco.mjtGeom.mjGEOM_PLANE, size=[0, 0, 1])
    ball = spec.worldbody.add_body(pos=[0.01, 0.005, 0.15])
    ball.add_freejoint()
    ball.add_geom(size=[0.015, 0, 0], mass=0.02)
    model = spec.compile()
    mujoco.mj_step(model, data := mujoco.MjData(model), 400)
    assert model.body(1).name == "camp_mug"
    assert data.qpos[9] == pytest.approx(0.006 + 0.015, abs=0.0015)


def test_a_mug_affords_its_cavity_its_rim_and_its_handle(shelf):
    shape = Asset.load(shelf["root"] / "camp_mug/asset.yaml").affordances
    assert shape.area.round and shape.area.half[0] == pytest.approx(0.041, abs=0.002)
    assert shape.area.height == pytest.approx(0.084, abs=0.001)
    rims = [grasp for grasp in shape.grasps if grasp.width < 0.006 and grasp.approach[2] < -0.99]
    assert len(rims) >= 9 and all(np.hypot(*grasp.point[:2]) == pytest.approx(0.043, abs=0.0015) for grasp in rims)
    assert np.mean([shape.eye.start, shape.eye.end], axis=0) == pytest.approx([0.056, 0, 0.045], abs=0.004)


def test_every_export_is_the_same_object_with_a_box_s_inertia(shelf):
    entry = shelf["by_name"]["tea_box"]
    paths = {key: shelf["root"] / entry[key] for key in ("mjcf", "urdf", "glb", "mesh")}
    x, y, z = entry["size"]
    inertia = sorted(entry["mass"] / 12 * np.array([y * y + z * z, x * x + z * z, x * x + y * y]))
    urdf = mujoco.MjSpec.from_file(str(paths["urdf"]))
    urdf.compiler.fusestatic, urdf.strippath = False, False
    for model in (mujoco.MjModel.from_xml_path(str(paths["mjcf"])), urdf.compile()):
        assert model.body_mass[1] == pytest.approx(entry["mass"])
        assert sorted(model.body_inertia[1]) == pytest.approx(inertia, rel=0.001)
    assert trimesh.load_mesh(paths["mesh"]).is_watertight
    assert trimesh.load_mesh(paths["glb"]).extents == pytest.approx([x, z, y], abs=1e-4)


@pytest.mark.parametrize("key", ["file", "glb", "mjcf", "urdf"])
def test_a_texture_stays_the_right_way_up_through_each_export(shelf, key):
    painted = imported(shelf["root"] / shelf["by_name"]["tea_box"][key]).body.painted()
    sides = np.flatnonzero(np.abs(painted.mesh.face_normals[:, 2]) < 0.1)
    colors, heights = painted.at(sides, np.full((len(sides), 3), 1 / 3)), painted.mesh.triangles_center[sides, 2]
    assert ((colors[:, 0] > 0.7) == (heights > 0.06)).all() and ((colors[:, 2] > 0.7) == (heights < 0.06)).all()


def test_furniture_faces_forwards_with_its_parts_named_and_shut_at_zero(shelf):
    parts = {part.name: part.affordances for part in Asset.load(shelf["root"] / "side_board/asset.yaml").parts}
    assert sorted(parts) == ["door", "drawer", "interior"]
    assert parts["drawer"].joint.axis == (1, 0, 0) and parts["drawer"].joint.travel == 0.22
    assert parts["drawer"].area.half == pytest.approx((0.135, 0.137), abs=0.004)
    assert parts["interior"].area.door == "door" and parts["interior"].area.height == pytest.approx(0.195, abs=0.001)
    for key in ("mjcf", "urdf"):
        again = imported(shelf["root"] / shelf["by_name"]["side_board"][key])
        assert again.size == pytest.approx(shelf["by_name"]["side_board"]["size"], abs=0.001)
        assert [part.affordances.joint for part in again.parts] == [each.joint for each in parts.values()]


def test_a_urdf_finds_its_package_s_meshes_and_they_are_not_objects_of_their_own(tmp_path):
    (tmp_path / "meshes").mkdir(), (tmp_path / "urdf").mkdir()
    box().apply_scale(1000).export(tmp_path / "meshes/Part.ply")
    mesh = '<mesh filename="package://shop/meshes/Part.ply" scale=".001 .001 .001"/>'
    visual = f'<visual><origin rpy="0 0 1.5707963"/><geometry>{mesh}</geometry></visual>'
    inertial = '<inertial><mass value="0.3"/><inertia ixx="1" iyy="1" izz="1" ixy="0" ixz="0" iyz="0"/></inertial>'
    (file := tmp_path / "urdf/crate.urdf").write_text(
        f'<robot name="r"><link name="a">{inertial}{visual}</link></robot>'
    )
    assert object_files(tmp_path) == [file]
    assert imported(file).size == pytest.approx((0.06, 0.04, 0.1)) and imported(file).mass == 0.3
    (tmp_path / "meshes/Part.ply").unlink()
    with pytest.raises(InputError, match="names the mesh package://shop/meshes/Part.ply, which is missing"):
        imported(file)


@pytest.mark.parametrize("name", ["a.xml", "A.XML", "a.mjcf"])
def test_an_mjcf_object_is_read_by_any_ending_without_its_floor(tmp_path, name):
    (tmp_path / "part.xml").write_text('<mujoco><geom type="box" size="0.02 0.03 0.05" mass="0.2"/></mujoco>')
    world = '<geom type="plane" size="1 1 1"/><body pos="0 0 1"><freejoint/><include file="part.xml"/></body>'
    text = f'<!-- -- été -- -->\n<?xml version="1.0"?>\n<mujoco><worldbody>{world}</worldbody></mujoco>'
    (file := tmp_path / name).write_text(text, "utf-16" if name.isupper() else "utf-8")
    asset = imported(file)
    assert asset.size == pytest.approx(SIZE) and asset.mass == 0.2


def test_each_correction_overrides_its_guess(tmp_path):
    box().export(file := tmp_path / "a.obj")
    assert imported(file, up="x").size == pytest.approx((0.1, 0.06, 0.04))
    assert imported(file, size=0.2, mass=2).size == pytest.approx((0.08, 0.12, 0.2))
    assert imported(file, size=(0.1, 0.04, 0.06)).size == pytest.approx((0.1, 0.04, 0.06))
    box().apply_scale(1 / 0.0254).export(file)
    assert imported(file, units="in").size == pytest.approx(SIZE) and imported(file, mass=2).mass == 2


def test_a_leaning_scan_is_set_on_its_base(tmp_path):
    box().apply_transform(trimesh.transformations.rotation_matrix(0.12, [1, 0, 0])).export(file := tmp_path / "a.ply")
    assert imported(file).size == pytest.approx(SIZE, rel=0.005)


def turned(mesh, degrees, axis=(1, 0, 0)):
    return mesh.copy().apply_transform(trimesh.transformations.rotation_matrix(np.radians(degrees), axis))


@pytest.mark.parametrize(
    "mesh",
    [
        turned(box(), 2),
        trimesh.creation.icosphere(3, 0.03),
        turned(trimesh.creation.icosphere(3).apply_scale([0.02, 0.02, 0.035]), 35, (1, 1, 0)),
    ],
    ids=["a slight lean", "a ball", "a tilted egg"],
)
def test_a_thing_that_would_topple_as_it_was_drawn_is_imported_at_rest(tmp_path, mesh):
    mesh.export(file := tmp_path / "a.obj")
    spec = mujoco.MjSpec.from_file(str(tmp_path / "out" / export(imported(file), tmp_path / "out")["mjcf"]))
    spec.worldbody.add_geom(type=mujoco.mjtGeom.mjGEOM_PLANE, size=[0, 0, 1])
    mujoco.mj_step(model := spec.compile(), data := mujoco.MjData(model), 400)
    assert data.qpos == pytest.approx([0, 0, 0, 1, 0, 0, 0], abs=0.002)


@pytest.mark.parametrize("heading", [0, 7, 45])
def test_a_round_side_is_no_base_however_long_it_is(heading):
    pin = turned(trimesh.creation.cylinder(0.02, 0.25, 48), 90)
    assert base_of(turned(pin, heading, UP)) is None and base_of(turned(pin, 90)) is not None
    assert guess_up(turned(pin, 90, UP), None, []) == "z"


def test_a_centred_y_up_bottle_stands_on_its_base(tmp_path):
    profile = [(0, -0.09), (0.03, -0.09), (0.03, 0.03), (0.012, 0.07), (0.012, 0.1), (0, 0.1)]
    turned(trimesh.creation.revolve(profile, sections=40), -90).export(file := tmp_path / "a.obj")
    assert imported(file).size == pytest.approx((0.06, 0.06, 0.19), abs=0.001)


def test_a_mug_in_inches_that_is_z_up_against_its_format_is_put_right(tmp_path, mug):
    mug.copy().apply_scale(1 / 0.0254).export(file := tmp_path / "a.glb")
    asset = import_file(file, "camp_mug", Corrections())
    assert asset.size == pytest.approx(mug.extents, rel=0.01) and "though its format says y" in " ".join(asset.notes)


def test_pieces_that_do_not_touch_are_told_of(tmp_path):
    (box() + box().apply_translation([0.1, 0, 0])).export(file := tmp_path / "a.obj")
    assert any("2 pieces do not touch" in note for note in imported(file).notes)


def test_a_drawer_is_opened_by_a_level_bar_that_is_well_under_the_top(tmp_path, cabinet_urdf):
    knob = '<origin xyz="0 -0.17 0.06"/><geometry><box size="0.014 0.05 0.05"/></geometry>'
    bar = '<origin xyz="0 -0.187 0.04"/><geometry><box size="0.12 0.012 0.012"/></geometry>'
    text = cabinet_urdf.read_text().replace(knob, bar).replace("revolute", "fixed")
    (file := tmp_path / "chest.urdf").write_text(text.replace('"0.16 -0.15 0.01"', '"0.16 -0.1 0.01"'))
    (entry,) = asset_import(file, out=tmp_path / "out")["assets"]
    assert entry["parts"] == ["drawer"] and entry["trials"]["grasped"] == 1


def without_bottom(mesh):
    return trimesh.Trimesh(mesh.vertices, mesh.faces[mesh.face_normals[:, 2] > -0.5])


@pytest.mark.parametrize(
    "damage",
    [
        without_bottom,
        lambda mesh: trimesh.Trimesh(mesh.vertices, mesh.faces[:, ::-1]),
        lambda mesh: trimesh.Trimesh(mesh.vertices, np.concatenate([mesh.faces[:5, ::-1], mesh.faces[5:]])),
        lambda mesh: trimesh.Trimesh(mesh.vertices, np.concatenate([mesh.faces, mesh.faces[:, ::-1]])),
        lambda mesh: trimesh.Trimesh(**trimesh.triangles.to_kwargs(mesh.triangles), process=False),
        lambda mesh: mesh + trimesh.creation.icosphere(1, 0.01).apply_translation([0, 0, 0.05]),
        lambda mesh: mesh + trimesh.creation.box([0.001] * 3).apply_translation([0.03, 0, 0]),
    ],
    ids=["hole", "inside out", "mixed winding", "two-sided", "soup", "inner shell", "speck"],
)
def test_repair_gives_back_the_solid(damage):
    mesh = repaired(damage(box()), [UP], [])
    assert mesh.is_watertight and mesh.body_count == 1 and mesh.volume == pytest.approx(np.prod(SIZE))


def test_a_cup_that_is_one_sheet_gets_a_wall_and_no_lid_though_it_is_y_up(tmp_path):
    sheet = trimesh.creation.revolve([(0, 0), (0.035, 0), (0.04, 0.08)], sections=24)
    turned(sheet, -90).export(file := tmp_path / "a.obj")
    cup = imported(file)
    assert cup.affordances.area.height > 0.07 and cup.size[2] == pytest.approx(0.08, abs=0.003)


def test_an_obj_from_windows_finds_its_texture_and_a_missing_one_is_told(tmp_path):
    mesh = box()
    lines = ["mtllib Thing.MTL", "usemtl a", *(f"v\t{x} {y}  {z}" for x, y, z in mesh.vertices), "vt 0.5 0.5"]
    lines += ["f " + " ".join(f"{n + 1}/1" for n in face) for face in mesh.faces]
    (file := tmp_path / "a.obj").write_text("\r\n".join(["# café", *lines]), "utf-16")
    (tmp_path / "thing.mtl").write_text("newmtl a\r\nmap_Kd C:\\Users\\me\\Paint.PNG\r\n")
    assert any("Paint.PNG is missing" in note for note in imported(file).notes)
    Image.new("RGB", (8, 8), (30, 160, 60)).save(tmp_path / "paint.png")
    assert imported(file).color == "green" and imported(file).size == pytest.approx(SIZE)


def test_a_texture_that_was_added_or_a_change_deep_in_a_file_makes_it_another_job(tmp_path):
    (file := tmp_path / "a.obj").write_bytes(b"mtllib looks.mtl\n" + bytes(3 * 2**20))
    (tmp_path / "looks.mtl").write_text("newmtl a\nmap_Kd maps\\Paint.png\n")

    def known():
        return digests([file, *companions([file])], tmp_path)

    first = known()
    (tmp_path / "paint.png").write_text("new")
    assert list(first) == ["a.obj", "looks.mtl"] and list(known()) == [*first, "paint.png"]
    with file.open("r+b") as stream:
        stream.seek(3 * 2**19)
        stream.write(b"1")
    assert known()["a.obj"] != first["a.obj"]


def cut(kind, **keys):
    data = trimesh.creation.icosphere(3, 0.05).export(file_type=kind, **keys)
    return (data.encode() if isinstance(data, str) else data)[: int(0.7 * len(data))]


TETRAHEDRON = "v 0 0 0\nv {0} 0 0\nv 0 {0} 0\nv 0 0 {1}\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.obj", b"", "is empty"),
        ("a.obj", TETRAHEDRON.format(0.1, 0).encode(), "is flat"),
        ("a.obj", TETRAHEDRON.format(0.1, "nan").encode(), "NaN or infinite"),
        ("a.obj", TETRAHEDRON.format(0.1, "inf").encode(), "NaN or infinite"),
        ("a.obj", TETRAHEDRON.format(1e6, 1e6).encode(), "It would measure 1e\\+03 x"),
        ("a.obj", TETRAHEDRON.format(1e-5, 1e-5).encode(), "It would measure"),
        ("a.obj", cut("obj"), "cut short"),
        ("a.stl", cut("stl"), "cut short"),
        ("a.stl", cut("stl_ascii"), "cut short"),
        ("a.ply", cut("ply"), "cut short"),
        ("a.ply", cut("ply", encoding="ascii"), "cut short"),
        ("a.glb", cut("glb"), "cut short"),
        ("a.ply", b"ply\nformat binary_little_endian 1.0\nelement face 90000000\nend_header\n", "limit is 2,000,000"),
        ("a.glb", b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
        ("a.urdf", b"<robot><link", "no URDF or MJCF file, or is damaged"),
        ("a.urdf", b'<!DOCTYPE r [<!ENTITY a "b">]><robot name="&a;"/>', "no URDF or MJCF file, or is damaged"),
        ("a.urdf", b'<robot name="a"><joint name="b"/></robot>', "no model that MuJoCo can read"),
        ("a.fbx", b"Kaydara", "Convert it"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_mesh_that_cannot_be_an_object_is_refused_at_once_and_nothing_is_written(tmp_path, name, data, cause):
    (file := tmp_path / name).write_bytes(data)
    began = time.process_time()
    with pytest.raises(InputError, match=cause) as caught:
        asset_import(file, out=tmp_path / "out")
    assert name in str(caught.value) and not (tmp_path / "out").exists() and time.process_time() - began < 5


def test_a_file_over_the_limit_is_not_read(tmp_path):
    with (file := tmp_path / "a.stl").open("wb") as stream:
        stream.truncate(2**30)
    with pytest.raises(InputError, match="1,024 MB, and the limit is 256"):
        read_mesh(file, [])


def test_an_asset_that_cannot_stand_is_written_and_fails_the_command(tmp_path, capsys):
    trimesh.creation.cone(0.03, 0.1).apply_transform(trimesh.transformations.rotation_matrix(0.5, [1, 0, 0])).export(
        tmp_path / "top.stl"
    )
    words = ["asset", "import", str(tmp_path / "top.stl"), "up=-z", f"out={tmp_path / 'out'}", "--json"]
    assert main(words) == 1
    (entry,) = json.loads(capsys.readouterr().out)["assets"]
    assert not entry["stable"] and "at rest it moves" in entry["fault"] and (tmp_path / "out" / entry["file"]).exists()
    with pytest.raises(CheckFailed):
        asset_import(tmp_path / "top.stl", up="-z", out=tmp_path / "out")
    with pytest.raises(InputError, match="other settings: up"):
        asset_import(tmp_path / "top.stl", out=tmp_path / "out")


def test_names_come_from_files_and_never_clash(tmp_path):
    names = [
        name_of_file(tmp_path / each) for each in ("004_sugar_box_textured.obj", "TeaPot/meshes/model.obj", "Café.glb")
    ]
    assert names == ["sugar_box", "tea_pot", "cafe"]
    assert distinct(["mug", "mug", "mug_2", "mug"]) == ["mug", "mug_3", "mug_2", "mug_4"]


def test_an_asset_that_was_renamed_can_still_be_corrected(shelf, tmp_path):
    file = shutil.copytree(shelf["root"] / "tea_box", tmp_path / "mine") / "asset.yaml"
    Asset.load(file).replace(name="caddy").save(file)
    assert import_file(file, "caddy", Corrections(mass=0.25)).mass == 0.25
