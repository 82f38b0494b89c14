"""Random numbers keyed by purpose, so that no draw depends on what was drawn before it.

The mapping from a seed and keys to numbers is part of every stored dataset, and must never change. Each part is
encoded as a type byte (``i`` or ``s``), its length as 8 little-endian bytes, and its bytes (minimal little-endian
two's complement, or UTF-8). The parts are hashed in order with 128-bit BLAKE2b.
"""

import hashlib
import operator
import random
import sys

import numpy as np

from simgen.core.errors import InputError, quoted


def derive(seed: int, *keys: int | str) -> int:
    """Return a seed in ``[0, 2**63)`` for the purpose that `keys` name, the same on every platform.

    Different key lists give unrelated seeds: ``(1, 23)``, ``(12, 3)`` and ``("1", 23)`` have nothing in common.

    Raises:
        InputError: If `seed` is not a non-negative integer.
    """
    return _hash(seed, keys) & (2**63 - 1)


def rng(seed: int, *keys: int | str) -> np.random.Generator:
    """Return a fresh generator for the purpose that `keys` name, as in ``rng(seed, "layout", episode)``."""
    return np.random.Generator(np.random.PCG64(_hash(seed, keys)))


def seed_globals(seed: int) -> None:
    """Seed the global generators that a user's policy may draw from: Python's, NumPy's, and torch's if it is loaded."""
    random.seed(seed := seed % 2**32)
    np.random.seed(seed)  # noqa: NPY002
    if torch := sys.modules.get("torch"):
        # `torch.manual_seed` formats a stack trace for each kind of device, which takes longer than a step.
        elsewhere = getattr(torch, "accelerator", torch.cuda).is_available()  # A user's own torch may be before 2.6.
        (torch.manual_seed if elsewhere else torch.default_generator.manual_seed)(seed)


def _hash(seed: int, keys: tuple[int | str, ...]) -> int:
    if isinstance(seed, bool) or not isinstance(seed, int | np.integer) or seed < 0:
        raise InputError(f"A seed is a whole number, 0 or more, not {quoted(seed)}.")
    digest = hashlib.blake2b(digest_size=16)
    for part in (seed, *keys):
        if isinstance(part, str):
            tag, data = b"s", part.encode("utf-8", "surrogatepass")
        else:
            number = operator.index(part)
            tag, data = b"i", number.to_bytes(number.bit_length() // 8 + 1, "little", signed=True)
        digest.update(tag + len(data).to_bytes(8, "little") + data)
    return int.from_bytes(digest.digest(), "little")
