import numpy as np
import pytest
import trimesh
from scipy.spatial.transform import Rotation

from simgen.core.errors import InputError
from simgen.robots.build import visible_meshes
from simgen.robots.importing.dressing import dress
from simgen.robots.importing.notes import Notes
from simgen.robots.importing.poses import pose
from simgen.robots.spec import load_robot
from simgen.tasks.build import build_blueprint
from simgen.tasks.expert import Expert
from simgen.tasks.library import load_task
from simgen.tasks.refinement.trials import trial
from simgen.world.worlds import Worlds

RED = (1.0, 0.0, 0.0, 1.0)


def makers_files(folder, robot):
    """The robot's arm in red, as a URDF with other names and with every frame turned. Returns each link's mesh."""
    links, looks, text = robot.chain(robot.arms[0].tool.link), visible_meshes(robot), '<robot name="other">'
    turns = {link.name: pose(turn=Rotation.random(rng=n).as_matrix()) for n, link in enumerate(links)} | {None: pose()}
    turns[links[-1].name] = pose()  # so that fingers are easy to add
    meshes = {link.name: trimesh.util.concatenate([mesh for _, mesh in looks[link.name]]) for link in links}
    for n, link in enumerate(links):
        meshes[link.name].copy().apply_transform(turns[link.name].T).export(folder / f"part{n}.stl")
        red = '<material name="red"><color rgba="1 0 0 1"/></material>'
        text += f'<link name="p{n}"><visual><geometry><mesh filename="part{n}.stl"/></geometry>{red}</visual></link>'
        if link.parent:
            at = turns[link.parent].T @ pose(link.pos, link.quat) @ turns[link.name]
            axis = turns[link.name][:3, :3].T @ (link.joint.axis if link.joint else (0, 0, 1))
            rpy = Rotation.from_matrix(at[:3, :3]).as_euler("xyz")
            xyz, rpy, axis = (" ".join(map(str, each)) for each in (at[:3, 3], rpy, axis))
            text += f'<joint name="a{n}" type="{"continuous" if link.joint else "fixed"}"><parent link="p{n - 1}"/>'
            text += f'<child link="p{n}"/><origin xyz="{xyz}" rpy="{rpy}"/><axis xyz="{axis}"/></joint>'
    (folder / "other.urdf").write_text(text + "</robot>")
    return meshes


def test_meshes_find_their_links_whatever_the_frames_and_change_no_bit_of_an_episode(tmp_path):
    meshes = makers_files(tmp_path, panda := load_robot("panda"))
    dressed = dress(panda, tmp_path, Notes())
    assert dressed.covered == [f"link{n}" for n in range(8)] and dressed.bare == ["hand", "left_finger", "right_finger"]
    for name, ((color, mesh),) in ((name, visible_meshes(dressed.robot)[name]) for name in dressed.covered):
        assert color == RED
        np.testing.assert_allclose(mesh.bounds, meshes[name].bounds, atol=3e-4)
    dressed.robot.save(tmp_path / "red.yaml")
    ends = []
    for robot in ("panda", str(tmp_path / "red.yaml")):
        expert = Expert(Worlds(build_blueprint(load_task("pick_place", robot))))
        assert trial(expert, 3) is None
        ends.append(expert.worlds.batch.state.copy())
    np.testing.assert_array_equal(*ends)


def test_meshes_alone_are_matched_by_name_in_any_unit(tmp_path):
    looks = visible_meshes(panda := load_robot("panda"))
    for name, meshes in looks.items():
        meshes[0][1].copy().apply_scale(1000).export(
            tmp_path / f"{name.removeprefix('left_').removeprefix('right_')}.stl"
        )
    assert dress(panda, tmp_path, Notes()).covered == list(looks)


def test_a_hand_does_not_wear_the_gripper_of_its_arms_maker(tmp_path):
    makers_files(tmp_path, load_robot("panda"))
    box = '<visual><origin xyz="0 {} 0.03"/><geometry><box size="0.02 0.01 0.06"/></geometry></visual>'
    slide = '<joint name="f{0}" type="prismatic"><parent link="p8"/><child link="f{0}"/><origin xyz="0 0 0.06"/>'
    slide += '<axis xyz="0 {0} 0"/><limit lower="0" upper="0.04"/></joint>'
    fingers = "".join(f'<link name="f{side}">{box.format(side * 0.005)}</link>{slide.format(side)}' for side in (1, -1))
    model = tmp_path / "other.urdf"
    model.write_text(model.read_text().replace("</robot>", fingers + "</robot>"))
    assert len(dress(load_robot("panda"), model, Notes()).covered) == 11
    assert dress(load_robot("dexterous"), model, Notes()).covered == [f"link{n}" for n in range(8)]


def test_another_robots_meshes_are_refused(tmp_path):
    makers_files(tmp_path, load_robot("panda"))
    with pytest.raises(InputError, match="Nothing in .* fits the mobile"):
        dress(load_robot("mobile"), tmp_path, Notes())
