"""The assets that a user offers with ``assets=DIR``, which sentences and task files may then name."""

import contextlib
import os
from collections.abc import Iterator
from contextvars import ContextVar
from pathlib import Path

from simgen.assets.asset import ASSET_FILE, Asset
from simgen.assets.families import FAMILIES
from simgen.core.errors import InputError, unknown

PREFIX = "asset:"  # before a category, where a family has the same name
MAX_DEPTH, MAX_ASSETS = 3, 2000

_offered: ContextVar[tuple[Asset, ...]] = ContextVar("offered assets", default=())


def asset_files(source: str | os.PathLike[str]) -> list[Path]:
    """The file itself, or the asset files in a folder and in those up to `MAX_DEPTH` under it."""
    path = Path(os.path.expanduser(source))
    if not path.is_dir():
        return [path]
    found = (file for depth in range(MAX_DEPTH + 1) for file in path.glob("*/" * depth + ASSET_FILE))
    return sorted(file for file in found if not any(part[0] == "." for part in file.relative_to(path).parts))


def load_assets(source: str | os.PathLike[str]) -> tuple[Asset, ...]:
    """By name. Raises `InputError` if there is none, or two differ and have one name."""
    path = Path(os.path.expanduser(source))
    files = asset_files(path) if path.is_dir() or path.suffix.lower() in (".yaml", ".yml") else []
    if not files:
        fault = f"holds no {ASSET_FILE}" if path.exists() else "does not exist"
        raise InputError(f"assets={source} {fault}. Give the out= folder of `simgen asset import` or `generate`.")
    if len(files) > MAX_ASSETS:
        raise InputError(f"{source} holds {len(files):,} assets, and the limit is {MAX_ASSETS:,}. Give a subfolder.")
    found: dict[str, tuple[Asset, Path]] = {}
    for file in files:
        asset = Asset.load(file)
        first, where = found.setdefault(asset.name, (asset, file))
        if first.category != asset.category:
            raise InputError(f"{where} and {file} are both named {asset.name}. Change the `name` in one of them.")
    return tuple(found[name][0] for name in sorted(found))


def offered() -> tuple[Asset, ...]:
    return _offered.get()


@contextlib.contextmanager
def offering(assets: str | os.PathLike[str] | tuple[Asset, ...] | None) -> Iterator[None]:
    """Within the block, these may be named too. A scene that names one carries it from then on."""
    more = load_assets(assets) if isinstance(assets, str | os.PathLike) else assets or ()
    token = _offered.set((*offered(), *more))
    try:
        yield
    finally:
        _offered.reset(token)


def category_of(word: str) -> str:
    """A family's name stands for itself, and an offered asset's name for that asset's category."""
    if word in FAMILIES:
        return word
    named, name = {asset.name: asset.category for asset in offered()}, word.removeprefix(PREFIX)
    if name in named:
        return named[name]
    if word != name or "@" in word:
        raise InputError(f"{unknown('asset', name, named)} Assets are offered with assets=DIR.")
    raise unknown("category", word, [*FAMILIES, *named])
