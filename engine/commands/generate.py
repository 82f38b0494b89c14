"""``simgen generate``: a task becomes a dataset."""

from contextlib import nullcontext
from pathlib import Path
from typing import Any, Literal

from pydantic import NonNegativeInt

from simgen.commands.definition import DEFAULT, Summary, command
from simgen.commands.folders import report_line
from simgen.commands.keys import SpecSource, Timeout, Workers
from simgen.core.cpus import usable_cpus
from simgen.core.runners import Crew, Runner, check_runner
from simgen.core.stopwatch import Stopwatch
from simgen.core.workers import start_early

DatasetFormat = Literal["lerobot", "lerobot-v2.1", "minari"]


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
    for dataset in summary["datasets"]:
        splits = ", ".join(f"{stop - first} {name}" for name, (first, stop) in dataset["splits"].items())
        several = len(dataset["splits"]) > 1
        lines.append(f"Dataset: {Path(summary['out'], dataset['folder'])}{f' ({splits})' if several else ''}")
    return "\n".join([*lines, report_line(summary)])


@command(text=_text)
def generate(
    task: Any,
    *,
    episodes: int = DEFAULT,
    seed: NonNegativeInt = DEFAULT,
    robot: str | Path | list[str | Path] | None = DEFAULT,
    assets: Path | None = DEFAULT,
    action_mode: str = DEFAULT,
    randomize: list[str] = DEFAULT,
    hold_out: list[str] = DEFAULT,
    split: str = DEFAULT,
    test_episodes: int = DEFAULT,
    hold_out_objects: list[str] = DEFAULT,
    cameras: list[str] = DEFAULT,
    extra_cameras: dict[str, Any] = DEFAULT,
    resolution: int | tuple[int, int] = DEFAULT,
    quality: str = DEFAULT,
    depth: bool = DEFAULT,
    segmentation: bool = DEFAULT,
    calibration: bool = DEFAULT,
    format: DatasetFormat = DEFAULT,
    stress: SpecSource | list[SpecSource] | None = DEFAULT,
    severity: float = DEFAULT,
    policy: str = DEFAULT,
    policy_inputs: dict[str, str] = DEFAULT,
    policy_timeout: Timeout = DEFAULT,
    keep_failures: bool = DEFAULT,
    noisy_starts: float = DEFAULT,
    workers: Workers = DEFAULT,
    runner: Runner = DEFAULT,
    address: str | None = DEFAULT,
    refine: bool = DEFAULT,
    out: Path | None = DEFAULT,
) -> Summary:
    """Verify a task or a suite, and record demonstrations as a LeRobot or Minari dataset.

    Each episode gets up to 10 attempts to succeed, and every attempt counts in the yield. If one never does, or a task
    of a suite cannot be recorded, the dataset is short and the exit status is 1. A policy that fails every attempt at a
    task's first 4 episodes is given up there. The same command again resumes a job that was stopped.

    The summary has `episodes` (kept), `requested`, `attempts`, `frames`, `successes`, `success_rate` with its 95%
    interval `low` and `high`, `failures` by cause, `datasets: [{robot, folder, episodes, frames, splits}]`,
    `tasks: [{name, robot, requested, episodes, attempts, successes, low, high, left_out_because}]`, for one task the
    `spread` of starts by object and `verification`, `seconds` (of this run), and `cpu_seconds` and
    `cpu_seconds_per_episode`, which count every process and include `verification_cpu_seconds`.

    Args:
        task: A sentence, a task file, a folder of them, a suite's file, or the name of a built-in task or suite.
        episodes: How many to keep, of each task and for each robot.
        seed: Decides every episode. Different seeds share none.
        robot: A built-in robot or a robot file, in place of the task's own. With [a,b], each gets a dataset of its own
            in a folder of out.
        test_episodes: This many more of each task, from the test set, as the dataset's split `test`.
        hold_out_objects: Object families, such as [mug,bowl]. A suite's tasks that have one are recorded only in the
            split `test_objects`.
        cameras: Which to record. [] records states only, as does a machine with no working OpenGL.
        format: lerobot (v3.0), lerobot-v2.1 or minari.
        stress: A worn arm: a scenario of `simgen list stresses`, its file, or a sum such as
            aged_elbow+heavy_payload@0.5. Each episode starts from the scenario's own heat.
        policy: expert, random, idle, a trained folder, module:callable for a function of the state observation, or
            the ws:// address of an openpi server.
        keep_failures: Keep every episode as it comes, labelled with its outcome, and try none again.
        noisy_starts: The share of episodes, from 0 to 1, that begin with random motion from which the policy recovers.
            What it would have done is stored as clean_action.
        out: The dataset's folder, which also gets README.md, summary.json, report.html and the task files. The default
            is named after the instruction or the suite, under runs/generate.

    Example:
        simgen generate "put the mug in the drawer and close it" episodes=10 out=runs/demo
        simgen generate pick_place episodes=1000 cameras=[] format=minari out=runs/states
        simgen generate tabletop episodes=40 hold_out=[assets,layout] test_episodes=10 noisy_starts=0.3 out=runs/suite
    """
    stopwatch = Stopwatch()
    check_runner(runner, address)
    # Imports take seconds, so the workers do theirs while this process does its own.
    early = min(workers or usable_cpus(), episodes) if runner == "local" else 0
    with start_early(early, "simgen.datasets.recorder"):
        from simgen.commands.generate_job import run
        from simgen.commands.generate_request import read_request
        from simgen.datasets.recipe import Recipe
        from simgen.datasets.sensors import Sensors
        from simgen.policies.folders import admit
        from simgen.policies.remote import is_address
        from simgen.policies.served import serving
        from simgen.robostress import load_stress
        from simgen.world.blueprint import Settings

        source = "simgen generate"
        arm = {"action_mode": action_mode, "stress": load_stress(stress, severity)}
        levels = {"randomize": randomize, "hold_out": hold_out, "split": split}
        views = {"cameras": cameras, "extra_cameras": extra_cameras, "resolution": resolution, "quality": quality}
        measures = {"depth": depth, "segmentation": segmentation, "calibration": calibration}
        keys = {
            "episodes": episodes,
            "test_episodes": test_episodes,
            "hold_out_objects": sorted(set(hold_out_objects)),
            "seed": seed,
            "policy": policy,
            "keep_failures": keep_failures,
            "noisy_starts": noisy_starts,
            "format": format,
            "settings": Settings.parse(arm | levels, source),
            "sensors": Sensors.parse(views | measures, source),
        }
        recipe = Recipe.parse(keys, source)
        robots = [None if each is None else str(each) for each in (robot if isinstance(robot, list) else [robot])]
        request = read_request(task, robots, recipe, assets)
        opened = serving(policy, policy_inputs, policy_timeout) if is_address(policy) else nullcontext(admit(policy))
        with opened as policy_code:
            return run(request, recipe, policy_code, out, refine, Crew(workers, runner, address), stopwatch)
