"""YAML as people write it, read as plain data within fixed limits, and written back tidily.

Scalars follow YAML 1.2: ``1e-3`` is a number, ``010`` is ten, and ``on``, ``no``, ``12:30`` and dates are text.
Tags and repeated keys are refused. Anchors and ``<<`` work, and what they expand to counts against the limits.
"""

import codecs
import itertools
import re
import sys
from pathlib import Path
from typing import Any, ClassVar

import yaml

from simgen.core.errors import InputError, quoted

MAX_BYTES = 2**20
MAX_DEPTH = 32
MAX_VALUES = 100_000

_TAG = "tag:yaml.org,2002:"
_MAX_FLOW_WIDTH = 90
_MAX_HINTED = 500  # characters of a line in which a mend is looked for
_SCALARS = {
    "null": r"~|null|Null|NULL|",
    "bool": r"true|True|TRUE|false|False|FALSE",
    "int": r"[-+]?[0-9]{1,1000}",
    "float": r"[-+]?((\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?|\.(inf|Inf|INF))|\.(nan|NaN|NAN)",
    "merge": r"<<",
}
# What a line that does not parse, or the one before it, may show, and the mend.
_MENDS = {
    r"^```": "Delete the lines of ``` round the text.",
    r"^ *\t": "Indent with spaces, not tabs.",
    r"[\xa0\u2000-\u200b\u202f\u3000]": "It has a no-break or other unusual space there. Type plain ones.",
    r"^\s*//": "A comment starts with #.",
    r'"[A-Za-z]:\\': "Put a Windows path in single quotes.",
    r"^[^'\"{\[#]*: [^'\"{\[#]*: ": "Put quotes round text that has a colon in it.",
}


class _Loader(yaml.SafeLoader):
    yaml_implicit_resolvers: ClassVar[dict[Any, Any]] = {}  # type: ignore[misc]

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self._depth = 0
        self._deepest = 0
        self._values = 0
        self._anchored: dict[str, tuple[int, int]] = {}  # The values and the depth that each anchor stands for.

    def scan_to_next_token(self) -> None:
        """YAML and JSON allow a tab wherever it indents no block. PyYAML alone allows none."""
        super().scan_to_next_token()
        while self.peek() == "\t":
            blanks = next(n for n in itertools.count() if self.peek(n) not in " \t")
            if self.allow_simple_key and not self.flow_level and self.peek(blanks) not in "#\r\n\0":
                return
            self.forward(blanks)
            super().scan_to_next_token()

    def compose_node(self, parent: yaml.Node | None, index: yaml.Node | int | None) -> yaml.Node:
        event = self.peek_event()
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchored:
                raise _fault(f"*{event.anchor} refers to no finished anchor", event.start_mark)
            self._count(*self._anchored[event.anchor], event.start_mark)
            return super().compose_node(parent, index)
        if event.tag is not None:
            raise _fault(f"tags such as {quoted(event.tag)} are not allowed; write plain data", event.start_mark)

        values, deepest, self._deepest = self._values, self._deepest, 0
        self._count(1, 1, event.start_mark)
        self._depth += 1
        node = super().compose_node(parent, index)
        self._depth -= 1
        if event.anchor:
            self._anchored[event.anchor] = (self._values - values, self._deepest - self._depth)
        self._deepest = max(self._deepest, deepest)
        if isinstance(node, yaml.MappingNode):
            _check_keys(node)
        return node

    def _count(self, values: int, depth: int, mark: Any) -> None:
        self._values += values
        self._deepest = max(self._deepest, self._depth + depth)
        if self._values > MAX_VALUES:
            raise _fault(f"it holds more than {MAX_VALUES:,} values, counting what aliases stand for", mark)
        if self._deepest > MAX_DEPTH:
            raise _fault(f"it is nested more than {MAX_DEPTH} levels deep", mark)


