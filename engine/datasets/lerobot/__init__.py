"""The LeRobot v3.0 dataset format, written and read with pyarrow and PyAV alone. It knows no robot."""

from simgen.datasets.lerobot.layout import Feature, video_key
from simgen.datasets.lerobot.reader import LeRobotReader, StoredEpisode, VideoSpan
from simgen.datasets.lerobot.writer import LeRobotWriter

__all__ = ["Feature", "LeRobotReader", "LeRobotWriter", "StoredEpisode", "VideoSpan", "video_key"]
