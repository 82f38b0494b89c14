"""What a language model is told, and the shape that its replies are held to."""

import json
from collections.abc import Sequence
from typing import Any, get_args

import numpy as np

from simgen.assets import COLORS, FAMILIES
from simgen.core.llm import Message
from simgen.scenes.spec import Setting
from simgen.world.predicates import PREDICATES

EARLIER_SHOWN = 12  # tasks that a model is reminded of. The workbench refuses a repeat of any.
SUGGESTED = 4  # families that it is pointed at, so that its tasks differ by seed and spread over the library
_MAX_TEXT, _MAX_ITEMS = 200, 8  # in a schema, so that a small model that rambles still closes its reply

_SPEC = {
    "scene": {"objects": [{"id": "can", "category": "can", "color": "red"}, {"id": "bin", "category": "bin"}]},
    "goal": [{"predicate": "inside", "args": ["can", "bin"]}],
}

_EXAMPLE = (
    ("build", "put the mug in the microwave and close it", "Built. Next, call one of: run, revise, inspect."),
    ("run", "", "Solved. Next, call one of: finish, revise."),
    ("finish", "", "Finished."),
)


def system_prompt() -> str:
    loose, fixed = (", ".join(n for n, family in FAMILIES.items() if family.fixed == kind) for kind in (False, True))
    return f"""You design a task for a robot arm at a table. Each reply is one JSON object that calls one tool:
{{"tool": TOOL, "input": INPUT}}
- inspect: the input is a family's name, for its size and parts, or "" for the task so far.
- build: the input is a plain instruction, or a task spec such as {json.dumps(_SPEC)}
- run: the robot tries the task. After that its goal is locked. The input is "".
- revise: the input is a change to the scene, such as "make the can smaller", or a whole task spec.
- finish: hand in a task that the robot solved. The input is "".
An instruction names its objects, and uses the verbs put, stack, push, slide, insert, hang, open, close, turn on, \
turn off, press, lift and flip, as in "put the mug in the top drawer and close it".
A spec may also have scene.relations (how things start), order (steps in sequence) and keep (what must stay true).
Loose families: {loose}.
Fixed families: {fixed}.
Predicates: {", ".join(PREDICATES)}."""


def opening(prompt: str) -> list[Message]:
    """The rules, one task worked through, and the request. A small model needs the example most."""
    messages: list[Message] = [{"role": "system", "content": system_prompt()}]
    told = reading_prompt("my tea has gone cold", "The word 'tea' is not understood here.")
    for tool, given, answer in _EXAMPLE:
        call = json.dumps({"tool": tool, "input": given})
        messages += [{"role": "user", "content": told}, {"role": "assistant", "content": call}]
        told = answer
    return [*messages, {"role": "user", "content": f"{told} Now for a new task. {prompt}"}]


def reading_prompt(request: str, refusal: str) -> str:
    return f"Design the task that this asks for: {json.dumps(request)}\nThe grammar could not read it. {refusal}"


def inventing_prompt(earlier: Sequence[str], random: np.random.Generator) -> str:
    room = str(random.choice([name for name in get_args(Setting) if name != "table"]))
    found = [name for name, family in FAMILIES.items() if room in family.settings]
    some = ", ".join(random.choice(found, SUGGESTED, replace=False))
    done = "".join(f"\n- {instruction}" for instruction in earlier[-EARLIER_SHOWN:])
    unlike = f" It must differ from these:{done}" if done else ""
    return f"Invent a task that a person might ask for in the {room}, with one or more of: {some}.{unlike}"


def reply_schema(tools: Sequence[str]) -> dict[str, Any]:
    text = {"type": "string", "maxLength": _MAX_TEXT}
    conditions = _list(_record({"predicate": {"enum": list(PREDICATES)}, "args": _list(text, 3)}, 2))
    size = {"type": "array", "items": {"type": "number"}, "minItems": 3, "maxItems": 3}
    item = _record({"id": text, "category": {"enum": list(FAMILIES)}, "color": {"enum": list(COLORS)}, "size": size}, 2)
    scene = _record({"objects": _list(item), "relations": conditions}, 1)
    spec = _record({"scene": scene, "goal": conditions, "order": conditions, "keep": conditions}, 2)
    return _record({"tool": {"enum": list(tools)}, "input": {"anyOf": [text, spec]}}, 2)


def _record(properties: dict[str, Any], required: int) -> dict[str, Any]:
    """An object that must have its first few properties."""
    needed = list(properties)[:required]
    return {"type": "object", "properties": properties, "required": needed, "additionalProperties": False}


def _list(item: dict[str, Any], most: int = _MAX_ITEMS) -> dict[str, Any]:
    return {"type": "array", "items": item, "minItems": 1, "maxItems": most}
