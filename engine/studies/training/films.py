"""Videos of a trained policy's last check."""

from collections.abc import Sequence
from itertools import chain, zip_longest
from pathlib import Path
from typing import Any

from simgen.studies.evaluation.failures import FOLDER, film_actions
from simgen.studies.training.checks import Trial
from simgen.world.worlds import Worlds


def film_trials(trials: Sequence[Trial], most: int, root: Path) -> list[dict[str, Any]]:
    """Successes and failures in turn, and a task's second only after every task's first."""
    tasks = [each.blueprint.instruction for each in trials]
    ranked = sorted(enumerate(trials), key=lambda pair: tasks[: pair[0]].count(tasks[pair[0]]))
    kinds = ([trial for _, trial in ranked if trial.success is wanted] for wanted in (True, False))
    videos = []
    for n, trial in enumerate([each for each in chain(*zip_longest(*kinds)) if each][:most]):
        film_actions(Worlds(trial.blueprint), trial.seed, trial.actions, root / (name := f"{FOLDER}/check-{n}.mp4"))
        videos.append({"file": name, "instruction": trial.blueprint.instruction, "success": trial.success})
    return videos
