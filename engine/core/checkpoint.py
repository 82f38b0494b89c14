"""The checkpoint file, ``simgen.checkpoint/1``: named arrays and JSON in one zip, with no pickle.

=====================  ==========================================================================================
``checkpoint.json``    ``format``, ``kind``, ``versions``, ``meta``, and ``arrays``: a list of name and SHA-256
``checkpoint.sha256``  The SHA-256 of ``checkpoint.json``, in hex
``arrays/<n>.npy``     The n-th array of that list, in NumPy's format
The zip's comment      The SHA-256 of all the bytes before it, in hex, which covers the zip's own headers too
=====================  ==========================================================================================

Arrays are in the order of their names and zip entries carry no date, so equal checkpoints give equal bytes. The
checksums catch damage and hand edits. They are no signature.
"""

import hashlib
import io
import json
import math
import os
import zipfile
import zlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any, Self

import numpy as np
from numpy.lib import format as npy

from simgen.core import atomic
from simgen.core.errors import InputError
from simgen.core.formats import check_format
from simgen.core.versions import versions as current_versions

FORMAT = "simgen.checkpoint/1"
MAX_BYTES = 4 * 2**30
"""The most that a checkpoint may unpack to."""
MAX_MANIFEST_BYTES = 64 * 2**20

_MANIFEST = "checkpoint.json"
_CHECKSUM = "checkpoint.sha256"
_SEAL_BYTES = 64
_MAX_DTYPE_CHARACTERS = 2**20  # NumPy's own limit of 10,000 is too low for a wide structured dtype.
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, KeyError, TypeError, ValueError, RuntimeError)


@dataclass(frozen=True, eq=False)
class Checkpoint:
    """A saved moment of any kind of world.

    Attributes:
        kind: Which kind of world it is, and so what can resume it.
        meta: JSON data. Tuples come back as lists, and keys as text.
        arrays: Arrays of any dtype that holds no Python objects, structured ones included.
        versions: The libraries that made it. See `simgen.core.versions.drift`.
    """

    kind: str
    meta: dict[str, Any] = field(repr=False)
    arrays: dict[str, np.ndarray] = field(repr=False)
    versions: dict[str, str] = field(default_factory=current_versions)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the file atomically."""
        names = sorted(self.arrays)
        packed = [_pack(name, self.arrays[name]) for name in names]
        listing = [{"name": name, "sha256": _sha256(data)} for name, data in zip(names, packed, strict=True)]
        header = {"format": FORMAT, "kind": self.kind, "versions": self.versions, "meta": self.meta, "arrays": listing}
        try:
            manifest = json.dumps(header, allow_nan=False).encode()
        except (TypeError, ValueError) as error:
            raise InputError(f"A checkpoint's meta must be plain JSON data: {error}.") from None
        entries = {_MANIFEST: manifest, _CHECKSUM: _sha256(manifest).encode()}
        entries |= {f"arrays/{n}.npy": data for n, data in enumerate(packed)}
        _check_sizes({name: len(data) for name, data in entries.items()}, "This checkpoint")

        try:
            with atomic.replacing(os.path.expanduser(path)) as partial, partial.open("w+b") as file:
                with zipfile.ZipFile(file, "w") as archive:
                    archive.comment = bytes(_SEAL_BYTES)
                    for name, data in entries.items():
                        entry = zipfile.ZipInfo(name)
                        entry.create_system, entry.external_attr = 3, 0o644 << 16  # Unix, on every platform.
                        archive.writestr(entry, data, zipfile.ZIP_DEFLATED, compresslevel=1)
                file.write(_seal_of(file))
        except OSError as error:
            raise InputError(f"Cannot write {path}: {error.strerror}. Choose another path.") from None

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Read a file. One that is missing, truncated, altered, too large or too new raises an `InputError`."""
        try:
            file = Path(os.path.expanduser(path)).open("rb")  # noqa: SIM115 - closed below, outside this handler
        except OSError as error:
            raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
        with file:
            start = file.read(4)
            if not b"PK\x03\x04".startswith(start):
                raise InputError(
                    f"{path} is not a simgen checkpoint, or its start was altered. "
                    "Give a file that `checkpoint().save` wrote."
                )
            if not zipfile.is_zipfile(file):
                raise InputError(f"{path} is truncated, or its end was altered. Copy or save it again.")
            try:
                with zipfile.ZipFile(file) as archive:
                    saved = cls._read(archive, str(path))
                    if len(archive.comment) < _SEAL_BYTES:
                        raise InputError(f"{path} is truncated, or its end was altered. Copy or save it again.")
                if _seal_of(file) != file.read():
                    raise ValueError("the file does not match its checksum")
                return saved
            except InputError:
                raise
            except _DAMAGE as error:
                raise InputError(f"{path} is damaged or was altered ({error}). Copy or save it again.") from None

    @classmethod
    def _read(cls, archive: zipfile.ZipFile, source: str) -> Self:
        sizes = {entry.filename: entry.file_size for entry in archive.infolist()}
        if _MANIFEST not in sizes:
            raise InputError(f"{source} has no {_MANIFEST}: it is not a simgen checkpoint, or was altered.")
        _check_sizes(sizes, source, ", or was altered")

        def read(name: str) -> bytes:
            with archive.open(name) as entry:
                return entry.read(sizes[name])  # Bounded, even if the entry unpacks to more than it declares.

        manifest = read(_MANIFEST)
        header = json.loads(manifest)
        check_format(header["format"], FORMAT, source)  # First, since a newer format may checksum differently.
        if read(_CHECKSUM) != _sha256(manifest).encode():
            raise ValueError(f"{_MANIFEST} does not match its checksum")
        arrays = {}
        for n, item in enumerate(header["arrays"]):
            data = read(f"arrays/{n}.npy")
            if _sha256(data) != item["sha256"]:
                raise ValueError(f"the array {item['name']!r} does not match its checksum")
            arrays[item["name"]] = _unpack(data)
        return cls(header["kind"], dict(header["meta"]), arrays, dict(header["versions"]))


