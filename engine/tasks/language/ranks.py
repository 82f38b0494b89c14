"""The grammar of a stack's order.

ranks = ["with" | "so that"] rank {joiner rank} | ["in order"] "from" SIZE "to" SIZE | "by size"
rank  = ["the"] {colour | size | material} [NOUN | "one"] ["is"] ("on top" | "in the middle" | "at the bottom")
"""

from dataclasses import replace
from typing import Any

from simgen.core.errors import quoted
from simgen.tasks.language import lexicon as lex
from simgen.tasks.language.nouns import NOUNS
from simgen.tasks.language.sizes import OPPOSITES
from simgen.tasks.language.syntax import Clause, Description, Look
from simgen.tasks.language.tokens import Cursor, misread
from simgen.tasks.language.verbs import verb_clauses

Ranks = list[tuple[str, Description]]
_LEVELS = lex.table(
    {
        "top": "on top, on the top, at the top, uppermost",
        "middle": "in the middle, in between",
        "bottom": "at the bottom, on the bottom, on bottom, at the base, as the base, underneath",
    }
)
_LINKS = ("and", lex.PAUSE, "then", "with", "so", "so that", "such that")
_BY_SIZE = lex.phrases("by size, in order of size, in size order, in order of decreasing size")
_KINDS = {"color": lex.COLOR_WORDS, "size": lex.SIZES, "material": lex.MATERIAL_WORDS}


def ranked_stack(words: Cursor, said: str) -> list[Clause]:
    """The clause of the verb `said`, just read, if it says what goes where in the stack. Otherwise none."""
    start = words.position
    for end in range(start + 1, len(words.words)):
        words.position = end
        if words.word == lex.STOP or (words.words[end - 1] in _LINKS and words.peek(lex.VERBS)):
            break
        if ranks := _ranks(words):
            part = Cursor(words.tokens[start:end], words.ids)
            clause, *others = verb_clauses(part, said)
            if others or not part.done:
                raise misread(f"{quoted(words.since(end).strip(', '))} must follow the things of one stack.")
            words.notes += part.notes
            return [_counted(clause, ranks, words)]
    words.position = start
    return []


def _counted(clause: Clause, ranks: Ranks, words: Cursor) -> Clause:
    """The clause with as many things as the ranks speak of, and a medium one between a large and a small."""
    group, levels = clause.things[0], {level for level, _ in ranks}
    if isinstance(group, Description) and not clause.things[1:]:
        if group.count is None and "middle" in levels:
            group = replace(group, count=3)
        graded = levels == {"bottom", "top"} and all(said.look.size for _, said in ranks)
        count = group.count or (3 if group.quantifier else 2)
        if graded and count > 3:
            raise misread(f"{quoted(group.text)} are too many to order by size: there are three sizes.")
        if graded and count == 3:
            ranks = [*ranks, ("middle", _sized("medium"))]
    return replace(clause, things=(group, *clause.things[1:]), ranks=tuple(ranks))


def _sized(size: str) -> Description:
    return Description(f"the {size} one", lex.ONE, look=Look(size=size))


def _ranks(words: Cursor) -> Ranks:
    ranks: Ranks = []
    by_size = words.accept(_BY_SIZE)
    while True:
        start = words.position
        while words.accept(_LINKS):
            pass
        # "stack the red cube and the blue cube on top" lists things, and "with the blue cube on top" ranks one.
        linked = ranks or by_size or words.since(start) not in ("", "and", ", and")
        if not (found := _gradient(words) or (_rank(words) if linked else [])):
            words.position = start
            break
        ranks += found
    if by_size and len(ranks) < 2:
        level, size = (ranks[0][0], ranks[0][1].look.size) if ranks else ("bottom", "large")
        if size not in OPPOSITES or level == "middle":
            raise misread(f"{quoted(by_size)} needs the largest or the smallest at one end.")
        return [(level, _sized(size)), ("top" if level == "bottom" else "bottom", _sized(OPPOSITES[size]))]
    return ranks


def _gradient(words: Cursor) -> Ranks:
    start = words.position
    words.accept(["in order"])
    words.accept(["from", "from the"])
    first = words.meaning(lex.SIZES)
    if first and words.accept(["to", "to the"]) and (last := words.meaning(lex.SIZES)) and last != first:
        words.notes.append(f"{words.since(start)!r} is read from the bottom up.")
        return [("bottom", _sized(first)), ("top", _sized(last))]
    words.position = start
    return []


def _rank(words: Cursor) -> Ranks:
    start, look = words.position, dict[str, Any]()
    words.accept(["the"])
    while kind := next((kind for kind, known in _KINDS.items() if kind not in look and words.peek(known)), None):
        look[kind] = words.meaning(_KINDS[kind])
    head = words.accept(NOUNS) or words.accept([lex.ONE]) or lex.ONE
    said = Description(words.since(start), head, NOUNS.get(head), look=Look(**look))
    words.accept(("is", "goes", "ends up"))
    level = words.meaning(_LEVELS)
    ends = words.word in (lex.STOP, "without", *_LINKS)
    return [(level, said)] if level and ends and (look or said.noun) else []
