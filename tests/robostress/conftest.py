import numpy as np
import pytest

from simgen.robostress import load_stress
from simgen.robots.spec import Robot, carrying, load_robot
from simgen.tasks.build import build_blueprint
from simgen.tasks.library import load_task
from simgen.world.blueprint import Settings
from simgen.world.records import UNSTABLE
from simgen.world.worlds import Worlds


class Rig:
    """One joint high above the table, stepped by the real kernel. Its link has `inertia`, and its motor `armature`."""

    def __init__(
        self, *faults, inertia=1.0, armature=0.0, axis=(0, 0, 1), mass=1.0, lever=0.0, powered=False, step=0.005
    ):
        panda, speck = load_robot("panda"), {"mass": 1e-5, "inertia": [1e-8] * 3 + [0] * 3}
        joint = {"name": "hinge", "axis": axis, "range": [-90, 90], "max_effort": 100, "max_speed": 50}
        own = {"mass": mass, "center": [lever, 0, 0], "inertia": [inertia - mass * lever**2] * 3 + [0] * 3}
        links = [
            {"name": "post", "pos": [0, 0, 2], **speck},
            {"name": "hand", "parent": "post", "joint": joint | {"armature": armature, "damping": 0}, **own},
            *(link.model_dump() | speck | {"solids": []} for link in panda.links[-2:]),
        ]
        arm = panda.arms[0].replace(home=[0], tool={"link": "hand", "pos": [1, 0, 0]})
        changes = {"name": "rig", "look": None, "arms": [arm], "links": links}
        robot = Robot.parse(panda.model_dump() | changes)
        settings = Settings(action_mode="joint_pos", stress=load_stress({"faults": faults}))
        with carrying({"panda": robot}):
            blueprint = build_blueprint(load_task("reach"), settings)
        mjcf = blueprint.scene.mjcf.replace('timestep="0.005"', f'timestep="{step}"')
        self.worlds = worlds = Worlds(blueprint.replace(scene=blueprint.scene.replace(mjcf=mjcf)))
        self.model, self.worn = worlds.batch.models[0], worlds.wear.table["joints"][0, 0]
        if not powered:
            worlds.arm["joint_stiffness"] = worlds.arm["tool_stiffness"] = 0
        start = worlds.reset(0, 0)
        worlds.batch.qpos[0, 0] = 0
        worlds.begin(0, start._replace(state=worlds.batch.state[0].copy()))

    @property
    def link(self):
        return self.worlds.batch.qpos[0, 0]

    @property
    def encoder(self):
        return float(self.worlds.observations[0, 0])

    def pull(self, torque):
        """A steady torque on the link, by a weak spring whose anchor is far away."""
        self.model.jnt_stiffness[0], self.model.qpos_spring[0] = 1e-6, 1e6 * torque

    def step(self, goal=0.0, steps=1):
        for _ in range(steps):
            self.worlds.step(np.array([goal, -1.0]))
        assert self.worlds.episodes["outcome"][0] != UNSTABLE
        return self.link


@pytest.fixture
def rig():
    return Rig
