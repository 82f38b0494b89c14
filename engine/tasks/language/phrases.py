"""The grammar of noun phrases.

phrase    = PRONOUN | [QUANTIFIER] [DETERMINER] [NUMBER ["of" DETERMINER]] modifiers NOUN
            ["'s" phrase | "of" phrase] ["with a lid"]
modifiers = {colour ["and" colour] | material | size | position | state | NUMBER UNIT | NOUN | an unknown word}

Before a plural, "and" parts the modifiers of different things: "the red and blue boxes".
"""

import difflib
from dataclasses import replace
from typing import Any, NamedTuple

from simgen.core.errors import InputError, quoted
from simgen.scenes.spec import MAX_OBJECTS
from simgen.tasks.language import lexicon as lex
from simgen.tasks.language.nouns import CLASSES, MASS_NOUNS, NOUNS, PACKAGING, Noun, noun_of
from simgen.tasks.language.open_tables import OpenSet
from simgen.tasks.language.parts import has
from simgen.tasks.language.syntax import Description, Look, Phrase, Place, Pronoun
from simgen.tasks.language.tokens import Cursor, misread

_EVERYTHING = ("everything", "everything else", "the rest", "the others")
_OPENERS = {*lex.DETERMINERS, *lex.QUANTIFIERS, *lex.PRONOUNS, *lex.NUMBERS, *lex.MATCHING, *_EVERYTHING}
_CONTENT = OpenSet(("nouns", "plurals"), {*lex.NAMES, *lex.ADJECTIVES, *lex.PLAIN_ADJECTIVES})
_LINKS = ("and", lex.PAUSE, f"{lex.PAUSE} and")
_KINDS = {"color": lex.HUES, "material": lex.MATERIAL_WORDS, "size": lex.SIZES, "weight": lex.WEIGHTS}
_PLACE_WORDS = lex.POSITIONS | lex.CORNERS
_NEAR_MISS = 0.8  # of similarity, from which an unknown modifier is taken for a slip and not for a brand
_FROM_THE_BOTTOM = {"first": "bottom", "second": "middle", "third": "top"}
_SOFTENED = {"ball": "soft_ball", "box": "soft_block", "sponge": "soft_block"}
_VESSELS = ("cup", "mug", "glass", "bowl", "plate", "pot", "basket", "tray")


class _Word(NamedTuple):
    text: str
    end: int  # the cursor's position after it
    measure: tuple[str, float] | None = None


def starts_phrase(words: Cursor) -> bool:
    if words.peek(_OPENERS) or words.word[0].isdigit() or words.peek(words.ids or ()):
        return True
    return bool(words.peek(_CONTENT)) and not words.peek(lex.VERBS) and not _starts_place(words)


