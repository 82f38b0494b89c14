"""A robot's episode as something to fork."""

import hashlib
import json
import math
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from typing import Any, ClassVar, Self, cast

import numpy as np
import pyarrow as pa

from simgen.core.checkpoint import Checkpoint
from simgen.core.errors import InputError, unknown
from simgen.core.seeding import derive
from simgen.datasets.actors import BUILT_IN
from simgen.policies.folders import admit, names_a_folder, open_folder
from simgen.studies.fork.intervention import Intervention, parse_intervention
from simgen.studies.fork.robot.chance import globals_kept
from simgen.studies.fork.robot.driver import HELD, Turn
from simgen.studies.fork.robot.interventions import INTERVENTIONS
from simgen.studies.fork.robot.interventions.base import Event, RobotIntervention
from simgen.studies.fork.robot.interventions.policy import Policy
from simgen.studies.fork.robot.stage import Moment, Script, Stage
from simgen.studies.fork.source import Arm, Branch, Conditions, Fork, Metric, Source, Sweep
from simgen.world.blueprint import CONTROL_HZ, Blueprint
from simgen.world.observation import component_names, proprio_fields, state_fields
from simgen.world.start import first_moved

SWEEP_MOMENTS = 24  # in the first pass over an episode
FUMBLE_STEPS = CONTROL_HZ // 2


