"""Specs: frozen, validated, plain data. A `Document` is a spec that is also a YAML file."""

import functools
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self, get_args, get_origin

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator
from pydantic_core import ErrorDetails

from simgen.core import atomic
from simgen.core.errors import InputError, quoted, unknown
from simgen.core.formats import check_format
from simgen.core.yaml_text import dump_yaml, parse_yaml, read_yaml

_MAX_FAULTS = 8

Share = Annotated[float, Field(ge=0, le=1)]
ONE_OR_MORE = BeforeValidator(lambda value: (value,) if isinstance(value, str) else value)
"""For a list of names, so that a lone one needs no brackets."""


class Spec(BaseModel):
    """Immutable data with no unknown keys, infinities or NaNs. A `Literal`'s words may be in any letter case.

    The constructor is for code, and raises pydantic's `ValidationError`. A user's data goes through `parse` or
    `replace`, which raise `InputError`.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _check_keys_and_fold_choices(cls, data: Any) -> Any:
        if not isinstance(data, Mapping):
            return data
        choices, folded = _choices(cls), {}
        for key, value in data.items():
            if key not in choices:
                raise unknown("key", str(key), [field.alias or name for name, field in cls.model_fields.items()])
            if choices[key]:
                folded[key] = _as_listed(value, choices[key])
        return {**data, **folded} if folded else data

    @classmethod
    def parse(cls, mapping: Any, source: str = "the input") -> Self:
        """Validate plain data. The one `InputError` names `source`, and each fault's key path and cause."""
        if not isinstance(mapping, Mapping):
            found = "is empty" if mapping is None else f"holds {quoted(mapping)}"
            raise InputError(f"{source} {found}, but it should hold keys and values: {', '.join(cls.model_fields)}.")
        try:
            return cls.model_validate(dict(mapping))
        except ValidationError as error:
            raise InputError(_describe(error, mapping, source)) from None

    def replace(self, **changes: Any) -> Self:
        """Return a copy with some fields changed. Unlike `model_copy`, it validates the result."""
        fields = type(self).model_fields
        values = {name: getattr(self, name) for name in self.model_fields_set} | changes
        keyed = {(fields[name].alias or name) if name in fields else name: value for name, value in values.items()}
        return self.parse(keyed, type(self).__name__)


class Document(Spec):
    """A spec with a file of its own. A subclass declares ``format: Literal["simgen.task/1"] = "simgen.task/1"``.

    A file that leaves `format` out is taken to be of the kind asked for. Saved files leave defaults out, so a
    default is part of the format: changing one takes a new version.
    """

    format: str

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Read and validate a YAML file. See `simgen.core.yaml_text` for the dialect and its limits."""
        file = Path(os.path.expanduser(path))
        return cls.parse(read_yaml(file), str(file))

    @classmethod
    def from_yaml(cls, text: str, source: str = "the input") -> Self:
        """Validate YAML text, such as `to_yaml` returns."""
        return cls.parse(parse_yaml(text, source), source)

    @classmethod
    def parse(cls, mapping: Any, source: str = "the input") -> Self:
        """Validate plain data, first saying so if it is of another kind or a newer format."""
        if isinstance(mapping, Mapping) and "format" in mapping:
            check_format(mapping["format"], cls.model_fields["format"].default, source)
        return super().parse(mapping, source)

    def to_yaml(self) -> str:
        """Return the text of the file: `format` first, and no field that is at its default."""
        data = self.model_dump(mode="json", exclude_defaults=True, by_alias=True)
        return dump_yaml({"format": self.format} | _with_tags(self, data))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the file atomically."""
        atomic.write_text(os.path.expanduser(path), self.to_yaml())


