"""The report of ``simgen generate``."""

import shlex
from collections.abc import Mapping
from typing import Any

from simgen.datasets.recipe import Recipe
from simgen.datasets.recording import features
from simgen.datasets.tally import Tally
from simgen.reports.media import clips
from simgen.reports.page import render
from simgen.reports.plots import Map
from simgen.tasks.refinement import has_evidence
from simgen.tasks.refinement.trials import CAUSES
from simgen.tasks.spec import Task
from simgen.world.blueprint import CONTROL_HZ, Blueprint, Settings


def generate_report(summary: Mapping[str, Any], task: Task, recipe: Recipe, blueprint: Blueprint, tally: Tally) -> str:
    """The page. `blueprint` is any of the job's variants, and the videos in `tally` must still be on the disk."""
    out, verified = summary["out"], has_evidence(task)
    videos = clips(files for _, files in tally.clips)
    return render(
        "generate",
        summary=summary,
        task=task,
        verified=verified,
        recipe=recipe,
        hz=CONTROL_HZ,
        causes=CAUSES,
        examples=tally.examples,
        episodes=[(attempt, each) for (attempt, _), each in zip(tally.clips, videos, strict=False)],
        map=Map(blueprint.scene, tally.sample),
        plotted=len(tally.sample),
        features=features(blueprint),
        load=f"from lerobot.datasets.lerobot_dataset import LeRobotDataset\n\n"
        f"dataset = LeRobotDataset('local/dataset', root={out!r})",
        replay=shlex.join(["simgen", "replay", out]),
        restart=_restart(out, recipe, verified, tally),
        again=_again(out, recipe, verified),
    )


def _restart(out: str, recipe: Recipe, verified: bool, tally: Tally) -> str:
    """Python that starts the first kept episode again, or the first attempt if none is near the front."""
    first = next((attempt for attempt in tally.sample if attempt.outcome not in CAUSES), tally.sample[0])
    keywords: dict[str, Any] = {"task": f"{out}/task.yaml", "variant": first.variant}
    keywords |= {key: value for key, value in recipe.settings if value != getattr(Settings(), key)}
    keywords |= {} if verified else {"refine": False}
    arguments = ", ".join(f"{key}={value!r}" for key, value in keywords.items())
    return (
        f"import gymnasium as gym, simgen\n\nenv = gym.make('simgen/Task-v0', {arguments})\n"
        f"observation, info = env.reset(seed={first.seed})"
    )


def _again(out: str, recipe: Recipe, verified: bool) -> str:
    viewing = recipe.viewing
    keys = {
        "episodes": recipe.episodes,
        "seed": recipe.seed,
        "policy": recipe.policy,
        "action_mode": recipe.settings.action_mode,
        "randomize": ",".join(recipe.settings.randomize) or "[]",
        "cameras": ",".join(viewing.cameras) or "[]",
    }
    if recipe.settings.hold_out:
        keys |= {"hold_out": ",".join(recipe.settings.hold_out), "split": recipe.settings.split}
    if viewing.cameras:
        keys |= {"resolution": "{},{}".format(*viewing.resolution), "quality": viewing.quality}
    keys |= ({} if verified else {"refine": "false"}) | {"out": f"{out}-again"}
    words = [f"{key}={shlex.quote(str(value))}" for key, value in keys.items()]
    return " ".join([shlex.join(["simgen", "generate", f"{out}/task.yaml"]), *words])
