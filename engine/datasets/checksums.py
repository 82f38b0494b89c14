"""``replay/checksums.txt``: every file of a dataset with its size and SHA-256, so that any damage can be named.

A line is ``SHA256 SIZE PATH``, with the path from the dataset's folder as a JSON string. The last line is the SHA-256
of all before it. They catch damage and edits, and are no signature.
"""

import hashlib
import json
import os
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from simgen.core.errors import InputError

CHECKSUMS = "replay/checksums.txt"

_CLOSED_FOLDERS = ("data", "meta", "videos", "replay", "tasks")  # Readers take any file in these for the dataset's.
_LINE_ENDS = "was altered: it now has Windows line ends, as git's autocrlf gives. Copy the files as binary"


class _LineEnds(ValueError):
    pass


def write_checksums(root: Path) -> None:
    """List all that is in `root` now."""
    whole = hashlib.sha256()
    with (root / CHECKSUMS).open("wb") as listing:
        for name in _names(root, root):
            line = f"{digest_of(root / name)} {(root / name).stat().st_size} {json.dumps(name)}\n".encode()
            whole.update(line)
            listing.write(line)
        listing.write(whole.hexdigest().encode() + b"\n")


def damaged_files(root: Path, only: Collection[Path] | None = None) -> list[str]:
    """A sentence for each file that is not as it was written. With `only`, no other file is read."""
    try:
        listed = _listing(root / CHECKSUMS)
    except FileNotFoundError:
        return [f"{root / CHECKSUMS} is missing."]
    except _LineEnds:
        return [f"{root / CHECKSUMS} {_LINE_ENDS}."]
    except (OSError, ValueError):
        return [f"{root / CHECKSUMS} is truncated or was altered."]
    wanted = listed if only is None else dict.fromkeys(path.relative_to(root).as_posix() for path in only)
    wanted.pop(CHECKSUMS, None)
    if only is None:
        wanted = wanted | dict.fromkeys(name for folder in _CLOSED_FOLDERS for name in _names(root / folder, root))
    return [f"{root / name} {fault}." for name in wanted if (fault := fault_of(root / name, listed.get(name)))]


def require_whole(roots: Iterable[Path]) -> None:
    """Raise an `InputError` if a dataset that a job had finished is no longer as it left it."""
    for root in roots:
        if damage := damaged_files(root):
            raise InputError(f"{damage[0]} Choose another folder with out=, or move this one away.")


def _listing(path: Path) -> dict[str, tuple[str, int]]:
    body, _, last = path.read_bytes().removesuffix(b"\n").rpartition(b"\n")
    if body.endswith(b"\r"):
        raise _LineEnds
    if hashlib.sha256(body + b"\n").hexdigest().encode() != last or path.stat().st_size != len(body) + len(last) + 2:
        raise ValueError("it does not match its own checksum")
    rows = (line.split(" ", 2) for line in body.decode().split("\n"))
    listed = {str(json.loads(name)): (digest, int(size)) for digest, size, name in rows}
    if any(Path(name).is_absolute() or ".." in Path(name).parts for name in listed):
        raise ValueError("it lists a file outside the dataset")
    return listed


def fault_of(path: Path, written: tuple[str, int] | None) -> str | None:
    """What is wrong with a file that was `written` with this SHA-256 and size, if anything."""
    if written is None:
        return "was added: it is not among the dataset's files"
    if not path.is_file():
        return "is missing"
    digest, size = written
    try:
        if (found := path.stat().st_size) < size:
            return f"is truncated or was altered: it has {found:,} of its {size:,} bytes"
        if (now := digest_of(path)) != digest:
            return f"was altered: its SHA-256 begins {now[:12]}, and was written as {digest[:12]}"
    except OSError as error:
        return f"cannot be read ({error.strerror})"
    return None


def digest_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _names(folder: Path, root: Path) -> Iterator[str]:
    """The files under `folder` in a fixed order, but for hidden ones and the listing itself."""
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        names = (Path(parent, name).relative_to(root).as_posix() for name in sorted(files) if not name.startswith("."))
        yield from (name for name in names if name != CHECKSUMS)
