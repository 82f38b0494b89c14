"""Find a market by name, file or folder."""

import functools
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from simgen import configs
from simgen.core.errors import InputError, quoted, unknown
from simgen.minicorp.market.spec import MarketSpec

FILE_NAME = "market.yaml"
"""Of the market in a folder that a command wrote."""

MarketSource = MarketSpec | Mapping[str, Any] | str | os.PathLike[str]

_FOLDER = configs.FOLDER / "market"


def presets() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.yaml"))


def load_market(source: MarketSource) -> MarketSpec:
    """A preset's name, a market file, a folder that holds ``market.yaml``, a spec, or a spec's plain data.

    Plain data with the key ``base`` changes that market: ``{"base": "grocer", "shoppers": {"count": 5000}}``.
    """
    if isinstance(source, MarketSpec):
        return source
    if isinstance(source, Mapping):
        changes = dict(source)
        return changed(load_market(changes.pop("base")), changes) if "base" in changes else MarketSpec.parse(source)
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"A market is a file or one of {', '.join(presets())}, not {quoted(source)}.")
    if source in presets():
        return _preset(source)
    path = Path(os.path.expanduser(source))
    if not str(source) or not (os.path.exists(path) or path.suffix or len(path.parts) > 1):
        raise unknown("market", str(source), presets())
    return MarketSpec.load(path / FILE_NAME if os.path.isdir(path) else path)


def changed(spec: MarketSpec, changes: Mapping[str, Any]) -> MarketSpec:
    """`spec` with some keys set. A section such as ``shoppers`` keeps the keys that `changes` does not name."""
    data = spec.model_dump(mode="json")
    for key, value in changes.items():
        both = isinstance(value, Mapping) and isinstance(data.get(key), dict)
        data[key] = data[key] | dict(value) if both else value
    return MarketSpec.parse(data, "The market")


@functools.cache
def _preset(name: str) -> MarketSpec:
    return MarketSpec.load(_FOLDER / f"{name}.yaml")
