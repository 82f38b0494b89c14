"""Minari's dataset format in its Arrow storage, written and read with pyarrow alone."""

from simgen.datasets.minari.episode_file import write_episode_file
from simgen.datasets.minari.reader import MinariReader
from simgen.datasets.minari.writer import MinariWriter

__all__ = ["MinariReader", "MinariWriter", "write_episode_file"]
