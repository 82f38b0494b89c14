"""Join episodes, in order, into one dataset: its format's own files, and ours for replay."""

import contextlib
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Self

from simgen.core import atomic
from simgen.core.versions import versions
from simgen.datasets.contents import Contents
from simgen.datasets.formats import FORMATS, Add
from simgen.datasets.recording import SUCCEEDED, Attempt
from simgen.datasets.replay_files import MANIFEST, Key, Manifest, ReplayWriter
from simgen.datasets.shards import Episode
from simgen.world.blueprint import Blueprint


class Assembler:
    """Writes into `root` within a ``with`` block, in memory that does not grow with the episodes.

    Episodes are numbered from 0 with no gaps. Those of one split must come together, and after some blueprint.

    Attributes:
        blueprint: The first that was added.
        manifest: After the block, what was written. No format has an empty dataset, so with no episode it is None.
    """

    def __init__(self, root: Path, contents: Contents, replayed: bool = False) -> None:
        self._root, self._contents, self._replayed = root, contents, replayed
        self._splits: dict[str, tuple[int, int]] = {}
        self._episodes = self._frames = self._failures = 0
        self._add: Add | None = None
        self._files = contextlib.ExitStack()
        self.blueprint: Blueprint | None = None
        self.manifest: Manifest | None = None

    def __enter__(self) -> Self:
        self._ours = self._files.enter_context(contextlib.closing(ReplayWriter(self._root)))
        return self

    def add_blueprint(self, key: Key, text: str) -> None:
        self.blueprint = self.blueprint or Blueprint.parse(json.loads(text))
        self._ours.add_blueprint(key, text)

    def add_attempts(self, attempts: Iterable[Attempt]) -> None:
        self._ours.add_attempts(attempts)

    def add_episode(self, episode: Episode) -> None:
        if self._add is None:
            assert self.blueprint is not None
            writing = FORMATS[self._contents.recipe.format].writing
            self._add = self._files.enter_context(writing(self._root, self._contents, self.blueprint, self._splits))
        self._add(episode)
        self._ours.add_episode(trace := episode.trace)
        first, _ = self._splits.get(trace.key.split, (self._episodes, 0))
        self._episodes, self._frames = self._episodes + 1, self._frames + len(trace.state_digests)
        self._splits[trace.key.split] = (first, self._episodes)
        self._failures += trace.outcome != SUCCEEDED

    def __exit__(self, *error: Any) -> None:
        self._files.__exit__(*error)
        if error[0] is None and self._episodes:
            self.manifest = Manifest(
                episodes=self._episodes,
                frames=self._frames,
                failures=self._failures,
                splits=self._splits,
                versions=versions(),
                replayed=self._replayed,
                contents=self._contents,
            )
            atomic.write_json(self._root / MANIFEST, self.manifest.model_dump(mode="json"))
