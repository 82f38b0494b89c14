"""Tables of words that can be added to while one text is read, as they are with the names of a user's assets."""

import contextlib
from collections.abc import Iterator, Mapping, Sequence
from contextvars import ContextVar
from typing import Any, TypeVar

Meaning = TypeVar("Meaning")

_names: ContextVar[Mapping[str, Mapping[str, Any]] | None] = ContextVar("added words", default=None)


def _present(table: str) -> Mapping[str, Any]:
    return (_names.get() or {}).get(table, {})


@contextlib.contextmanager
def added(**tables: Mapping[str, Any]) -> Iterator[None]:
    """Within the block, each `OpenTable` and `OpenSet` also has the entries that are given under its name."""
    token = _names.set(tables)
    try:
        yield
    finally:
        _names.reset(token)


class OpenTable(dict[str, Meaning]):
    """A table whose look-ups also see what was `added`. Listing it does not."""

    def __init__(self, name: str, entries: Mapping[str, Meaning]) -> None:
        super().__init__(entries)
        self._name = name

    def __contains__(self, phrase: object) -> bool:
        return super().__contains__(phrase) or phrase in _present(self._name)

    def __getitem__(self, phrase: str) -> Meaning:
        return _present(self._name).get(phrase) or super().__getitem__(phrase)

    def get(self, phrase: str, default: Any = None) -> Any:
        return self[phrase] if phrase in self else default  # noqa: SIM401


class OpenSet(set[str]):
    """A set that also holds the phrases that were `added` to these tables."""

    def __init__(self, tables: Sequence[str], phrases: set[str]) -> None:
        super().__init__(phrases)
        self._tables = tables

    def __contains__(self, phrase: object) -> bool:
        return super().__contains__(phrase) or any(phrase in _present(table) for table in self._tables)
