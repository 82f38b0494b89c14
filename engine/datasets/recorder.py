"""Record a dataset's episodes into shards, in any process of any machine: all that it needs travels with it."""

import uuid
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from simgen.datasets.actors import Actor, CarriedPolicy, make_actor
from simgen.datasets.contents import Contents
from simgen.datasets.recipe import SPLITS, Recipe
from simgen.datasets.recording import Attempt, record_episode
from simgen.datasets.replay_files import Key
from simgen.datasets.shards import ShardWriter, split
from simgen.robots.spec import Robot, carrying
from simgen.tasks.build import build_blueprint
from simgen.tasks.spec import Task
from simgen.world.worlds import Worlds

# Episodes after which a policy with no success is given up. One that succeeds 1 time in 8 gets past them 99.5% of
# the time, and a weaker one would leave the dataset far short anyway.
PILOT_EPISODES = 4


class Part(NamedTuple):
    """The episodes of one task in one split."""

    task: str
    split: str
    recipe: Recipe


class Recorder:
    """``recorder(shard, folder)`` fills one of `shards`. It pickles, and holds the worlds of one part at a time.

    Attributes:
        parts: In the dataset's order: by split, and then by task.
        run: Marks the shards that this recorder made, and not an interrupted run.
    """

    def __init__(self, contents: Contents, tasks: Mapping[str, Task], robot: Robot, policy: CarriedPolicy) -> None:
        self.contents, self.run = contents, uuid.uuid4().hex
        self._tasks, self._robot, self._policy = dict(tasks), robot, policy
        self.parts = [
            Part(name, *each)
            for name, task in tasks.items()
            for each in contents.recipe.by_split(task, name if contents.padding else None).items()
        ]
        self.parts.sort(key=lambda part: SPLITS.index(part.split))
        self._actors: dict[Key, Actor] = {}

    def __getstate__(self) -> dict[str, object]:
        return self.__dict__ | {"_actors": {}}

    @property
    def shards(self) -> list[tuple[int, range]]:
        """For each, a part's number and some of its episodes."""
        filmed, total = bool(self.contents.recipe.sensors.cameras), sum(part.recipe.episodes for part in self.parts)
        return [(n, some) for n, part in enumerate(self.parts) for some in split(part.recipe.episodes, filmed, total)]

    def __call__(self, shard: tuple[int, range], folder: Path) -> None:
        task, split_name, recipe = self.parts[shard[0]]
        with ShardWriter(folder, self.contents, self.run) as writer:
            for episode in shard[1]:
                key = Key(task, split_name, recipe.variant_of(episode))
                actor = self._actor(key, recipe)
                blueprint = actor.worlds.blueprint
                if episode < len(recipe.variants):
                    writer.add_blueprint(key, blueprint)
                attempts, recording = record_episode(actor, recipe, episode)
                writer.add_attempts([attempt._replace(task=task, split=split_name) for attempt in attempts])
                if recording is not None:
                    recording = self.contents.dressed(task, blueprint, recording)
                    writer.add_episode(key, blueprint, attempts[-1].seed, attempts[-1].outcome, recording)

    def _actor(self, key: Key, recipe: Recipe) -> Actor:
        if key not in self._actors:
            self._actors = {other: actor for other, actor in self._actors.items() if other[:2] == key[:2]}
            with carrying({(task := self._tasks[key.task]).robot: self._robot}):
                worlds = Worlds(build_blueprint(task, recipe.settings, key.variant))
            self._actors[key] = make_actor(self._policy.name, worlds)
        return self._actors[key]


def hopeless_attempts(task: Task, recipe: Recipe) -> list[Attempt]:
    """Every attempt at the first `PILOT_EPISODES` episodes if none of them can be kept, and otherwise none.

    It stops at the first that can, which a shard will record again. Done before workers start, it also compiles the
    kernels once, and meets a faulty policy before anything is written.
    """
    failed = []
    for episode in range(min(PILOT_EPISODES, recipe.episodes)):
        worlds = Worlds(build_blueprint(task, recipe.settings, recipe.variant_of(episode)))
        attempts, recording = record_episode(make_actor(recipe.policy, worlds), recipe, episode)
        if recording is not None:
            return []
        failed += attempts
    return failed
