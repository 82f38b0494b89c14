"""Whole episodes of the expert, which a `Teacher` learns from."""

from collections.abc import Sequence

import numpy as np

from simgen.core.seeding import rng
from simgen.envs.company_env import MiniCorpEnv
from simgen.envs.padding import gathered
from simgen.envs.shared_layout import SharedLayout
from simgen.envs.vector_env import TaskVectorEnv
from simgen.policies.teacher import Lesson
from simgen.scenes.layout import LayoutError
from simgen.tasks.expert import Expert
from simgen.world.records import RUNNING, SUCCESS
from simgen.world.worlds import Worlds

TAKEOVERS = 0.3  # of lessons


class RobotPlayer:
    """Plays one task, from a fresh start or from a copy of where the learner has got to in one of its `batches`.

    The latter shows the way out of the very places where the learner gets stuck. It runs on MuJoCo, whatever the
    learner runs on.
    """

    def __init__(self, batches: Sequence[TaskVectorEnv], layout: SharedLayout) -> None:
        self._batches, self._layout = batches, layout
        self._experts: dict[int, Expert] = {}

    def __call__(self, seed: int) -> Lesson:
        random = rng(seed, "lesson")
        batch = self._batches[n := int(random.integers(len(self._batches)))]
        if n not in self._experts:
            self._experts[n] = Expert(Worlds(batch.blueprint))
        expert, worlds, total = self._experts[n], self._experts[n].worlds, 0.0
        seen, actions = list[np.ndarray](), list[np.ndarray]()
        if fresh := not (random.random() < TAKEOVERS and _take_over(batch.synced(), worlds, random)):
            try:
                worlds.reset(0, seed)
            except LayoutError:
                return Lesson(np.empty(0), np.empty(1), False, 0.0, fresh=False)
        while not actions or (worlds.episodes["outcome"][0] == RUNNING and not expert.gave_up(0)):
            seen.append(worlds.observations[0].copy())
            actions.append(expert.act(0))
            worlds.step(actions[-1])
            total += float(worlds.episodes["reward"][0])
        laid_out = gathered(np.array(seen), self._layout.sources(batch.blueprint))
        return Lesson(laid_out, np.array(actions), bool(worlds.episodes["outcome"][0] == SUCCESS), total, fresh)


def _take_over(theirs: Worlds, ours: Worlds, random: np.random.Generator) -> bool:
    """Copy one of their episodes, the likelier the longer it has gone on, and give it all its time again."""
    weights = theirs.episodes["steps"] * (theirs.episodes["outcome"] == RUNNING)
    if not weights.any():
        return False
    world = int(random.choice(theirs.count, p=weights / weights.sum()))
    ours.load({name: each[world : world + 1] for name, each in theirs.snapshot().items()})
    ours.keys[0], ours.episodes["steps"] = theirs.keys[world], 0
    return True


class CompanyPlayer:
    def __init__(self, env: MiniCorpEnv) -> None:
        self._env = env

    def __call__(self, seed: int) -> Lesson:
        env, seen, actions, total, over = self._env, [], [], 0.0, False
        observation, info = env.reset(seed=seed)
        while not over:
            seen.append(observation)
            actions.append(env.expert_actions()[0])
            observation, reward, over, _, info = env.step(actions[-1])
            total += float(reward)
        return Lesson(np.array(seen), np.array(actions), bool(info["is_success"]), total)
