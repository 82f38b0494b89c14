"""What people search for: a category's name with a few of its words, at Zipf volumes."""

import itertools

import numpy as np

from simgen.core.seeding import rng
from simgen.minicorp.market.spec import Category, MarketSpec
from simgen.minicorp.market.state import QUERY
from simgen.physics.jit import kernel

NAME_BIT = 1  # Every query holds its category's name.
_MOST_WORDS = 3  # beside the name
_LENGTH_OVERLAP = 1.8  # Short queries are mostly the common ones, but a long one may pass one this much shorter.
_INTENT_SPREAD = 0.25  # standard deviation of the log of the odds of buying, between queries
_CATEGORY_INTENT_SPREAD = 0.1  # and between categories


def draw_queries(spec: MarketSpec, seed: int) -> np.ndarray:
    """Each category's queries, the most common first."""
    parts = []
    for index, category in enumerate(spec.categories):
        random = rng(seed, "queries", index)
        possible = _combinations(category)
        order = np.argsort(np.bitwise_count(possible) + _LENGTH_OVERLAP * random.random(len(possible)))
        queries = np.zeros(min(len(possible), max(1, spec.search.queries // len(spec.categories))), QUERY)
        volumes = np.cumsum(np.arange(1.0, len(queries) + 1) ** -spec.search.zipf)
        spread = _INTENT_SPREAD * random.normal(size=len(queries)) + _CATEGORY_INTENT_SPREAD * random.normal()
        queries["category"], queries["words"] = index, possible[order[: len(queries)]]
        queries["up_to"], queries["intent"] = volumes / volumes[-1], np.exp(spec.variation * spread)
        parts.append(queries)
    return np.concatenate(parts)


def text_of(category: Category, words: int) -> str:
    name, *rest = (word for bit, word in enumerate(category.vocabulary) if words >> bit & 1)
    return " ".join([*rest, name])


def _combinations(category: Category) -> np.ndarray:
    """Every query that asks for at most one value of each attribute."""
    bit = {word: 1 << n for n, word in enumerate(category.vocabulary)}
    groups = [*category.attributes.values(), *((word,) for word in category.keywords)]
    return np.array(
        [
            NAME_BIT + sum(bit[word.casefold()] for word in words)
            for length in range(_MOST_WORDS + 1)
            for chosen in itertools.combinations(groups, length)
            for words in itertools.product(*chosen)
        ]
    )


@kernel
def pick(rows: np.ndarray, first: int, end: int, draw: float) -> int:
    """The row from `first` up to `end` on whose stretch of `up_to` a uniform draw falls."""
    count = end - first
    while count > 1:
        half = count >> 1
        first += half * (rows[first + half - 1]["up_to"] < draw)
        count -= half
    return first
