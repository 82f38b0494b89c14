"""Time the filming of expert episodes, through the function that `simgen generate` calls for each one."""

import tempfile
import time
from pathlib import Path

from simgen.core.seeding import derive
from simgen.datasets.actors import make_actor
from simgen.datasets.filming import film, why_no_gl
from simgen.datasets.recipe import MAX_ATTEMPTS
from simgen.datasets.recording import record_attempt
from simgen.envs.options import Viewing
from simgen.robots.build import WRIST_CAMERA
from simgen.scenes.room import FRONT_CAMERA
from simgen.world.blueprint import Blueprint
from simgen.world.worlds import Worlds

VIEWING = Viewing(cameras=(FRONT_CAMERA, WRIST_CAMERA), resolution=(256, 256))


class Filmer:
    """Records one expert episode after another, and films each.

    Attributes:
        problem: Why nothing can be filmed, if that is so.
    """

    def __init__(self, blueprint: Blueprint, seed: int) -> None:
        self._blueprint, self._seed = blueprint, seed
        self._actor = make_actor("expert", Worlds(blueprint))
        self._attempts = 0
        self.problem = why_no_gl()

    def frames_per_cpu_second(self) -> float | None:
        """Film the next episode that succeeds, whole. Each camera's picture counts as a frame.

        Opening the renderer, drawing, encoding and writing the files are on the clock. Simulating is not.
        """
        if self.problem is not None:
            return None
        for _ in range(MAX_ATTEMPTS):
            self._attempts += 1
            attempt, recording = record_attempt(self._actor, derive(self._seed, "bench", "video", self._attempts))
            if recording is not None:
                with tempfile.TemporaryDirectory() as folder:
                    start = time.process_time()
                    videos = film(self._blueprint, attempt.seed, recording, VIEWING, Path(folder))
                    return len(videos) * len(recording) / (time.process_time() - start)
        self.problem = f"The expert failed {MAX_ATTEMPTS} attempts in a row. Check the task with `simgen design`."
        return None
