"""The owners' standing memo. Every role gets its text. The default agents take one thing from it: the horizon."""

import re
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from simgen.core.specs import Spec

SHORT, USUAL, LONG = 4, 13, 104  # weeks
MAX_WEEKS = 520

_WEEKS = {"week": 1, "month": 4.33, "quarter": 13, "year": 52}
_COUNTS = dict(
    zip(
        ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"],
        range(1, 13),
        strict=True,
    )
)
_COUNTS |= {"a": 1, "this": 1, "the next": 1}
_SPAN = re.compile(rf"\b(\d{{1,4}}|{'|'.join(_COUNTS)})[ -]({'|'.join(_WEEKS)})s?\b")
_ABOUT_RETURNS = re.compile(r"horizon|\bpay|profit|return|judge|measure|earn")
_TERM = re.compile(r"\b(long|short|near)(?:er)?[ -](?:term|run|horizon)")
# From one of these to the end of its clause, the memo says what it does not want.
_DISMISSED = re.compile(
    r"(\bnot\b|n['\u2019]t\b|\b(never|ignore|forget|accept|tolerate|sacrifice|despite|than|even if|expense of"
    r"|instead of)\b|\b(over|above)(?= (short|long|near|this)))[^,.;:!?\n]*"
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
        for sentence in re.split(r"[.;!?\n]", wanted):
            if (span := _SPAN.search(sentence)) and _ABOUT_RETURNS.search(sentence):
                return min(max(round(int(_COUNTS.get(span[1], span[1])) * _WEEKS[span[2]]), 1), MAX_WEEKS)
        term = _TERM.search(wanted)
        return USUAL if term is None else LONG if term[1] == "long" else SHORT


MemoSource = Memo | Mapping[str, Any] | str | None


def load_memo(source: MemoSource) -> Memo:
    if isinstance(source, Memo):
        return source
    return Memo.parse(source if isinstance(source, Mapping) else {"text": source or ""}, "The memo")
