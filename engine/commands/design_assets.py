"""Generate the objects that a sentence names and the library has no fit for."""

import re
import tempfile
from collections.abc import Collection
from pathlib import Path

from simgen.assets import FAMILIES
from simgen.assets.asset import Asset
from simgen.assets.shelf import load_assets, offered
from simgen.commands.asset_generate import asset_generate
from simgen.commands.asset_keys import MODEL_LIBRARIES
from simgen.core.extras import require
from simgen.core.progress import note
from simgen.tasks.language import lexicon as lex
from simgen.tasks.language.nouns import NOUNS
from simgen.tasks.language.shape_words import STYLES
from simgen.tasks.language.tokens import Cursor, tokenize

BUILT_IN = "builtin"


def generated_for(sentence: str, model: str, seed: int) -> tuple[Asset, ...]:
    """The same for the same seed, so a job that is resumed asks for the same task."""
    require("assets", "Generating an asset", *MODEL_LIBRARIES)
    from simgen.assets.pipelines import located
    from simgen.assets.shapes.model import is_shape_model, load_shape_model

    source = None if model == BUILT_IN else located(model)
    card = load_shape_model(source).card if source is None or is_shape_model(source) else None
    taken = {asset.name.replace("_", " ") for asset in offered()}
    wanted = [
        each
        for each in misfits(sentence, card.names if card else None, card.words if card else ())
        if each not in taken
    ]
    if not wanted:
        note("The library has a fit for every object that this model could make, so none was generated.")
        return ()
    note(f"The library has no fit for: {', '.join(wanted)}. Generating {'them' if wanted[1:] else 'it'}.")
    with tempfile.TemporaryDirectory() as folder:
        asset_generate(wanted, seed=seed, model=source, workers=1, out=Path(folder))
        return load_assets(folder)


def misfits(sentence: str, names: Collection[str] | None, vocabulary: Collection[str]) -> list[str]:
    """The phrases with a word of shape that the library ignores, or with a noun that has no family of its own.

    A model of simgen's can make only its `names`. Any other, for which that is None, can make anything.
    """
    shaping = {*STYLES, *STYLES.values(), *(word for word in vocabulary if word not in lex.ADJECTIVES)}
    cursor, found = Cursor(tokenize(sentence)), []
    while not cursor.done:
        if not cursor.accept(lex.DETERMINERS):
            cursor.advance()
            continue
        start = cursor.position
        while not cursor.done and not (cursor.word in lex.RESERVED and cursor.word not in lex.ADJECTIVES):
            cursor.advance()
        words = cursor.words[start : cursor.position]
        head = next((end for n in range(len(words)) if (end := " ".join(words[n:])) in (*(names or ()), *NOUNS)), None)
        modifiers = words[: len(words) - len(head.split())] if head else words[:-1]
        shaped = any(word in shaping for word in modifiers)
        noun = NOUNS.get(head or "")
        exact = noun is not None and not noun.stands_in
        if names is None:
            able, unfit = not (noun and FAMILIES[noun.family].fixed), bool(words) and (not exact or shaped)
            able &= " ".join(words[-1:]) not in (*lex.PARTS, *lex.TABLES, *lex.ADJECTIVES, lex.ONE) or noun is not None
        else:
            able = head in names or (noun is not None and noun.family.replace("_", " ") in names)
            unfit = shaped or (head in names and not exact)
        if able and unfit and re.search("[a-z]", " ".join(words)):
            found.append(" ".join(words))
    return list(dict.fromkeys(found))
