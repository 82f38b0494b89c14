"""The dataset formats. A new one is a writer, a reader, and a line in this table and in `FormatName`."""

import contextlib
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from simgen.datasets.columns import Reader
from simgen.datasets.contents import Contents
from simgen.datasets.lerobot import LeRobotReader, LeRobotWriter, OldLeRobotWriter
from simgen.datasets.lerobot.base_writer import BaseWriter
from simgen.datasets.minari import MinariReader, MinariWriter
from simgen.datasets.recipe import FormatName
from simgen.datasets.recording import SUCCEEDED
from simgen.datasets.shards import Episode
from simgen.world.blueprint import CONTROL_HZ, Blueprint

Splits = Mapping[str, tuple[int, int]]
Add = Callable[[Episode], object]


class Format(NamedTuple):
    """``with writing(root, contents, blueprint, splits) as add`` takes episodes, and reads `splits` as it ends."""

    title: str
    writing: Callable[[Path, Contents, Blueprint, Splits], contextlib.AbstractContextManager[Add]]
    reader: Callable[[Path], Reader]


@contextlib.contextmanager
def _lerobot(
    kind: type[BaseWriter], root: Path, contents: Contents, blueprint: Blueprint, splits: Splits
) -> Iterator[Add]:
    features, sensors = contents.features(blueprint), contents.recipe.sensors
    cameras = dict.fromkeys(sensors.cameras, sensors.resolution)
    with kind(root, fps=CONTROL_HZ, features=features, cameras=cameras, robot_type=contents.robot) as writer:
        yield lambda episode: writer.add_episode(episode.instruction, episode.columns, episode.videos, _extra(episode))
        writer.splits = splits


@contextlib.contextmanager
def _minari(root: Path, contents: Contents, blueprint: Blueprint, splits: Splits) -> Iterator[Add]:
    writer = MinariWriter(root, contents, blueprint)
    yield lambda each: writer.add_episode(each.instruction, each.folder, each.columns["next.reward"], _extra(each))
    writer.close(splits)


def _extra(episode: Episode) -> dict[str, Any]:
    """What every format says of each episode."""
    (task, split, variant), seed, outcome = episode.trace[:3]
    own = {"task_name": task, "split": split, "variant": variant, "seed": seed}
    return own | {"success": outcome == SUCCEEDED, "outcome": outcome}


FORMATS: dict[FormatName, Format] = {
    "lerobot": Format("LeRobot v3.0", partial(_lerobot, LeRobotWriter), LeRobotReader),
    "lerobot-v2.1": Format("LeRobot v2.1", partial(_lerobot, OldLeRobotWriter), LeRobotReader),
    "minari": Format("Minari", _minari, MinariReader),
}
