"""What an import has to tell its user."""

_NAMES_SHOWN = 6


class Notes:
    """Sentences, each said once, with the names of all that it is about."""

    def __init__(self) -> None:
        self._assumed: dict[str, list[str]] = {}
        self._unknown: dict[str, list[str]] = {}

    def assume(self, sentence: str, *names: str) -> None:
        """Something that was worked out or changed, which the user may want to check."""
        self._assumed.setdefault(sentence, []).extend(names)

    def lack(self, sentence: str, *names: str) -> None:
        """Something that the file does not tell, so that a stand-in takes its place."""
        self._unknown.setdefault(sentence, []).extend(names)

    @property
    def assumed(self) -> list[str]:
        return [_worded(*each) for each in self._assumed.items()]

    @property
    def unknown(self) -> list[str]:
        return [_worded(*each) for each in self._unknown.items()]


def _worded(sentence: str, names: list[str]) -> str:
    names = list(dict.fromkeys(names))
    rest = f" and {len(names) - _NAMES_SHOWN} more" if names[_NAMES_SHOWN:] else ""
    return f"{sentence}: {', '.join(names[:_NAMES_SHOWN])}{rest}." if names else f"{sentence}."
