"""A dataset's training episodes as arrays, a row a frame, for imitation."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import torch

from simgen.core.errors import InputError, unknown
from simgen.core.progress import note, progress
from simgen.datasets.columns import StoredEpisode
from simgen.datasets.contents import STATE
from simgen.datasets.damage import MEND
from simgen.datasets.episodes import Dataset
from simgen.datasets.recording import SUCCEEDED
from simgen.envs.options import Viewing
from simgen.envs.padding import Padding, gathered
from simgen.envs.shared_layout import SharedLayout
from simgen.policies import words
from simgen.policies.card import Body
from simgen.policies.layers import shrunk
from simgen.world.blueprint import Blueprint

SHUT = 0.95  # a gripper action past which the fingers are meant to squeeze
MAX_BYTES = 16 * 2**30  # of all the frames, which are held in memory


class Demonstrations(NamedTuple):
    """The rows of one episode follow one another.

    Attributes:
        observations: In `body.layout`.
        actions: What the policy answered, which in a noisy start is not what was stepped.
        ends: The row of the last frame of each frame's episode.
        keys: The row at which the gripper next shuts or opens, or else the episode ends.
        instructions: A row of `wordings`, whose flags are by `body.vocabulary`.
        images: For each of the body's cameras.
    """

    body: Body
    episodes: int
    observations: np.ndarray
    actions: np.ndarray
    ends: np.ndarray
    keys: np.ndarray
    instructions: np.ndarray
    wordings: np.ndarray
    images: list[np.ndarray]


def training_blueprints(dataset: Dataset) -> list[Blueprint]:
    """Every task's first variant, then every task's second, and so on."""
    keys = sorted((key for key in dataset.ours.keys if key.split == "train"), key=lambda key: key.variant)
    if not keys:
        raise InputError(f"{dataset.root} holds only a test split. Train on a dataset that has split=train.")
    return [dataset.ours.blueprint(key) for key in keys]


def viewing_of(dataset: Dataset, cameras: list[str]) -> Viewing:
    """How a policy that learns from those of the dataset's cameras must be shown a scene."""
    recipe = dataset.manifest.contents.recipe
    if not cameras:
        return Viewing()
    if not recipe.sensors.cameras or recipe.format == "minari":
        raise InputError(f"{dataset.root} has no videos. Leave out cameras=, or film it with `simgen replay`.")
    for name in cameras:
        if name not in recipe.sensors.cameras or name in recipe.sensors.extra_cameras:
            raise unknown("camera", name, set(recipe.sensors.cameras) - set(recipe.sensors.extra_cameras))
    # As it was filmed, and shrunk afterwards in the same way, so that it meets no other kind of picture.
    return Viewing(cameras=tuple(cameras), resolution=recipe.sensors.resolution, quality=recipe.sensors.quality)


def read_demonstrations(dataset: Dataset, viewing: Viewing, side: int) -> Demonstrations:
    """The successes of the train split, with images no larger than `side` pixels."""
    blueprints, padding = training_blueprints(dataset), dataset.manifest.contents.padding
    layout = SharedLayout.fitting(blueprints).replace(goal=())
    if viewing.cameras:
        layout = layout.replace(padding=Padding(objects=0, parts=0))
    elif padding:
        layout = layout.replace(padding=padding)
    sources = np.arange(len(layout.names)) if padding else layout.sources(blueprints[0])
    episodes = _successes(dataset, bool(viewing.cameras))
    lengths = np.array([each.length for each in episodes])
    firsts, texts = np.cumsum(lengths) - lengths, sorted({each.task for each in episodes})
    vocabulary, numbers = words.vocabulary(texts), {text: n for n, text in enumerate(texts)}
    actions = [each.columns.get("clean_action", each.columns["action"]) for each in episodes]
    seen = np.vstack([observations_in(each.columns) for each in episodes])
    return Demonstrations(
        body=Body.of(blueprints[0], layout).replace(viewing=viewing, vocabulary=vocabulary, side=side),
        episodes=len(episodes),
        observations=gathered(seen, sources),
        actions=np.vstack(actions),
        ends=np.repeat(firsts + lengths - 1, lengths),
        keys=np.hstack([first + next_changes(each[:, -1] > SHUT) for first, each in zip(firsts, actions, strict=True)]),
        instructions=np.repeat([numbers[each.task] for each in episodes], lengths),
        wordings=np.array([words.flags(text, vocabulary) for text in texts]),
        images=[_frames(episodes, name, side, len(viewing.cameras)) for name in viewing.cameras],
    )


def observations_in(columns: Mapping[str, np.ndarray]) -> np.ndarray:
    return np.hstack([columns["observation.state"], columns[STATE]])


def _successes(dataset: Dataset, filmed: bool) -> list[StoredEpisode]:
    kept, rows = [], range(*dataset.manifest.splits["train"])
    for n in rows:
        stored, trace = dataset.read(n)
        if trace.outcome == SUCCEEDED:
            kept.append(stored)
    files = {file for each in kept for file in each.files if filmed or file.suffix != ".mp4"}
    if damage := dataset.damage(sorted(files)):
        raise InputError(f"{damage[0]} {MEND}")
    if not kept:
        raise InputError(f"{dataset.root} has no successful episode to imitate.")
    if len(kept) < len(rows):
        note(f"Leaving out {len(rows) - len(kept)} failed episodes.")
    return kept


def next_changes(shut: np.ndarray) -> np.ndarray:
    """For each frame, the next one at which `shut` has changed (itself, if it just has), or else the last."""
    changes = np.append(np.flatnonzero(shut[1:] != shut[:-1]) + 1, len(shut) - 1)
    return changes[np.searchsorted(changes, np.arange(len(shut)))]


def _frames(episodes: list[StoredEpisode], camera: str, side: int, cameras: int) -> np.ndarray:
    count, images, at = sum(each.length for each in episodes), np.empty(0, np.uint8), 0
    with progress(f"Reading the {camera} videos", len(episodes)) as advance:
        for each in episodes:
            frames = shrunk(torch.from_numpy(np.stack(list(each.videos[camera].frames()))), side).numpy()
            if not at:
                if (size := cameras * count * frames[0].nbytes) > MAX_BYTES:
                    raise InputError(
                        f"These frames would take {size >> 30} GiB of memory, and the limit is {MAX_BYTES >> 30}. "
                        "Use fewer cameras, or a smaller side in settings."
                    )
                images = np.empty((count, *frames.shape[1:]), np.uint8)
            images[at : (at := at + len(frames))] = frames
            advance()
    return images