def _check_keys(node: yaml.MappingNode) -> None:
    seen = set()
    for key, _ in node.value:
        if not isinstance(key, yaml.ScalarNode):
            raise _fault("a key must be a plain name", key.start_mark)
        if key.value in seen:
            raise _fault(f"the key {quoted(key.value)} appears twice; keep one", key.start_mark)
        seen.add(key.value)


def _fault(problem: str, mark: Any) -> yaml.MarkedYAMLError:
    return yaml.MarkedYAMLError(problem=problem, problem_mark=mark)


class _Dumper(yaml.SafeDumper):
    """Quotes any text that either YAML 1.1 or 1.2 would read as something else."""

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)


def _represent_list(dumper: _Dumper, items: list[Any]) -> yaml.Node:
    short = not any(isinstance(item, dict) for item in items) and len(str(items)) <= _MAX_FLOW_WIDTH
    numbers = all(isinstance(item, int | float) for item in items)
    node = dumper.represent_sequence(f"{_TAG}seq", items, flow_style=short or numbers)
    for item, child in zip(items, node.value, strict=True):
        flat = isinstance(item, dict) and not any(isinstance(value, dict) for value in item.values())
        if flat and len(str(item)) <= _MAX_FLOW_WIDTH:
            child.flow_style = True
    return node


def _represent_text(dumper: _Dumper, text: str) -> yaml.Node:
    # Only double quotes escape the unusual line breaks, which a reader would otherwise fold into spaces.
    return dumper.represent_scalar(f"{_TAG}str", text, style=None if text.isprintable() else '"')


for _name, _pattern in _SCALARS.items():
    _Loader.add_implicit_resolver(_TAG + _name, re.compile(rf"(?:{_pattern})\Z"), None)
    _Dumper.add_implicit_resolver(_TAG + _name, re.compile(rf"(?:{_pattern})\Z"), None)
_Loader.add_constructor(f"{_TAG}int", lambda _, node: int(node.value))
_Loader.add_constructor(f"{_TAG}merge", lambda _, node: node.value)  # Reached only where `<<` is not a key.
_Dumper.add_representer(list, _represent_list)
_Dumper.add_representer(str, _represent_text)


def read_yaml(path: Path) -> Any:
    """Return the data in a UTF-8 or UTF-16 file, or raise `InputError` with the file and the line."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    if len(data) > MAX_BYTES:
        raise InputError(f"{path} is larger than {MAX_BYTES // 2**20} MiB, the limit for a YAML file.")
    utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if utf16 else "utf-8-sig")
        if "\0" in text[:2]:  # UTF-32, or UTF-16 with no mark
            raise UnicodeError
    except UnicodeError:
        raise InputError(f"{path} is not UTF-8, or UTF-16 with a BOM. If it is YAML, save it as UTF-8.") from None
    return parse_yaml(text, str(path))


def parse_yaml(text: str, source: str) -> Any:
    """Return the data in `text`, or raise `InputError` with `source` and the line."""
    try:
        return yaml.load(text, _Loader)  # noqa: S506 - a SafeLoader that refuses every tag besides
    except yaml.MarkedYAMLError as error:
        line = f", line {mark.line + 1}" if (mark := error.problem_mark) else ""
        problem = ", ".join(part for part in (error.context, error.problem) if part)
        near = text.splitlines()[max(0, mark.line - 1) : mark.line + 1] if mark else []
        mends = (mend for sign, mend in _MENDS.items() if any(re.search(sign, each[:_MAX_HINTED]) for each in near))
        raise InputError(f"{source}{line}: {problem}. {next(mends, '')}".rstrip()) from None
    except (yaml.YAMLError, ValueError, OverflowError) as error:  # The last two: an escape past the end of Unicode.
        raise InputError(f"{source} is not YAML text: {str(error).splitlines()[0]}.") from None


def dump_yaml(data: Any) -> str:
    """Return JSON-like `data` as YAML, with keys in their order and short lists on one line."""
    return yaml.dump(data, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=sys.maxsize)
