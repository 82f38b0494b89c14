"""A copy of one world in which motions are tried before they are made. Nothing here touches the real one."""

import copy
from collections.abc import Iterable

import mujoco
import numpy as np

from simgen.physics.batch import STATE
from simgen.physics.native import address_of
from simgen.physics.solids import Vector
from simgen.physics.spatial import compose, quaternion, vector
from simgen.robots.build import PREFIX
from simgen.robots.posing import Poser
from simgen.scenes.soft import make_ghosts_solid
from simgen.tasks.motion.sweep import (
    ANY_TURN,
    ARM,
    CARRIED,
    CLEAR,
    FINGER,
    IGNORED,
    LINE,
    MAX_CLEARANCE,
    OBSTACLE,
    TARGET,
    UNREACHABLE,
    sweep,
)
from simgen.tasks.motion.waypoints import Pose, Setback, the_long_way
from simgen.world.records import FIRST_FINGER, ROBOT, TOOL_FIELDS
from simgen.world.worlds import Worlds

COARSE_STEP, FINE_STEP = 0.025, 0.01  # m between samples, in the open and at close quarters
PART_CLEARANCE = 0.0005  # m
NEARLY_SQUARE = 0.2  # rad by which an arm with too few joints may be askew where it takes hold or lets go
MAX_SAMPLES = 8000  # for one plan. An ordinary one takes a few hundred

Mark = tuple[np.ndarray, np.ndarray, np.ndarray]


