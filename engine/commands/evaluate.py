"""``simgen evaluate``: how often policies solve tasks."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, InstanceOf, NonNegativeFloat, NonNegativeInt

from simgen.commands.definition import DEFAULT, Summary, command
from simgen.commands.evaluate_text import evaluate_text
from simgen.commands.keys import SpecSource, Timeout, Workers, with_keys
from simgen.core.runners import Crew, Runner, check_runner
from simgen.core.stopwatch import Stopwatch

MAX_EPISODES = 100_000


@command(text=evaluate_text)
def evaluate(
    task: Any,
    *,
    policy: str | list[str] | InstanceOf[object] = DEFAULT,
    episodes: Annotated[int, Field(ge=1, le=MAX_EPISODES)] = DEFAULT,
    seed: NonNegativeInt = DEFAULT,
    robot: str | Path | None = DEFAULT,
    assets: Path | None = DEFAULT,
    stress: SpecSource | list[SpecSource] | None = DEFAULT,
    severity: float = DEFAULT,
    compensate: list[str] | str = DEFAULT,
    severity_curve: Annotated[list[NonNegativeFloat], Field(max_length=20)] = DEFAULT,
    deployment_episodes: Annotated[int, Field(ge=1, le=MAX_EPISODES)] = DEFAULT,
    adapt_episodes: Annotated[int, Field(ge=0, le=1000)] = DEFAULT,
    action_mode: str = DEFAULT,
    randomize: list[str] = DEFAULT,
    hold_out: list[str] = DEFAULT,
    split: str = DEFAULT,
    cameras: list[str] = DEFAULT,
    resolution: int | tuple[int, int] = DEFAULT,
    quality: str = DEFAULT,
    chunk: Annotated[int, Field(ge=1)] | None = DEFAULT,
    policy_inputs: dict[str, str] = DEFAULT,
    policy_timeout: Timeout = DEFAULT,
    videos: Annotated[int, Field(ge=0, le=999)] = DEFAULT,
    refine: bool = DEFAULT,
    market: SpecSource | None = DEFAULT,
    env: dict[str, Any] = DEFAULT,
    workers: Workers = DEFAULT,
    runner: Runner = DEFAULT,
    address: str | None = DEFAULT,
    out: Path | None = DEFAULT,
) -> Summary:
    """Evaluate policies on a task or a suite, on the same episodes, with intervals and videos of failures.

    The summary has `results: [{task, policy, stress, method, successes, episodes, low, high, subgoals, failures}]`,
    `comparisons: [{task, policy, against, effect, low, high, p}]`, and each policy's `overall` figures. If a remote
    policy's server keeps failing, the exit status is 1, and no failure is counted for it.

    With `stress` or `compensate` those are given for each of them. The summary then also has the table, `benchmark:
    [{policy, method, healthy, stressed, scenarios, loss, gain, won_back}]`, `severity_curves` and `adaptation`.

    Args:
        task: A sentence, a task file, a folder of them, a suite's file, a built-in task or suite, or minicorp.
        policy: expert, random, idle, a trained folder, module:callable, or the ws:// address of an openpi server.
            From Python, a callable too. With [a,b], each is compared with the first, episode by episode.
        episodes: Of each task, for each policy.
        seed: Decides the episodes. They share none with any dataset.
        stress: Worn arms to try, each in turn: all for the benchmark's seven, a scenario of `simgen list stresses`, its
            file, a sum such as aged_elbow+heavy_payload@0.5, or a list of those. The healthy arm is run too.
        compensate: Methods to try, each in turn: none, observer, lora, and the baselines integral and lora_zero.
        severity_curve: Other multiples of the severity, at which each task's first deployment is run too.
        deployment_episodes: How many in a row keep what compensation has learned, and any heat that persists.
        adapt_episodes: Learn on this many episodes of the train split before each deployment, and then freeze.
        cameras: What a callable sees. With [] its observation is the state vector.
        chunk: How many of the actions that a policy returns at once are taken before it is asked again. The
            default is a trained policy's own number, or 5.
        videos: How many failures to film.
        market: For minicorp, its market, as `company run` takes it.
        env: For minicorp, other keywords of its environment, as in {weeks: 26}.
        workers: Processes. The default is every usable CPU for built-in and trained policies, and 1 for any other.
        out: The folder. By default one under runs/evaluate, which for a policy of your own is new each time.

    Example:
        simgen evaluate pick_place policy=[expert,my_policies:act] episodes=100
        simgen evaluate lift policy=runs/lift stress=all compensate=[none,observer,lora]
        simgen evaluate tabletop policy=ws://127.0.0.1:8000 episodes=20 out=runs/vla
    """
    stopwatch = Stopwatch()
    check_runner(runner, address)
    from simgen.commands.evaluate_job import Examination, run
    from simgen.commands.generate_request import read_request
    from simgen.core.errors import InputError
    from simgen.datasets.recipe import Recipe
    from simgen.envs.options import Viewing
    from simgen.policies.remote import RemotePolicy
    from simgen.studies.evaluation.company import names_minicorp
    from simgen.studies.evaluation.contestants import Contestant, named
    from simgen.studies.evaluation.trials import Trials
    from simgen.world.blueprint import Settings

    source, given = "simgen evaluate", list(policy) if isinstance(policy, list | tuple) else [policy]
    if not given:
        raise InputError("policy=[] names no policy. Name one.")
    levels = {"action_mode": action_mode, "randomize": randomize, "hold_out": hold_out, "split": split}
    recipe = Recipe(episodes=episodes, seed=seed, settings=Settings.parse(levels, source))
    viewing = Viewing.parse({"cameras": cameras, "resolution": resolution, "quality": quality}, source)
    contestants = [
        Contestant(each, viewing, chunk, lambda at: RemotePolicy(at, policy_inputs, policy_timeout), runner != "local")
        for each in given
    ]
    trials = Trials.read(
        stress,
        severity,
        compensate,
        severity_curve,
        deployment_episodes=deployment_episodes,
        adapt_episodes=adapt_episodes,
    )
    env = with_keys(env, market=market)
    if names_minicorp(task):
        from simgen.commands import evaluate_company

        if robot or assets or cameras or recipe.settings != Settings() or not trials.plain:
            raise InputError("MiniCorp has no robot, scene or camera. It takes policy, episodes, seed, market and env.")
        crew = Crew(workers, runner, address)
        return evaluate_company.run(named(contestants), env, episodes, seed, crew, out, stopwatch)
    if env:
        raise InputError("market and env are for minicorp. A robot's settings have keys, such as action_mode=.")
    request = read_request(task, [None if robot is None else str(robot)], recipe, assets)
    keys = {"chunk": chunk, "policy_inputs": policy_inputs, "videos": videos, "refine": refine}
    exam = Examination(request, recipe, named(contestants), keys, trials)
    return run(exam, Crew(workers, runner, address), out, stopwatch)
