"""Open a dataset, whatever its format, and read an episode with all that it takes to run it again."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from simgen.core.errors import InputError
from simgen.datasets import replay_files
from simgen.datasets.checksums import damaged_files
from simgen.datasets.columns import StoredEpisode, check_episode
from simgen.datasets.damage import MEND
from simgen.datasets.formats import FORMATS
from simgen.datasets.recording import SUCCEEDED, digests
from simgen.datasets.replay_files import ReplayReader, Trace
from simgen.world.blueprint import Blueprint
from simgen.world.start import Start


class RecordedEpisode(NamedTuple):
    """``worlds.begin(0, start, (seed, 0))`` in a world of `blueprint`, and then `actions` repeat it.

    Attributes:
        blueprint: The scene, the robot, the goal, and as `settings` the action mode and what was randomised.
        actions: ``(steps, size)`` float32: exactly what was stepped, a noisy start's too.
        state_digests: `simgen.datasets.recording.digests` of the physical state after each step.
        policy: Who acted, as it was given to `generate`. It was asked at every step, whether or not it was obeyed.
        success: Whether it ended in success.
        versions: The libraries that recorded it.
        noisy_steps: How many of the first actions were noise, and not the policy's.
    """

    blueprint: Blueprint
    start: Start
    seed: int
    actions: np.ndarray
    state_digests: np.ndarray
    instruction: str
    policy: str
    success: bool
    versions: dict[str, str]
    noisy_steps: int


class Dataset:
    """One robot's dataset, which is only ever read.

    Raises:
        InputError: If the folder is no dataset, is foreign or of a newer format, or is damaged.

    Attributes:
        ours: The ``replay`` folder.
        manifest: What the dataset holds.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.root = root = Path(os.path.expanduser(path))
        if (folders := dataset_folders(root)) != [root]:
            listed = ", ".join(map(str, folders))
            raise InputError(f"{root} holds a dataset for each robot. Name one of them: {listed}.")
        self.ours = ReplayReader(root)
        self.manifest = self.ours.manifest
        self._reader = FORMATS[self.manifest.contents.recipe.format].reader(root)
        if len(self._reader) != len(self):
            raise InputError(
                f"{root} was altered: it lists {len(self._reader)} episodes, and {len(self)} were recorded. {MEND}"
            )

    def __len__(self) -> int:
        return self.manifest.episodes

    def read(self, episode: int) -> tuple[StoredEpisode, Trace]:
        """Its columns by feature, and how it started."""
        check_episode(episode, len(self), self.root)
        return self._reader.episode(episode), self.ours.trace(episode)

    def damage(self, own: Iterable[Path] = ()) -> list[str]:
        """What is wrong with the files that describe all episodes, or with one episode's `own`."""
        folders = self.root / "meta", self.root / replay_files.FOLDER
        shared = (path for folder in folders for path in sorted(folder.rglob("[!.]*.*")))
        return damaged_files(self.root, [*shared, *own])


def is_dataset(path: str | os.PathLike[str]) -> bool:
    """Whether a folder is meant to be a dataset, or one for each robot. It may still be damaged."""
    return bool(_found(Path(os.path.expanduser(path))))


def dataset_folders(root: Path) -> list[Path]:
    """`root` if it is a dataset, or else its folder for each robot. Anything else raises an `InputError`."""
    if not root.exists():
        raise InputError(f"{root} does not exist. Give the folder of a dataset.")
    found = _found(root)
    if (root / (".job/work" if found else ".job")).is_dir() and not (root / "summary.json").exists():
        raise InputError(f"{root} holds a job that has not finished. Run its command again to resume it.")
    if found:
        return found
    if (root / "meta").is_dir() or (root / "data").is_dir():
        raise InputError(
            f"{root} has no {replay_files.FOLDER}/ folder with the scenes and starts to simulate. "
            "That needs all of a folder that `simgen generate` wrote."
        )
    raise InputError(f"{root} is not a dataset. Give a folder that `simgen generate` wrote.")


def open_episode(path: str | os.PathLike[str], episode: int) -> RecordedEpisode:
    """Read an episode by its number. A folder that is no dataset, is damaged or is too new raises `InputError`."""
    dataset = Dataset(path)
    stored, trace = dataset.read(episode)
    if damage := dataset.damage(stored.files):
        raise InputError(f"{damage[0]} {MEND}")
    actions = stored.columns.get("action", np.empty(0))
    if not np.array_equal(digests(actions), trace.action_digests):
        raise InputError(f"{dataset.root} was altered: episode {episode}'s actions are not the recorded ones. {MEND}")
    return RecordedEpisode(
        blueprint=dataset.ours.blueprint(trace.key),
        start=trace.start,
        seed=trace.seed,
        actions=actions,
        state_digests=trace.state_digests,
        instruction=stored.task,
        policy=dataset.manifest.contents.recipe.policy,
        success=trace.outcome == SUCCEEDED,
        versions=dataset.manifest.versions,
        noisy_steps=int(np.sum(stored.columns.get("noisy", 0))),
    )


def _found(root: Path) -> list[Path]:
    def holds_one(folder: Path) -> bool:
        return any((folder / name).exists() for name in (replay_files.MANIFEST, replay_files.EPISODES))

    return [root] if holds_one(root) else sorted(filter(holds_one, root.glob("[!.]*")))