def phrase(words: Cursor) -> list[Phrase]:
    """One noun phrase, which is several descriptions if its modifiers are coordinated."""
    start = words.position
    if said := words.peek(words.ids or (), words.word == "the"):
        words.position += (words.word == "the") + len(said.split())
        return [Pronoun(said, "id")]
    if said := words.accept(lex.PRONOUNS):
        return [Pronoun(said, lex.PRONOUNS[said])]
    if said := words.accept(_EVERYTHING) if not words.peek(["the rest of"]) else None:
        head, which = (lex.ONE if said == "the others" else "thing"), ("the" if said == "everything" else "other")
        return [Description(said, head, determiner=which, count=None, quantifier="all")]
    if words.accept(["the contents of"]):
        hosts = tuple(phrase(words))
        within = Place(f"in {hosts[0].text}", "at", hosts, role="modifier")
        return [Description("everything", "thing", count=None, quantifier="all", places=(within,))]
    quantifier = words.meaning(lex.QUANTIFIERS)
    determiner = words.meaning(lex.DETERMINERS) if not words.peek(lex.NUMBERS) and not _is_multiple(words) else None
    if words.since(start) == "the same" and words.peek(lex.MATCHING, -1):  # "the same coloured bowl"
        words.position -= 1
    determiner = "the" if words.accept(["its"]) else determiner
    count, among = _count(words, bool(determiner)), 0
    if count is not None and words.accept(["more", "other", "extra", "additional"]):
        determiner = "another"
    elif count is not None and words.accept(["of"]):
        if words.accept(["them"]):
            return [Description(words.since(start), lex.ONE, count=count, quantifier="of")]
        words.accept(lex.DETERMINERS)
        determiner, quantifier, among = "the", "of", _count(words, True) or 0
        if 0 < among < count:
            raise misread(f"{quoted(words.since(start))} is more than there are.")
    matched = bool(words.accept(lex.MATCHING))
    if not words.peek(lex.NAMES):
        words.accept(lex.PORTIONS)
    first = words.position
    run = _run(words)
    if not run and (chosen := _superlative(words, start)):
        return [chosen]
    if not run:
        bare = Description(words.since(start), lex.ONE, determiner=determiner or "the")
        if determiner in ("other", "another") and words.word in lex.RESERVED:
            return [replace(bare, count=count or 1)]
        if quantifier == "both" and not determiner and words.word in lex.RESERVED:
            return [Pronoun("both", "them")]
        if count and not determiner and words.word in lex.RESERVED and words.word not in lex.HINTS:
            return [replace(bare, count=count, quantifier="of")]
        while words.accept(lex.ADJECTIVES) or words.accept(lex.PLAIN_ADJECTIVES):
            pass
        raise words.unexpected("an object, such as a can, a mug, a bowl, a box, a drawer or a stove", lex.NAMES)
    *modifiers, last = run
    head = lex.PLURALS.get(last.text, last.text)
    several = last.text in lex.PLURALS or head in MASS_NOUNS or quantifier == "each"
    several = several or (quantifier in ("all", "both") and head in CLASSES)
    base = Description(
        words.since(start),
        head,
        determiner=determiner or ("a" if count or quantifier == "some" else "the"),
        count=count or (2 if several and quantifier == "both" else None if several else 1),
        among=among,
        quantifier=quantifier if several or count else None,
        matched=matched or bool(words.peek(lex.OF_ITS_COLOR)),
        span=(words.tokens[first].start, words.tokens[words.position - 1].end),
    )
    groups = _coordinated(modifiers, several)
    if len(groups) > 1:
        each = 1 if base.count in (None, len(groups)) else base.count
        base = replace(base, count=each, quantifier=None)
    found = [_named(_modified(base, group, words), words) for group in groups]
    if words.accept(lex.OF_ITS_COLOR):
        found = [replace(each, text=words.since(start)) for each in found]
    return _complemented([_counted_down(each, words) for each in found], words, start)


def _counted_down(found: Description, words: Cursor) -> Description:
    """Read "from the top" after "the second drawer". Parts are counted from the top unless it says otherwise."""
    end = words.peek(("from the top", "from the bottom"))
    if not (end and found.part and found.position in _FROM_THE_BOTTOM) or words.peek({"of", *lex.NAMES}, 3):
        return found
    words.accept([end])
    position = found.position if end == "from the top" else _FROM_THE_BOTTOM[found.position]
    return replace(found, position=position, text=f"{found.text} {end}")


def _superlative(words: Cursor, start: int) -> Description | None:
    """Read "the larger of the two bowls", from its second word."""
    word = words.peek({*lex.SIZES, *lex.WEIGHTS, *lex.POSITIONS})
    if not word or not words.peek(["of"], len(word.split())):
        return None
    words.position += len(word.split()) + 1
    group = phrase(words)[0]
    if not isinstance(group, Description) or group.count == 1:
        raise misread(f"{quoted(words.since(start))} needs several things to choose from.")
    if group.position or group.look.size or group.look.weight:
        raise misread(f"{quoted(words.since(start))} tells them apart in two ways. Use one.")
    look = replace(group.look, size=lex.SIZES.get(word), weight=lex.WEIGHTS.get(word))
    one = replace(group, text=words.since(start), look=look, position=lex.POSITIONS.get(word), span=(0, 0))
    return replace(one, determiner="the", count=1, quantifier=None, among=group.count or 0)


