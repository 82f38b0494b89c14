import mujoco
import pytest

from simgen.core.errors import InputError
from simgen.robots.build import add_robot
from simgen.robots.spec import load_robot
from simgen.tasks.build import build_blueprint
from simgen.tasks.library import load_task
from simgen.world.blueprint import Settings


def edited(tmp_path, old, new):
    text = load_robot("panda").to_yaml()
    assert old in text
    path = tmp_path / "robot.yaml"
    path.write_text(text.replace(old, new))
    return path


def test_a_robot_survives_its_file(tmp_path):
    load_robot("panda").save(tmp_path / "copy.yaml")
    assert load_robot(tmp_path / "copy.yaml") == load_robot("Panda")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("name: link2", "name: link1", "two links are named 'link1'"),
        ("parent: link3", "parent: link9", "'link4' needs a parent"),
        ("link: hand", "link: palm", "no link named 'palm'"),
        ("opening: 0.08", "opening: 0.0", "from shut to wide open"),
        ("max_effort: 87.0", "max_effort: -87.0", "max_effort"),
        ("armature", "armatur", "Did you mean 'armature'"),
        ("look: panda", "look: pand", "Unknown look 'pand'"),
        ("link3", "upper_arm", "needs a link named 'link3'"),
    ],
)
def test_a_fault_in_a_robot_file_is_named(tmp_path, old, new, message):
    with pytest.raises(InputError, match=message):
        add_robot(mujoco.MjSpec(), load_robot(edited(tmp_path, old, new)))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"solids": [{"shape": "box", "size": [0.1, 0.1]}]}, r"box of link 'link3' has the size \[0.1, 0.1\]"),
        ({"inertia": [1, 1, -1, 0, 0, 0]}, "MuJoCo refuses the robot panda: .*inertia.*link3"),
    ],
)
def test_a_robot_that_mujoco_refuses_is_bad_input(tmp_path, change, message):
    panda = load_robot("panda")
    links = [link.replace(**change) if link.name == "link3" else link for link in panda.links]
    panda.replace(links=links).save(tmp_path / "robot.yaml")
    with pytest.raises(InputError, match=message):
        build_blueprint(load_task("lift", tmp_path / "robot.yaml"), Settings(), 0)


def test_home_needs_an_angle_a_joint():
    panda = load_robot("panda")
    with pytest.raises(InputError, match="2 angles for 7 joints"):
        panda.replace(arms=[panda.arms[0].replace(home=[0, 0])])


def test_an_unknown_robot_lists_the_built_in_ones():
    with pytest.raises(InputError, match="Did you mean 'panda'"):
        load_robot("pnada")


def test_a_robot_without_a_look_shows_its_solids():
    spec = mujoco.MjSpec()
    add_robot(spec, load_robot("panda").replace(look=None))
    model = spec.compile()
    assert model.nmesh == 0
    assert mujoco.MjvOption().geomgroup[model.geom_group].all()
