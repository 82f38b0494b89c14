"""A file of lessons, which several jobs may read and add to at once."""

import os
from collections.abc import Sequence
from pathlib import Path

from filelock import FileLock, Timeout

from simgen.core.errors import InputError, SimgenError
from simgen.core.yaml_text import MAX_BYTES
from simgen.tasks.refinement.lessons import Lesson, Lessons

LOCK_SECONDS = 120  # An update takes under ten, even of a full file.


def read_lessons(path: Path) -> Lessons:
    """What the file holds, or nothing if it is empty or yet to be made. Refuses a path that cannot be written."""
    nearest = next(each for each in (path, *path.absolute().parents) if os.path.exists(each))
    if nearest.is_dir() == (nearest == path):
        raise InputError(f"lessons={path} is a folder, or lies under a file. Give it a file, such as lessons.yaml.")
    if not os.access(path.resolve().parent if nearest == path else nearest, os.W_OK):
        raise InputError(f"Cannot write in the folder of {path}, which would be updated. Choose another lessons=.")
    return Lessons.load(path) if nearest == path and path.stat().st_size else Lessons()


def add_lessons(path: Path, learned: Sequence[Lesson]) -> None:
    """Merge with what the file holds now, which may be more than when the job began."""
    target = path.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(target.with_name(f".{target.name}.lock"), timeout=LOCK_SECONDS):
            merged = read_lessons(target).merged(learned)
            while len(merged.to_yaml().encode()) > MAX_BYTES:  # or it could not be read again. The rarest are last
                merged = merged.replace(lessons=merged.lessons[: len(merged.lessons) * 9 // 10])
            merged.save(target)
    except Timeout:
        raise SimgenError(f"Another job has held {path} for {LOCK_SECONDS} s. Run the same command again.") from None
