"""Whole episodes of the expert, which a `Teacher` learns from."""

from collections.abc import Sequence

import numpy as np

from simgen.datasets.actors import Actor, make_actor
from simgen.datasets.recording import record_attempt
from simgen.envs.company_env import MiniCorpEnv
from simgen.envs.padding import gathered
from simgen.envs.shared_layout import SharedLayout
from simgen.policies.demonstrations import observations_in
from simgen.policies.teacher import Lesson
from simgen.world.blueprint import Blueprint
from simgen.world.worlds import Worlds


class RobotPlayer:
    """Plays one task, in whichever of its variants the seed picks. It runs on MuJoCo, whatever the learner runs on."""

    def __init__(self, variants: Sequence[Blueprint], layout: SharedLayout) -> None:
        self._variants, self._layout = variants, layout
        self._actors: dict[int, Actor] = {}

    def __call__(self, seed: int) -> Lesson:
        blueprint = self._variants[n := seed % len(self._variants)]
        if n not in self._actors:
            self._actors[n] = make_actor("expert", Worlds(blueprint))
        attempt, recording = record_attempt(self._actors[n], seed)
        if recording is None:
            return Lesson(np.empty(0), np.empty(max(attempt.steps, 1)), False, 0.0)
        seen = gathered(observations_in(recording.columns), self._layout.sources(blueprint))
        return Lesson(seen, recording.columns["action"], True, float(recording.columns["next.reward"].sum()))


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