@functools.cache
def _choices(spec: type[BaseModel]) -> dict[str, dict[str, str]]:
    """By each key that a spec takes, the words that its field lists, if it takes no other text, by their lower case."""

    def words(annotation: Any) -> list[Any]:
        members = get_args(annotation)
        if get_origin(annotation) is Literal:
            return [member for member in members if isinstance(member, str)]
        if get_origin(annotation) is Annotated:
            return words(members[0])
        return [word for member in members for word in words(member)] if members else [annotation]

    result: dict[str, dict[str, str]] = {}
    for name, field in spec.model_fields.items():
        found = [word for word in words(field.annotation) if word not in (type(None), ...)]
        listed = {word.lower(): word for word in found} if all(isinstance(word, str) for word in found) else {}
        result |= {name: listed, field.alias or name: listed}
    return result


def _as_listed(value: Any, words: Mapping[str, str]) -> Any:
    if isinstance(value, list):
        return [words.get(each.lower(), each) if isinstance(each, str) else each for each in value]
    return words.get(value.lower(), value) if isinstance(value, str) else value


def _with_tags(value: Any, data: Any) -> Any:
    """Put back the one-choice fields that tell a union's members apart, which were dropped for being defaults."""
    if isinstance(value, BaseModel) and isinstance(data, dict):
        result: dict[str, Any] = {}
        for name, field in type(value).model_fields.items():
            key = field.alias or name
            if key in data:
                result[key] = _with_tags(getattr(value, name), data[key])
            elif name != "format" and get_origin(field.annotation) is Literal and len(get_args(field.annotation)) == 1:
                result[key] = getattr(value, name)
        return result
    if isinstance(value, list | tuple) and isinstance(data, list):
        return [_with_tags(*pair) for pair in zip(value, data, strict=True)]
    if isinstance(value, Mapping) and isinstance(data, dict):
        return {key: _with_tags(item, data[key]) for key, item in zip(data, value.values(), strict=True)}
    return data


def _describe(error: ValidationError, data: Any, source: str) -> str:
    details = error.errors(include_url=False)
    # A list that is only too short because its items were rejected has no fault of its own.
    parents = {fault["loc"][:n] for fault in details for n in range(len(fault["loc"]))}
    details = [fault for fault in details if fault["type"] != "too_short" or fault["loc"] not in parents]
    faults = list(dict.fromkeys(_key_path(fault, data) + _cause(fault) for fault in details))
    if len(faults) == 1:
        return f"{source}: {faults[0]}"
    shown = "".join(f"\n  {fault}" for fault in faults[:_MAX_FAULTS])
    rest = f"\n  and {len(faults) - _MAX_FAULTS} more." if len(faults) > _MAX_FAULTS else ""
    return f"{source} has {len(faults)} faults:{shown}{rest}"


def _key_path(fault: ErrorDetails, data: Any) -> str:
    """Follow pydantic's location through the data, skipping the steps that only name a union's member."""
    path = ""
    for depth, step in enumerate(fault["loc"], start=1):
        if (isinstance(data, Mapping) and step in data) or (
            isinstance(data, list | tuple) and isinstance(step, int) and step < len(data)
        ):
            data = data[step]  # type: ignore[index]
        elif not (fault["type"] == "missing" and depth == len(fault["loc"])):
            continue
        path += f"[{step}]" if isinstance(step, int) else f".{step}"
    return f"{path.removeprefix('.')}: " if path else ""


def _cause(fault: ErrorDetails) -> str:
    match fault["type"]:
        case "missing":
            return "This is required. Add it."
        case "value_error":
            return fault["msg"].removeprefix("Value error, ")
        case "model_type" | "dict_type":
            wanted = "Should be keys and values"
        case "tuple_type" | "list_type":
            wanted = "Should be a list, such as [a, b]"
        case "string_type" if isinstance(fault["input"], int | float):
            return f"Should be text, and {quoted(fault['input'])} is not read as that. Put it in quotes."
        case "too_short" | "too_long":
            return fault["msg"].replace("Tuple", "List").replace(" after validation", "") + "."
        case _:
            wanted = fault["msg"].replace("Input should", "Should").split(", unable to ")[0]
    return f"{wanted}, not {quoted(fault['input'])}."
