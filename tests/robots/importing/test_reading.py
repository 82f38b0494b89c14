import mujoco
import numpy as np
import pytest
import trimesh

from simgen.core.errors import InputError
from simgen.robots.importing.notes import Notes
from simgen.robots.importing.poses import pose
from simgen.robots.importing.reading import read_source

ROD = '<cylinder radius="0.03" length="0.36"/>'


def read(folder, text, name="arm.urdf", notes=None):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return read_source(folder / name, notes or Notes())


@pytest.mark.parametrize("kind", ["urdf", "mjcf"])
def test_every_body_is_where_mujoco_puts_it(tmp_path, urdf, mjcf, kind):
    text = mjcf if kind == "mjcf" else urdf("linked").replace('xyz="0 0 0.2"', 'xyz="0 0.1 0.2" rpy="0.3 -0.5 1"')
    source, spec = read(tmp_path, text), mujoco.MjSpec.from_string(text)
    spec.compiler.fusestatic = False
    data = mujoco.MjData(model := spec.compile())
    angles = {body.axle.name: 0.1 * n - 0.4 for n, body in enumerate(source.bodies.values()) if body.joint}
    for name, angle in angles.items():
        data.joint(name).qpos = angle
    mujoco.mj_kinematics(model, data)
    poses = source.poses(angles)
    for body in map(data.body, range(1, model.nbody)):
        found = poses[body.name] @ source.bodies[body.name].frames[body.name]
        np.testing.assert_allclose(found, pose(body.xpos, body.xquat), atol=1e-9)


def test_a_motors_limit_counts_its_gear(tmp_path, mjcf):
    bodies = read(tmp_path, mjcf).bodies
    assert [bodies[name].axle.effort for name in ("l1", "l2", "l3_j3")] == [None, 100, 70]


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace('version="1.0"', 'version="1.0" encoding="UTF-16"').encode("utf-16"),
        lambda text: "<!-- ---- made by a tool ---- -->\n" + text,
        lambda text: text.replace("</robot>", '<gazebo><sensor:camera xacro:n="1"/></gazebo></robot>'),
        lambda text: text.replace("<robot ", '<robot xmlns="http://www.ros.org" '),
        lambda text: text.replace('xyz="0 0 0.36"', 'xyz=" 0, 0, 3.6E-1 "'),
    ],
)
def test_a_file_as_people_save_it_reads_the_same(tmp_path, urdf, saved):
    clean, other = read(tmp_path, urdf()).poses(), read(tmp_path, saved(urdf())).poses()
    assert list(clean) == list(other)
    np.testing.assert_array_equal(list(clean.values()), list(other.values()))


@pytest.mark.parametrize(
    ("stated", "kept"),
    [
        ("package://my_arm/meshes/rod.stl", "my_arm/meshes/rod.stl"),
        ("package://as_it_was_once_named/meshes/visual/rod.stl", "my_arm/meshes/visual/rod.stl"),
        ("package://a_sibling/meshes/rod.stl", "a_sibling/meshes/rod.stl"),
        ("$(find my_arm)/meshes/rod.obj", "my_arm/meshes/rod.obj"),
        ("file:///home/someone/ws/src/my_arm/meshes/rod.stl", "my_arm/meshes/rod.stl"),
        ("..\\meshes\\Rod.STL", "my_arm/meshes/rod.stl"),
        ("../meshes/my%20rod.dae", "my_arm/meshes/my rod.dae"),
    ],
)
def test_a_mesh_is_found_and_taken_in_metres(tmp_path, urdf, stated, kept):
    (tmp_path / kept).parent.mkdir(parents=True)
    trimesh.creation.box((50, 60, 360)).export(tmp_path / kept)
    source = read(
        tmp_path, urdf().replace(ROD, f'<mesh filename="{stated}"/>'), "my_arm/urdf/arm.urdf", notes := Notes()
    )
    assert source.bodies["l2"].seen[0].mesh.extents == pytest.approx((0.05, 0.06, 0.36))
    assert "millimetres" in notes.assumed[0] and not notes.unknown


def test_a_missing_or_damaged_mesh_is_named(tmp_path, urdf):
    (tmp_path / "cut.stl").write_bytes(b"solid cut\nfacet normal")
    text = urdf().replace(ROD, '<mesh filename="gone.stl"/>', 1).replace(ROD, '<mesh filename="cut.stl"/>')
    assert not read(tmp_path, text, notes=(notes := Notes())).bodies["l2"].seen
    assert "gone.stl" in notes.unknown[0] and "cut.stl is cut short" in notes.unknown[1]


def test_an_included_file_finds_its_own_meshes_and_needs_no_textures(tmp_path, mjcf):
    (tmp_path / "rover/assets").mkdir(parents=True)
    trimesh.creation.box((0.4, 0.3, 0.2)).export(tmp_path / "rover/assets/hull.stl")
    assets = '<texture type="2d" file="gone.png"/><material name="m" texture="gone"/><mesh file="hull.stl"/>'
    inner = mjcf.replace('type="box" size="0.2 0.2 0.15"', 'type="mesh" mesh="hull" material="m"')
    (tmp_path / "rover/rover.xml").write_text(
        inner.replace("<default>", f'<compiler meshdir="assets"/><asset>{assets}</asset><default>')
    )
    source = read(tmp_path, '<mujoco><include file="rover/rover.xml"/></mujoco>', "scene.xml")
    assert source.bodies["chassis"].solid[0].mesh.extents == pytest.approx((0.4, 0.3, 0.2))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("</robot>", "", "damaged"),
        ("robot", "sdf", "starts with <sdf>"),
        ('<child link="l3"/>', '<child link="l9"/>', "joint 'j3' names the link 'l9'"),
        ('<child link="l3"/>', '<child link="l2"/>', "child of two joints"),
        ('<parent link="l0"/>', '<parent link="l4"/>', "form a ring"),
        ('name="l3"', 'name="l2"', "two links are named 'l2'"),
        ('xyz="0 0 0.36"', 'xyz="0 0 0,36"', "link 'l3'.*a point for decimals"),
        ('xyz="0 0 0.36"', 'xyz="0 0 nan"', "should be 3 numbers"),
        ('xyz="0 0 0.36"', 'xyz="0 0 360"', "should be in metres"),
        ('xyz="0 0 0.36"', 'xyz="0 0 ${upper}"', "xacro template"),
        ('"revolute"', '"screw"', "type is 'screw'"),
        ("<robot", '<!DOCTYPE r [<!ENTITY a "b">]><robot', "damaged"),
    ],
)
def test_a_fault_in_a_urdf_is_named(tmp_path, urdf, old, new, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, urdf().replace(old, new))


@pytest.mark.parametrize(
    ("inside", "message"),
    [
        ('<include file="a.xml"/>', "include itself"),
        ('<include file="b.xml"/>', "b.xml, which is missing"),
        ("<x/>", "MuJoCo"),
    ],
)
def test_a_fault_in_mjcf_is_named(tmp_path, inside, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, f"<mujoco>{inside}</mujoco>", "a.xml")
