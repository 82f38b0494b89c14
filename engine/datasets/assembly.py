"""Join a job's shards, in order, into one dataset: LeRobot's files, and ours for replay."""

import contextlib
from collections.abc import Iterable
from pathlib import Path

from simgen.core.progress import Advance
from simgen.datasets.lerobot import LeRobotWriter
from simgen.datasets.recording import digests, features
from simgen.datasets.replay_files import ReplayWriter, Trace
from simgen.datasets.shards import Recorder, Shard
from simgen.datasets.tally import Tally
from simgen.world.blueprint import CONTROL_HZ


def assemble(recorder: Recorder, shards: Iterable[Path], root: Path, tally: Tally, advance: Advance) -> float:
    """Write the dataset into `root`, holding one shard at a time, and count every attempt in `tally`.

    Kept episodes are numbered from 0 with no gaps. LeRobot's episodes table gains each one's `seed` and `variant`.

    Returns:
        The CPU seconds that earlier, interrupted runs spent on these shards.
    """
    recipe, blueprint = recorder.recipe, recorder.blueprint
    inherited = 0.0
    with contextlib.ExitStack() as stack:
        ours = stack.enter_context(contextlib.closing(ReplayWriter(root, recorder.blueprints, recipe)))
        lerobot = LeRobotWriter(
            root,
            fps=CONTROL_HZ,
            features=features(blueprint),
            cameras=dict.fromkeys(recipe.viewing.cameras, recipe.viewing.resolution),
            robot_type=blueprint.scene.robot.name,
        )
        for shard in map(Shard, shards):
            inherited += recorder.inherited_cpu_seconds(shard)
            for attempts, kept in shard:
                ours.add_attempts(attempts)
                tally.add(attempts, {name: kept.videos[name].path for name in recipe.viewing.cameras} if kept else None)
                if kept:
                    if not lerobot.episodes:  # LeRobot has no empty dataset, so with no episode it is never closed.
                        stack.enter_context(lerobot)
                    variant, seed = attempts[-1].variant, attempts[-1].seed
                    extra = {"seed": seed, "variant": variant}
                    lerobot.add_episode(blueprint.instruction_of(seed, 0), kept.columns, kept.videos, extra)
                    actions = digests(kept.columns["action"])
                    ours.add_episode(Trace(variant, seed, kept.start, actions, kept.state_digests))
                advance()
    return inherited
