"""Run the episodes. The seed, the task's name and its number decide each, so every policy meets the same ones."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from simgen.core.errors import CheckFailed
from simgen.core.progress import note
from simgen.core.seeding import derive
from simgen.datasets.actors import Actor
from simgen.datasets.recipe import MAX_ATTEMPTS, Recipe
from simgen.policies.remote import RemotePolicy, ServerError
from simgen.robots.spec import Robot, carrying
from simgen.scenes.layout import LayoutError
from simgen.studies.evaluation.contestants import Contestant
from simgen.tasks.build import build_blueprint
from simgen.tasks.refinement.trials import failure_of
from simgen.tasks.spec import Task
from simgen.world.records import RUNNING
from simgen.world.worlds import Worlds

SERVER_TRIES = 3  # at one episode, each from its start
ROWS = "episodes.json"
_SHARD = 10  # episodes

Row = dict[str, Any]


class Shard(NamedTuple):
    task: str
    policy: str
    variant: int
    episodes: list[int]


class Examiner:
    """``examiner(shard, folder)`` writes its rows, and the actions of its first failure. It pickles."""

    def __init__(
        self, tasks: Mapping[str, tuple[Task, Robot]], contestants: Mapping[str, Contestant], recipe: Recipe
    ) -> None:
        self.tasks, self.contestants, self.recipe = dict(tasks), dict(contestants), recipe

    @property
    def shards(self) -> list[Shard]:
        """Each keeps to one variant, which is one scene to compile."""
        variants, count = self.recipe.variants, self.recipe.episodes
        return [
            Shard(task, policy, variant, list(range(n, count, len(variants))[first : first + _SHARD]))
            for task in self.tasks
            for n, variant in enumerate(variants)
            for first in range(0, len(range(n, count, len(variants))), _SHARD)
            for policy in self.contestants
        ]

    def worlds(self, name: str, variant: int) -> Worlds:
        task, robot = self.tasks[name]
        with carrying({task.robot: robot}):
            return Worlds(build_blueprint(task, self.recipe.settings, variant))

    def __call__(self, shard: Shard, folder: Path) -> None:
        contestant, rows = self.contestants[shard.policy], list[Row]()
        actor = contestant.actor(self.worlds(shard.task, shard.variant))
        try:
            for episode in shard.episodes:
                row, actions = self.until_answered(actor, contestant, shard.task, episode)
                if not row["success"] and all(each["success"] for each in rows):
                    np.save(folder / f"{episode}.npy", actions)
                rows.append(
                    {"task": shard.task, "policy": shard.policy, "episode": episode, "variant": shard.variant} | row
                )
        finally:
            actor.close()
            if isinstance(contestant.policy, RemotePolicy):
                contestant.policy.close()
        (folder / ROWS).write_text(json.dumps(rows))

    def until_answered(self, actor: Actor, contestant: Contestant, task: str, episode: int) -> tuple[Row, np.ndarray]:
        """An episode in which the server failed is run again, and is never taken for the robot's failure."""
        latencies, faults = contestant.policy.latencies if isinstance(contestant.policy, RemotePolicy) else [], 0
        while True:
            latencies.clear()
            try:
                row, actions = _run(actor, self.start(actor.worlds, task, episode))
                return row | {
                    "server_faults": faults,
                    "latency": float(np.median(latencies)) if latencies else None,
                }, actions
            except ServerError as error:
                if (faults := faults + 1) == SERVER_TRIES:
                    resume = (
                        "That is not counted against the policy. The same command, with this out=, goes on from here."
                    )
                    raise ServerError(f"{error} It failed {faults} times running. {resume}") from None
                note(f"{error} Trying that episode again.")

    def start(self, worlds: Worlds, task: str, episode: int) -> int:
        """Reset to the episode's start, and return its seed. A layout that fails is drawn again."""
        for attempt in range(MAX_ATTEMPTS):
            seed = derive(self.recipe.seed, "evaluate", self.recipe.settings.split, task, episode, attempt)
            try:
                worlds.reset(0, seed)
            except LayoutError as error:
                cause = error
            else:
                return seed
        raise CheckFailed(f"The task {task} could not be laid out in {MAX_ATTEMPTS} tries. {cause}")


def _run(actor: Actor, seed: int) -> tuple[Row, np.ndarray]:
    worlds, expert, actions = actor.worlds, actor.expert, []
    state, reward, reached = worlds.episodes, 0.0, 0
    actor.begin(seed)
    while state["outcome"][0] == RUNNING and not (expert and expert.gave_up(0)):
        actions.append(actor.act().astype(np.float32))
        worlds.step(actions[-1])
        reward, reached = reward + float(state["reward"][0]), max(reached, int(state["milestone"][0]))
    failure = failure_of(worlds, 0, expert)
    outcome = {"success": failure is None, "outcome": failure.cause if failure else "success", "steps": len(actions)}
    subgoals = reached if failure else len(worlds.blueprint.milestones)
    return {"seed": seed, **outcome, "subgoals": subgoals, "return": round(reward, 4)}, np.array(actions)
