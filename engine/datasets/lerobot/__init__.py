"""The LeRobot dataset format, v3.0 and v2.1, written and read with pyarrow and PyAV alone. It knows no robot."""

from simgen.datasets.columns import Feature
from simgen.datasets.lerobot.old_writer import OldLeRobotWriter
from simgen.datasets.lerobot.reader import LeRobotReader
from simgen.datasets.lerobot.writer import LeRobotWriter

__all__ = ["Feature", "LeRobotReader", "LeRobotWriter", "OldLeRobotWriter"]
