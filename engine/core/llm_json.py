"""Find the JSON in what a language model wrote."""

import contextlib
import json
from typing import Any


def json_object(text: str) -> dict[str, Any] | None:
    """The object that starts at a reply's first brace, whatever reasoning, prose or code fence is round it."""
    found = json_value(text, "{")
    return None if found is None else dict(found)


def json_value(text: str, openings: str) -> Any:
    """Likewise, what starts at the first of any of these brackets, or failing that at the first of the others."""
    answer = text.rpartition("</think>")[2] if text.lstrip().startswith("<think>") else text
    for start in sorted(answer.index(opening) for opening in openings if opening in answer):
        with contextlib.suppress(ValueError, RecursionError):
            return json.JSONDecoder().raw_decode(answer, start)[0]
        if (
            answer[start + 1 :].lstrip().startswith(("{", '"'))
        ):  # It is JSON, but cut short: its parts are not the reply.
            break
    return None
