"""Built-in data: the defaults of each command, and the robots, tasks and markets that ship with simgen."""

from pathlib import Path

FOLDER = Path(__file__).parent


def names(group: str) -> list[str]:
    """Those of a group's files, such as ``panda`` in ``robot``."""
    return sorted(file.stem for file in (FOLDER / group).glob("*.yaml"))


def file(group: str, name: str) -> Path:
    return FOLDER / group / f"{name}.yaml"
