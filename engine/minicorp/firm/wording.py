"""An action in a line of words."""

from collections.abc import Mapping
from typing import Any


def described(action: Mapping[str, Any]) -> str:
    """Such as ``set price: desk-lamp, price 34.50``."""

    def part(key: str, value: Any) -> str:
        if key.endswith("_cents"):
            return f"{key.removesuffix('_cents')} {value / 100:,.2f}"
        if isinstance(value, bool):
            return f"{key} {'yes' if value else 'no'}"
        return str(value) if key == "product" else f"{key.replace('_', ' ')} {value}"

    parts = [part(key, value) for key, value in action.items() if key != "kind" and value not in (None, [])]
    return f"{action['kind'].replace('_', ' ')}: {', '.join(parts)}"
