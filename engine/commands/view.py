"""``simgen view``: watch a policy at a task in MuJoCo's viewer."""

import contextlib
import os
import zipfile
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pydantic import NonNegativeInt, PositiveInt

from simgen.commands.definition import DEFAULT, Summary, command
from simgen.core.errors import InputError
from simgen.core.progress import note

if TYPE_CHECKING:
    from simgen.envs.task_env import TaskEnv


def _text(summary: Summary) -> str:
    return f"{summary['successes']} of {summary['episodes']} finished episodes succeeded."


@command(text=_text)
def view(
    task: Any,
    *,
    seed: NonNegativeInt = DEFAULT,
    robot: str | Path | None = DEFAULT,
    assets: Path | None = DEFAULT,
    policy: str = DEFAULT,
    episodes: PositiveInt | None = DEFAULT,
    refine: bool = DEFAULT,
) -> Summary:
    """Watch episode after episode in MuJoCo's viewer, in real time.

    Close the window or press Ctrl-C to stop. Drag to turn the view, and press [ or ] for the robot's cameras. To push
    an object, double-click it and drag with Ctrl and the right button. On macOS, run: mjpython -m simgen view TASK

    The summary has `episodes` (those that finished), `successes`, their `outcomes`, and `stopped_by`: episodes, window
    or interrupt.

    Args:
        task: A sentence, a task file, the name of a built-in task, or a checkpoint (.simgen) to go on from.
        seed: The episodes are those of an environment reset with it. A checkpoint goes on with its own.
        policy: expert, random, idle, a trained folder, or module:callable for a function of the state observation.
        episodes: Stop after this many. By default it never does.

    Example:
        simgen view "put the mug in the drawer and close it"
        simgen view pick_place policy=random seed=3 episodes=2
    """
    from simgen.assets.shelf import offering
    from simgen.policies.folders import admit
    from simgen.studies.watching import watch

    admit(policy)
    outcomes: list[str] = []
    stopped_by = "window"
    with offering(assets), contextlib.closing(_open(task, None if robot is None else str(robot), seed, refine)) as env:
        note(f'Showing "{env.blueprint.instruction}". Close the window or press Ctrl-C to stop.')
        try:
            for outcome in watch(env, policy, seed):
                outcomes.append(outcome)
                note(f"Episode {len(outcomes)}: {outcome}")
                if len(outcomes) == episodes:
                    stopped_by = "episodes"
                    break
        except KeyboardInterrupt:
            stopped_by = "interrupt"
    return {
        "instruction": env.blueprint.instruction,
        "episodes": len(outcomes),
        "successes": outcomes.count("success"),
        "outcomes": outcomes,
        "stopped_by": stopped_by,
    }


def _open(task: Any, robot: str | None, seed: int, refine: bool) -> "TaskEnv":
    """An environment at its first moment, in a window. Bad input is named first, then a bad display."""
    from simgen.core.checkpoint import Checkpoint
    from simgen.envs.resume import resume
    from simgen.envs.task_env import TaskEnv
    from simgen.physics.window import check_display
    from simgen.tasks.library import load_task

    path = os.path.expanduser(task) if isinstance(task, str | os.PathLike) else ""
    if not (path.endswith(".simgen") or (os.path.isfile(path) and zipfile.is_zipfile(path))):
        spec = load_task(task, robot)
        check_display()  # before verifying, which can take a minute
        env = TaskEnv(spec, refine=refine, render_mode="human")
        env.reset(seed=seed)
        return env
    saved = Checkpoint.load(path)
    if robot is not None:
        raise InputError("A checkpoint holds its own robot. Leave out robot=, or view the task instead.")
    if saved.kind != TaskEnv.KIND:
        raise InputError(f"A window shows one world, and {path} is not a checkpoint of one. Save it from gym.make.")
    resumed = resume(saved, cameras=[], render_mode="human")
    assert isinstance(resumed, TaskEnv)
    return resumed
