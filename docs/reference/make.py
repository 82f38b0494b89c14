"""Write the pages of this folder from the code: ``make reference``. A test fails when they are out of date.

A key's meaning is its entry under Args in the command's docstring. A field's is its entry under Attributes in the
class's docstring, its `description`, or the comment beside or above it.
"""

import ast
import importlib
import inspect
import io
import re
import textwrap
import tokenize
import types
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python

from simgen.cli.help_text import as_typed
from simgen.commands import COMMANDS
from simgen.commands.keys import SHARED
from simgen.minicorp import MarketSpec, Organisation
from simgen.minicorp.market.actions import ACTIONS
from simgen.robostress import Stress
from simgen.robots import Robot
from simgen.studies.firm.comparing import Comparison
from simgen.studies.fork.arms import Arms
from simgen.studies.fork.company.interventions import INTERVENTIONS as OF_A_COMPANY
from simgen.studies.fork.robot.interventions import INTERVENTIONS as OF_A_ROBOT
from simgen.tasks.spec import Task
from simgen.tasks.suites import Suite

NOTICE = "<!-- `make reference` writes this page from the code. Edit that, and not this. -->"

FIELD_COLUMNS = "Field | Type | Default | Meaning"

FILES: dict[str, tuple[str, list[type[BaseModel]]]] = {
    "Task file": ("tasks.md#task-files", [Task]),
    "Suite file": ("design.md#suites", [Suite]),
    "Robot file": ("robot_files.md", [Robot]),
    "Stress file": ("stress.md", [Stress]),
    "Arms file": ("fork.md", [Arms]),
    "A robot's interventions": ("fork.md#a-robots-interventions", [*OF_A_ROBOT.values()]),
    "A company's interventions": ("fork.md#a-companys-interventions", [*OF_A_COMPANY.values()]),
    "A company's actions": ("market.md#actions", [*ACTIONS.values()]),
    "Market file": ("market.md", [MarketSpec]),
    "Organisation file": ("firm.md", [Organisation]),
    "Comparison file": ("firm_checks.md", [Comparison]),
}
"""What people write, and the page that explains it."""

WRITTEN_FOR_YOU = {"Asset", "Cover", "Evidence", "PlanStep"}

PUBLIC = {
    "simgen": ("commands.md#from-python", None),
    "simgen.commands": ("reference/commands.md", [each.__name__ for each in COMMANDS]),
    "simgen.datasets": ("dataset_formats.md", None),
    "simgen.envs": ("firm_agents.md", None),
    "simgen.envs.lerobot": ("environments.md#other-libraries", None),
    "simgen.minicorp": ("market.md", None),
    "simgen.policies": ("evaluation.md", None),
    "simgen.policies.compensation": (
        "compensation.md",
        ["Compensator", "Integral", "Lora", "Motion", "Observer", "Response", "Tap"],
    ),
    "simgen.robostress": ("stress.md", ["Stress", "load_stress"]),
    "simgen.robots": ("robot_files.md", ["Robot", "load_robot"]),
    "simgen.scenes": ("objects.md", None),
    "simgen.tasks.language": ("language.md", None),
}
"""Each public module's guide, and its public names, which by default are its ``__all__``."""


def plain(text: str) -> str:
    """One line of Markdown. Outside code, nothing in it is taken for emphasis or a tag."""
    parts = " ".join(text.replace("``", "`").split()).split("`")
    return "`".join(part if n % 2 else re.sub(r"([*<])", r"\\\1", part) for n, part in enumerate(parts))


def sentence(text: str) -> str:
    """As a cell has it: with a capital, unless it begins with a list of values, and no last full stop."""
    return plain(text if re.match(r"(?!likewise)\w+, ", text) else text[:1].upper() + text[1:]).removesuffix(".")


def table(head: str, rows: Iterable[Iterable[str]]) -> str:
    lines = [" | ".join(cell.replace("|", "\\|") for cell in row) for row in rows]
    return "\n".join([f"| {head} |", "|---" * (head.count("|") + 1) + "|", *(f"| {line} |" for line in lines)])


def link(title: str) -> str:
    return f"[{title}](#{re.sub('[^a-z0-9_ -]', '', title.lower()).replace(' ', '-')})"