def _is_multiple(words: Cursor) -> bool:
    return words.word == "a" and bool(words.peek(lex.MULTIPLES, 1))


def _count(words: Cursor, determined: bool) -> int | None:
    start = words.position
    if (determined and words.word == lex.ONE) or _counts_parts(words):
        return None
    count = words.number()
    if count is None or words.peek(lex.UNITS):
        words.position = start
        return None
    if count > MAX_OBJECTS:
        raise InputError(f"The instruction asks for {count:,.0f} objects, and a scene holds at most {MAX_OBJECTS}.")
    if count < 1 or count != int(count):
        raise misread(f"{quoted(words.since(start))} is no number of objects: count them from 1.")
    return int(count)


def _counts_parts(words: Cursor) -> bool:
    """As in "the two layer shelf" and "a 3 drawer cabinet", each of which is one thing."""
    is_number = words.word in lex.NUMBERS or words.word.isdigit()
    return is_number and bool(words.peek(lex.PARTS, 1) and words.peek(("shelf", "cabinet", "caddy", "stove"), 2))


def _starts_place(words: Cursor) -> bool:
    """Whether a preposition comes next, and is not the beginning of something longer, as "left" is of "left bowl"."""
    preposition = words.peek(lex.PREPOSITIONS) or ""
    return len(preposition) > len(words.peek(_CONTENT) or "")


def _run(words: Cursor) -> list[_Word]:
    """The modifiers and nouns from here up to the last noun among them."""
    start = words.position
    run: list[_Word] = []
    while not _starts_place(words):
        after_noun = bool(run) and run[-1].text in lex.NAMES and run[-1].text not in lex.ADJECTIVES
        before = words.position
        if _counts_parts(words):
            words.position += 2
            words.notes.append(f"{words.since(before)!r} changes nothing: each kind has a set number of parts.")
        elif known := words.peek(_CONTENT):
            # "open drawer close door" has a verb, and "the mug back on ..." a particle, straight after a noun.
            if after_noun and (known in lex.STATES or known in _PLACE_WORDS) and not _names_part(words, known):
                break
            if after_noun and words.ids is not None and known in lex.ADJECTIVES and not _names_part(words, known):
                break  # "make the bowl orange"
            if after_noun and known == lex.ONE:  # "... in the basket one by one"
                break
            if after_noun and known in lex.VERBS and words.peek(_OPENERS, 1):
                break
            words.accept(_CONTENT)
            run.append(_Word(known, words.position))
        elif run and words.accept(["colored", "coloured", "sized"]):
            continue
        elif run and run[-1].text in lex.ADJECTIVES and (link := words.accept(_LINKS)):
            # "the orange and the apple" are two fruits, and "the red and the blue box" two boxes.
            again = run[-1].text not in lex.NAMES and words.accept(["the"])
            if not words.peek(lex.ADJECTIVES) or (run[-1].text in lex.NAMES and not words.peek(lex.HUES)):
                break
            run.append(_Word("and the" if again else link, words.position))
        elif not after_noun and (number := words.number()) is not None:
            if unit := words.meaning(lex.UNITS):
                run.append(_Word(words.since(before), words.position, (unit[0], number * unit[1])))
            elif run and words.words[before].isdigit():  # a model's number: "chefmate 8 frypan"
                run.append(_Word(words.since(before), words.position))
            else:
                break
        elif words.word not in lex.RESERVED and words.word.replace("'", "").isalnum() and words.word != "'s":
            run.append(_Word(words.advance(), words.position))
        else:
            break
    while run and run[-1].text not in lex.NAMES:
        run.pop()
    words.position = run[-1].end if run else start
    return run


def _names_part(words: Cursor, known: str) -> bool:
    """As in "the cabinet top drawer"."""
    return known in _PLACE_WORDS and bool(words.peek(lex.PARTS, len(known.split())))


def _coordinated(modifiers: list[_Word], several: bool) -> list[list[_Word]]:
    groups: list[list[_Word]] = [[]]
    for index, word in enumerate(modifiers):
        if word.text not in (*_LINKS, "and the"):
            groups[-1].append(word)
            continue
        before, after = (modifiers[at].text if at < len(modifiers) else "" for at in (index - 1, index + 1))
        alike = [kind for kind in (*_KINDS.values(), _PLACE_WORDS) if before in kind and after in kind]
        if word.text == "and the" or (alike and (several or alike[0] is not lex.HUES)):
            groups.append([])
    return groups


