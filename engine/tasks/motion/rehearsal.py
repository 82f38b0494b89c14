"""A copy of one world in which motions are tried before they are made. Nothing here touches the real one."""

import copy
from collections.abc import Iterable

import mujoco
import numpy as np

from simgen.physics.batch import STATE
from simgen.physics.native import address_of
from simgen.physics.spatial import quaternion, vector
from simgen.tasks.motion.sweep import (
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
from simgen.world.records import FIRST_FINGER, ROBOT
from simgen.world.worlds import Worlds

COARSE_STEP, FINE_STEP = 0.025, 0.01  # m between samples, in the open and at close quarters
PART_CLEARANCE = 0.0005  # m
MAX_SAMPLES = 8000  # for one plan. An ordinary one takes a few hundred

Mark = tuple[np.ndarray, np.ndarray, np.ndarray]


class Rehearsal:
    """Each move goes on from where the last one ended. `mark` and `rewind` go back to try another."""

    def __init__(self, worlds: Worlds) -> None:
        self._worlds = worlds
        self._model = copy.copy(worlds.nominal)
        self._model.opt.enableflags |= int(mujoco.mjtEnableBit.mjENBL_OVERRIDE)
        self._model.opt.o_margin = MAX_CLEARANCE
        # One contact a pair tells the distance, and is cheaper than several.
        self._model.opt.disableflags |= int(mujoco.mjtDisableBit.mjDSBL_MULTICCD)
        self._data = mujoco.MjData(self._model)
        self._qpos = self._data.qpos
        self._lines = np.zeros(1, LINE)
        self._line = self._lines[0]
        owner = worlds.geom_owner
        self._plain = np.select([owner <= FIRST_FINGER, owner == ROBOT], [FINGER, ARM], OBSTACLE)
        self._roles = self._plain.copy()
        self._geoms = [np.flatnonzero(owner == row) for row in range(len(worlds.names))]
        self._fingers = worlds.arm["fingers"]["qpos"][0]
        self._joints = worlds.arm["joints"]["qpos"][0, : worlds.arm["n"][0]]
        self._home = worlds.arm["joints"]["home"][0, : len(self._joints)]
        self._entity_qpos = worlds.entities["qpos"]
        self._arguments = (address_of(self._model), address_of(self._data), worlds.arm, self._lines, self._roles)
        self._world = self._samples = 0
        self.random: np.random.Generator | None = None

    def load(self, world: int, random: np.random.Generator | None = None) -> None:
        """Take on a world's present state, sizes included.

        With `random` it tries harder: routes are searched for by sampling, and joints may go nearer to their limits.
        """
        self.random = random
        self._worlds.resizer.apply(self._model, self._worlds.scales[world])
        self.load_state(world)
        self._samples = 0
        self._line["easy"] = random is None

    def load_state(self, world: int) -> None:
        """Take on a world's state alone, which is enough for the arm's own kinematics."""
        self._world = world
        mujoco.mj_setState(self._model, self._data, self._worlds.batch.state[world], STATE)
        self._roles[:] = self._plain
        self._line["carried_qpos"], self._line["easy"] = -1, False

    def mark(self) -> Mark:
        return self._qpos.copy(), self._roles.copy(), self._lines.view(np.uint8).copy()

    def rewind(self, mark: Mark) -> None:
        self._qpos[:], self._roles[:], self._lines.view(np.uint8)[:] = mark

    @property
    def joints(self) -> np.ndarray:
        return np.asarray(self._qpos[self._joints])

    @property
    def exhausted(self) -> bool:
        """Whether this plan has had its share of work. It is counted and not timed, so that results repeat."""
        return self._samples > MAX_SAMPLES

    @property
    def progress(self) -> float:
        """The share of the last move that was clear."""
        return float(self._line["progress"])

    def set_opening(self, opening: float) -> None:
        self._qpos[self._fingers] = opening / len(self._fingers)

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
        self._line["between"] = PART_CLEARANCE
        for role in (CARRIED, TARGET):
            self._roles[self._geoms[part]] = role
            if (found := sweep(*self._arguments, True)) != CLEAR:
                raise self._setback(found)

    def jump(self, pose: Pose) -> None:
        """Put the arm as it would be at `pose`, through whatever is on the way."""
        # A solution that has wound itself up on the way is no proof that there is none, so it starts from home.
        self._qpos[self._joints] = self._home
        try:
            self._go(pose, 2 * COARSE_STEP, 0.0, 0.0, 0.0)
        except Setback:
            start = Pose(vector(self._line["from_pos"]), quaternion(self._line["from_quat"]))
            if not (corners := the_long_way(start, pose)):
                raise
            self._qpos[self._joints] = self._home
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

    def creep(self, pose: Pose, clearance: float, leaving: bool = False) -> None:
        """A short straight move at close quarters. When `leaving`, it may start in contact."""
        self._go(pose, FINE_STEP, -0.003 if leaving else clearance, clearance, clearance)

    def travel(self, pose: Pose, at_start: float, at_end: float, between: float) -> None:
        """A straight move through the open, which keeps more clearance the further it is from its ends."""
        self._go(pose, COARSE_STEP, at_start, at_end, between)

    def in_the_way(self, entity: int, pose: Pose, clearance: float, but: Iterable[int] = ()) -> int | None:
        """What an object alone would come too near if it stood at `pose`."""
        mark = self.mark()
        self._roles[self._roles >= ARM] = IGNORED
        self.ignore(but)
        self._roles[self._geoms[entity]] = CARRIED
        start = self._entity_qpos[self._world, entity]
        self._qpos[start : start + 7] = (*pose.pos, *pose.quat)
        self._line["between"] = clearance
        found = sweep(*self._arguments, True)
        self.rewind(mark)
        return None if found == CLEAR else int(self._worlds.geom_owner[found])

    def load_response(self, entity: int) -> tuple[np.ndarray, np.ndarray]:
        """The accelerations of the tool and of the joints under the weight of a held object."""
        model, data = self._model, self._data
        body = self._worlds.entities["body"][self._world, entity]
        actual = self._worlds.batch.models[self._world]
        for stage in (mujoco.mj_kinematics, mujoco.mj_comPos, mujoco.mj_makeM, mujoco.mj_factorM):
            stage(model, data)
        thing = Pose(vector(data.xpos[body]), quaternion(data.xquat[body]))
        center = thing.then(Pose(vector(actual.body_ipos[body]), thing.quat)).pos
        hand, jacobian = self._worlds.arm["tool_body"][0], np.empty((6, model.nv))
        mujoco.mj_jac(model, data, jacobian[:3], None, center, hand)
        torque, accel = (actual.body_mass[body] * model.opt.gravity @ jacobian[:3])[None], np.empty((1, model.nv))
        mujoco.mj_solveM(model, data, accel, torque)
        mujoco.mj_jac(model, data, jacobian[:3], jacobian[3:], self._worlds.episodes["tool_pos"][self._world], hand)
        return jacobian @ accel[0], accel[0, self._worlds.arm["joints"]["dof"][0, : len(self._joints)]]

    def arm_dynamics(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Over the arm's joints: the tool's Jacobian, the inverse of the inertia, and the torques that hold it up."""
        model, data, arm, n = self._model, self._data, self._worlds.arm[0], len(self._joints)
        for stage in (mujoco.mj_kinematics, mujoco.mj_comPos, mujoco.mj_makeM, mujoco.mj_comVel):
            stage(model, data)
        jacobian, bias, dofs = np.empty((6, model.nv)), np.empty(model.nv), arm["joints"]["dof"][:n]
        tool = self._worlds.episodes["tool_pos"][self._world]
        mujoco.mj_jac(model, data, jacobian[:3], jacobian[3:], tool, arm["tool_body"])
        mujoco.mj_rne(model, data, 0, bias)
        lower = np.tril(data.M[arm["inertia_index"][:n, :n]])
        return jacobian[:, dofs], np.linalg.inv(lower + np.tril(lower, -1).T), bias[dofs]

    def _set_line(self, pose: Pose, step: float, at_start: float, at_end: float, between: float) -> None:
        line = self._line
        line["pos"], line["quat"] = pose
        line["step"], line["at_start"], line["at_end"], line["between"] = step, at_start, at_end, between

    def _go(self, pose: Pose, step: float, at_start: float, at_end: float, between: float) -> None:
        self._set_line(pose, step, at_start, at_end, between)
        found = sweep(*self._arguments, False)
        self._samples += int(self._line["samples"])
        if found != CLEAR:
            raise self._setback(found)

    def _setback(self, found: int) -> Setback:
        # An arm that is in its own way has folded as far as it can.
        owner = ROBOT if found == UNREACHABLE else int(self._worlds.geom_owner[found])
        return Setback("blocked", other=owner) if owner > ROBOT else Setback("out_of_reach")
