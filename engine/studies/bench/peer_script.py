"""Step another library's environment on request. That library's own Python runs this file, so it imports no simgen.

    python peer_script.py robosuite

It first prints ``{"versions": {...}, "step_seconds": ...}``. Then for each line of input, a number of CPU seconds, it
steps for that long under uniform random actions and prints ``{"steps": ..., "cpu_seconds": ...}``. Only `step` is on
the clock: resets are free, and nothing is rendered.
"""

import importlib
import json
import os
import sys
import time
from collections.abc import Iterator
from importlib import metadata
from typing import Any

import numpy as np

WARM_UP_STEPS = 5  # robosuite compiles parts of its controller at the first


def _timed_step(env: Any, random: np.random.Generator, low: Any, high: Any) -> tuple[Any, float]:
    action = random.uniform(low, high)
    start = time.process_time()
    result = env.step(action)
    return result, time.process_time() - start


def robosuite_lift() -> tuple[float, Iterator[float]]:
    """The simulated seconds of a step, and an endless run that yields the CPU seconds of each."""
    env = importlib.import_module("robosuite").make(
        "Lift", robots="Panda", control_freq=20, use_camera_obs=False, has_offscreen_renderer=False, hard_reset=False
    )

    def run(random: np.random.Generator) -> Iterator[float]:
        while True:
            env.reset()
            done = False
            while not done:
                (_, _, done, _), seconds = _timed_step(env, random, *env.action_spec)
                yield seconds

    return env.control_timestep, run(np.random.default_rng(0))


def fetch_pick_and_place() -> tuple[float, Iterator[float]]:
    """As `robosuite_lift`."""
    env = importlib.import_module("gymnasium").make("gymnasium_robotics:FetchPickAndPlace-v4")

    def run(random: np.random.Generator) -> Iterator[float]:
        while True:
            env.reset(seed=int(random.integers(2**31)))
            terminated = truncated = False
            while not (terminated or truncated):
                result, seconds = _timed_step(env, random, env.action_space.low, env.action_space.high)
                terminated, truncated = result[2:4]
                yield seconds

    return env.unwrapped.dt, run(np.random.default_rng(0))


PEERS = {"robosuite": ("robosuite", robosuite_lift), "fetch": ("gymnasium-robotics", fetch_pick_and_place)}


def serve(name: str) -> None:
    # The peers print banners, from C too, so the answers keep the real stdout to themselves.
    answers = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)
    package, start = PEERS[name]
    step_seconds, run = start()
    for _ in range(WARM_UP_STEPS):
        next(run)
    versions = {each: metadata.version(each) for each in (package, "mujoco")}
    print(json.dumps({"versions": versions, "step_seconds": float(step_seconds)}), file=answers)
    for line in sys.stdin:
        steps, spent = 0, 0.0
        while spent < float(line):
            steps, spent = steps + 1, spent + next(run)
        print(json.dumps({"steps": steps, "cpu_seconds": spent}), file=answers)


if __name__ == "__main__":
    serve(sys.argv[1])
