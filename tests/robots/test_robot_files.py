import mujoco
import pytest

from simgen.core.errors import InputError
from simgen.robots.build import add_robot
from simgen.robots.spec import load_robot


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