def commands_page() -> Iterator[str]:
    yield "# Commands"
    yield (
        "`simgen COMMAND --help` shows the same. From Python, `robot import` is `simgen.commands.robot_import`, with "
        "the same keywords. [Command line](../commands.md) has the conventions. A job's summary also has `out`, "
        "`seconds` and `cpu_seconds`."
    )
    yield ", ".join(link(command.name) for command in COMMANDS)
    yield "## Shared keys"
    yield table("Key | Meaning", ([f"`{key}`", plain(meaning)] for key, meaning in SHARED.items()))
    for command in COMMANDS:
        yield f"## {command.name}"
        yield from map(plain, command.description.split("\n\n"))
        rows, shared = [], []
        for key, meaning in command.help.items():
            default = as_typed(command.defaults[key]) if key in command.defaults else None
            if meaning == SHARED.get(key):
                shared.append(f"`{key}={default}`")
            else:
                name = f"`{key.upper()}`" if key == command.argument else f"`{key}`"
                rows.append([name, "required" if default is None else f"`{default}`", plain(meaning)])
        yield table("Key | Default | Meaning", rows)
        if shared:
            yield f"[Shared keys](#shared-keys): {', '.join(shared)}."
        yield f"```sh\n{command.example}\n```"


def documented(spec: type) -> tuple[str, dict[str, str]]:
    """What a class's own source says of it, and of each field."""
    source = textwrap.dedent(inspect.getsource(spec))
    tokens = tokenize.generate_tokens(io.StringIO(source).readline)
    comments = {token.start[0]: token.string for token in tokens if token.type == tokenize.COMMENT}
    (node,) = ast.parse(source).body
    about, _, attributes = (ast.get_docstring(node) or "").partition("Attributes:\n")
    entries = re.findall(r"^([\w, ]+): (.*(?:\n +.*)*)", textwrap.dedent(attributes), flags=re.MULTILINE)
    meanings = {name: words for names, words in entries for name in names.split(", ")}
    for line in node.body:
        if isinstance(line, ast.AnnAssign):
            above = source.splitlines()[line.lineno - 2].lstrip().startswith("#")
            said = (comments.get(number, "") for number in range(line.lineno - above, line.end_lineno + 1))
            if words := re.sub(r"#( noqa: \w+ ?-?)?", "", " ".join(said)).strip():
                meanings.setdefault(line.target.id, words)
    return about.strip(), meanings


def fields(spec: type[BaseModel]) -> dict[str, FieldInfo]:
    """Less those that only name its kind, which the heading gives."""
    return {name: field for name, field in spec.model_fields.items() if name != "format" and tag(spec) != field.default}


def tag(spec: type[BaseModel]) -> Any:
    field = spec.model_fields.get("kind")
    return field.default if field and len(get_args(field.annotation)) == 1 else object()


def meanings(spec: type[BaseModel]) -> dict[str, str]:
    found = {name: field.description or "" for name, field in spec.model_fields.items()}
    for base in reversed(spec.__mro__):
        if base.__module__.startswith("simgen."):
            found |= documented(base)[1]
    return {name: found[name] for name in fields(spec)}


def heading(spec: type[BaseModel]) -> str:
    if file := next((title for title, (_, roots) in FILES.items() if roots == [spec]), None):
        return file
    return f"kind: {tag(spec)}" if isinstance(tag(spec), str) else spec.__name__


def limits(marks: Iterable[Any]) -> str:
    every = [each for mark in marks for each in (mark.metadata if isinstance(mark, FieldInfo) else [mark])]
    found = {key: getattr(mark, key) for mark in every for key in ("gt", "ge", "le") if hasattr(mark, key)}
    if "ge" in found and "le" in found:
        return " {ge:,.15g} to {le:,.15g}".format(**found)
    return ",".join(f" {sign} {found[key]:g}" for key, sign in (("gt", ">"), ("ge", "≥"), ("le", "≤")) if key in found)


def type_of(annotation: Any, nested: list[type[BaseModel]], marks: Iterable[Any] = ()) -> str:
    """In words. The specs that it names are added to `nested`."""
    origin, members = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return type_of(members[0], nested, [*marks, *members[1:]])
    if origin in (Union, types.UnionType):
        return " or ".join(type_of(each, nested, marks) for each in members if each is not types.NoneType)
    if origin is Literal:
        return ", ".join(f"`{each}`" for each in members)
    if origin is dict:
        return f"name: {type_of(members[1], nested)}"
    if origin in (tuple, list):
        kinds = [type_of(each, nested) for each in members if each is not ...]
        if origin is list or ... in members:
            return f"list of {kinds[0]}"
        return f"{len(kinds)} × {kinds[0]}" if len(set(kinds)) == 1 else f"[{', '.join(kinds)}]"  # noqa: RUF001
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        if annotation.__name__ in WRITTEN_FOR_YOU:
            return "what simgen writes"
        nested.append(annotation)
        return link(heading(annotation))
    return {int: "integer", float: "number", str: "text", bool: "true or false", Any: "any"}[annotation] + limits(marks)


