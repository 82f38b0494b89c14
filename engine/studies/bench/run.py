"""Measure the engine's speed, and its peers', in one run.

A shared machine's speed drifts by a quarter or more within a minute. So the run is a number of short rounds, in each of
which every side takes a turn, in an order that reverses from round to round. A ratio is taken within a round, and a
figure is the median over the rounds, with their range. No round is left out. `METHODS` says what is on each clock.
"""

import contextlib
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import gymnasium

from simgen.core.cpus import usable_cpus
from simgen.core.progress import progress
from simgen.core.versions import versions
from simgen.envs.task_env import TaskEnv
from simgen.envs.vector_env import TaskVectorEnv
from simgen.studies.bench.figures import FIGURES, summarize
from simgen.studies.bench.filming import Filmer
from simgen.studies.bench.peers import PEERS, Peer
from simgen.studies.bench.resets import reset_milliseconds, resident_megabytes
from simgen.studies.bench.stepping import Stepper, steps_per_second_together
from simgen.tasks.spec import Task
from simgen.world.blueprint import CONTROL_HZ

METHODS = {
    "Rounds": "Every side takes a turn in each round, and ratios are taken within a round. A figure is the median of "
    "all rounds, with their range. Loading and compiling are over before the first.",
    "Steps": "A step is one control step of one world, through the Gymnasium environment with its default settings, "
    "under uniform random actions and with no cameras. The resets that fall due are on the clock.",
    "Bare mj_step": "The CPU time of mj_step alone over that of the environment's step, on the same models, from the "
    "same state at every step. The bare side holds the last torques. Resets are on neither clock.",
    "Joint faults": "The steps a CPU second of a single environment with stress=aged_uniform, over a healthy one's.",
    "Threads": "Two vector environments with the same seed and actions do the same work, by wall time. It needs two "
    "idle cores. Beside it stands the most that this machine gives: two separate one-thread environments at once, "
    "against one alone. Cores that share hardware, as a cloud's often do, give less than 2.",
    "Reset": "The mean CPU time of a single environment's reset, which draws a new layout and new sizes.",
    "Video": "One whole expert episode a round, from the front and wrist cameras, through the code that generate uses. "
    "Opening the renderer, drawing, encoding and writing are on the clock, and simulating is not.",
    "Memory": "The growth of the process's resident memory over one run of resets, after a warm-up.",
    "Peers": "Each runs in its own virtual environment, under uniform random actions, on one thread, with no "
    "rendering, and its resets are off the clock. robosuite's Lift has a Panda at the same 20 Hz, so steps are "
    "compared. Fetch's step is shorter, so simulated seconds are. Their scenes and physics settings are their own.",
}

# A round is this many turns' worth: five of stepping, two that step twice, the peers, and a quarter for resets.
_TURNS = 5 + 2 * 2 + len(PEERS) + 0.25
_SHORTEST_TURN = 0.08  # s, so that even Windows' CPU clock, which ticks every 16 ms, sees every turn
_WARM_UP_STEPS = 10
_WARM_UP_RESETS = 200  # at most. The allocator's pools fill up in these.


def benchmark(
    task: Task, *, seconds: float, rounds: int, worlds: int, resets: int, seed: int, peers: Path
) -> dict[str, Any]:
    """Return the summary of `simgen bench`. The rounds take about `seconds`, and video and memory come on top."""
    with contextlib.ExitStack() as stack:
        others = {name: stack.enter_context(contextlib.closing(Peer(name, peers))) for name in PEERS}
        with progress("Loading and warming up"):
            bench = _Bench(stack, task, worlds, seed, others, turn=max(seconds / rounds / _TURNS, _SHORTEST_TURN))
        growth = _memory_growth(bench.resetting, resets)
        samples: dict[str, list[float]] = defaultdict(list)
        with progress("Timing rounds", rounds) as advance:
            for index in range(rounds):
                for name, value in bench.round(backwards=index % 2 == 1).items():
                    samples[name].append(value)
                advance()

    problems = {"video": bench.filmer.problem}
    problems |= {figure: peer.problem for peer in others.values() for figure in FIGURES if peer.name in figure}
    if growth is None:
        problems["memory_growth"] = "This system does not tell a process how much memory it holds."
    else:
        samples["memory_growth"] = [growth]
    # A side that broke part of the way gives no figure, since its rounds would not be all of them.
    figures = [summarize(name, [] if problems.get(name) else samples[name], problems.get(name)) for name in FIGURES]
    return {
        "instruction": task.instruction,
        "rounds": rounds,
        "worlds": worlds,
        "resets": resets,
        "cpus": usable_cpus(),
        "versions": versions(),
        "figures": figures,
        "peers": [peer.describe() for peer in others.values()],
        "methods": METHODS,
    }