def _modified(base: Description, modifiers: list[_Word], words: Cursor) -> Description:
    look: dict[str, Any] = {}
    labels, states, positions = [], [], []
    for word in modifiers:
        text = word.text
        kind = next((kind for kind, known in _KINDS.items() if text in known), None)
        if word.measure:
            look[word.measure[0]] = word.measure[1]
        elif kind:
            value = _KINDS[kind][text]
            kind = "accent" if kind == "color" and look.get(kind, value) != value else kind
            if look.setdefault(kind, value) != value:
                limit = "at most two colours" if kind == "accent" else f"only one {kind}"
                raise misread(f"In {quoted(base.text)}, {text!r} is one too many: an object has {limit}.")
            if kind in ("color", "accent") and text not in lex.COLOR_WORDS:
                words.notes.append(f"The colour {text!r} is shown as {value}.")
        elif text in _PLACE_WORDS:
            positions.append(_PLACE_WORDS[text])
        elif text in lex.STATES and text not in lex.PLAIN_ADJECTIVES:
            states.append(lex.STATES[text])
        else:
            _check_label(text, base)
            labels.append(text)
    if len(set(positions)) > 1 and lex.PARTS.get(base.head) != "burner":
        raise misread(f"In {quoted(base.text)}, one thing cannot be both {positions[0]!r} and {positions[1]!r}.")
    position = positions[0] if positions else None
    if position in ("second", "third") and any(word.text.endswith("est") for word in modifiers):
        raise misread(
            f"{quoted(base.text)} counts by size or weight. Say 'the medium one', or use a colour or a place."
        )
    return replace(base, look=Look(**look), labels=tuple(labels), states=tuple(states), position=position)


def _check_label(word: str, base: Description) -> None:
    """An unknown word may be a brand, unless it looks like a slip for a word that picks the object out."""
    if word in lex.NAMES or word in lex.PLAIN_ADJECTIVES or word.isdigit():
        return
    swapped = [word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(len(word) - 1)]
    close = [known for known in lex.MEANINGFUL if known in swapped]
    if close := close or difflib.get_close_matches(word, lex.MEANINGFUL, n=1, cutoff=_NEAR_MISS):
        raise misread(f"The word {quoted(word)} is not understood here. Did you mean {close[0]!r}?")
    if word.endswith(("est", "most", "less")) or (word.startswith(("un", "non")) and word.endswith("ed")):
        raise misread(
            f"In {quoted(base.text)}, {quoted(word)} picks the object out by something that a scene does not show. "
            "Use its colour, size, material or place."
        )


def _named(found: Description, words: Cursor) -> Description:
    """Settle what the head names, given the nouns before it: "microwave door", "ketchup bottle", "desk caddy"."""
    head, labels = found.head, found.labels
    before = next((label for label in reversed(labels) if label in NOUNS or label in lex.PARTS), None)
    rest = tuple(label for label in labels if label != before)
    if head == lex.ONE and labels:
        words.notes.append(f"In {found.text!r}, {' '.join(labels)!r} is only a name.")
    if head in lex.TABLES and (found.states or found.count != 1):
        raise misread(f"There is one table and it cannot be changed, so write 'the table' for {quoted(found.text)}.")
    if head in lex.TABLES and (labels or found.look.stated or found.position):
        words.notes.append(f"There is one table, which stands for {found.text!r}.")
    if head in lex.PARTS:
        part = lex.PARTS[head]
        if rest:
            words.notes.append(f"In {found.text!r}, {' '.join(rest)!r} changes nothing.")
        if before is None:
            return replace(found, part=part, noun=NOUNS.get(head))
        owner = Description(f"the {before}", before, NOUNS.get(before), look=found.look, part=lex.PARTS.get(before))
        if owner.part or part in ("lid", "handle"):  # "the top drawer handle", "the left pot lid"
            owner, found = replace(owner, position=found.position), replace(found, position=None)
        return replace(found, part=part, owner=owner, labels=rest, look=Look())
    noun = NOUNS.get(head)
    if noun and noun.family in _SOFTENED and (soft := [label for label in labels if label in ("soft", "squishy")]):
        family = _SOFTENED[noun.family]
        noun = Noun(f"soft {noun.name}", family) if noun.family == "sponge" or noun.stands_in else noun_of(family)
        return replace(found, head=noun.name, noun=noun, labels=tuple(label for label in labels if label not in soft))
    if noun and before in NOUNS and (packed := _packed(NOUNS[before], noun)):
        return replace(found, noun=packed, labels=rest)
    if noun and head == "box" and before in NOUNS and NOUNS[before].color and NOUNS[before].family != "coaster":
        return replace(found, noun=_boxed(NOUNS[before], noun), labels=rest)
    return replace(found, noun=noun)