def default_of(field: FieldInfo) -> str:
    if field.is_required():
        return "required"
    value = field.get_default(call_default_factory=True)
    if value is None or value in ((), {}, "") or isinstance(value, BaseModel):
        return ""
    if isinstance(value, tuple) and isinstance(value[0], BaseModel):
        return ", ".join(each.name for each in value)
    return f"`{as_typed(to_jsonable_python(value))}`"


def specs() -> dict[str, list[type[BaseModel]]]:
    """Each file's specs, with all that are nested in them and that no earlier file has."""
    found, seen = {}, set()
    for title, (_, roots) in FILES.items():
        found[title], waiting = [], list(roots)
        while waiting:
            if (spec := waiting.pop(0)) not in seen:
                seen.add(spec)
                found[title].append(spec)
                nested = []
                for field in fields(spec).values():
                    type_of(field.annotation, nested)
                waiting[:0] = nested
    return found


def specs_page() -> Iterator[str]:
    yield "# Specs"
    yield (
        "The fields of each file that people write. Units are SI, and a market's money is in currency units. A field "
        "with no default shown may be left out. An unknown field is refused, and `format` is optional."
    )
    yield ", ".join(map(link, FILES))
    for title, kinds in specs().items():
        yield f"## {title}"
        stamp = kinds[0].model_fields.get("format")
        yield f"{f'`format: {stamp.default}`. ' if stamp else ''}See [the guide](../{FILES[title][0]})."
        # What all of a table's kinds have alike is given once.
        rows = {spec: list(rows_of(spec)) for spec in kinds}
        tagged_kinds = [spec for spec in kinds if isinstance(tag(spec), str)]
        first = rows[tagged_kinds[0]] if tagged_kinds else []
        common = [row for row in first if all(row in rows[spec] for spec in tagged_kinds)]
        for spec in kinds:
            if common and spec is tagged_kinds[0]:
                yield "Every kind below takes:"
                yield table(FIELD_COLUMNS, common)
            if not (stamp and spec is kinds[0]):
                yield f"### {heading(spec)}"
            for paragraph in filter(None, documented(spec)[0].split("\n\n")):
                yield paragraph if paragraph.startswith("|") else plain(paragraph)
            if own := [row for row in rows[spec] if row not in common or spec not in tagged_kinds]:
                yield table(FIELD_COLUMNS, own)


def rows_of(spec: type[BaseModel]) -> Iterator[list[str]]:
    last = None
    for name, meaning in meanings(spec).items():
        field, words = spec.model_fields[name], "see above" if not meaning or meaning == last else meaning
        yield [f"`{name}`", type_of(field.annotation, [], field.metadata), default_of(field), sentence(words)]
        last = meaning


def public() -> dict[str, list[str]]:
    return {module: names or importlib.import_module(module).__all__ for module, (_, names) in PUBLIC.items()}


def python_page() -> Iterator[str]:
    yield "# The public interface"
    yield (
        "These keep working in every later release: the [commands](commands.md) with their keys and the summary keys "
        "that they describe, the [specs](specs.md), the [environments](../environments.md) with their keywords, every "
        "stored file, and the Python names below, with the members that the guides show. Import each from the module "
        "that is given here. Any other name or module may change."
    )
    rows = (
        [f"[`{module}`](../{PUBLIC[module][0]})", ", ".join(f"`{name}`" for name in names)]
        for module, names in public().items()
    )
    yield table("Module | Names", rows)


def pages() -> dict[str, str]:
    made = {"commands.md": commands_page, "specs.md": specs_page, "python.md": python_page}
    return {name: "\n\n".join([NOTICE, *page()]) + "\n" for name, page in made.items()}


if __name__ == "__main__":
    for name, text in pages().items():
        Path(__file__).with_name(name).write_text(text, "utf-8")
