"""What a text may call the assets that are on offer, or in its scene. Their names come before the library's."""

import contextlib
import re
from collections.abc import Iterator, Sequence

from simgen.assets.asset import Asset
from simgen.assets.shelf import offered
from simgen.tasks.language import lexicon as lex
from simgen.tasks.language import open_tables
from simgen.tasks.language.nouns import NOUNS, PACKAGING, Noun, noun_of, plural
from simgen.tasks.language.tokens import LONGEST_PHRASE, MAX_CHARACTERS


def names_for(asset: Asset) -> list[str]:
    """Its name and that name's endings, longest first, and then the product in it: "soup" for a tomato_soup_can."""
    words = asset.name.split("_")
    endings = [words[start:] for start in range(len(words)) if not words[start].isdigit()]
    names = [" ".join(ending) for ending in endings if len(ending) <= LONGEST_PHRASE]
    products = [" ".join(ending[:-1]) for ending in endings] if words[-1] in PACKAGING else []
    names += [product for product in products if product in NOUNS and product not in lex.ADJECTIVES]
    # An asset called "table" or "top_drawer" must not take over the room's table, or every drawer.
    return [name for name in names if name not in (*lex.TABLES, *lex.PARTS, *lex.RESERVED, lex.ONE)]


@contextlib.contextmanager
def naming_assets(text: str, carried: Sequence[Asset] = ()) -> Iterator[list[str]]:
    """Within the block, the grammar knows each asset by its full name and by the longest name that `text` uses.

    So beside "the sugar box", "the box" is the library's. Yields a note for each asset that goes by a short name.
    """
    said = f" {' '.join(re.findall('[a-z0-9]+', str(text)[: 2 * MAX_CHARACTERS].casefold()))} "
    assets = list({asset.name: asset for asset in (*offered(), *carried)}.values())
    nouns: dict[str, Noun] = {asset.name.replace("_", " "): noun_of(asset.category) for asset in assets}
    nouns = {name: noun for name, noun in nouns.items() if name not in (*lex.TABLES, *lex.RESERVED)}
    options = [(name, asset) for asset in assets for name in names_for(asset)]
    notes, found = [], set()
    for name, asset in sorted(
        options, key=lambda each: (-each[0].count(" "), each[0] not in nouns, each[1] not in carried)
    ):
        meant = nouns.get(name, noun_of(asset.category)).family == asset.category
        rest = re.sub(f"(?<= )({name}|{plural(name)})(?= )", "-", said)
        if rest != said and meant and asset.name not in found:
            notes += [] if name in nouns else [f"{name!r} is taken to be the asset {asset.name}."]
            said, nouns[name] = rest, noun_of(asset.category)
            found.add(asset.name)
    plurals = {plural(name): name for name in nouns if plural(name) not in nouns}
    with open_tables.added(nouns=nouns, plurals=plurals, owners={name.split()[-1]: name for name in nouns}):
        yield notes
