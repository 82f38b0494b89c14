"""Film some of the failures, by stepping their actions again."""

import tempfile
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from shutil import move

import numpy as np

from simgen.datasets.filming import film
from simgen.datasets.recording import Tape
from simgen.envs.options import Viewing
from simgen.scenes.room import FRONT_CAMERA
from simgen.studies.evaluation.episodes import Examiner, Row
from simgen.world.worlds import Worlds

FOLDER = "videos"
WEAR = ".wear.npy"  # beside a failure's actions: its arm's faults at the start
_SHOWN = ("task", "policy", "stress", "method", "episode", "outcome", "subgoals")
_VIEWING = Viewing(cameras=(FRONT_CAMERA,), resolution=(256, 256))


def film_failures(
    examiner: Examiner, kept: Sequence[tuple[Row, Path]], most: int, root: Path
) -> list[Mapping[str, object]]:
    """`kept` has the failures whose actions were stored. One of each task, policy and kind comes before a second."""
    seen, ranked = Counter[tuple[object, ...]](), []
    for row, file in kept:
        cell, arm = (row["task"], row["policy"]), (row.get("stress"),)
        kind = (*cell, row["outcome"], row["subgoals"])
        ranked.append(((seen[kind], seen[cell], seen[arm]), row, file))
        seen.update([cell, kind, arm])
    videos: list[Mapping[str, object]] = []
    for _, row, file in sorted(ranked, key=lambda each: each[0])[:most]:
        name = f"{FOLDER}/failure-{len(videos):03d}.mp4"
        wear = np.load(file.with_suffix(WEAR)) if file.with_suffix(WEAR).exists() else None
        film_actions(examiner.worlds(row["task"], row["variant"]), row["seed"], np.load(file), root / name, wear)
        videos.append({key: row[key] for key in _SHOWN if key in row} | {"file": name})
    return videos


def film_actions(worlds: Worlds, seed: int, actions: np.ndarray, file: Path, wear: np.ndarray | None = None) -> None:
    """Step the episode of `seed` through `actions`, and write what the front camera sees."""
    tape = Tape(worlds, worlds.reset(0, seed))
    if wear is not None:
        worlds.wear.load({"wear": wear})
    for action in actions:
        tape.step(action)
    file.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        move(film(worlds.blueprint, seed, tape.recording(), _VIEWING, Path(folder))[FRONT_CAMERA].path, file)
