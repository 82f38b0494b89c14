"""``simgen fork``: go back into a recorded run, change something, and measure what that does."""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, NonNegativeInt, PositiveInt

from simgen.commands.definition import DEFAULT, Summary, command
from simgen.commands.fork_text import fork_text
from simgen.commands.keys import ModelName, Timeout, Tokens, Workers
from simgen.core.runners import Crew, Runner, check_runner
from simgen.core.stopwatch import Stopwatch


@command(text=fork_text)
def fork(
    path: Path,
    *,
    episode: NonNegativeInt = DEFAULT,
    at: int | None = DEFAULT,
    arms: dict[Any, Any] | Path | None = DEFAULT,
    replicates: Annotated[int, Field(ge=0, le=100_000)] | None = DEFAULT,
    seed: NonNegativeInt = DEFAULT,
    mode: Literal["react", "hold"] = DEFAULT,
    metric: str | None = DEFAULT,
    horizon: Annotated[int, Field(ge=1, le=1_000_000)] | None = DEFAULT,
    sweep: bool | None = DEFAULT,
    sweep_every: PositiveInt | None = DEFAULT,
    policy: Annotated[str, Field(min_length=1)] | None = DEFAULT,
    noise: Annotated[float, Field(ge=0, le=10)] | None = DEFAULT,
    agents: str | dict[str, str] | None = DEFAULT,
    allow: list[str] = DEFAULT,
    llm_url: str | None = DEFAULT,
    llm_model: ModelName = DEFAULT,
    llm_timeout: Timeout = DEFAULT,
    llm_budget: Tokens = DEFAULT,
    cameras: list[str] = DEFAULT,
    resolution: int | tuple[int, int] = DEFAULT,
    workers: Workers = DEFAULT,
    runner: Runner = DEFAULT,
    address: str | None = DEFAULT,
    out: Path | None = DEFAULT,
) -> Summary:
    """Go back to a step of a robot's episode or a week of a company's run, change something, and run on.

    Each arm is compared with an unchanged one, replicate by replicate. Replicates share the past, draw different
    futures, and meet the same one in every arm. Without arms it sweeps the run, to find the step at which a failed
    episode was lost, or the decision that mattered most. The same command again resumes.

    The summary has `arms: [{name, at, effect, low, high, exact, mean, identical, outcomes, metrics}]`, where `low`
    and `high` are a 95% interval, `unchanged`, `lineage`, and for a sweep `credit: {lost_at, most}`.

    Args:
        path: A dataset, a company run, a checkpoint of either, or the folder of an earlier fork.
        episode: The dataset's episode, the run's or checkpoint's world, or the fork's branch.
        at: The step or week before which to fork. Below 0, it counts from the end. The default is the start, or a
            checkpoint's own moment. A sweep begins here.
        arms: An arms file, or its arms written out, as in {heavy: [{kind: mass, object: can, times: 10}]}.
        replicates: How many futures each arm meets: by default 16, and fewer in a sweep. With 0, it meets only the
            one that was recorded.
        seed: Decides those futures.
        mode: With react, policies and agents decide afresh in each branch. With hold, they repeat what they did.
        metric: What is compared, in place of the arms file's. For a robot: success, return, progress, steps, or a
            number of the last observation, such as can.pos.z. For a company: profit, revenue, cash or solvent.
        horizon: The most steps or weeks that a branch runs, in place of the arms file's. The default is to the end,
            or in a sweep of a solvent company 13.
        sweep: Fork at many moments, and give credit. It is the default without arms.
        sweep_every: How many steps or weeks apart a sweep forks.
        policy: Who acts in every branch of a robot's episode, in place of the recorded policy.
        noise: The standard deviation of a robot's actuation noise, as a share of a full step.
        agents: Who takes a company's roles in every branch, in place of the recorded agents: one name, or one by role.
        allow: The module:callable names, or llm, that the run or the arms file may name. No other is used.
        cameras: From which a robot's branches are filmed. [] makes no video.
        out: The folder. By default one under runs/fork, named by the settings.

    Example:
        simgen fork runs/cans episode=3 at=15 arms=examples/arms/robot.yaml noise=0.1 out=runs/what-if
        simgen fork runs/demo at=40 'arms={slippery: [{kind: friction, object: mug, coefficient: 0.02}]}'
        simgen fork runs/firm at=20 arms=examples/arms/company.yaml replicates=32
        simgen fork runs/firm at=40
    """
    stopwatch = Stopwatch()
    check_runner(runner, address)
    from simgen.commands.fork_job import Model, run
    from simgen.commands.fork_plan import Keys, plan
    from simgen.datasets.recipe import check_viewing
    from simgen.envs.options import Viewing
    from simgen.studies.fork.source import Conditions

    viewing = Viewing.parse({"cameras": cameras, "resolution": resolution}, "simgen fork")
    check_viewing(viewing)
    keys = Keys(
        episode=episode,
        at=at,
        arms=arms,
        replicates=replicates,
        conditions=Conditions(seed=seed, mode=mode, horizon=horizon, policy=policy, noise=noise, agents=agents),
        metric=metric,
        sweep=arms is None if sweep is None else sweep,
        every=sweep_every,
        allow=[*allow, "llm"] if llm_url else allow,
    )
    model = Model(llm_url, llm_model, llm_timeout, llm_budget)
    return run(plan(path, keys), viewing, model, Crew(workers, runner, address), out, stopwatch)
