"""The report of ``simgen design``."""

import contextlib
import shlex
from collections.abc import Mapping
from typing import Any

from simgen.datasets.filming import why_no_gl
from simgen.envs.cameras import Cameras
from simgen.reports.media import picture
from simgen.reports.page import render
from simgen.scenes.layout import LayoutError
from simgen.scenes.room import FRONT_CAMERA
from simgen.tasks.build import build_blueprint
from simgen.tasks.refinement import Refinement
from simgen.tasks.refinement.trials import CAUSES
from simgen.tasks.spec import Task
from simgen.world.worlds import Worlds

PICTURE = (480, 640)  # height and width
PICTURE_SEEDS = 5  # layouts that are tried before a round goes without a picture


def design_report(summary: Mapping[str, Any], refinement: Refinement) -> str:
    """The page, with a picture of each round's scene if there is OpenGL to draw it."""
    (entry,), no_gl = summary["tasks"], why_no_gl()
    file = f"{summary['out']}/{entry['file']}"
    return render(
        "design",
        summary=summary,
        entry=entry,
        task=refinement.task,
        causes=CAUSES,
        no_gl=no_gl,
        pictures=[None if no_gl else _scene_picture(each.task) for each in refinement.rounds],
        generate=shlex.join(["simgen", "generate", file, "episodes=10"]),
        make=f"import gymnasium as gym, simgen\n\nenv = gym.make('simgen/Task-v0', task={file!r})",
    )


def _scene_picture(task: Task) -> str | None:
    """A start of the task. Every round is drawn from the same seeds, so that what differs is mostly the edit."""
    worlds = Worlds(build_blueprint(task))
    for seed in range(PICTURE_SEEDS):
        with contextlib.suppress(LayoutError):
            start = worlds.reset(0, seed)
            with contextlib.closing(Cameras(worlds.blueprint.scene, PICTURE, "high")) as cameras:
                cameras.show(*start)
                return picture(cameras.render(FRONT_CAMERA))
    return None
