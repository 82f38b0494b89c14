"""Pictures of a refinement: its scene, each edit before and after, and the failures that led to the edits."""

import contextlib
from collections.abc import Sequence
from typing import Any

import numpy as np

from simgen.core.checkpoint import Checkpoint
from simgen.envs.cameras import Cameras
from simgen.reports.media import picture
from simgen.scenes.layout import LayoutError
from simgen.scenes.room import FRONT_CAMERA
from simgen.tasks.build import build_blueprint
from simgen.tasks.refinement import Refinement
from simgen.tasks.spec import Task
from simgen.world.blueprint import Blueprint
from simgen.world.start import Start
from simgen.world.worlds import Worlds

LARGE, SMALL, THUMBNAIL = (420, 560), (240, 320), (120, 160)  # height and width
SEEDS = 5  # layouts that are tried before a scene goes without a picture

Size = tuple[int, int]


def refinement_pictures(refinement: Refinement, moments: Sequence[Checkpoint | None], alone: bool) -> dict[str, Any]:
    """`scene`, and for each round `before`, `after` and `failure`. One that cannot be drawn is None.

    Args:
        moments: For each round, the end of the trial that its diagnosis is of.
        alone: Whether the task has a page to itself. If not, pictures are small, and only of what went wrong.
    """
    size, rounds = LARGE if alone else SMALL, []
    for number, (each, moment) in enumerate(zip(refinement.rounds, moments, strict=True)):
        before = after = failure = None
        if each.changes:
            seeds = [*(card.seed for card in each.cards if card.edit), *range(SEEDS)]
            before, after = _starts([each.task, refinement.rounds[number + 1].task], seeds, size)
        if moment and (alone or each.changes or not refinement.accepted):
            blueprint = Blueprint.parse(moment.meta["blueprint"])
            failure = _draw(blueprint, moment.arrays["scales"][0], moment.arrays["state"][0], size)
        rounds.append({"before": before, "after": after, "failure": failure})
    return {"scene": _starts([refinement.task], range(SEEDS), LARGE if alone else THUMBNAIL)[0], "rounds": rounds}


def _starts(tasks: Sequence[Task], seeds: Sequence[int], size: Size) -> list[str | None]:
    """Each task's start from the one seed that lays out most of them, so that what differs is the edit."""
    scenes = [Worlds(build_blueprint(task)) for task in tasks]
    best: dict[int, Start] = {}
    for seed in seeds:
        starts = {}
        for n, worlds in enumerate(scenes):
            with contextlib.suppress(LayoutError):
                starts[n] = worlds.reset(0, seed)
        if len(starts) > len(best):
            best = starts
        if len(best) == len(scenes):
            break
    return [_draw(worlds.blueprint, *best[n], size) if n in best else None for n, worlds in enumerate(scenes)]


def _draw(blueprint: Blueprint, scales: np.ndarray, state: np.ndarray, size: Size) -> str:
    with contextlib.closing(Cameras(blueprint.scene, size, "high" if size == LARGE else "balanced")) as cameras:
        cameras.show(scales, np.array(state))
        return picture(cameras.render(FRONT_CAMERA))
