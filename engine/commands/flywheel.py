"""``simgen flywheel``: a solver, and a proposer that builds its next environments from its failures."""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, NonNegativeInt, PositiveInt

from simgen.commands.definition import DEFAULT, Summary, command
from simgen.core.errors import InputError
from simgen.core.extras import require

Seconds = Annotated[float, Field(gt=0, le=86_400)]


def _text(summary: Summary) -> str:
    rate, out = "{held_out_success:.0%} ({low:.0%} to {high:.0%})", Path(summary["out"])
    first, last = rate.format(**summary["rounds"][0]), rate.format(**summary["final"])
    lines = [f"Held-out success was {first} after round 1, and is {last} after round {len(summary['rounds'])}."]
    if summary["proposed"]:
        lines.append(
            "{valid} of {proposed} proposals were valid, {one_shot} as first made. {kept} were kept.".format(**summary)
        )
    return "\n".join(
        [
            *lines,
            f"Policy:  {out} (use it as policy=)",
            f"Library: {out / 'library'}",
            f"Report:  {out / 'report.html'}",
        ]
    )


@command(text=_text)
def flywheel(
    task: Any = DEFAULT,
    *,
    rounds: Annotated[int, Field(ge=1, le=99)] = DEFAULT,
    minutes: Annotated[float, Field(gt=0, le=1e6)] | None = DEFAULT,
    seed: NonNegativeInt = DEFAULT,
    proposer: Annotated[str, Field(min_length=1)] = DEFAULT,
    proposer_timeout: Seconds = DEFAULT,
    llm_url: str | None = DEFAULT,
    llm_model: Annotated[str, Field(min_length=1)] = DEFAULT,
    llm_timeout: Seconds = DEFAULT,
    held_out: str | Path | None = DEFAULT,
    robot: str | Path | None = DEFAULT,
    market: str | Path | None = DEFAULT,
    settings: dict[str, Any] = DEFAULT,
    workers: PositiveInt | None = DEFAULT,
    runner: Literal["local", "ray"] = DEFAULT,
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
        llm_url: The language model's OpenAI-compatible server. The default is OPENAI_BASE_URL.
        llm_model: Its name on that server.
        llm_timeout: The seconds that one reply may take.
        held_out: A robot's suite or folder of tasks to judge by, in place of the built-in twenty.
        robot: A built-in robot or a robot file, in place of the tasks' own.
        market: For minicorp, the market to start from.
        settings: Changes to configs/algo/flywheel.yaml, as in {proposals: 32}.
        workers: How many shards run at once.
        runner: local, or ray.
        address: The Ray cluster's HOST:PORT.
        out: The folder. By default one under runs/flywheel.

    Example:
        simgen flywheel rounds=10
        simgen flywheel minicorp rounds=5
        simgen flywheel proposer="python my_proposer.py"
    """
    require("learn", "The flywheel", "torch", "safetensors")
    from simgen.commands.flywheel_job import Asked, run
    from simgen.core.llm import Endpoint
    from simgen.core.runners import Crew, check_runner
    from simgen.flywheel.courses import company_course, robot_course
    from simgen.studies.evaluation.company import names_minicorp

    check_runner(runner, address)
    if llm_url and proposer != "llm":
        raise InputError("llm_url is of no use without proposer=llm.")
    if company := names_minicorp(task):
        if held_out or robot:
            raise InputError(
                "MiniCorp has no robot, and its held-out markets are built in. Leave out robot and held_out."
            )
    elif market:
        raise InputError("market is for `simgen flywheel minicorp`.")
    course = (
        company_course(market, settings, seed)
        if company
        else robot_course(task, held_out, str(robot) if robot else None, settings, seed)
    )
    endpoint = Endpoint.of(llm_url, llm_model, llm_timeout) if proposer == "llm" else None
    return run(
        course, Asked(rounds, minutes, proposer, proposer_timeout, endpoint), Crew(workers, runner, address), out
    )
