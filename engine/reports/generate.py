"""The report of ``simgen generate``."""

import shlex
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from simgen.datasets.recipe import Recipe
from simgen.datasets.tally import Tally
from simgen.reports.dataset_card import Card
from simgen.reports.media import clips
from simgen.reports.page import render
from simgen.reports.plots import Map
from simgen.robots import built_in_robots
from simgen.tasks.build import build_blueprint
from simgen.tasks.refinement import has_evidence
from simgen.tasks.refinement.trials import CAUSES
from simgen.tasks.spec import Task
from simgen.world.blueprint import CONTROL_HZ, Settings


def generate_report(
    summary: Mapping[str, Any], task: Task | None, recipe: Recipe, tally: Tally, cards: Mapping[str, Card]
) -> str:
    """The page. `task` is the job's only one, `cards` are by folder, and the videos in `tally` must still exist."""
    out, videos = summary["out"], clips(files for _, files in tally.clips)
    folder, card = next(iter(cards.items()), ("", None))
    root = Path(out, folder).as_posix()
    return render(
        "generate",
        summary=summary,
        task=task,
        verified=task is not None and has_evidence(task),
        recipe=recipe,
        hz=CONTROL_HZ,
        causes=CAUSES,
        examples=tally.examples,
        episodes=[(attempt, each) for (attempt, _), each in zip(tally.clips, videos, strict=False)],
        map=task and Map((card.blueprint if card else build_blueprint(task)).scene, tally.sample),
        plotted=len(tally.sample),
        card=card,
        load=card and card.load(root),
        again=card and card.again(root, "-".join(filter(None, (out, folder, "again")))),
        replay=shlex.join(["simgen", "replay", out]),
        restart=task and _restart(out, task, recipe, tally),
    )


def _restart(out: str, task: Task, recipe: Recipe, tally: Tally) -> str:
    """Python that starts the first kept episode again, or the first attempt if none is near the front."""
    first = next((attempt for attempt in tally.sample if attempt.kept), tally.sample[0])
    keywords: dict[str, Any] = {"task": f"{out}/task.yaml", "variant": first.variant}
    keywords |= {key: value for key, value in recipe.settings if value != getattr(Settings(), key)}
    keywords |= {"stress": stress.plain()} if (stress := recipe.settings.stress) else {}
    keywords |= {} if has_evidence(task) and task.robot in built_in_robots() else {"refine": False}
    arguments = ", ".join(f"{key}={value!r}" for key, value in keywords.items())
    return (
        f"import gymnasium as gym, simgen\n\nenv = gym.make('simgen/Task-v0', {arguments})\n"
        f"observation, info = env.reset(seed={first.seed})"
    )