class Rehearsal:
    """Each move goes on from where the last one ended. `mark` and `rewind` go back to try another."""

    def __init__(self, worlds: Worlds) -> None:
        self._worlds = worlds
        self._model = copy.copy(worlds.nominal)
        make_ghosts_solid(self._model)
        self._model.opt.enableflags |= int(mujoco.mjtEnableBit.mjENBL_OVERRIDE)
        self._model.opt.o_margin = MAX_CLEARANCE
        # One contact a pair tells the distance, and is cheaper than several.
        self._model.opt.disableflags |= int(mujoco.mjtDisableBit.mjDSBL_MULTICCD)
        self._data = mujoco.MjData(self._model)
        self._qpos = self._data.qpos
        self._lines = np.zeros(1, LINE)
        self._line = self._lines[0]
        owner = worlds.geom_owner[: self._model.ngeom]
        self._by_hand = [_roles(worlds, hand) for hand in range(len(worlds.arm))]
        self._roles, self._own = self._by_hand[0].copy(), owner <= ROBOT
        self._geoms = [np.flatnonzero(owner == row) for row in range(len(worlds.names))]
        self._poser = Poser(worlds.blueprint.scene.robot, self._model)
        joints = worlds.arm["joints"][:, : worlds.arm["n"][0]]
        self._joints, self._dofs, self._home = joints["qpos"], joints["dof"], joints["home"]
        self._entity_qpos = worlds.entities["qpos"]
        self._arguments = (address_of(self._model), address_of(self._data), worlds.arm, self._lines, self._roles)
        self._world = self._samples = 0
        self.random: np.random.Generator | None = None

    def load(self, world: int, random: np.random.Generator | None = None, hand: int = 0) -> None:
        """Take on a world's present state, sizes included.

        With `random` it tries harder: routes are searched for by sampling, and joints may go nearer to their limits.
        """
        self.random = random
        self._worlds.resizer.apply(self._model, self._worlds.scales[world])
        self.load_state(world, hand)
        self._samples = 0
        self._line["easy"] = random is None

    def load_state(self, world: int, hand: int = 0) -> None:
        """Take on a world's state alone, which is enough for the arm's own kinematics."""
        self._world = world
        mujoco.mj_setState(self._model, self._data, self._worlds.batch.state[world], STATE)
        self._roles[:] = self._by_hand[hand]
        self._line["carried_qpos"], self._line["easy"], self._line["hand"] = -1, False, hand

    @property
    def hand(self) -> int:
        return int(self._line["hand"])

    def use(self, hand: int) -> None:
        """Move this arm from now on. The other stays where it is as an obstacle, with whatever it carries."""
        if hand != self.hand:
            self._roles[self._own] = self._by_hand[hand][self._own]
            self._roles[self._roles == CARRIED] = OBSTACLE
            self._line["hand"], self._line["carried_qpos"] = hand, -1

    def afresh(self) -> None:
        """Allow as much work again, for a try with another arm or from another place."""
        self._samples = 0

    def put(self, entity: int, pose: Pose) -> None:
        start = self._entity_qpos[self._world, entity]
        self._qpos[start : start + 7] = (*pose.pos, *pose.quat)

    def stand_at(self, stance: Vector) -> None:
        """Put a wheeled base at an x, y and yaw."""
        first = self._worlds.arm["base"]["qpos"][0]
        self._qpos[first : first + len(stance)] = stance

    def check(self, clearance: float) -> None:
        """Raise a `Setback` if the arm or its load is this near to anything."""
        self._line["between"] = clearance
        if (found := sweep(*self._arguments, True)) != CLEAR:
            raise self._setback(found)

    def mark(self) -> Mark:
        return self._qpos.copy(), self._roles.copy(), self._lines.view(np.uint8).copy()

    def rewind(self, mark: Mark) -> None:
        self._qpos[:], self._roles[:], self._lines.view(np.uint8)[:] = mark

    @property
    def joints(self) -> np.ndarray:
        return np.asarray(self._qpos[self._joints[self.hand]])

    @property
    def exhausted(self) -> bool:
        """Whether this plan has had its share of work. It is counted and not timed, so that results repeat."""
        return self._samples > MAX_SAMPLES

    @property
    def progress(self) -> float:
        """The share of the last move that was clear."""
        return float(self._line["progress"])

    def set_opening(self, opening: float) -> None:
        self._poser.open(self._qpos, self.hand, opening)

    def aim_at(self, entity: int) -> None:
        """Let the fingers come close to `entity`."""
        self._roles[self._geoms[entity]] = TARGET

    def ignore(self, entities: Iterable[int]) -> None:
        for entity in entities:
            self._roles[self._geoms[entity]] = IGNORED

    def carry(self, entity: int, in_hand: Pose) -> None:
        self._roles[self._geoms[entity]] = CARRIED
        self._line["carried_qpos"] = self._entity_qpos[self._world, entity]
        self._line["carried_pos"], self._line["carried_quat"] = in_hand

    def move_part(self, part: int, position: float, opening: float) -> None:
        """Set a part's joint, and check that it runs into nothing, nor into the arm with its fingers this far open."""
        self._qpos[self._entity_qpos[self._world, part]] = position
        self.set_opening(opening)
        for role in (CARRIED, TARGET):
            self._roles[self._geoms[part]] = role
            self.check(PART_CLEARANCE)

    def jump(self, pose: Pose) -> None:
        """Put the arm as it would be at `pose`, through whatever is on the way."""
        # A solution that has wound itself up on the way is no proof that there is none, so it starts from home.
        self._qpos[self._joints[self.hand]] = self._home[self.hand]
        try:
            self._go(pose, 2 * COARSE_STEP, 0.0, 0.0, 0.0)
        except Setback:
            start = Pose(vector(self._line["from_pos"]), quaternion(self._line["from_quat"]))
            if not (corners := the_long_way(start, pose)):
                raise
            self._qpos[self._joints[self.hand]] = self._home[self.hand]
            for each in (*corners, pose):
                self._go(each, 2 * COARSE_STEP, 0.0, 0.0, 0.0)

    def shift(self, pose: Pose) -> None:
        """Move to a pose nearby, whatever is in the way."""
        self._go(pose, 2 * COARSE_STEP, 0.0, 0.0, 0.0)

    def solve(self, pose: Pose) -> np.ndarray:
        """The joint angles for a nearby pose, or the nearest that there are."""
        self._set_line(pose, 0.0, 0.0, 0.0, 0.0)
        sweep(*self._arguments, False)
        return self.joints

    def nearest(self, pose: Pose) -> Pose:
        """Move to a pose, and give it with the turn that an arm with too few joints really has there."""
        self._set_line(pose, 2 * COARSE_STEP, 0.0, 0.0, 0.0)
        sweep(*self._arguments, False)
        arm = self._worlds.arm[self.hand]
        return Pose(pose.pos, compose(quaternion(self._data.xquat[arm["tool_body"]]), quaternion(arm["tool_quat"])))

    def creep(self, pose: Pose, clearance: float, leaving: bool = False) -> None:
        """A short straight move at close quarters. When `leaving`, it may start in contact."""
        at_start, askew = (-0.003, ANY_TURN) if leaving else (clearance, NEARLY_SQUARE)
        self._go(pose, FINE_STEP, at_start, clearance, clearance, askew)

    def travel(self, pose: Pose, at_start: float, at_end: float, between: float) -> None:
        """A straight move through the open, which keeps more clearance the further it is from its ends."""
        self._go(pose, COARSE_STEP, at_start, at_end, between)

    def in_the_way(self, entity: int, pose: Pose, clearance: float, but: Iterable[int] = ()) -> int | None:
        """What an object alone would come too near if it stood at `pose`."""
        mark = self.mark()
        self._roles[self._own] = IGNORED
        self.ignore(but)
        self._roles[self._geoms[entity]] = CARRIED
        self.put(entity, pose)
        self._line["between"] = clearance
        found = sweep(*self._arguments, True)
        self.rewind(mark)
        return None if found == CLEAR else int(self._worlds.geom_owner[found])

    def load_response(self, entity: int) -> tuple[np.ndarray, np.ndarray]:
        """The accelerations of the tool and of the joints under the weight of a held object."""
        model, data = self._model, self._data
        body = self._worlds.entities["body"][self._world, entity]
        actual = self._worlds.batch.models[self._world]
        for stage in (mujoco.mj_kinematics, mujoco.mj_comPos, mujoco.mj_makeM):
            stage(model, data)
        thing = Pose(vector(data.xpos[body]), quaternion(data.xquat[body]))
        center = thing.then(Pose(vector(actual.body_ipos[body]), thing.quat)).pos
        hand, jacobian = self._worlds.arm["tool_body"][self.hand], np.empty((6, model.nv))
        mujoco.mj_jac(model, data, jacobian[:3], None, center, hand)
        weight = actual.body_mass[body] * model.opt.gravity @ jacobian[:3]
        mujoco.mj_jac(model, data, jacobian[:3], jacobian[3:], self._tool_point(), hand)
        dofs = self._dofs[self.hand]
        accel = np.linalg.solve(self._inertia(), weight[dofs])
        return jacobian[:, dofs] @ accel, accel

    def _tool_point(self) -> np.ndarray:
        return np.asarray(self._worlds.episodes[TOOL_FIELDS[self.hand][0]][self._world])

    def _inertia(self) -> np.ndarray:
        n = self._joints.shape[1]
        lower = np.tril(self._data.M[self._worlds.arm["inertia_index"][self.hand, :n, :n]])
        return np.asarray(lower + np.tril(lower, -1).T)

    def arm_dynamics(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Over the arm's joints: the tool's Jacobian, the inverse of the inertia, and the torques that hold it up."""
        model, data, arm = self._model, self._data, self._worlds.arm[self.hand]
        for stage in (mujoco.mj_kinematics, mujoco.mj_comPos, mujoco.mj_makeM, mujoco.mj_comVel):
            stage(model, data)
        jacobian, bias, dofs = np.empty((6, model.nv)), np.empty(model.nv), self._dofs[self.hand]
        mujoco.mj_jac(model, data, jacobian[:3], jacobian[3:], self._tool_point(), arm["tool_body"])
        mujoco.mj_rne(model, data, 0, bias)
        return jacobian[:, dofs], np.linalg.inv(self._inertia()), bias[dofs]

    def _set_line(self, pose: Pose, step: float, at_start: float, at_end: float, between: float) -> None:
        line = self._line
        line["pos"], line["quat"], line["askew"] = *pose, ANY_TURN
        line["step"], line["at_start"], line["at_end"], line["between"] = step, at_start, at_end, between

    def _go(
        self, pose: Pose, step: float, at_start: float, at_end: float, between: float, askew: float = ANY_TURN
    ) -> None:
        self._set_line(pose, step, at_start, at_end, between)
        self._line["askew"] = askew
        found = sweep(*self._arguments, False)
        self._samples += int(self._line["samples"])
        if found != CLEAR:
            raise self._setback(found)

    def _setback(self, found: int) -> Setback:
        # An arm that is in its own way has folded as far as it can.
        owner = ROBOT if found == UNREACHABLE else int(self._worlds.geom_owner[found])
        return Setback("blocked", other=owner) if owner > ROBOT else Setback("out_of_reach")


def _roles(worlds: Worlds, hand: int) -> np.ndarray:
    """Each geom's part while one arm moves. A lone bolted arm's foot counts as the arm, and any other body does not."""
    robot, model, owner = worlds.blueprint.scene.robot, worlds.nominal, worlds.geom_owner[: worlds.nominal.ngeom]
    alone = len(robot.arms) == 1 and robot.base.kind == "bolted"
    links = robot.links if alone else robot.links_of(robot.arms[hand])
    moving = np.isin(model.geom_bodyid, [model.body(PREFIX + link.name).id for link in links])
    return np.select([moving & (owner <= FIRST_FINGER), moving], [FINGER, ARM], OBSTACLE)