def _check_sizes(sizes: dict[str, int], source: str, doubt: str = "") -> None:
    if sum(sizes.values()) > MAX_BYTES or sizes[_MANIFEST] > MAX_MANIFEST_BYTES:
        raise InputError(
            f"{source} is too large{doubt}. A checkpoint holds at most {MAX_BYTES >> 20} MiB, "
            f"of which {MAX_MANIFEST_BYTES >> 20} MiB may be JSON. Save fewer worlds in one file."
        )


def _pack(name: str, array: np.ndarray) -> bytes:
    array = np.asarray(array, order="C")
    if array.dtype.hasobject:
        raise InputError(f"The array {name!r} holds Python objects, which a checkpoint cannot store.")
    if array.dtype.names:
        array = _with_zero_padding(array)
    buffer = io.BytesIO()
    npy.write_array(buffer, array, allow_pickle=False)
    # NumPy leaves padding behind as it copies records out, so the data is taken as raw bytes.
    header = buffer.getvalue()[: buffer.tell() - array.nbytes]
    return header + array.reshape(-1).view(np.uint8).tobytes()


def _with_zero_padding(array: np.ndarray) -> np.ndarray:
    """Copy an array of records. The gaps between aligned fields hold stray memory, which would vary the bytes."""

    def copy(source: np.ndarray, target: np.ndarray) -> None:
        if source.dtype.names is None:
            target[...] = source
        for name in source.dtype.names or ():
            copy(source[name], target[name])

    result = np.zeros(array.shape, array.dtype)
    copy(array, result)
    return result


def _unpack(data: bytes) -> np.ndarray:
    buffer = io.BytesIO(data)
    # NumPy allocates what the header promises before it reads, so the promise is checked first.
    read_header = npy.read_array_header_1_0 if npy.read_magic(buffer) == (1, 0) else npy.read_array_header_2_0
    shape, _, dtype = read_header(buffer, max_header_size=_MAX_DTYPE_CHARACTERS)
    if math.prod(shape) * dtype.itemsize != len(data) - buffer.tell():
        raise ValueError("an array's size does not match its header")
    buffer.seek(0)
    return npy.read_array(buffer, allow_pickle=False, max_header_size=_MAX_DTYPE_CHARACTERS)


def _seal_of(file: IO[bytes]) -> bytes:
    """What the file's last bytes should be. It is left at the first of them."""
    digest, left = hashlib.sha256(), file.seek(-_SEAL_BYTES, os.SEEK_END)
    file.seek(0)
    while block := file.read(min(left, 2**20)):
        digest.update(block)
        left -= len(block)
    return digest.hexdigest().encode()


def _sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
