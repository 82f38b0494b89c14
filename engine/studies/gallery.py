"""Film the expert at a task, and choose the moment that shows it best."""

from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import numpy as np

from simgen.core.seeding import derive
from simgen.datasets.video import VideoEncoder
from simgen.envs.expert import ExpertPolicy
from simgen.envs.task_env import TaskEnv
from simgen.tasks.spec import Task
from simgen.world.blueprint import CONTROL_HZ

STRIDE = 2  # steps between frames
SHOWN = 0.7  # of the way through the frames in which a thing is held, by when it is near where it is going


class Showing(NamedTuple):
    instruction: str
    solved: bool
    still: np.ndarray


def film(task: Task, seed: int, side: int, video: Path) -> Showing:
    """Write the first episode of a seed, whether or not it succeeds."""
    frames, holding = list[np.ndarray](), list[int]()
    with closing(TaskEnv(task=task, render_mode="rgb_array", resolution=side, quality="balanced")) as env:
        act, (_, info), over, step = ExpertPolicy(env), env.reset(seed=derive(seed, "gallery")), False, 0
        while not over:
            _, _, terminated, truncated, info = env.step(act())
            over, step = terminated or truncated, step + 1
            if step % STRIDE == 0 or over:
                entities = env.worlds.entities[0]
                holding += [len(frames)] if (entities["gripped"] & entities["loose"]).any() else []
                frames.append(np.array(env.render()))
    with VideoEncoder(video, width=side, height=side, fps=CONTROL_HZ // STRIDE) as encoder:
        for frame in frames:
            encoder.add(frame)
    choice = holding or range(len(frames))
    return Showing(info["instruction"], bool(info["is_success"]), frames[choice[int(SHOWN * len(choice))]])