def _packed(product: Noun, package: Noun) -> Noun | None:
    if product.family in PACKAGING.get(package.name, ()):
        return product
    if package.name in PACKAGING and package.name != "box" and product.stands_in and not package.stands_in:
        return Noun(product.name, package.family, product.color)
    return None


def _complemented(found: list[Description], words: Cursor, start: int) -> list[Phrase]:
    """Read what completes a noun: a part's owner, a package's contents, a lid."""
    if words.accept(["'s"]):
        parts = phrase(words)
        if len(found) > 1 or not all(isinstance(part, Description) and part.part for part in parts):
            raise misread(f"In {quoted(words.since(start))}, only a part, such as a drawer or a lid, has an owner.")
        return [replace(p, owner=found[0], text=words.since(start)) for p in parts if isinstance(p, Description)]
    last, before = found[-1], words.position
    if last.part and (link := words.accept(["of", "in", "on"])):
        opens_phrase = starts_phrase(words) and (link == "of" or not words.peek(lex.ZONES, 1))
        owner = phrase(words)[0] if opens_phrase and not words.peek(["top"]) else None
        if owner and (link == "of" or may_own(owner, last.part)):
            return [replace(part, owner=owner, text=words.since(start)) for part in found]
        words.position = before
    elif last.noun and words.accept(["of"]):
        contents = phrase(words)[0]
        if isinstance(contents, Pronoun) or not (last.noun.name in PACKAGING or last.noun.family in _VESSELS):
            words.position = before
            raise words.unexpected("a place or the next step")
        noun = contents.noun and (_packed(contents.noun, last.noun) or _boxed(contents.noun, last.noun))
        labels = contents.labels if noun else (*contents.labels, contents.head)
        if contents.look.stated or contents.states or contents.position or contents.determiner != "the":
            words.notes.append(f"What is in {last.text!r} is not shown, so {contents.text!r} only names it.")
        span = (last.span[0], contents.span[1])
        said = words.since(start)
        found = [replace(f, noun=noun or f.noun, labels=(*f.labels, *labels), text=said, span=span) for f in found]
    if words.accept(lex.WITH_LID):
        found = [replace(each, lidded=True, text=words.since(start)) for each in found]
    elif words.peek(["made of", "made from", "made out of"]):
        words.accept(["made of", "made from", "made out of"])
        if not (material := words.meaning(lex.MATERIAL_WORDS)):
            raise words.unexpected("a material", lex.MATERIAL_WORDS)
        found = [replace(f, look=replace(f.look, material=material), text=words.since(start)) for f in found]
    return list(found)


def _boxed(product: Noun, package: Noun) -> Noun | None:
    """A box of something is a packet, and no solid block."""
    return Noun(product.name, "packet", product.color) if package.name in ("box", "packet", "bag") else None


def may_own(owner: Phrase, part: str) -> bool:
    """Whether "in" or "on" names a part's owner, as in "the button on the microwave", and not a place."""
    family = owner.noun.family if isinstance(owner, Description) and owner.noun else None
    return part != "lid" and (has(family or "", part) or (family == "cabinet" and part in ("door", "shelf")))
