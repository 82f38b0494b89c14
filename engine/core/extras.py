"""Say how to install an extra, in place of an import error."""

from importlib.util import find_spec

from simgen.core.errors import InputError


class MissingExtra(InputError):
    """What was asked for needs a package that is not installed."""


def require(extra: str, purpose: str, *modules: str) -> None:
    """Raise a `MissingExtra` unless each of `modules` is installed. None of them is imported."""
    if not all(map(find_spec, modules)):
        raise MissingExtra(f"{purpose} needs the {extra} extra: pip install 'simgen[{extra}]'")