class RobotSource(Source):
    """From `origin`, the episode went by `script`, and `actions` are exactly what was stepped.

    Args:
        policy: Who reacts in a fork of it. It is the script's, unless that was held to recorded actions.
        key: The seed and the count of resets with which the episode began. They decide its wording and its looks.
    """

    KIND: ClassVar[str] = "robot_run"
    WORLD: ClassVar[str] = "robot"
    UNIT: ClassVar[str] = "step"
    METRICS: ClassVar[dict[str, Metric]] = {
        metric.name: metric
        for metric in (
            Metric("success", "the chance of success", binary=True),
            Metric("return", "the reward after the fork"),
            Metric("progress", "the share of the plan that is done at the end"),
            Metric("steps", "the steps to success, or all that were allowed", sign=-1),
        )
    }

    def __init__(
        self,
        blueprint: Blueprint,
        key: tuple[int, int],
        origin: Moment,
        script: Script,
        actions: np.ndarray,
        *,
        policy: str,
        outcome: str,
        present: int | None = None,
        lineage: Sequence[dict[str, Any]] = (),
    ) -> None:
        self.blueprint, self.key, self.origin, self.script, self.actions = blueprint, key, origin, script, actions
        self.policy, self.outcome, self.lineage = policy, outcome, list(lineage)
        self.title, self.failed = blueprint.instruction_of(*key), outcome not in ("success", "running")
        self.span = range(origin.step, origin.step + len(actions))
        self.present = origin.step if present is None else present
        self._latest = origin

    @cached_property
    def stage(self) -> Stage:
        return Stage(self.blueprint)

    @cached_property
    def _components(self) -> list[str]:
        scene = self.blueprint.scene
        return component_names(proprio_fields(scene) | state_fields(scene))

    def stored(self) -> Checkpoint:
        events = [[start, what.plain()] for start, what in self.script.events]
        meta = {
            "blueprint": self.blueprint.model_dump(mode="json"),
            "key": self.key,
            "turn": self.origin.turn._asdict(),
            "script": self.script._asdict() | {"events": events},
            **{name: getattr(self, name) for name in ("policy", "outcome", "present", "lineage")},
        }
        arrays = {f"origin.{name}": array for name, array in self.origin.arrays.items()}
        return Checkpoint(self.KIND, meta, arrays | {"seen": self.origin.seen, "actions": self.actions})

    @classmethod
    def from_stored(cls, saved: Checkpoint) -> Self:
        meta, script = saved.meta, saved.meta["script"]
        arrays = {name.removeprefix("origin."): a for name, a in saved.arrays.items() if name.startswith("origin.")}
        events = (Event(at, parse_intervention(what, INTERVENTIONS, "The stored run")) for at, what in script["events"])
        return cls(
            Blueprint.parse(meta["blueprint"], "The stored scene"),
            tuple(meta["key"]),
            Moment(arrays, Turn(**meta["turn"]), saved.arrays["seen"]),
            Script(script["policy"], tuple(script["key"]), script["noise"], tuple(events), script["excused"]),
            saved.arrays["actions"],
            **{name: meta[name] for name in ("policy", "outcome", "present", "lineage")},
        )

    def end(self, at: int, conditions: Conditions) -> int:
        return min(at + (conditions.horizon or self.blueprint.max_steps), self.blueprint.max_steps)

    def metric(self, name: str) -> Metric:
        if name in self.METRICS:
            return self.METRICS[name]
        if name not in self._components:
            raise unknown("metric", name, [*self.METRICS, *(each for each in self._components if "joint_" not in each)])
        return Metric(name, f"{name} at the end", sign=0, binary=name.endswith(".flag"))

    def parse(self, data: Any, source: str) -> Intervention:
        intervention = parse_intervention(data, INTERVENTIONS, source)
        self.stage.load(self.origin, self.script)
        try:
            intervention.check(self.stage.worlds)
        except InputError as error:
            raise InputError(f"{source}: {error}") from None
        return intervention

    def code_named(self, fork: Fork) -> Collection[str]:
        return self._policies(self._script(fork)) - {*BUILT_IN}

    @staticmethod
    def _policies(script: Script) -> set[str]:
        return {script.policy, *(event.what.driver() or HELD for event in script.events)} - {HELD}

    def check(self, fork: Fork, strict: bool) -> None:
        if fork.conditions.agents:
            raise InputError("agents is for a company, and this is a robot. Perhaps you want policy=.")
        if fork.conditions.policy and fork.conditions.mode == "hold":
            raise InputError("policy is of no use to mode=hold, in which no policy is asked. Leave one of them out.")
        for policy in sorted(self._policies(self._script(fork))):
            admit(policy)
            if names_a_folder(policy) and (body := open_folder(policy).card.body) and body.viewing.cameras:
                raise InputError(f"{policy} needs images, and a fork shows its policy only states. Use mode=hold.")
        if strict:
            self._begin(fork).prepare(strict=True)

    def _script(self, fork: Fork) -> Script:
        conditions, past = fork.conditions, self.script
        held = conditions.mode == "hold"
        # The recorded actions already bear the noise, and whatever an earlier fork did to them.
        events = [event for event in past.events if not (held and event.what.CHOICE)]
        events += [Event(fork.at + each.after, cast(RobotIntervention, each)) for each in fork.interventions]
        noise = conditions.noise if conditions.noise is not None else 0.0 if held else past.noise
        key = past.key if fork.replicate is None else (derive(conditions.seed, "fork", *past.key, fork.replicate), 0)
        return Script(HELD if held else conditions.policy or self.policy, key, noise, tuple(events), past.excused)

    def moment(self, at: int) -> Moment:
        """It goes on from the last one asked for if it can, since a sweep asks for them in order."""
        if self._latest.step != at:
            stage = self.stage
            stage.load(self._latest if self._latest.step < at else self.origin, self.script)
            while stage.step < at:
                stage.repeat(self.actions[stage.step - self.span.start])
            self._latest = stage.moment()
        return self._latest

    def _begin(self, fork: Fork) -> Stage:
        self.stage.load(self.moment(fork.at), self._script(fork))
        if fork.replicate is not None:
            self.stage.driver.redraw(self.stage.future, fork.at)
        return self.stage

    def run(self, fork: Fork, metric: Metric) -> Branch:
        stage, digest = self._begin(fork), hashlib.blake2b(digest_size=8)
        worlds, episode = stage.worlds, stage.worlds.episodes[0]
        limit = self.end(fork.at, fork.conditions)
        rows: list[tuple[np.ndarray, np.ndarray, float]] = []
        outcome = None
        with globals_kept():
            for step in range(fork.at, limit):
                stage.prepare()
                held = self.actions[step - self.span.start] if step in self.span else stage.still(self.actions[-1])
                observation, action = worlds.observations[0].copy(), stage.choose(held)
                worlds.step(action)
                rows.append((observation, action, float(episode["reward"])))
                digest.update(worlds.batch.state[0].tobytes())
                if outcome := stage.outcome():
                    break
        success = outcome == "success"
        values = {
            "success": float(success),
            "return": math.fsum(row[2] for row in rows),
            "progress": 1.0 if success else int(episode["milestone"]) / max(len(self.blueprint.milestones), 1),
            "steps": float(len(rows) if success else limit - fork.at),
        }
        if metric.name not in values:
            values[metric.name] = float(worlds.observations[0, self._components.index(metric.name)])
        random = fork.replicate is not None and (stage.driver.drew or bool(stage.script.noise))
        return Branch(outcome or "running", values, digest.hexdigest(), random, _table(fork.at, rows))

    def continued(self, fork: Fork, trajectory: pa.Table) -> Self:
        stage, actions = self._begin(fork), _matrix(trajectory, "action")
        origin, script = stage.moment(), stage.script
        for action in actions:
            stage.repeat(action)
        policy, outcome = script.policy or self.policy, stage.outcome() or "running"
        return type(self)(self.blueprint, self.key, origin, script, actions, policy=policy, outcome=outcome)

    def states(self) -> Iterator[np.ndarray]:
        """The physical state before each action, and then the last."""
        stage = self.stage
        stage.load(self.origin, self.script)
        for action in self.actions:
            stage.prepare()
            yield stage.worlds.batch.state[0].copy()
            stage.worlds.step(action)
        yield stage.worlds.batch.state[0].copy()

    def probes(self, at: int) -> list[Arm]:
        if self.failed:
            return [Arm("the expert takes over", (Policy(policy="expert"),))]
        return [Arm("half a second of random actions", (Policy(policy="random", steps=FUMBLE_STEPS),))]

    def sweep(self, moments: int) -> Sweep:
        """In a success, a fumble that the policy recovers from shows only in the time that it costs."""
        return Sweep(
            "success" if self.failed else "steps", math.ceil(moments / SWEEP_MOMENTS), 8 if self.failed else 4, None
        )

    def situation(self, fork: Fork) -> str:
        observation = self.moment(fork.at).arrays["observations"][0]
        numbers = dict(zip(self._components, observation.astype(float).round(4).tolist(), strict=True))
        return json.dumps({"instruction": self.title, "step": fork.at, "observation": numbers}, ensure_ascii=False)

    def response(self, fork: Fork, trajectory: pa.Table) -> str:
        """The actions up to a second after the fork's last intervention begins. The trajectory has the rest."""
        steps = CONTROL_HZ + max((each.after for each in fork.interventions), default=0)
        return json.dumps(_matrix(trajectory.slice(0, steps), "action").astype(float).round(4).tolist())

    def curves(self, trajectory: pa.Table) -> dict[str, np.ndarray]:
        observations, layout, name = _matrix(trajectory, "observation"), self.stage.worlds.layout, self._subject
        field = f"{name}.opening" if f"{name}.opening" in layout else f"{name}.pos"
        state = (f"Opening of {name}, %", 0) if field.endswith("opening") else (f"Height of {name}, cm", 2)
        return {
            "Reward since the fork": np.cumsum(trajectory["reward"].to_numpy()),
            state[0]: 100 * observations[:, layout[field]][:, state[1]],
            f"From the tool to {name}, cm": 100 * np.linalg.norm(observations[:, layout[f"{name}.offset"]], axis=1),
        }

    @cached_property
    def _subject(self) -> str:
        """The object that the task is most about, or the part, if it moves no loose object."""
        name, layout = first_moved(self.blueprint), self.stage.worlds.layout
        parts = [step.condition.args[0] for step in self.blueprint.milestones]
        return next((part for part in parts if part.startswith(f"{name}.") and f"{part}.opening" in layout), name)


def _table(first: int, rows: Sequence[tuple[np.ndarray, np.ndarray, float]]) -> pa.Table:
    observations, actions, rewards = map(np.array, zip(*rows, strict=True))
    lists = (pa.FixedSizeListArray.from_arrays(each.ravel(), each.shape[1]) for each in (observations, actions))
    steps = np.arange(first, first + len(rows), dtype=np.int32)
    return pa.table([steps, *lists, rewards], ["step", "observation", "action", "reward"])


def _matrix(trajectory: pa.Table, column: str) -> np.ndarray:
    return np.array(trajectory[column].combine_chunks().flatten().to_numpy()).reshape(len(trajectory), -1)
