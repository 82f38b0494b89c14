"""Read episodes back from a Minari dataset that simgen wrote."""

from pathlib import Path

from simgen.core.json_file import read_json
from simgen.datasets.columns import StoredEpisode, check_episode
from simgen.datasets.damage import reading
from simgen.datasets.minari.episode_file import DATA, EPISODE_FILE, HALVES, METADATA, read_episode_file


class MinariReader:
    """Gives episodes under the feature names that the other formats have. Damage raises `InputError`."""

    def __init__(self, root: Path) -> None:
        self.root = root
        with reading(root / DATA / METADATA) as path:
            metadata = read_json(path)
            self._count = int(metadata["total_episodes"])
            self._proprio_size = len(metadata["feature_names"][HALVES["proprio"]])

    def __len__(self) -> int:
        return self._count

    def episode(self, index: int) -> StoredEpisode:
        check_episode(index, self._count, self.root)
        folder = self.root / DATA / str(index)
        with reading(folder / METADATA) as path:
            extra = read_json(path)
            instruction = extra.pop("instruction")
        with reading(folder / EPISODE_FILE):
            columns = read_episode_file(folder, self._proprio_size)
        files = (self.root / DATA / METADATA, folder / METADATA, folder / EPISODE_FILE)
        return StoredEpisode(index, instruction, len(columns["action"]), columns, {}, extra, files)
