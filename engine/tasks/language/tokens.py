"""A sentence as a list of words, and the cursor with which the grammar reads them."""

import difflib
import re
import unicodedata
from collections.abc import Container, Iterable, Mapping
from typing import NamedTuple, TypeVar

from simgen.core.errors import InputError, quoted
from simgen.tasks.language import lexicon as lex

MAX_CHARACTERS = 1000  # several times what the longest plan takes to say

_TOKEN = re.compile(
    r"(?P<bullet>(?<!\S)(?:\d[.)]|(?i:step) \d\d?[.:)]?)\s+(?=\S))"
    r"|(?P<number>(?<!\S)-\d+|\d{1,3}(?:,\d{3})+(?!\d)|\d+\.\d+|\d+(?=(?:[cm]?m|k?g|x)\b))"
    r"|(?P<stop>[;.!?\n]+)|(?P<pause>[,:]+)|(?P<layout>[\s\ufeff\u200b\"'`“”‘()_–—-])|[^\W_]+(?:'[^\W_]+)?|."  # noqa: RUF001
)
_CONTRACTIONS = {"it's": ["it", "is"], "they're": ["they", "are"]}
_SIMILARITY = 0.75  # below this, a suggestion is more often another word than a slip of the finger
LONGEST_PHRASE = 6  # words

Meaning = TypeVar("Meaning")


class Token(NamedTuple):
    """A lower-case word, and where it stands in the text that `normalized` returns."""

    word: str
    start: int
    end: int


def normalized(text: str) -> str:
    if not isinstance(text, str):
        raise misread(f"An instruction is a sentence, not {quoted(text)}.")
    if len(text) > MAX_CHARACTERS:
        raise InputError(
            f"The instruction has {len(text):,} characters, and the most is {MAX_CHARACTERS:,}. "
            "Shorten it, or write a task file."
        )
    return unicodedata.normalize("NFKC", text).replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")


def tokenize(text: str) -> list[Token]:
    """The words, with `PAUSE` and `STOP` for punctuation and without politeness. Any other symbol stays, as a word."""
    tokens = []
    for match in _TOKEN.finditer(normalized(text)):
        word = match[0].casefold()
        if match["bullet"]:
            words = [lex.STOP, "then"]
        elif match["stop"] or match["pause"]:
            words = [lex.STOP if match["stop"] else lex.PAUSE]
        elif word in _CONTRACTIONS:
            words = _CONTRACTIONS[word]
        elif word.endswith("'s") and word[:-2] in lex.OWNERS:
            words = [word[:-2], "'s"]
        else:
            words = [] if match["layout"] else ["and" if word == "&" else word.replace(",", "")]
        tokens += [Token(word, *match.span()) for word in words]
    cursor, kept = Cursor(tokens), list[Token]()
    while not cursor.done:
        # "robot" is skipped only as a form of address, and "can you" only where no can may be meant.
        addressed = all(token.word in (lex.PAUSE, lex.STOP) for token in kept)
        a_can = cursor.peek(["can"]) and kept and kept[-1].word in (*lex.DETERMINERS, *lex.COLOR_WORDS)
        if a_can or not (cursor.accept(lex.POLITENESS) or (addressed and cursor.accept(["robot"]))):
            kept.append(tokens[cursor.position])
            cursor.advance()
    return kept


class UnreadSentence(InputError):
    """The grammar could not read a sentence, as opposed to reading it and finding it impossible."""


def misread(cause: str) -> InputError:
    """Return the error for a sentence, with an example of one that works."""
    return UnreadSentence(f"{cause} An example that works: {lex.EXAMPLE!r}.")


def suggestions(word: str, known: Iterable[str]) -> str:
    close = difflib.get_close_matches(word, list(known), n=3, cutoff=_SIMILARITY)
    return f" Did you mean {' or '.join(map(repr, close))}?" if close else ""


class Cursor:
    """A position in a list of words. A phrase is one or more words with spaces between, and the longest one wins.

    Attributes:
        ids: The ids of a scene that is being edited, in words. They may stand for its objects.
        notes: What the grammar assumed on the way.
    """

    def __init__(self, tokens: list[Token], ids: Container[str] | None = None) -> None:
        self.tokens, self.ids = tokens, ids
        self.words = [token.word for token in tokens]
        self.position = 0
        self.notes: list[str] = []
        self._phrases = [
            [" ".join(self.words[start:end]) for end in range(min(len(tokens), start + LONGEST_PHRASE), start, -1)]
            for start in range(len(tokens))
        ]

    @property
    def done(self) -> bool:
        return self.position >= len(self.words)

    @property
    def word(self) -> str:
        """The next word. The text ends as if with a full stop."""
        return lex.STOP if self.done else self.words[self.position]

    def advance(self) -> str:
        word = self.word
        self.position += 1
        return word

    def peek(self, phrases: Container[str], skip: int = 0) -> str | None:
        """The phrase that comes next, or after `skip` words, if it is one of these."""
        at = self.position + skip
        return next((p for p in self._phrases[at] if p in phrases), None) if at < len(self.words) else None

    def accept(self, phrases: Container[str]) -> str | None:
        """Like `peek`, and step over the phrase."""
        if phrase := self.peek(phrases):
            self.position += len(phrase.split())
        return phrase

    def meaning(self, table: Mapping[str, Meaning]) -> Meaning | None:
        """Like `accept`, and look the phrase up."""
        phrase = self.accept(table)
        return None if phrase is None else table[phrase]

    def number(self) -> float | None:
        """Step over a number, in digits or in words."""
        value: float | None
        if re.fullmatch(r"[0-9]{1,15}(\.[0-9]{1,15})?", self.word):
            value = float(self.advance())
        elif self.word == "a" and self.peek(lex.MULTIPLES, 1):
            self.advance()
            value = 1
        elif (value := self.meaning(lex.NUMBERS)) and value >= 20 and lex.NUMBERS.get(self.word, 10) < 10:
            value += lex.NUMBERS[self.advance()]
        if value is not None and (multiple := self.meaning(lex.MULTIPLES)):
            value *= multiple
        return value

    def since(self, start: int) -> str:
        return " ".join(self.words[start : self.position]).replace(" 's", "'s").replace(" ,", ",")

    def unexpected(self, wanted: str, known: Iterable[str] = lex.VOCABULARY) -> InputError:
        """Return the error for the next word, which is not the `wanted` thing that the grammar needs here."""
        word = self.word
        if word in (lex.PAUSE, lex.STOP):
            before = " ".join(self.words[max(0, self.position - 3) : self.position]).strip(",. ")
            if not before:
                return misread(f"The instruction names nothing to do. Start with {wanted}.")
            return misread(f"The instruction breaks off after {quoted(before)}, where it needs {wanted}.")
        # In "5 cm to the left" and "for ten seconds", the word that explains the trouble comes a little later.
        ahead = self.words[self.position : self.position + 3]
        leads = word in ("a", "by", "for") or word in lex.NUMBERS or word[0].isdigit()
        if hinted := next((later for later in (ahead if leads else ahead[:1]) if later in lex.HINTS), None):
            said = " ".join(ahead[: ahead.index(hinted) + 1])
            return misread(f"{quoted(said)} cannot be part of a task here. {lex.HINTS[hinted]}")
        close = "" if word in lex.RESERVED or word in lex.NAMES else suggestions(word, known)
        return misread(f"The word {quoted(word)} is not understood here.{close} In its place should be {wanted}.")
