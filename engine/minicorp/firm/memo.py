"""The owners' standing memo. Every role gets its text. The default agents take one thing from it: the horizon."""

import re
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from simgen.core.specs import Spec

SHORT, USUAL, LONG = 4, 13, 104  # weeks
MAX_WEEKS = 520

_WEEKS = {"day": 1 / 7, "week": 1, "month": 52 / 12, "quarter": 13, "year": 52}
_UNITS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_COUNTS: dict[str, float] = {word: n for n, word in enumerate(f"{_UNITS} seventeen eighteen nineteen".split(), start=1)}
_COUNTS |= {word: 10 * n for n, word in enumerate(["twenty", "thirty", "forty", "fifty", "sixty"], start=2)}
_COUNTS |= {"half a": 0.5, "a": 1, "this": 1, "the next": 1}
_COUNT = rf"\d{{1,4}}(?:\.\d+)?|{'|'.join(_COUNTS)}"
_COMPOUND = rf"(?:twenty|thirty|forty|fifty)[ -](?:{_UNITS.replace(' ', '|')})"
_SPAN = rf"\b(?P<count>{_COMPOUND}|{_COUNT})[ -](?P<unit>{'|'.join(_WEEKS)})s?\b"
_PAYBACK = r"\b(?:horizon|pa(?:ys?|ying|id)[ -]?(?:back|off|for (?:it|them))|breaks? even|recoup|judge|maximi[sz]e)"
# A span is the horizon only in such company: "we earn 5,000 a week" gives none.
_HORIZONS = [
    re.compile(rf"{_PAYBACK}[^.;!?\n]{{0,80}}?\b(?:in|within|over|of|is|than|across) (?:the next )?{_SPAN}"),
    re.compile(rf"{_SPAN}(?:['\u2019]s)? (?:horizon|payback|profit|results|earnings)"),
]
_TERM = re.compile(r"\b(long|short|near)(?:er)?[ -](?:term|run|horizon)")
# From one of these to the end of its clause, the memo says what it does not want.
_DISMISSED = re.compile(
    r"(\bnot\b|n['\u2019]t\b|\b(never|ignore|forget|accept|tolerate|sacrifice|despite|rather than|even if|expense of"
    r"|instead of)\b|\b(over|above|than)(?= (short|long|near|this)))[^,.;:!?\n]*"
)


class Memo(Spec):
    text: Annotated[str, Field(max_length=20_000)] = ""
    horizon_weeks: Annotated[int, Field(ge=1, le=MAX_WEEKS)] | None = None  # within which spending must pay back

    @property
    def horizon(self) -> int:
        """As it is given, or else the first that the text asks for, or else a quarter."""
        if self.horizon_weeks:
            return self.horizon_weeks
        wanted = _DISMISSED.sub("", self.text.casefold())
        if span := next(filter(None, (pattern.search(wanted) for pattern in _HORIZONS)), None):
            count = _COUNTS.get(span["count"]) or sum(
                _COUNTS.get(word) or float(word) for word in re.split("[ -]", span["count"])
            )
            return min(max(round(count * _WEEKS[span["unit"]]), 1), MAX_WEEKS)
        term = _TERM.search(wanted)
        return USUAL if term is None else LONG if term[1] == "long" else SHORT


MemoSource = Memo | Mapping[str, Any] | str | None


def load_memo(source: MemoSource) -> Memo:
    if isinstance(source, Memo):
        return source
    return Memo.parse(source if isinstance(source, Mapping) else {"text": source or ""}, "The memo")
