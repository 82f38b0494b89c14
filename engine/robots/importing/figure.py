"""A robot that stands still, to be fitted with meshes."""

import re

import mujoco
import numpy as np
from scipy.spatial import KDTree

from simgen.robots.build import PREFIX, add_robot, visible_meshes
from simgen.robots.importing.poses import pose
from simgen.robots.importing.solids import shapes_of
from simgen.robots.importing.source import Shape, surface_points
from simgen.robots.posing import Poser
from simgen.robots.spec import Robot

ON_LINK = 0.035  # mean m from a link's own surface, of a mesh that is that link's

Outfit = dict[str, list[Shape]]  # by link, in its frame


class Figure:
    """The robot at home, in the frame of its floor or table."""

    def __init__(self, robot: Robot) -> None:
        spec = mujoco.MjSpec()
        spec.compiler.degree = False
        add_robot(spec, robot)
        self.robot, self._model = robot, spec.compile()
        self._poser, self._data = Poser(robot, self._model), mujoco.MjData(self._model)
        self._poser.rest(self._data.qpos)
        self.shapes = {name: [Shape(m, color) for color, m in own] for name, own in visible_meshes(robot).items()}
        self.groups: dict[str, str] = {}  # by link: the first of those that move as one with it
        self._surfaces: dict[str, KDTree] = {}
        for link in robot.links:
            self.groups[link.name] = link.name if link.joint or not link.parent else self.groups[link.parent]
            solids = shapes_of(link.solids)
            if robot.look is None and not any(each.covers for each in robot.links):
                self.shapes[link.name] = solids
            if len(points := surface_points(self.shapes.get(link.name) or solids)):
                self._surfaces[link.name] = KDTree(points)

    def open(self, hand: int, opening: float) -> None:
        self._poser.open(self._data.qpos, hand, opening)

    def position(self, joint: str) -> float:
        return float(self._data.joint(PREFIX + joint).qpos[0])

    def pose(self, link: str) -> np.ndarray:
        mujoco.mj_kinematics(self._model, self._data)
        body, floor = self._data.body(PREFIX + link), self.robot.base.table_height * (self.robot.base.kind != "bolted")
        return pose(np.add(body.xpos, (0, 0, floor)), body.xquat)

    def distance(self, link: str, points: np.ndarray) -> float:
        """The mean, from its surface, or from its origin if it has none."""
        return float(self._surfaces.get(link, KDTree([(0, 0, 0)])).query(points[::5])[0].mean())


def plain(name: str) -> str:
    """What is left of a name when two makers' spellings are set aside."""
    return re.sub(r"[\W_]", "", name.lower())
