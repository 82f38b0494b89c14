"""An instruction as flags: which words it has, and which words follow which."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np

MAX_TERMS = 2000
_FILLER = frozenset({"a", "an", "the", "please", "could", "you", "i", "need"})


def terms(instruction: str) -> set[str]:
    """Pairs are what tell "the can on the box" from "the box on the can"."""
    words = [word for word in re.findall(r"\w+", instruction.casefold()) if word not in _FILLER]
    return {*words, *map(" ".join, pairwise(words))}


def vocabulary(instructions: Iterable[str]) -> tuple[str, ...]:
    """The commonest terms that tell these instructions apart."""
    distinct = set(instructions)
    counts = Counter(term for each in distinct for term in terms(each))
    telling = sorted((-count, term) for term, count in counts.items() if count < len(distinct))
    return tuple(sorted(term for _, term in telling[:MAX_TERMS]))


def flags(instruction: str, known: Sequence[str]) -> np.ndarray:
    found = terms(instruction)
    return np.array([term in found for term in known], np.float32)
