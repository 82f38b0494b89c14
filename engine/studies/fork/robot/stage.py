"""One robot world in which a script plays: interventions begin and end, and policies take their turns."""

from typing import NamedTuple

import numpy as np

from simgen.core.seeding import derive
from simgen.datasets.actors import future_of
from simgen.robots.action_space import BASE_ACTIONS, action_bounds, action_strides
from simgen.studies.fork.robot.chance import noise_at, noise_scales
from simgen.studies.fork.robot.driver import HELD, Driver, Turn
from simgen.studies.fork.robot.interventions.base import Event
from simgen.world.blueprint import Blueprint
from simgen.world.model_edits import has_model_edits, load_model_edits, model_edits
from simgen.world.records import OUTCOMES, RUNNING
from simgen.world.worlds import Worlds

GAVE_UP = "gave_up"


class Moment(NamedTuple):
    """The world before a step, and before any intervention that begins at it. `arrays` are a checkpoint's."""

    arrays: dict[str, np.ndarray]
    turn: Turn
    seen: np.ndarray

    @property
    def step(self) -> int:
        return int(self.arrays["episodes"]["steps"][0])


class Script(NamedTuple):
    """What happens from some moment on.

    Attributes:
        policy: Who acts where no event says otherwise, or `HELD`.
        key: Decides all that is random, as the seed and the count of resets do in an environment.
        noise: The standard deviation of what is added to each action, in full steps.
        excused: Setbacks that do not count towards the expert's giving up, since they came of a noisy start.
    """

    policy: str
    key: tuple[int, int]
    noise: float = 0.0
    events: tuple[Event, ...] = ()
    excused: int = 0


class Stage:
    def __init__(self, blueprint: Blueprint) -> None:
        # With its visuals, as a single environment has it, since a checkpoint's edits to the model count its geoms.
        self.worlds = Worlds(blueprint, visuals=True)
        self.driver = Driver(self.worlds)
        self._noise_scales = noise_scales(self.worlds)
        self._model_is_edited = False

    @property
    def step(self) -> int:
        return int(self.worlds.episodes["steps"][0])

    def moment(self) -> Moment:
        arrays = self.worlds.snapshot() | (model_edits(self.worlds) if self._model_is_edited else {})
        return Moment(arrays, self.driver.turn, self.driver.seen())

    def load(self, moment: Moment, script: Script) -> None:
        self.worlds.load(moment.arrays)
        if self._model_is_edited or has_model_edits(moment.arrays):
            load_model_edits(self.worlds, moment.arrays)
        self._model_is_edited = has_model_edits(moment.arrays)
        self.driver.resume(moment.turn, moment.seen)
        self.script, self.worlds.keys[0] = script, script.key
        self.future = future_of(*script.key)

    def prepare(self, strict: bool = False) -> None:
        """Do all that comes before the present step's action. With `strict`, a senseless result is refused."""
        step, worlds, driving = self.step, self.worlds, (self.script.policy, -1)
        for start, what in self.script.events:
            if step == start:
                before = worlds.batch.qpos.copy(), worlds.batch.mocap_pos.copy()
                self._model_is_edited |= what.EDITS_MODEL
                what.begin(worlds)
                if strict:
                    what.check_result(worlds)
                if not all(map(np.array_equal, before, (worlds.batch.qpos, worlds.batch.mocap_pos))):
                    self.driver.cheer_up()
            if step == start + what.lasts():
                what.end(worlds)
        for event in self._in_force():
            if policy := event.what.driver():
                driving = policy, event.start
        self.driver.hand_to(Turn(*driving, step, derive(self.future, "turn", step)))

    def repeat(self, action: np.ndarray) -> None:
        """Take a step as it was recorded."""
        self.prepare()
        self.driver.watch(self.future)
        self.worlds.step(action)

    def choose(self, held: np.ndarray) -> np.ndarray:
        """After `prepare`, the action to take, as float32. `held` is the one to take if no policy is driving."""
        step, turn = self.step, self.driver.turn
        action = held if turn.policy == HELD else self.driver.act(self.future, step)
        for event in self._in_force():
            action = event.what.action(self.worlds, action, step - event.start)
        if self.script.noise:
            action = action + self.script.noise * self._noise_scales * noise_at(self.future, step, len(action))
        clipped: np.ndarray = np.clip(action, *self.worlds.action_bounds.T).astype(np.float32)
        return clipped

    def _in_force(self) -> list[Event]:
        """In the order in which they began, and then in the script's. A policy replaces all that came before it."""
        events = sorted(
            (each for each in self.script.events if each.is_under_way(self.step)), key=lambda each: each.start
        )
        return events[max((n for n, each in enumerate(events) if each.what.driver()), default=0) :]

    def still(self, last: np.ndarray) -> np.ndarray:
        """The action that stays where `last` led, with the gripper as it was."""
        robot, mode = self.worlds.blueprint.scene.robot, self.worlds.blueprint.settings.action_mode
        rates = [name in BASE_ACTIONS for name in action_bounds(robot, mode)]
        moving = action_strides(robot, mode) > 0 if mode.endswith("delta") else rates
        return np.where(moving, np.float32(0), last)

    def outcome(self) -> str | None:
        """How the episode has ended, if it has. An expert that gives up ends it, unless more is to happen."""
        if (outcome := self.worlds.episodes["outcome"][0]) != RUNNING:
            return str(OUTCOMES[outcome])
        step = self.step
        if self.driver.gave_up(self.script.excused) and not any(
            step <= start or step <= start + what.lasts() < np.inf for start, what in self.script.events
        ):
            return GAVE_UP
        return None
