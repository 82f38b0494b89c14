"""The flywheel's view of a robot's tasks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from pathlib import Path
from typing import Any, Self

import numpy as np
import torch

from simgen.assets import FAMILIES
from simgen.core.errors import InputError
from simgen.core.llm import LanguageModel
from simgen.core.seeding import derive
from simgen.envs.multi_task_env import MultiTaskVectorEnv
from simgen.envs.padding import Padding
from simgen.envs.shared_layout import SharedLayout
from simgen.flywheel.domain import Move
from simgen.flywheel.proposers.outside import SIDECAR, plain_file
from simgen.flywheel.records import Challenge, Rollout
from simgen.flywheel.robot import rollouts, space
from simgen.flywheel.robot.moves import MOVES
from simgen.policies.card import Body
from simgen.policies.nudges import Nudger
from simgen.policies.ppo import PPO, default_settings
from simgen.policies.teacher import JOINT_NOISE, Teacher
from simgen.policies.trained import TrainedPolicy
from simgen.robostress import Stress
from simgen.robots import load_robot
from simgen.robots.action_space import still_action
from simgen.studies.training.players import RobotPlayer
from simgen.tasks.build import build_blueprint, complete
from simgen.tasks.expert import Expert
from simgen.tasks.language.recall import instruction_holds
from simgen.tasks.proposers.conversation import converse
from simgen.tasks.proposers.identity import identity
from simgen.tasks.proposers.workbench import Workbench
from simgen.tasks.refinement import refine
from simgen.tasks.refinement.editor import Draft
from simgen.tasks.refinement.fit import make_all_fit
from simgen.tasks.refinement.mends import mends_for
from simgen.tasks.refinement.trials import trial
from simgen.tasks.skills import MATERIAL_SKILLS
from simgen.tasks.spec import Task
from simgen.world.blueprint import Blueprint, Settings
from simgen.world.records import SUCCESS
from simgen.world.worlds import Worlds

SLOTS = 3  # objects that the solver sees: those that the plan names first
TRIALS = 4  # of the reference, all of which it must solve
IDLE_STEPS = 40  # twice as long as a goal must hold
MAX_OBJECTS, MAX_SKILLS = 16, 8  # of a proposer's task, which bound what it can cost
GRAIN = 0.02  # m, to which sizes and regions are rounded to tell duplicates


@lru_cache(maxsize=256)
def _blueprint(task: Task, stress: Stress | None, variant: int = 0) -> Blueprint:
    return build_blueprint(task, Settings(stress=stress), variant)


def _task(challenge: Challenge) -> Task:
    assert challenge.task is not None
    return challenge.task


@lru_cache(maxsize=4096)
def _identity(task: Task) -> tuple[str, ...]:
    return identity(task.replace(order=[c for c in task.order if c.predicate != "lifted"], keep=()))


@lru_cache(maxsize=4096)
def _look(task: Task) -> tuple[object, ...]:
    def coarse(lengths: Sequence[float], grain: float) -> tuple[int, ...]:
        return tuple(round(length / grain) for length in lengths)

    objects = (o for o in complete(task).scene.objects)
    rows = (
        (o.category, coarse(o.nominal_size, GRAIN / 4), coarse((*o.region.x, *o.region.y) if o.region else (), GRAIN))
        for o in objects
    )
    return tuple(sorted(rows))


@dataclass(frozen=True)
class RobotDomain:
    robot: str
    layout: SharedLayout

    @classmethod
    def starting_from(cls, tasks: Sequence[Task]) -> Self:
        """The solver is told of every goal that a move can make, and of those of these tasks."""
        fitted = SharedLayout.fitting([_blueprint(task, None) for task in tasks])
        goals, predicates = range(space.MAX_SUBJECTS), ("lifted", *dict.fromkeys(space.HOSTS.values()))
        words = {f"goal{n}.{predicate}" for n, predicate in product(goals, predicates)}
        words |= {word for word in fitted.goal if ".is." not in word}
        padding = Padding(objects=max(SLOTS, fitted.padding.objects), parts=fitted.padding.parts)
        return cls(tasks[0].robot, fitted.replace(padding=padding, goal=sorted(words)))

    @property
    def moves(self) -> Mapping[str, Move]:
        return MOVES

    @property
    def causes(self) -> Mapping[str, str]:
        return rollouts.CAUSES

    @property
    def breadth(self) -> Sequence[str]:
        return space.SUBJECTS

    def draw(self, random: np.random.Generator) -> Challenge:
        return space.draw(self.robot, random)

    def title(self, challenge: Challenge) -> str:
        return _task(challenge).instruction + (f", with {challenge.stress.label}" if challenge.stress else "")

    def features(self, challenge: Challenge) -> list[str]:
        task = _task(challenge)
        named = {name for each in task.goal for name in each.args}
        things = [item.category for item in task.scene.objects if item.id in named]
        return things + ([challenge.stress.name] if challenge.stress else [])

    def kind(self, challenge: Challenge) -> object:
        return _identity(_task(challenge))

    def signature(self, challenge: Challenge) -> object:
        return self.kind(challenge), _look(_task(challenge)), challenge.stress

    def vet(self, challenge: Challenge, seed: int) -> tuple[str, Challenge | None]:
        task = _task(challenge)
        expert = Expert(worlds := Worlds(_blueprint(task, challenge.stress)))
        if failure := next(filter(None, (trial(expert, derive(seed, n)) for n in range(TRIALS))), None):
            # Regions are open to revision too, since nobody but the proposer chose them.
            free = [item.replace(size=None, region=None) for item in task.scene.objects]
            draft = Draft(complete(task), task.replace(scene=task.scene.replace(objects=free)))
            mended = next(mends_for(draft, [failure]), make_all_fit(draft))
            return f"The reference failed: {failure}.", challenge.replace(task=mended.task)
        worlds.reset(0, derive(seed, 0))
        idle = still_action(worlds.blueprint.scene.robot, "ee_delta", worlds.layout, worlds.observations[0])
        for _ in range(IDLE_STEPS):
            worlds.step(idle)
            if worlds.episodes["outcome"][0] == SUCCESS:
                return "Doing nothing solves it.", None
        return "", None

    def attempt(
        self, policy: TrainedPolicy, challenge: Challenge, seeds: Sequence[int], patient: bool
    ) -> list[Rollout]:
        pilot = policy.driving(blueprint := _blueprint(_task(challenge), challenge.stress))
        return rollouts.watch(blueprint, lambda seen: pilot(seen)[:, 0], seeds, patient)

    def without_shortcuts(self, challenge: Challenge, shortcuts: Sequence[str]) -> Challenge:
        return challenge.replace(task=rollouts.closed(_task(challenge), shortcuts))

    def learner(self, challenges: Sequence[Challenge], seed: int) -> PPO:
        settings, device = default_settings(taught=True, flywheel=True), torch.device("cpu")
        pairs = [(_task(each), _blueprint(_task(each), each.stress)) for each in challenges]
        envs = MultiTaskVectorEnv.of(pairs, max(settings.worlds, len(pairs)), self.layout)
        body = Body.of(envs.blueprints[0], self.layout)
        nudger = Nudger(body, load_robot(self.robot).control, device, twist=settings.twist, joint_noise=JOINT_NOISE)
        teacher = Teacher([RobotPlayer([batch], self.layout) for batch in envs.batches], nudger, seed, device)
        card = settings.card(body, "the flywheel's pool")
        return PPO(envs, card, settings, seed, device, teacher)

    def schema(self) -> dict[str, Any]:
        return Task.model_json_schema()

    def brief(self) -> str:
        return f"""A file is a task, of up to {MAX_OBJECTS} rigid objects and {MAX_SKILLS} skills, for the run's robot.
