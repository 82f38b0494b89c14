import pytest

# Each link's joint: its place on the parent, its axis and its range. Then the length of the link's rod.
SIX = [
    ("0 0 0.08", "0 0 1", 3.0, 0.1),
    ("0 0 0.1", "0 1 0", 2.0, 0.36),
    ("0 0 0.36", "0 1 0", 2.6, 0.2),
    ("0 0 0.2", "0 0 1", 3.0, 0.12),
    ("0 0 0.12", "0 1 0", 2.1, 0.06),
    ("0 0 0.06", "0 0 1", 3.0, 0.05),
]


def link(name, geometry="", at="0 0 0", mass=1.0, inertia=0.002):
    shape = f'<origin xyz="{at}"/><geometry>{geometry}</geometry>'
    tensor = f'<inertia ixx="{inertia}" iyy="{inertia}" izz="{inertia}" ixy="0" ixz="0" iyz="0"/>'
    inertial = f'<inertial><origin xyz="{at}"/><mass value="{mass}"/>{tensor}</inertial>'
    shapes = f"<visual>{shape}</visual><collision>{shape}</collision>" if geometry else ""
    return f'<link name="{name}">{inertial if geometry else ""}{shapes}</link>\n'


def joint(name, kind, parent, child, at, axis="0 0 1", limits=(0, 0), effort=60, more=""):
    limit = f'<limit lower="{limits[0]}" upper="{limits[1]}" effort="{effort}" velocity="2"/>'
    ends = f'<parent link="{parent}"/><child link="{child}"/>'
    return f'<joint name="{name}" type="{kind}">{ends}<origin xyz="{at}"/><axis xyz="{axis}"/>{limit}{more}</joint>\n'


def finger(name, size, at):
    return link(name, f'<box size="{size}"/>', at, 0.03, 1e-5)


def sliding(palm):
    """Pads that are 70 mm apart when open, and whose tips are 130 mm along the palm."""
    mimic = '<mimic joint="a" multiplier="-1"/>'
    return (
        finger("a", "0.02 0.01 0.08", "0 0.005 0.04")
        + finger("b", "0.02 0.01 0.08", "0 -0.005 0.04")
        + joint("a", "prismatic", palm, "a", "0 0 0.05", "0 1 0", (0, 0.035), 30)
        + joint("b", "prismatic", palm, "b", "0 0 0.05", "0 1 0", (-0.035, 0), 30, mimic)
    )


def swinging(palm):
    return (
        finger("still", "0.02 0.01 0.1", "0 0 0.05")
        + finger("a", "0.02 0.01 0.1", "0 0 0.05")
        + joint("still", "fixed", palm, "still", "0 -0.02 0.05")
        + joint("a", "revolute", palm, "a", "0 0.015 0.05", "-1 0 0", (-0.25, 1.4), 3)
    )


def linked(palm):
    """Each side is a parallelogram's: a knuckle of 60 mm swings out by up to 0.7 rad, and its pad turns back."""
    text = ""
    for name, side in (("a", 1), ("b", -1)):
        follow = '<mimic joint="a_knuckle"/>' if side < 0 else ""
        axis = f"{-side} 0 0"
        text += finger(f"{name}_knuckle", "0.015 0.008 0.06", "0 0 0.03") + finger(name, "0.02 0.01 0.05", "0 0 0.025")
        text += joint(
            f"{name}_knuckle", "revolute", palm, f"{name}_knuckle", f"0 {side * 0.005} 0.05", axis, (0, 0.7), 4, follow
        )
        back = '<mimic joint="a_knuckle" multiplier="-1"/>'
        text += joint(name, "revolute", f"{name}_knuckle", name, "0 0 0.06", axis, (-0.7, 0), 0, back)
    return text


def arm(gripper="sliding", keep=range(6)):
    """A URDF of an arm that points straight up at rest. A joint that is not kept is fixed."""
    text = link("l0", '<cylinder radius="0.07" length="0.08"/>', "0 0 0.04", 3, 0.005)
    for index, (at, axis, limit, length) in enumerate(SIX, 1):
        rod = f'<cylinder radius="0.03" length="{length}"/>' if index < 6 else '<box size="0.04 0.09 0.05"/>'
        text += link(f"l{index}", rod, f"0 0 {length / 2}", 4 * length, 0.4 * length**3 + 1e-4)
        kind = "revolute" if index - 1 in keep else "fixed"
        text += joint(f"j{index}", kind, f"l{index - 1}", f"l{index}", at, axis, (-limit, limit))
    text += link("flange") + joint("flange", "fixed", "l6", "flange", "0 0 0.05")
    fingers = {"sliding": sliding, "swinging": swinging, "linked": linked}[gripper]("l6") if gripper else ""
    return f'<?xml version="1.0"?>\n<robot name="Test Arm">\n{text}{fingers}</robot>\n'


@pytest.fixture(scope="session")
def urdf():
    return arm


MJCF = """<mujoco model="rover">
  <default><geom type="capsule" size="0.03"/><joint axis="0 1 0" range="-140 140"/></default>
  <worldbody>
    <geom type="plane" size="0 0 1"/>
    <body name="toy" pos="1 0 0.1"><freejoint/><geom type="sphere"/></body>
    <body name="chassis" pos="2 1 0">
      <joint name="x" type="slide" axis="1 0 0" limited="false"/>
      <joint name="y" type="slide" axis="0 1 0" limited="false"/>
      <joint name="yaw" axis="0 0 1" limited="false"/>
      <geom type="box" size="0.2 0.2 0.15" pos="0 0 0.17" mass="40"/>
      <body name="l1" pos="0.05 0 0.32"><joint name="j1" axis="0 0 1"/><geom fromto="0 0 0 0 0 0.15"/>
        <body name="l2" pos="0 0 0.25"><joint name="j2" pos="0 0 -0.1" ref="30"/><geom fromto="0 0 -0.1 0 0 0.3"/>
          <body name="l3" pos="0 0 0.3"><joint name="j3"/><joint name="play" armature="0.01" range="-0.5 0.5"/>
            <geom fromto="0 0 0 0 0 0.35"/>
            <body name="l4" pos="0 0 0.35"><joint name="j4"/><geom fromto="0 0 0 0 0 0.04"/>
              <body name="palm" pos="0 0 0.07"><joint name="j5" axis="0 0 1"/>
                <geom type="box" size="0.02 0.05 0.02" pos="0 0 0.02"/><site name="tip" pos="0 0 0.1"/>
                <body name="a" pos="0 0.04 0.04"><joint name="a" type="slide" axis="0 -1 0" range="0 0.04"/>
                  <geom type="box" size="0.01 0.005 0.035" pos="0 0.005 0.035"/></body>
                <body name="b" pos="0 -0.04 0.04"><joint name="b" type="slide" range="0 0.04"/>
                  <geom type="box" size="0.01 0.005 0.035" pos="0 -0.005 0.035"/></body>
              </body>
            </body>
          </body>
        </body>
      </body>
    </body>
  </worldbody>
  <equality><joint joint1="b" joint2="a"/></equality>
  <actuator><motor joint="j2" gear="50" ctrlrange="-2 2"/><position joint="j3" kp="99" forcerange="-70 70"/></actuator>
</mujoco>
"""


@pytest.fixture(scope="session")
def mjcf():
    """A scene, in degrees, with a rover whose arm has backlash, a joint off its body's origin, and a `ref`."""
    return MJCF
