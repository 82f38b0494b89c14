"""A few episodes at a time: the unit that a worker records and that a resumed job does not do again."""

import time
import uuid
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from simgen.core.checkpoint import Checkpoint
from simgen.datasets.actors import Actor, make_actor
from simgen.datasets.filming import film
from simgen.datasets.recipe import Recipe
from simgen.datasets.recording import Attempt, Recording, digests, record_episode
from simgen.datasets.video import EncodedVideo
from simgen.world.blueprint import Blueprint
from simgen.world.start import Start
from simgen.world.worlds import Worlds

FEWEST_SHARDS = 64  # where there are that many episodes, so that no worker idles for long at the end
MAX_SHARD_EPISODES = 16  # A kill then loses seconds of states, or a minute or two of video.
# Episodes after which a policy with no success is given up. One that succeeds 1 time in 8 gets past them 99.5% of
# the time, and a weaker one would leave the dataset far short anyway.
PILOT_EPISODES = 4

_FILE = "episodes.simgen"


class Kept(NamedTuple):
    """An episode as a shard holds it: its states have become digests and video."""

    start: Start
    columns: dict[str, np.ndarray]
    state_digests: np.ndarray
    videos: dict[str, EncodedVideo]


def split(episodes: int) -> list[range]:
    """The episodes of each shard. The number of workers has no say in it."""
    size = min(max(episodes // FEWEST_SHARDS, 1), MAX_SHARD_EPISODES)
    return [range(first, min(first + size, episodes)) for first in range(0, episodes, size)]


class Recorder:
    """``recorder(episodes, folder)`` fills a shard. It pickles, and builds each variant's world once a process."""

    def __init__(self, blueprints: Mapping[int, Blueprint], recipe: Recipe) -> None:
        self.blueprints, self.recipe = dict(blueprints), recipe
        self._run = uuid.uuid4().hex
        self._actors: dict[int, Actor] = {}

    def __getstate__(self) -> dict[str, object]:
        return self.__dict__ | {"_actors": {}}

    @property
    def blueprint(self) -> Blueprint:
        """The first variant's, for what all have in common."""
        return self.blueprints[self.recipe.variant_of(0)]

    def hopeless(self) -> list[Attempt]:
        """Every attempt at the first `PILOT_EPISODES` episodes if all of them fail, and otherwise none.

        It stops at the first success, which the shards will record again. Done before workers start, it also
        compiles the kernels once, and meets a faulty policy before anything is written.
        """
        failed = []
        for episode in range(min(PILOT_EPISODES, self.recipe.episodes)):
            attempts, recording = self._simulate(episode)
            if recording is not None:
                return []
            failed += attempts
        return failed

    def __call__(self, episodes: range, folder: Path) -> None:
        began = time.process_time()
        tried = []
        arrays: dict[str, np.ndarray] = {}
        for episode in episodes:
            attempts, recording = self._simulate(episode)
            tried.append(attempts)
            if recording is not None:
                blueprint = self.blueprints[self.recipe.variant_of(episode)]
                videos = film(blueprint, attempts[-1].seed, recording, self.recipe.viewing, folder / str(episode))
                own = recording.start._asdict() | {"digests": digests(recording.states[1:])}
                own |= {f"column/{name}": values for name, values in recording.columns.items()}
                own |= {f"histogram/{name}": video.histogram for name, video in videos.items()}
                arrays |= {f"{episode}/{name}": values for name, values in own.items()}
        meta = {"attempts": tried, "run": self._run, "cpu_seconds": time.process_time() - began}
        Checkpoint("dataset_shard", meta, arrays).save(folder / _FILE)

    def inherited_cpu_seconds(self, shard: "Shard") -> float:
        """What a shard cost if an interrupted run made it, since this run's clocks did not see that."""
        return 0.0 if shard.run == self._run else shard.cpu_seconds

    def _simulate(self, episode: int) -> tuple[list[Attempt], Recording | None]:
        variant = self.recipe.variant_of(episode)
        if variant not in self._actors:
            self._actors[variant] = make_actor(self.recipe.policy, Worlds(self.blueprints[variant]))
        return record_episode(self._actors[variant], self.recipe, episode)


class Shard:
    """A finished shard. Iterating gives each episode's attempts, and what was kept of the last if it succeeded."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._saved = folder, Checkpoint.load(folder / _FILE)
        self.run: str = self._saved.meta["run"]
        self.cpu_seconds: float = self._saved.meta["cpu_seconds"]

    def __iter__(self) -> Iterator[tuple[list[Attempt], Kept | None]]:
        for rows in self._saved.meta["attempts"]:
            attempts = [Attempt(*row) for row in rows]
            yield attempts, self._kept(attempts[0].episode)

    def _kept(self, episode: int) -> Kept | None:
        if not (own := self._under(f"{episode}/")):
            return None
        videos = {
            name: EncodedVideo(self._folder / str(episode) / f"{name}.mp4", histogram)
            for name, histogram in self._under(f"{episode}/histogram/").items()
        }
        return Kept(Start(own["scales"], own["state"]), self._under(f"{episode}/column/"), own["digests"], videos)

    def _under(self, prefix: str) -> dict[str, np.ndarray]:
        arrays = self._saved.arrays
        return {name.removeprefix(prefix): arrays[name] for name in arrays if name.startswith(prefix)}
