"""Words from a shell to a command's keywords. Each value is read by its declared type, so text stays as typed."""

import contextlib
import re
import types
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel, TypeAdapter, ValidationError

from simgen.commands.definition import Command
from simgen.core.errors import InputError, quoted, unknown
from simgen.core.yaml_text import parse_yaml

_ASSIGNMENT = re.compile(r"([A-Za-z_][\w.-]*)=(.*)", re.DOTALL)
_OPTION = re.compile(r"--?([A-Za-z][\w-]*)(?:=(.*))?", re.DOTALL)
_ITEM = re.compile(r"""\s*(?:"([^"]*)"|'([^']*)'|([^,]*?))\s*(?:,|\Z)""", re.DOTALL)


def find_command(commands: Iterable[Command[...]], words: list[str]) -> tuple[Command[...], list[str]]:
    """Return the command that the first one or two words name, and the words after them."""
    by_name = {command.name: command for command in commands}
    for length in (2, 1):
        if (name := " ".join(words[:length])) in by_name:
            return by_name[name], words[length:]
    if family := [name for name in by_name if name.startswith(f"{words[0]} ")]:
        raise unknown("command", " ".join(words[:2]), family)
    raise unknown("command", words[0], by_name)


def parse_arguments(command: Command[...], words: list[str]) -> dict[str, Any]:
    """Return the keywords that `words` give. The command itself then validates them."""
    texts: dict[str, str] = {}
    for word in words:
        if option := _OPTION.fullmatch(word):
            key = option[1].replace("-", "_")
            if key in command.types:
                raise InputError(f"Keys take no dashes. Write {key}={option[2] or 'VALUE'} in place of {word}.")
            raise unknown("option", word, ["--help", "--json"])
        if assignment := _ASSIGNMENT.fullmatch(word):
            key, text = assignment.groups()
            if key not in command.types:
                raise unknown("key", key, command.types)
            if key in texts:
                raise InputError(f"{key} is given twice. Keep one.")
        elif command.argument is None or command.argument in texts:
            quote = f"Put quotes around a {command.argument} with spaces, and write" if command.argument else "Write"
            raise InputError(f"Unexpected {quoted(word)}. {quote} each setting as key=value, with no spaces.")
        else:
            key, text = command.argument, word
        texts[key] = text
    return {key: parse_value(text, command.types[key], key) for key, text in texts.items()}


def parse_value(text: str, annotation: Any, key: str) -> Any:
    """Read `text` as the type `annotation`, or return it unchanged for validation to reject.

    A list is ``[a,b]`` or ``a,b``, a mapping is ``{a: 1}``, and ``null`` is None where None is allowed.
    """
    members = _members(annotation)
    sequence = next((member for member in members if _is(member, Sequence) and not _is(member, str)), None)
    takes_text = any(_is(member, str | Path) for member in members)
    if type(None) in members and text in ("null", "None"):
        return None
    if text.startswith("{") and any(_is(member, Mapping | BaseModel) for member in members):
        return _unglued(parse_yaml(text, key), key)
    if sequence is not None and text.startswith("[") and text.endswith("]"):
        return _parse_list(text[1:-1], sequence, key)
    for member in members:
        if member in (int, float, bool):
            with contextlib.suppress(ValidationError):
                return TypeAdapter(member).validate_python(text)
        elif get_origin(member) is Literal:
            for choice in get_args(member):
                if str(choice) == text:
                    return choice
    if sequence is not None and not takes_text:
        if text.startswith("[") or text.endswith("]"):
            raise InputError(f"{key}: {quoted(text)} lacks a bracket. Write the list with no spaces: {key}=[a,b].")
        return _parse_list(text, sequence, key)
    return text


def _unglued(value: Any, key: str) -> Any:
    """``{a:1}`` needs no quotes in a shell, but YAML reads it as the key ``a:1`` with no value."""
    if not isinstance(value, dict):
        return value
    mended = {}
    for name, each in value.items():
        if each is None and isinstance(name, str) and ":" in name:
            name, _, text = name.partition(":")
            each = parse_yaml(f"value: {text}", key)["value"]
        mended[name] = _unglued(each, key)
    return mended


def _parse_list(text: str, annotation: Any, key: str) -> list[Any]:
    items = ["".join(match.groups("")) for match in _ITEM.finditer(text) if match[0].strip()]
    item_types = [member for member in get_args(annotation) if member is not Ellipsis] or [str]
    return [parse_value(item, item_types[min(n, len(item_types) - 1)], key) for n, item in enumerate(items)]


def _members(annotation: Any) -> list[Any]:
    """The alternatives of a union, or the one type, without their constraints."""
    if get_origin(annotation) is Annotated:
        return _members(get_args(annotation)[0])
    if get_origin(annotation) in (Union, types.UnionType):
        return [member for option in get_args(annotation) for member in _members(option)]
    return [annotation]


def _is(annotation: Any, base: Any) -> bool:
    origin = get_origin(annotation) or annotation
    return isinstance(origin, type) and issubclass(origin, base)
