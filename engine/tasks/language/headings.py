"""Words that title an instruction and ask for nothing: "Set the table: ...", or a recording's file name around it."""

import re

from simgen.tasks.language import lexicon as lex
from simgen.tasks.language.rooms import SETTINGS
from simgen.tasks.language.tokens import Cursor, Token, normalized

_AIMS = lex.phrases("set the table, lay the table, set up, prepare, organize, organise, get ready")
# Each of these is also a step, so only a colon makes it a title.
_TITLES = lex.phrases("make, pack, serve, tidy, clean, clear the table, clear the desk, task, goal, instruction")
_LONGEST = 6  # words
_WEIGHTY = {*lex.HINTS, *lex.STATES, *lex.PREPOSITIONS, *lex.PROHIBITIONS, *lex.EXCEPT, *lex.ENSURING, "and", "then"}
_SUFFIXES = (["demo", lex.STOP, "hdf5"], ["demo"], [lex.STOP, "bddl"], [lex.STOP, "hdf5"])


def without_heading(tokens: list[Token], text: str) -> tuple[list[Token], list[str]]:
    """The tokens of `text` that are the instruction itself, and a note for each run of the others."""
    text, words = normalized(text), Cursor(tokens)
    first = _scene_label(words) or _title(words, text)
    last = len(tokens) - next((len(suffix) for suffix in _SUFFIXES if words.words[-len(suffix) :] == suffix), 0)
    if first >= last:
        return tokens, []
    titles = [text[run[0].start : run[-1].end].strip(":, ") for run in (tokens[:first], tokens[last:]) if run]
    return tokens[first:last], [f"{title!r} is taken as a title, and asks for nothing itself." for title in titles]


def _scene_label(words: Cursor) -> int:
    """How many words "KITCHEN_SCENE4" takes up, if the text begins so."""
    if words.accept(SETTINGS) and re.fullmatch(r"scene\d+", words.word):
        return words.position + 1
    words.position = 0
    return 0


def _title(words: Cursor, text: str) -> int:
    purpose = words.accept(["to", "in order to"])
    aim = words.peek(_AIMS)
    if not (aim or words.peek(_TITLES)):
        return 0
    for token in words.tokens[words.position :][: _LONGEST + 1]:
        is_colon = ":" in text[token.start : token.end]
        if is_colon or (token.word == lex.PAUSE and purpose) or (aim and token.word == "by"):
            return words.position + 1
        if token.word in (lex.PAUSE, lex.STOP) or words.peek(_WEIGHTY):
            break
        words.advance()
    return 0
