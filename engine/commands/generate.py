"""``simgen generate``: a task becomes a dataset."""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, NonNegativeInt

from simgen.commands.definition import DEFAULT, Summary, command
from simgen.commands.stopwatch import Stopwatch
from simgen.core.cpus import usable_cpus

MAX_WORKERS = 1024


def _text(summary: Summary) -> str:
    if not summary["attempts"]:
        return ""
    cameras = f"video from {' and '.join(summary['cameras'])}" if summary["cameras"] else "states only"
    lack = ", for lack of OpenGL" if summary["no_video_because"] else ""
    lines = [
        f"Kept {summary['episodes']} of {summary['requested']} episodes in {summary['seconds']:.0f} s: "
        f"{summary['frames']} frames, {cameras}{lack}.",
        f"{summary['successes']} of {summary['attempts']} attempts succeeded: {summary['success_rate']:.0%} "
        f"(95% interval {summary['low']:.0%} to {summary['high']:.0%}).",
    ]
    if summary["episodes"]:
        lines.append(f"Dataset: {summary['out']}")
    return "\n".join([*lines, f"Report:  {Path(summary['out'], 'report.html')}"])


@command(text=_text)
def generate(
    task: Any,
    *,
    episodes: int = DEFAULT,
    seed: NonNegativeInt = DEFAULT,
    robot: str | Path | None = DEFAULT,
    action_mode: str = DEFAULT,
    randomize: list[str] = DEFAULT,
    hold_out: list[str] = DEFAULT,
    split: str = DEFAULT,
    cameras: list[str] = DEFAULT,
    resolution: int | tuple[int, int] = DEFAULT,
    quality: str = DEFAULT,
    format: Literal["lerobot"] = DEFAULT,
    policy: str = DEFAULT,
    workers: Annotated[int, Field(ge=1, le=MAX_WORKERS)] | None = DEFAULT,
    refine: bool = DEFAULT,
    out: Path | None = DEFAULT,
) -> Summary:
    """Verify a task, and record demonstrations of it as a LeRobot dataset.

    Only episodes that succeed are kept. Each gets up to 10 attempts, and every attempt counts in the yield. If one
    never succeeds, the dataset is short and the exit status is 1. A policy that fails every attempt at the first 4
    episodes is given up. The same command again resumes a job that was stopped.

    The summary has `episodes` (kept), `requested`, `attempts`, `frames`, `successes`, `success_rate` with its 95%
    interval `low` and `high`, `failures` by cause, the `spread` of starts by object, `verification`, `seconds` (of this
    run), and `cpu_seconds` and `cpu_seconds_per_episode`, which count every process and include
    `verification_cpu_seconds`.

    Args:
        task: A sentence, a task file, or the name of a built-in task.
        episodes: How many to keep.
        seed: Decides every episode. Different seeds share none.
        robot: A built-in robot or a robot file, in place of the task's own.
        action_mode: ee_delta, ee_pose, joint_pos or joint_delta.
        randomize: What varies between episodes: any of assets (sizes, proportions, colours, materials), layout (poses),
            appearance (cameras, light, textures) and language (the instruction's wording).
        hold_out: Levels that vary over only one of two disjoint sets, so that the other is unseen.
        split: Which of those sets: train or test.
        cameras: Which to record. [] records states only, as does a machine with no working OpenGL.
        resolution: The videos' side in pixels, or [height,width]. Each must be even.
        quality: fast, balanced (smooth edges) or high (cast shadows too).
        format: LeRobot v3.0 is the only one.
        policy: expert, random, idle, or module:callable for a function from the state observation to an action.
        workers: How many processes record. The default is one for each usable CPU. The data does not depend on it.
        refine: Verify the task first, editing its scene if need be, unless it carries evidence already. With false it
            is recorded as it stands.
        out: The dataset's folder, which also gets summary.json, report.html and task.yaml. The default is named after
            the instruction, under runs/generate.

    Example:
        simgen generate "put the mug in the drawer and close it" episodes=10 out=runs/demo
        simgen generate pick_place episodes=1000 cameras=[] out=runs/states
        simgen generate pick_place hold_out=[layout,appearance] split=test out=runs/unseen
    """
    stopwatch = Stopwatch()
    from simgen.commands.generate_job import run
    from simgen.datasets.recipe import Recipe
    from simgen.envs.options import Viewing
    from simgen.tasks.library import load_task
    from simgen.world.blueprint import Settings

    source = "simgen generate"
    levels = {"randomize": randomize, "hold_out": hold_out, "split": split}
    settings = Settings.parse({"action_mode": action_mode} | levels, source)
    viewing = Viewing.parse({"cameras": cameras, "resolution": resolution, "quality": quality}, source)
    keys = {"episodes": episodes, "seed": seed, "policy": policy, "settings": settings, "viewing": viewing}
    recipe = Recipe.parse(keys, source)
    spec = load_task(task, None if robot is None else str(robot))
    return run(spec, recipe, out, refine=refine, format=format, workers=workers or usable_cpus(), stopwatch=stopwatch)
