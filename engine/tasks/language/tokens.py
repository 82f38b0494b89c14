"""A sentence as a list of words, and the cursor with which the grammar reads them."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import TypeVar

from simgen.core.errors import InputError, quoted
from simgen.tasks.language import lexicon

MAX_CHARACTERS = 1000  # several times what the longest plan takes to say
PAUSE = ","

_TOKEN = re.compile(r"(?P<pause>[,;:.!?\n]+)|(?P<layout>[\s\"'`“”‘()_–—-])|[^\W_]+(?:'[^\W_]+)?|.")  # noqa: RUF001
_SIMILARITY = 0.75  # below this, a suggestion is more often another word than a slip of the finger

Meaning = TypeVar("Meaning")


def tokenize(text: str) -> list[str]:
    """Lower-case words, with `PAUSE` for punctuation, and without politeness. Any other symbol stays, as a word."""
    if not isinstance(text, str):
        raise misread(f"An instruction is a sentence, not {quoted(text)}.")
    if len(text) > MAX_CHARACTERS:
        raise InputError(
            f"The instruction has {len(text):,} characters, and the most is {MAX_CHARACTERS:,}. "
            "Shorten it, or write a task file."
        )
    plain = unicodedata.normalize("NFKC", text).casefold().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    matches = _TOKEN.finditer(plain.replace("&", " and "))
    cursor = Cursor([PAUSE if match["pause"] else match[0] for match in matches if not match["layout"]])
    cursor.accept([f"robot {PAUSE}"])  # only as a form of address: elsewhere it would be a landmark
    words = []
    while not cursor.done:
        if not cursor.accept(lexicon.POLITENESS):
            words.append(cursor.advance())
    return words


def misread(cause: str) -> InputError:
    """Return the error for a sentence, with an example of one that works."""
    return InputError(f"{cause} An example that works: {lexicon.EXAMPLE!r}.")


class Cursor:
    """A position in a list of words. A phrase is one or more words with spaces between, and the longest one wins."""

    def __init__(self, words: list[str]) -> None:
        self.words = words
        self.position = 0

    @property
    def done(self) -> bool:
        return self.position == len(self.words)

    def advance(self) -> str:
        self.position += 1
        return self.words[self.position - 1]

    def peek(self, phrases: Iterable[str]) -> str | None:
        """The phrase that comes next, if it is one of these."""
        ahead = " ".join(self.words[self.position :]) + " "
        return max((phrase for phrase in phrases if ahead.startswith(phrase + " ")), key=len, default=None)

    def accept(self, phrases: Iterable[str]) -> str | None:
        """Like `peek`, and step over the phrase."""
        if phrase := self.peek(phrases):
            self.position += len(phrase.split())
        return phrase

    def meaning(self, table: Mapping[str, Meaning]) -> Meaning | None:
        """Like `accept`, and look the phrase up."""
        phrase = self.accept(table)
        return None if phrase is None else table[phrase]

    def since(self, start: int) -> str:
        return " ".join(self.words[start : self.position])

    def unexpected(self, wanted: str, choices: Iterable[str] = ()) -> InputError:
        """Return the error for the next word, which is not the `wanted` thing that the grammar needs here."""
        listed = ", ".join(choices)
        expected = f"{wanted} ({listed})" if listed else wanted
        if self.done or self.words[self.position] == PAUSE:
            before = " ".join(self.words[max(0, self.position - 3) : self.position]).strip(", ")
            if not before:
                return misread(f"The instruction names nothing to do. Start with {expected}.")
            return misread(f"The instruction breaks off after {quoted(before)}, where it needs {expected}.")
        word = self.words[self.position]
        cause = f"The word {quoted(word)} is not understood here."
        if hint := lexicon.hint(word):
            return misread(f"{cause} {hint}")
        if word not in lexicon.VOCABULARY and (
            close := difflib.get_close_matches(word, lexicon.VOCABULARY, n=1, cutoff=_SIMILARITY)
        ):
            cause += f" Did you mean {close[0]!r}?"
        return misread(f"{cause} In its place should be {expected}.")
