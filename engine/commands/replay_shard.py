"""Replay some episodes of one dataset, and perhaps draw them for a new one: the unit that a worker does."""

import contextlib
from pathlib import Path

from simgen.commands.definition import Summary
from simgen.core import atomic
from simgen.datasets.contents import Contents
from simgen.datasets.episodes import Dataset
from simgen.datasets.replay import Replayer
from simgen.datasets.shards import ShardWriter

FINDINGS = "findings.json"


class Examiner:
    """``examiner(episodes, folder)`` fills a shard. It pickles. `contents` is the new dataset's, if there is one."""

    def __init__(self, dataset: Dataset, contents: Contents | None) -> None:
        self.contents, self._root = contents, dataset.root.absolute()
        self._replayer: Replayer | None = Replayer(dataset)

    def __getstate__(self) -> dict[str, object]:
        return self.__dict__ | {"_replayer": None}

    def __call__(self, episodes: range, folder: Path) -> None:
        with ShardWriter(folder, self.contents) if self.contents else contextlib.nullcontext() as writer:
            atomic.write_json(folder / FINDINGS, self.examine(episodes, writer))

    def examine(self, episodes: range, writer: ShardWriter | None = None) -> Summary:
        """The counts `checked` and `frames`, and the `differences`."""
        self._replayer = self._replayer or Replayer(Dataset(self._root))
        frames, differences = 0, []
        for episode in episodes:
            replayed = trace, blueprint, recording, difference = self._replayer.replay(episode)
            frames += len(recording) if recording else 0
            differences += [difference._asdict()] if difference else []
            # Under other libraries the last bits differ, and the episode is as good as ever if it ends as it did.
            if writer and recording and replayed.ends_alike:
                writer.add_attempts([])
                writer.add_episode(trace.key, blueprint, trace.seed, trace.outcome, recording)
        return {"checked": len(episodes), "frames": frames, "differences": differences}
