"""``simgen train``: a policy, by reinforcement learning or by imitation."""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, NonNegativeInt, PositiveInt

from simgen.commands.definition import DEFAULT, Summary, command
from simgen.commands.folders import report_line
from simgen.commands.keys import Minutes, SpecSource, with_keys
from simgen.core.extras import require
from simgen.core.stopwatch import Stopwatch


def _text(summary: Summary) -> str:
    check, out = summary["checks"][-1], summary["out"]
    if "profit" in check:
        found = f"Its mean profit in {check['episodes']} other worlds is {check['profit']:,.0f}."
    else:
        found = "It solved {successes} of {episodes} other episodes ({low:.0%} to {high:.0%}).".format(**check)
    return "\n".join(
        [
            f"Trained for {summary['steps']:,} steps in {summary['seconds']:.0f} s. {found}",
            f"Policy: {out} (use it as policy=)",
            report_line(summary),
        ]
    )


@command(text=_text)
def train(
    task: Any,
    *,
    algo: Literal["ppo", "bc"] | None = DEFAULT,
    minutes: Minutes | None = DEFAULT,
    steps: PositiveInt | None = DEFAULT,
    until: Annotated[float, Field(gt=0, le=1)] | None = DEFAULT,
    seed: NonNegativeInt = DEFAULT,
    device: str = DEFAULT,
    backend: Literal["mujoco", "warp"] = DEFAULT,
    teacher: Literal["none", "expert"] | None = DEFAULT,
    settings: dict[str, Any] = DEFAULT,
    robot: str | Path | None = DEFAULT,
    assets: Path | None = DEFAULT,
    market: SpecSource | None = DEFAULT,
    env: dict[str, Any] = DEFAULT,
    cameras: list[str] = DEFAULT,
    check_every: PositiveInt | None = DEFAULT,
    check_episodes: Annotated[int, Field(ge=1, le=10_000)] | None = DEFAULT,
    videos: Annotated[int, Field(ge=0, le=99)] = DEFAULT,
    threads: Annotated[int, Field(ge=1, le=1024)] | None = DEFAULT,
    extend: Path | None = DEFAULT,
    out: Path | None = DEFAULT,
) -> Summary:
    """Train a policy: by PPO on tasks or on MiniCorp, or by imitation of a dataset. It needs the learn extra.

    The folder `out` is then a `policy=`. The summary has `steps`, `seconds`, the `checks` made along the way and the
    learner's `curve`. The same command again resumes a run that was killed.

    Args:
        task: A sentence, a task file, a folder of them, a built-in task or suite, minicorp, or a dataset's folder. From
            Python, a list of tasks too.
        algo: ppo or bc. The default is bc for a dataset, and otherwise ppo.
        minutes: Stop after this long. With no `steps` either, the default is 5.
        steps: Stop after this many: of the environments for ppo, and of the optimiser for bc.
        until: Stop once a check's success rate is this high, as in 0.95.
        seed: Decides the first weights and every episode.
        backend: mujoco, or warp to run the physics on the device too.
        teacher: expert, to be guided by it until the learner matches it, or none.
        settings: Changes to the algorithm's, as in {worlds: 4096}. configs/algo has them all.
        market: For minicorp, its market, as `company run` takes it.
        env: Other keywords of the environment for ppo, as in {action_mode: joint_delta} or {weeks: 26}.
        cameras: For bc, the dataset's cameras to learn from, beside proprioception. With [] it learns from states.
        check_every: Steps between checks on other episodes.
        check_episodes: In each check.
        videos: How many of the last check's episodes to film.
        threads: By default, one for each CPU.
        extend: A folder of the same run with a smaller budget, to go on from as if it had never stopped.
        out: The folder. By default one under runs/train.

    Example:
        simgen train reach minutes=2 out=runs/reach
        simgen train pick_place teacher=expert minutes=10 until=0.95
        simgen train runs/demo algo=bc steps=10000
    """
    stopwatch = Stopwatch()
    require("learn", "Training", "torch", "safetensors", "tensorboard")
    from simgen.commands.train_job import run
    from simgen.commands.train_request import Asked, read_request

    env = with_keys(env, robot=robot, assets=assets, market=market)
    asked = Asked(task, algo, seed, device, backend, teacher == "expert", settings, env, cameras, threads)
    request = read_request(asked, check_episodes)
    return run(request, request.budget(steps, minutes, until, check_every), videos, extend, out, stopwatch)