class _Bench:
    """Every side, warmed up, with the amount of work that fills a turn of `turn` seconds."""

    def __init__(
        self, stack: contextlib.ExitStack, task: Task, worlds: int, seed: int, peers: dict[str, Peer], turn: float
    ) -> None:
        def single(stress: str | None = None) -> TaskEnv:
            env = stack.enter_context(gymnasium.make("simgen/Task-v0", task=task, stress=stress)).unwrapped
            assert isinstance(env, TaskEnv)
            return env

        def vector(threads: int) -> TaskVectorEnv:
            env = gymnasium.make_vec("simgen/Task-v0", worlds, task=task, threads=threads)
            stack.callback(env.close)
            assert isinstance(env, TaskVectorEnv)
            return env

        envs: dict[str, TaskEnv | TaskVectorEnv] = {"single": single(), "vector": vector(1), "threaded": vector(2)}
        envs |= {"single_share": single(), "vector_share": vector(1), "left": vector(1), "right": vector(1)}
        envs["stressed"] = single("aged_uniform")
        steppers = {name: Stepper(env, seed) for name, env in envs.items()}
        self.resetting = single()
        self.resetting.reset(seed=seed)
        self.filmer = Filmer(self.resetting.blueprint, seed)
        self._peers = peers
        for peer in peers.values():
            peer.wait_until_ready()

        for stepper in steppers.values():
            stepper.run(_WARM_UP_STEPS)
        # The threaded side must keep in step with the vector one, so the others are the ones that are sized up.
        singly, jointly = (_calls_in(turn, steppers[name].run) for name in ("single_share", "vector_share"))
        resets = _calls_in(turn / 4, partial(reset_milliseconds, self.resetting))
        # The two sides of a ratio are neighbours where they can be.
        self._turns: dict[str, Callable[[], Any]] = {
            "stressed": partial(steppers["stressed"].run, singly),
            "single": partial(steppers["single"].run, singly),
            **{name: partial(peer.steps_per_cpu_second, turn) for name, peer in peers.items()},
            "separate": partial(steps_per_second_together, (steppers["left"], steppers["right"]), jointly),
            "vector": partial(steppers["vector"].run, jointly),
            "threaded": partial(steppers["threaded"].run, jointly),
            "single_share": partial(steppers["single_share"].share_of_bare, singly),
            "vector_share": partial(steppers["vector_share"].share_of_bare, jointly),
            "reset": partial(reset_milliseconds, self.resetting, resets),
            "video": self.filmer.frames_per_cpu_second,
        }

    def round(self, backwards: bool) -> dict[str, float]:
        """One sample of each figure that can be measured."""
        took = {name: self._turns[name]() for name in list(self._turns)[:: -1 if backwards else 1]}
        figures = {
            "two_threads": took["vector"].wall_seconds / took["threaded"].wall_seconds,
            "two_separate": took["separate"] * took["vector"].wall_seconds / took["vector"].steps,
            "reset": took["reset"],
            "video": took["video"],
            "robosuite_steps": took["robosuite"],
            "fetch_sim_seconds": took["fetch"] and took["fetch"] * self._peers["fetch"].step_seconds,
        }
        for side in ("single", "vector"):
            steps = figures[f"{side}_steps"] = took[side].steps / took[side].cpu_seconds
            simulated = figures[f"{side}_sim_seconds"] = steps / CONTROL_HZ
            figures[f"{side}_share_of_bare"] = 100 * took[f"{side}_share"]
            if figures["robosuite_steps"]:
                figures[f"{side}_over_robosuite"] = steps / figures["robosuite_steps"]
            if figures["fetch_sim_seconds"]:
                figures[f"{side}_over_fetch"] = simulated / figures["fetch_sim_seconds"]
        figures["stressed_share"] = (
            100 * took["stressed"].steps / took["stressed"].cpu_seconds / figures["single_steps"]
        )
        return {name: value for name, value in figures.items() if value is not None}


def _calls_in(seconds: float, run: Callable[[int], object]) -> int:
    """How many calls take about that long, going by a short trial."""
    start = time.perf_counter()
    run(_WARM_UP_STEPS)
    return max(2, round(seconds * _WARM_UP_STEPS / (time.perf_counter() - start)))


def _memory_growth(env: TaskEnv, resets: int) -> float | None:
    with progress("Watching memory over resets", resets) as advance:
        reset_milliseconds(env, min(resets, _WARM_UP_RESETS))
        before = resident_megabytes()
        for _ in range(resets):
            env.reset()
            advance()
        after = resident_megabytes()
    return None if before is None or after is None else after - before
