"""What makes a function a command: one definition that the command line and Python callers share.

The signature gives the keys and their types, ``configs/command/<name>.yaml`` their defaults, and the docstring the
help::

    @command()
    def replay(path: Path, *, episode: NonNegativeInt | None = DEFAULT) -> Summary:
        '''Simulate stored episodes again.

        Args:
            path: A dataset.
            episode: Check only this one.

        Example:
            simgen replay runs/demo episode=3
        '''

The one parameter before ``*``, if there is one, is the command line's ARGUMENT. A parameter without ``= DEFAULT`` is
required. A key of `simgen.commands.keys.SHARED` needs no entry under Args. Every command's module is imported for
``simgen --help``, so heavy imports go inside the function.
"""

import functools
import inspect
import os
import re
import textwrap
import typing
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Generic, ParamSpec

from pydantic import create_model

from simgen.commands.defaults import load_defaults
from simgen.commands.keys import SHARED
from simgen.core.errors import InputError, quoted
from simgen.core.specs import Spec

Summary = dict[str, Any]
"""What a command returns: JSON data."""

Keys = ParamSpec("Keys")

MAX_WHOLE_NUMBER = 2**63 - 1  # which tables and torch's seeds hold
MAX_PATH, MAX_NAME = 4096, 255  # as file systems have them


class _Default:
    def __repr__(self) -> str:
        return "DEFAULT"


DEFAULT: Any = _Default()
"""Stands in a signature for the value in the command's YAML file."""


class Command(Generic[Keys]):
    """A function that fills in its defaults and validates its arguments. Bad ones raise `InputError`.

    Attributes:
        name: As typed in a shell. An underscore in the function's name is a space here.
        argument: The key that may be given without its name, if any.
        text: Turns the summary into what a terminal shows, if the generic listing will not do.
    """

    def __init__(self, function: Callable[Keys, Summary], text: Callable[[Summary], str] | None) -> None:
        functools.update_wrapper(self, function)
        self._function = function
        self._parameters = inspect.signature(function).parameters
        self.name = function.__name__.replace("_", " ")
        self.text = text
        positional = [key for key, item in self._parameters.items() if item.kind is not item.KEYWORD_ONLY]
        if len(positional) > 1:
            raise TypeError(f"{function.__name__} may have one parameter before `*`, not {positional}.")
        self.argument = positional[0] if positional else None

        sections = re.split(r"^(\w+):\n", inspect.getdoc(function) or "", flags=re.MULTILINE)
        self.description = sections[0].strip()
        titled = {title: textwrap.dedent(body) for title, body in zip(sections[1::2], sections[2::2], strict=True)}
        self.example = titled.get("Example", "").strip()
        entries = re.findall(r"^(\w+): (.*(?:\n +.*)*)", titled.get("Args", ""), flags=re.MULTILINE)
        own = {key: " ".join(words.split()) for key, words in entries}
        self.help = {key: own.get(key) or SHARED.get(key, "") for key in self._parameters}
        if shared := [key for key in self._parameters if key in SHARED and key not in own]:
            lines = "".join(f"    {key}: {SHARED[key]}\n" for key in shared)
            self.__doc__ = (inspect.getdoc(function) or "").replace("\n\nExample:\n", f"\n{lines}\nExample:\n")

    def __call__(self, *args: Keys.args, **kwargs: Keys.kwargs) -> Summary:
        given: dict[str, Any] = dict(kwargs)
        if args:
            if self.argument is None or len(args) > 1 or self.argument in given:
                takes = f"only {self.argument} without a keyword, and only once" if self.argument else "only keywords"
                raise InputError(f"simgen {self.name} takes {takes}.")
            given[self.argument] = args[0]
        function: Callable[..., Summary] = self._function
        return function(**self.resolve(given))

    def __reduce__(self) -> str:
        return self._function.__qualname__  # Pickled by name, as the function that it stands for would be.

    def resolve(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """Return every key's validated value: the one in `given`, or else its default. Paths have ``~`` expanded."""
        values = self.defaults | {key: value for key, value in given.items() if value is not DEFAULT}
        if self.argument is not None and self.argument not in values:
            example = self.example.partition("\n")[0]
            raise InputError(f"simgen {self.name} needs a {self.argument}, as in: {example}")
        for key, value in given.items():
            _check_encoding(value, f"simgen {self.name}: {key}")
        resolved = dict(self._model.parse(values, f"simgen {self.name}"))
        for key, value in resolved.items():
            if isinstance(value, int) and abs(value) > MAX_WHOLE_NUMBER:
                raise InputError(f"simgen {self.name}: {key} is too large. A whole number is at most 2**63 - 1.")
            if isinstance(value, Path):
                if values[key] == "":  # An unset shell variable must not come to mean the current folder.
                    raise InputError(f"simgen {self.name}: {key} is empty. Give a path.")
                if len(str(value)) > MAX_PATH or any(len(part.encode()) > MAX_NAME for part in value.parts):
                    raise InputError(f"simgen {self.name}: {key} is too long for a path: {quoted(str(value))}.")
                resolved[key] = Path(os.path.expanduser(value))
        return resolved

    @functools.cached_property
    def types(self) -> dict[str, Any]:
        """Each key's annotation, in the signature's order."""
        hints = typing.get_type_hints(self._function, include_extras=True)
        return {key: hints[key] for key in self._parameters}

    @functools.cached_property
    def defaults(self) -> dict[str, Any]:
        """The default of each key that has one."""
        name = self._function.__name__
        defaults = load_defaults(name)
        optional = {key: item.default for key, item in self._parameters.items() if item.default is not item.empty}
        if optional.keys() != defaults.keys() or any(value is not DEFAULT for value in optional.values()):
            raise TypeError(f"configs/command/{name}.yaml must set just the keys that {name}() marks `= DEFAULT`.")
        return defaults

    @functools.cached_property
    def _model(self) -> type[Spec]:
        fields: dict[str, Any] = {key: (annotation, ...) for key, annotation in self.types.items()}
        return create_model(self._function.__name__, __base__=Spec, **fields)


def _check_encoding(value: Any, source: str) -> None:
    """Python hands over bytes that it cannot decode as lone surrogates, which no summary, table or page can hold."""
    if isinstance(value, str | Path) and re.search("[\ud800-\udfff]", str(value)):
        raise InputError(f"{source} is not UTF-8 text: {quoted(str(value))}. Rename it, or set PYTHONUTF8=1.")


def command(*, text: Callable[[Summary], str] | None = None) -> Callable[[Callable[Keys, Summary]], Command[Keys]]:
    """Make a function a `Command`. See this module's docstring for its shape."""
    return lambda function: Command(function, text)
