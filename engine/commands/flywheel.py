"""``simgen flywheel``: a solver, and a proposer that builds its next environments from its failures."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, NonNegativeInt

from simgen.commands.definition import DEFAULT, Summary, command
from simgen.commands.folders import report_line
from simgen.commands.keys import Minutes, ModelName, SpecSource, Timeout, Workers
from simgen.core.errors import InputError
from simgen.core.extras import require
from simgen.core.runners import Crew, Runner, check_runner


def _text(summary: Summary) -> str:
    rate, out = "{held_out_success:.0%} ({low:.0%} to {high:.0%})", Path(summary["out"])
    first, last = rate.format(**summary["rounds"][0]), rate.format(**summary["final"])
    lines = [f"Held-out success was {first} after round 1, and is {last} after round {len(summary['rounds'])}."]
    if summary["proposed"]:
        lines.append(
            "{valid} of {proposed} proposals were valid, {one_shot} as first made. "
            "{kept} were at the edge of the solver's ability.".format(**summary)
        )
    return "\n".join(
        [
            *lines,
            f"Policy:  {out} (use it as policy=)",
            f"Library: {out / 'library'}",
            report_line(summary),
        ]
    )


@command(text=_text)
def flywheel(
    task: Any = DEFAULT,
    *,
    rounds: Annotated[int, Field(ge=1, le=99)] = DEFAULT,
    minutes: Minutes | None = DEFAULT,
    seed: NonNegativeInt = DEFAULT,
    proposer: Annotated[str, Field(min_length=1)] = DEFAULT,
    proposer_timeout: Timeout = DEFAULT,
    llm_url: str | None = DEFAULT,
    llm_model: ModelName = DEFAULT,
    llm_timeout: Timeout = DEFAULT,
    held_out_tasks: str | Path | None = DEFAULT,
    robot: str | Path | None = DEFAULT,
    market: SpecSource | None = DEFAULT,
    settings: dict[str, Any] = DEFAULT,
    workers: Workers = DEFAULT,
    runner: Runner = DEFAULT,
    address: str | None = DEFAULT,
    out: Path | None = DEFAULT,
) -> Summary:
    """Train a solver while a proposer builds environments from its failures. It needs the learn extra.

    The folder `out` is then a `policy=`, and its `library` holds every valid environment. The summary's `rounds` have
    `proposed`, `valid`, `kept` and `held_out_success`. The same command again resumes a run that was killed.

    Args:
        task: What to start from: a task, a suite, a folder, or minicorp. By default lift, pick_place and stack.
        rounds: Stop after this many.
        minutes: Or after the round by which the work has taken this long.
        seed: Decides the first weights, the proposals and every episode but the held-out ones.
        proposer: adaptive, llm, or a command to run in each round's workspace. The controls are random and none.
        proposer_timeout: The seconds that a command may take in a round.
        held_out_tasks: A robot's suite or folder of tasks to judge by, in place of the built-in twenty.
        market: For minicorp, the market to start from.
        settings: Changes to configs/algo/flywheel.yaml, as in {proposals: 32}.
        out: The folder. By default one under runs/flywheel.

    Example:
        simgen flywheel rounds=10
        simgen flywheel minicorp rounds=5
        simgen flywheel proposer="python my_proposer.py"
    """
    require("learn", "The flywheel", "torch", "safetensors")
    from simgen.commands.flywheel_job import Asked, run
    from simgen.core.llm import Endpoint
    from simgen.flywheel.courses import company_course, robot_course
    from simgen.studies.evaluation.company import names_minicorp

    check_runner(runner, address)
    if llm_url and proposer != "llm":
        raise InputError("llm_url is of no use without proposer=llm.")
    if company := names_minicorp(task):
        if held_out_tasks or robot:
            raise InputError(
                "MiniCorp has no robot, and its held-out markets are built in. Leave out robot and held_out_tasks."
            )
    elif market:
        raise InputError("market is for `simgen flywheel minicorp`.")
    course = (
        company_course(market, settings, seed)
        if company
        else robot_course(task, held_out_tasks, str(robot) if robot else None, settings, seed)
    )
    endpoint = Endpoint.of(llm_url, llm_model, llm_timeout) if proposer == "llm" else None
    return run(
        course, Asked(rounds, minutes, proposer, proposer_timeout, endpoint), Crew(workers, runner, address), out
    )
