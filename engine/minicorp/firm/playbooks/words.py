"""Figures as people write them."""

from collections.abc import Iterable


def money(cents: float) -> str:
    return f"{cents / 100:,.2f}" if abs(cents) < 10_000 else f"{cents / 100:,.0f}"


def listed(phrases: Iterable[str], most: int = 8) -> str:
    found = list(phrases)
    if len(found) > most:
        found = [*found[: most - 1], f"{len(found) - most + 1} more"]
    return " and ".join(filter(None, (", ".join(found[:-1]), *found[-1:])))


def lines(phrases: Iterable[str], most: int = 20) -> str:
    found = [f"- {phrase}" for phrase in phrases]
    return "\n".join(found if len(found) <= most else [*found[:most], f"- and {len(found) - most} more"])


def counted(count: float, noun: str) -> str:
    return f"{count:,.0f} {noun}{'' if round(count) == 1 else 's'}"


def literal(text: str) -> str:
    """As a string in SQL."""
    return "'" + text.replace("'", "''") + "'"
