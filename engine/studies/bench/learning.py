"""A race to a success rate, between simgen's PPO and Stable-Baselines3's, on one thread each.

    python -m simgen.studies.bench.learning reach 1 2 3

Both learn in the same environment and face the same checks, whose time is not counted. The peer runs twice: with its
own defaults, and with every setting of ours that it has. It is stopped at `PATIENCE` times our time.
"""

import json
import math
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import torch

from simgen.core.devices import cpu_threads
from simgen.envs.options import Viewing
from simgen.policies.ppo import PPOSettings, default_settings
from simgen.studies.training.checks import RobotCheck
from simgen.studies.training.courses import Classroom, robot_course
from simgen.tasks.library import load_task

TARGET, EPISODES = 0.9, 40
CHECK_EVERY = 12.0  # CPU seconds of learning
FIRST_STD = 0.6  # of `most_std`, where ours starts
PATIENCE = 2.2
MOST_SECONDS = 600.0


def race(task: str, seed: int) -> dict[str, Any]:
    """For each runner, the CPU seconds and steps after which it met the target or was stopped, and its checks."""
    settings, room = default_settings(), Classroom(seed, torch.device("cpu"), 1, EPISODES, task)
    with cpu_threads(1):
        learner, check = robot_course(room, [load_task(task)], {"variants": 1}, settings, taught=False)
        assert isinstance(check, RobotCheck)
        ours = _timed(learner.advance, lambda: learner.steps, lambda: check(learner.policy), MOST_SECONDS)
        limit, theirs = PATIENCE * ours["cpu_seconds"], {"sb3": None, "sb3_with_our_settings": settings}
        return {"simgen": ours} | {name: _peer(task, seed, each, check, limit) for name, each in theirs.items()}


def _timed(
    advance: Callable[[], Any], steps: Callable[[], int], check: Callable[[], Any], limit: float
) -> dict[str, Any]:
    spent, rates = 0.0, [0.0]
    while rates[-1] < TARGET and spent < limit:
        while spent < CHECK_EVERY * len(rates):
            started = time.process_time()
            advance()
            spent += time.process_time() - started
        rates.append(check()["success_rate"])
    return {"reached": rates[-1] >= TARGET, "cpu_seconds": round(spent, 1), "steps": steps(), "checks": rates[1:]}


def _peer(task: str, seed: int, ours: PPOSettings | None, check: RobotCheck, limit: float) -> dict[str, Any]:
    from stable_baselines3 import PPO
    from stable_baselines3.common.env_util import make_vec_env
    from stable_baselines3.common.vec_env import VecNormalize

    keywords: dict[str, Any] = {}
    if ours:
        keywords = {"n_steps": ours.rollout, "batch_size": ours.worlds * ours.rollout // ours.minibatches}
        keywords |= {"n_epochs": ours.epochs, "learning_rate": ours.learning_rate, "target_kl": ours.target_kl}
        keywords |= {"gamma": ours.discount, "gae_lambda": ours.gae_lambda, "max_grad_norm": ours.max_gradient}
        keywords["policy_kwargs"] = {
            "net_arch": [ours.width] * ours.depth,
            "log_std_init": math.log(FIRST_STD * ours.most_std),
        }
    bare = make_vec_env(
        "simgen/Task-v0", ours.worlds if ours else 1, seed, env_kwargs={"task": task, "render_mode": None}
    )
    envs = VecNormalize(bare, gamma=keywords.get("gamma", 0.99))
    model = PPO("MlpPolicy", envs, seed=seed, device="cpu", **keywords)

    class Pilot:
        viewing, chunk = Viewing(), 1

        def instruct(self, text: list[str]) -> None: ...

        def __call__(self, seen: np.ndarray) -> np.ndarray:
            return model.predict(envs.normalize_obs(seen), deterministic=True)[0][:, None]

    def advance() -> None:
        model.learn(1, reset_num_timesteps=False)  # which is one rollout and its update

    return _timed(advance, lambda: model.num_timesteps, lambda: check.of(lambda _: Pilot()), limit)


if __name__ == "__main__":
    for each in sys.argv[2:]:
        print(json.dumps({"seed": int(each)} | race(sys.argv[1], int(each))), flush=True)
