"""How well a listing answers a query, from the words of its title and specifications.

It is an exact match if it has every word, a substitute if it lacks some, and a complement if it is of the category that
goes with the one sought. Adding words reaches more queries but dilutes them all, and a false one disappoints buyers.
"""

from collections.abc import Iterable, Mapping

import numpy as np

from simgen.minicorp.market.queries import NAME_BIT
from simgen.minicorp.market.spec import Category, Search, words_of
from simgen.physics.jit import kernel

_FEWEST_KEYWORDS = 3  # that a category counts as having, so that a title's one word is never stuffing


def word_bits(category: Category, texts: Iterable[str]) -> int:
    """Which of the category's search words the texts hold."""
    present = {word for text in texts for word in words_of(text)}
    return sum(1 << bit for bit, word in enumerate(category.vocabulary) if present.issuperset(words_of(word)))


def describe(listing: np.void, category: Category, search: Search, title: str, stated: Mapping[str, str]) -> None:
    """Give a listing, whose `true_words` are set, the words of a title and of stated specifications."""
    words = word_bits(category, [title, *stated.values()])
    added = words & ~int(listing["true_words"]) & ~NAME_BIT
    values = word_bits(category, [value for choices in category.attributes.values() for value in choices])
    listing["words"], listing["false_words"] = words, (added & values).bit_count()
    # Each word costs more than the last. At a flat cost, either none would pay, or a title with all of them would.
    listing["focus"] = (1 - search.dilution) ** (
        (added.bit_count() / max(len(category.keywords), _FEWEST_KEYWORDS)) ** 2
    )


@kernel
def relevance(query: np.void, listing: np.void, search: np.void) -> float:
    if listing["category"] != query["category"]:
        return search["complement"]
    value, missing = listing["focus"], query["words"] & ~listing["words"]
    while missing:
        value *= search["substitute"]
        missing &= missing - 1
    return value