Joint faults go beside it, as a stress scenario in `NAME{SIDECAR}`.
The solver sees the first {self.layout.padding.objects} objects that the plan names.

```sh
simgen design "put the jar on the tray" robot={self.robot} out=try/jar   # writes try/jar/task.yaml
simgen evaluate try/jar policy=policy episodes=10 videos=0 out=try/jar-solver
```"""

    def save(self, challenge: Challenge, stem: Path) -> str:
        complete(_task(challenge)).save(file := stem.with_suffix(".yaml"))
        if challenge.stress:
            challenge.stress.save(stem.with_suffix(SIDECAR))
        return file.name

    def read(self, file: Path) -> Challenge:
        sidecar = file.with_suffix(SIDECAR)
        stress = Stress.load(plain_file(sidecar)) if sidecar.exists() else None
        return self._admitted(Task.load(file), stress)

    def ask(self, model: LanguageModel, prompt: str, seed: int) -> Challenge:
        outcome = converse(model, Workbench(self.robot, refine), prompt, seed)
        if outcome.task is None:
            raise InputError(outcome.fault)
        return self._admitted(outcome.task, None)

    def _admitted(self, task: Task, stress: Stress | None) -> Challenge:
        """Its robot, time limit and evidence are not a proposer's to give."""
        task = task.replace(robot=self.robot, max_steps=None, evidence=None, paraphrases=())
        if len(task.scene.objects) > MAX_OBJECTS:
            raise InputError(f"It has {len(task.scene.objects)} objects, and a proposal may have {MAX_OBJECTS}.")
        if soft := [item.id for item in task.scene.objects if item.liquid or FAMILIES[item.category].soft]:
            raise InputError(f"{soft[0]} is soft or holds a liquid, and a proposal has rigid things only.")
        skills = [step.skill for step in complete(task).plan]
        if len(skills) > MAX_SKILLS or set(skills) & set(MATERIAL_SKILLS):
            raise InputError(
                f"Its plan is {', '.join(skills)}. A proposal has up to {MAX_SKILLS} skills, on rigid things."
            )
        return Challenge(task=task if instruction_holds(task) else space.worded(task), stress=stress)
