"""``simgen design``: sentences become task files with evidence that they can be done."""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, NonNegativeInt

from simgen.commands.definition import DEFAULT, Summary, command
from simgen.commands.design_text import design_text
from simgen.commands.keys import ModelName, Timeout, Workers
from simgen.core.errors import InputError
from simgen.core.runners import Runner, check_runner
from simgen.core.stopwatch import Stopwatch

MAX_COUNT = 2000  # as many as a suite holds
MAX_TRIALS = 100_000  # for each task, which is hours of it


@command(text=design_text)
def design(
    task: Any = DEFAULT,
    *,
    seed: NonNegativeInt = DEFAULT,
    robot: str | Path | None = DEFAULT,
    assets: Path | None = DEFAULT,
    asset_model: str | Path | None = DEFAULT,
    count: Annotated[int, Field(ge=1, le=MAX_COUNT)] | None = DEFAULT,
    edit: str | None = DEFAULT,
    refine: bool = DEFAULT,
    lessons: Path | None = DEFAULT,
    trials: Annotated[int, Field(ge=0, le=MAX_TRIALS)] = DEFAULT,
    resets: Annotated[int, Field(ge=0, le=MAX_TRIALS)] = DEFAULT,
    proposer: Literal["rules", "llm"] = DEFAULT,
    llm_url: str | None = DEFAULT,
    llm_model: ModelName = DEFAULT,
    llm_timeout: Timeout = DEFAULT,
    workers: Workers = DEFAULT,
    runner: Runner = DEFAULT,
    address: str | None = DEFAULT,
    out: Path | None = DEFAULT,
) -> Summary:
    """Turn a sentence into a task file, or invent tasks, and verify with the expert that they can be done.

    Sizes, regions and the plan are filled in. Where trials fail, the scene is edited and tried again, and each failure
    is kept under cards/. A task that is not accepted still gets its report and its file, which carries no evidence,
    and the exit status is 1. With count, it is 1 only if no task is valid. The same command again resumes.

    The summary has `tasks: [{name, file, instruction, accepted, success_rate, rounds, skills, notes, cpu_seconds,
    history, unseen, starts}]`, and over all tasks `proposed`, `valid`, `duplicates`, `median_cpu_seconds`, `coverage`,
    `unseen`, `unseen_long` (6 skills or more) and `starts`. `rounds` is a count, and `history` lists them.

    Args:
        task: A sentence, a task file, a folder of them, a suite file, or the name of a built-in task or suite. What
            it states is never changed. Without it, tasks are invented.
        seed: Decides the trials, and what is invented.
        asset_model: Generate the sentence's objects that the library has no fit for, such as "the square bowl". It is
            builtin, or a model as `asset generate` takes it.
        count: Invent this many distinct tasks: in scenes of their own, or if a task is given, in its scene.
        edit: A change to make first, in English, such as "make the bowl blue and add three distractors".
        refine: Edit the scene where trials fail. With false, it is only tried as it stands.
        lessons: A file of what earlier refinements learned. It is read if it exists, and updated at the end.
        trials: Afterwards, run the expert on this many unseen seeds of each task, and report the rate and the spread.
        resets: Afterwards, check this many starts of each task for penetration, motion and a goal that holds already.
        proposer: rules, or llm for a language model that invents the tasks, or reads what the grammar cannot.
        out: The folder for task.yaml or tasks/, cards/, summary.json and report.html. The default is named after the
            task, under runs/design.

    Example:
        simgen design "put the bottle in the drawer" out=runs/bottle
        simgen design runs/bottle/task.yaml edit="make the bottle blue and add three distractors" out=runs/blue
        simgen design tabletop trials=100 out=runs/tabletop
        simgen design count=200 lessons=lessons.yaml out=runs/invented
    """
    stopwatch = Stopwatch()
    from simgen.assets.shelf import offering
    from simgen.commands.design_assets import generated_for
    from simgen.commands.design_job import Keys, run
    from simgen.core.llm import Endpoint

    check_runner(runner, address)
    if llm_url and proposer != "llm":
        raise InputError("llm_url is of no use to proposer=rules. Add proposer=llm, or leave it out.")
    keys = Keys(
        seed=seed,
        robot=None if robot is None else str(robot),
        count=count,
        edit=edit,
        refine=refine,
        lessons=lessons,
        trials=trials,
        resets=resets,
        workers=workers,
        runner=runner,
        address=address,
        endpoint=Endpoint.of(llm_url, llm_model, llm_timeout) if proposer == "llm" else None,
    )
    if asset_model and not (isinstance(task, str) and " " in task.strip()):
        raise InputError("asset_model generates what a sentence names. Give a sentence, or leave it out.")
    with offering(assets), offering(generated_for(task, str(asset_model), seed) if asset_model else None):
        return run(task, keys, out, stopwatch)
