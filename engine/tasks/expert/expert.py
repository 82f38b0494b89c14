"""Choose the skill that the plan has got to, follow its motion, and plan again when that goes wrong."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np

from simgen.core.seeding import rng
from simgen.physics.native import Record
from simgen.physics.solids import Vector
from simgen.physics.spatial import norm, quaternion, vector
from simgen.robots.action_space import action_slots
from simgen.robots.arm import TWIST
from simgen.robots.wheels import AXES
from simgen.tasks.expert import driving, follower
from simgen.tasks.expert.hands import by_preference, plan_skill
from simgen.tasks.expert.memory import MEMORY
from simgen.tasks.expert.steering import gripper_action, pace, steer
from simgen.tasks.motion.rehearsal import Rehearsal
from simgen.tasks.motion.waypoints import CAUSES, SHUT, Cause, Pose, Setback, Waypoint
from simgen.tasks.skills import SKILLS, regrasp
from simgen.tasks.skills.grasping import ROUGH, way_out
from simgen.tasks.skills.situation import Situation, frame_at, stance_of, tools_of
from simgen.tasks.skills.withdraw import withdraw
from simgen.world.entities import holders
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
    """Gives the action for any state of its worlds, whoever brought them there. Asking twice gives the same answer.

    Attributes:
        knows_faults: Whether it makes up for a worn arm's faults, or acts as on a healthy one.
    """

    def __init__(self, worlds: Worlds) -> None:
        self.worlds, self.knows_faults = worlds, True
        self._rehearsal = Rehearsal(worlds)
        self._robot, self._pace = worlds.blueprint.scene.robot, pace(worlds)
        self._slots = action_slots(self._robot, worlds.blueprint.settings.action_mode)
        fingers = [arm["fingers"][: arm["n_fingers"]] for arm in worlds.arm]
        self._gauges = [(each["dof"].copy(), each["gauge"].copy()) for each in fingers]

    def _memory(self, world: int) -> Record:
        return self.worlds.memory("expert", MEMORY)[world]

    def act(self, world: int) -> np.ndarray:
        worlds, memory = self.worlds, self._memory(world)
        step, size = int(worlds.episodes["steps"][world]), len(worlds.action_bounds)
        if memory["answered"] != step + 1:
            tools, stance = tools_of(worlds, world), stance_of(worlds, world)
            self._think(world, memory, tools)
            action = np.zeros(size)
            for hand, (wanted, opening) in enumerate(self._aims(memory, tools, stance)):
                slots = self._slots[hand]
                action[slots.move] = steer(worlds, world, self._rehearsal, hand, tools[hand], wanted, self.knows_faults)
                action[slots.gripper] = gripper_action(self._robot.arms[hand].gripper, opening)
            if memory["driving"]:
                first = self._slots[0].move.stop
                action[first : first + AXES] = driving.wheel_action(memory, stance, self._robot.base)
            memory["action"][:size] = np.clip(action, *worlds.action_bounds.T)
            memory["answered"], memory["last_pos"] = step + 1, tools[memory["hand"]].pos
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

    def _aims(self, memory: Record, tools: list[Pose], stance: Vector) -> list[tuple[Pose, float]]:
        """The pose and the opening that each arm is to head for."""
        hand = int(memory["hand"])
        led = None if memory["driving"] else follower.lead(memory, tools[hand], self._robot.control, self._pace)
        if led and len(tools) == 1:
            return [led]
        frame = led[0] if led and memory["path"]["together"][1] else frame_at(stance)
        return [
            led if led and k == hand else (frame.then(Pose(vector(pos), quaternion(quat))), opening)
            for k, (pos, quat, opening) in enumerate(memory["rests"][: len(tools)].tolist())
        ]

    def _percept(self, world: int, hand: int, tools: list[Pose]) -> follower.Percept:
        worlds, (dofs, gauge) = self.worlds, self._gauges[hand]
        speed = norm(vector(worlds.observations[world, worlds.layout["base_vel"]])) if self._robot.wheeled else 0.0
        step, closing = int(worlds.episodes["steps"][world]), abs(float(worlds.batch.qvel[world, dofs] @ gauge))
        return follower.Percept(step, tools[hand], closing, worlds.entities[world], stance_of(worlds, world), speed)

    def _think(self, world: int, memory: Record, tools: list[Pose]) -> None:
        """Leave a motion in memory to follow, if only that of staying put."""
        milestone, now = int(self.worlds.episodes["milestone"][world]), self._percept(world, memory["hand"], tools)
        try:
            if memory["driving"]:
                if driving.advance(memory, now, self._robot.base):
                    return
            elif follower.advance(memory, now, self._robot.control):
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
        if waypoints:
            self._begin(world, memory, self._rehearsal.hand, waypoints, tools)
        elif not memory["length"]:
            hand = int(memory["hand"])
            self._begin(world, memory, hand, [Waypoint(now.tool, self._grip(world, hand), ROUGH)], tools)

    def _grip(self, world: int, hand: int) -> float:
        """The opening that keeps a gripper as it is."""
        pinched = self.worlds.entities["pinched"][world]
        if (pinched[:, 0] & pinched[:, 1] & 1 << hand).any():
            return SHUT
        return float(self.worlds.observations[world, self.worlds.layout["gripper"].start + hand])

    def _begin(self, world: int, memory: Record, hand: int, waypoints: list[Waypoint], tools: list[Pose]) -> None:
        now = self._percept(world, hand, tools)
        memory["hand"], memory["driving"] = hand, waypoints[0].stance is not None
        own = (tools[hand] if waypoints[0].together else frame_at(now.stance)).inverted()
        for k, tool in enumerate(tools):
            memory["rests"][k] = (*own.then(tool), self._grip(world, k))
        if len(self._robot.arms[hand].home) < TWIST:  # each pose gets the turn that the arm can have there
            self._rehearsal.load_state(world, hand)
            waypoints = [point._replace(pose=self._rehearsal.nearest(point.pose)) for point in waypoints]
        follower.begin(memory, waypoints, now)

    def _plan(self, world: int, memory: Record, step: int) -> list[Waypoint]:
        seed, episode = self.worlds.keys[world]
        random = rng(seed, "expert", episode, int(memory["plans"]))
        memory["plans"] += 1
        self._rehearsal.load(world, random if memory["dead_ends"] else None)
        situation = Situation(self.worlds, world, self._rehearsal, random, int(memory["setbacks"]))
        gripped = np.flatnonzero(situation.entities.gripped).tolist()
        if gripped and situation.subject not in gripped:
            return way_out(situation.using(holders(situation.entities[gripped[0]]) >> 1))
        try:
            waypoints = plan_skill(situation, SKILLS[situation.milestones[0].skill])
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
    subject, hand = situation.subject, by_preference(situation)[0]
    picking = (
        situation.milestones[0].skill == "pick" and not situation.grounded(subject) and not situation.robot.wheeled
    )
    if picking and setback.cause in ("out_of_reach", "blocked") and memory["regrasps"] < MAX_REGRASPS:
        situation.rehearsal.load(situation.world)
        with suppress(Setback):
            waypoints = regrasp.plan(situation.using(hand))
            memory["regrasps"] += 1
            memory["dead_ends"] = 0
            return waypoints
    return withdraw(situation.using(hand))


def _note(memory: Record, setback: Setback) -> None:
    memory["setbacks"] += 1
    memory["aim"] = 0
    memory["cause"], memory["subject"], memory["other"] = CAUSES.index(setback.cause), setback.subject, setback.other
