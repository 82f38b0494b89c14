"""Choose the skill that the plan has got to, follow its motion, and plan again when that goes wrong."""

from contextlib import suppress
from typing import NamedTuple

import mujoco
import numpy as np

from simgen.core.seeding import rng
from simgen.physics.native import Record
from simgen.physics.spatial import quaternion, vector
from simgen.robots.build import TOOL_SITE
from simgen.tasks.expert import follower
from simgen.tasks.expert.memory import MEMORY
from simgen.tasks.expert.steering import pace, steer
from simgen.tasks.motion.rehearsal import Rehearsal
from simgen.tasks.motion.waypoints import CAUSES, SHUT, Cause, Pose, Setback, Waypoint
from simgen.tasks.skills import SKILLS, regrasp
from simgen.tasks.skills.grasping import ROUGH, way_out
from simgen.tasks.skills.situation import Situation
from simgen.tasks.skills.withdraw import withdraw
from simgen.world.worlds import Worlds

MAX_DEAD_ENDS = 4  # plans in a row that find no motion, after which only a changed scene would help
RECOVER_AFTER, MAX_REGRASPS = 2, 2
MAX_SETBACKS = 8  # in one episode, and one more for each milestone, by when it is going round in circles
REST_STEPS = 20  # between further tries, in case a learner changes it


class Diagnosis(NamedTuple):
    """Why the expert last had to think again, what it was handling, and what stood in the way or did not fit it."""

    cause: Cause
    subject: str
    other: str


class Expert:
    """Gives the action for any state of its worlds, whoever brought them there. Asking twice gives the same answer."""

    def __init__(self, worlds: Worlds) -> None:
        self.worlds = worlds
        self._rehearsal = Rehearsal(worlds)
        self._control, self._pace = worlds.blueprint.scene.robot.control, pace(worlds)
        self._finger = int(worlds.arm["fingers"]["dof"][0, 0])
        self._home = _home_pose(worlds)

    def _memory(self, world: int) -> Record:
        return self.worlds.memory("expert", MEMORY)[world]

    def act(self, world: int) -> np.ndarray:
        worlds, memory = self.worlds, self._memory(world)
        episode, entities, size = worlds.episodes[world], worlds.entities[world], len(worlds.action_bounds)
        step = int(episode["steps"])
        tool = Pose(tuple(episode["tool_pos"].tolist()), tuple(episode["tool_quat"].tolist()))
        if memory["answered"] != step + 1:
            now = follower.Percept(step, tool, abs(float(worlds.batch.qvel[world, self._finger])), entities)
            self._think(world, memory, now)
            wanted, opening = follower.lead(memory, tool, self._control, self._pace)
            held = np.flatnonzero(entities["gripped"] & entities["loose"])
            load = int(held[0]) if len(held) and not worlds.touching[world, held[0], 0] else 0
            action = steer(worlds, world, self._rehearsal, tool, wanted, opening, load)
            memory["action"][:size] = np.clip(action, *worlds.action_bounds.T)
            memory["answered"], memory["last_pos"] = step + 1, tool.pos
        return np.array(memory["action"][:size])

    def setbacks(self, world: int) -> int:
        """How often it has had to think again in this episode."""
        return int(self._memory(world)["setbacks"])

    def gave_up(self, world: int, excused: int = 0) -> bool:
        """Whether an episode that it drives alone is not worth running on. It still acts if it is asked to.

        `excused` setbacks are not held against it, such as those from while something else moved the arm.
        """
        memory, allowed = self._memory(world), MAX_SETBACKS + len(self.worlds.blueprint.milestones) + excused
        return bool(memory["dead_ends"] >= MAX_DEAD_ENDS or memory["setbacks"] >= allowed)

    def diagnosis(self, world: int) -> Diagnosis:
        memory, names = self._memory(world), self.worlds.names
        return Diagnosis(CAUSES[memory["cause"]], names[memory["subject"]], names[memory["other"]])

    def _think(self, world: int, memory: Record, now: follower.Percept) -> None:
        """Leave a motion in memory to follow, if only that of staying put."""
        milestone = int(self.worlds.episodes["milestone"][world])
        try:
            if follower.advance(memory, now, self._control):
                return
        except Setback as setback:
            _note(memory, setback)
            memory["length"] = 0
        steps, aim = self.worlds.blueprint.milestones, int(memory["aim"]) - 1
        if milestone < aim and len(names := steps[aim].condition.args) > 1:  # the motion went well, and is undone
            _note(memory, Setback("toppled", *map(self.worlds.names.index, names[:2])))
        memory["aim"] = 0
        waypoints: list[Waypoint] = []
        if milestone < len(steps) and now.step >= memory["rest_until"]:
            waypoints = self._plan(world, memory, now.step)
        if not waypoints and not memory["length"]:
            gripping = now.entities["gripped"].any()
            opening = self.worlds.observations[world, self.worlds.layout["gripper"].start]
            waypoints = [Waypoint(now.tool, SHUT if gripping else float(opening), ROUGH)]
        if waypoints:
            follower.begin(memory, waypoints, now)

    def _plan(self, world: int, memory: Record, step: int) -> list[Waypoint]:
        seed, episode = self.worlds.keys[world]
        random = rng(seed, "expert", episode, int(memory["plans"]))
        memory["plans"] += 1
        self._rehearsal.load(world, random if memory["dead_ends"] else None)
        situation = Situation(self.worlds, world, self._rehearsal, self._home, random, int(memory["setbacks"]))
        gripped = np.flatnonzero(situation.entities.gripped).tolist()
        if gripped and situation.subject not in gripped:
            return way_out(situation)
        try:
            waypoints = SKILLS[situation.milestones[0].skill].plan(situation)
        except Setback as setback:
            setback.subject = setback.subject or situation.subject
            _note(memory, setback)
            memory["dead_ends"] += 1
            if memory["dead_ends"] >= MAX_DEAD_ENDS:
                memory["rest_until"] = step + REST_STEPS
            return _recover(situation, memory, setback) if memory["dead_ends"] == RECOVER_AFTER else []
        memory["dead_ends"], memory["aim"] = 0, self.worlds.episodes["milestone"][world] + 1
        return waypoints


def _recover(situation: Situation, memory: Record, setback: Setback) -> list[Waypoint]:
    """Change the problem: move the object to where it is easier to hold, or else let go of it and unwind the arm."""
    picking = situation.milestones[0].skill == "pick" and not situation.grounded(situation.subject)
    if picking and setback.cause in ("out_of_reach", "blocked") and memory["regrasps"] < MAX_REGRASPS:
        situation.rehearsal.load(situation.world)
        with suppress(Setback):
            waypoints = regrasp.plan(situation)
            memory["regrasps"] += 1
            memory["dead_ends"] = 0
            return waypoints
    return withdraw(situation)


def _note(memory: Record, setback: Setback) -> None:
    memory["setbacks"] += 1
    memory["aim"] = 0
    memory["cause"], memory["subject"], memory["other"] = CAUSES.index(setback.cause), setback.subject, setback.other


def _home_pose(worlds: Worlds) -> Pose:
    data, arm = mujoco.MjData(worlds.nominal), worlds.arm[0]
    joints = arm["joints"][: arm["n"]]
    data.qpos[joints["qpos"]] = joints["home"]
    mujoco.mj_kinematics(worlds.nominal, data)
    return Pose(vector(data.site(TOOL_SITE).xpos), quaternion(arm["home_quat"]))
