"""Find the scenario that a user names: a built-in one, a file, data, or a sum of them."""

import os
import re
from collections.abc import Mapping, Sequence
from functools import cache, reduce
from operator import add
from pathlib import Path
from typing import Any

from simgen import configs
from simgen.core.errors import InputError, quoted, unknown
from simgen.robostress.faults.base import MAX_SEVERITY
from simgen.robostress.spec import Stress

NONE, ALL = "none", "all"
BENCHMARK = (
    "heavy_payload",
    "thermal_friction",
    "thermal_backlash",
    "aged_transmission",
    "aged_uniform",
    "aged_shoulder",
    "aged_elbow",
)
"""What ``stress=all`` stands for."""

FITTED = "stress.yaml"  # in a folder that `simgen robot fit` wrote


def built_in_scenarios() -> list[str]:
    return [*BENCHMARK, *sorted(set(configs.names("stress")) - set(BENCHMARK))]


def load_stress(source: Any, severity: float = 1.0) -> Stress | None:
    """The scenario with its severity multiplied, or None for a healthy arm.

    Args:
        source: None or ``none``, a built-in name, a file, a `Stress` or its data, or a list of those, which add up.
            In text, ``a+b`` and ``a,b`` are sums too, and ``a@0.5`` is `a` at half its severity.
    """
    if isinstance(severity, bool) or not isinstance(severity, int | float) or not 0 <= severity <= MAX_SEVERITY:
        raise InputError(f"A severity is a number from 0 to {MAX_SEVERITY:g}, not {quoted(severity)}.")
    if isinstance(source, str | os.PathLike):
        found = _from_text(os.fspath(source))
    elif isinstance(source, Mapping):
        found = Stress.parse(source, "The stress scenario")
    elif isinstance(source, Sequence) and not isinstance(source, bytes):
        parts = [part for each in source if (part := load_stress(each))]
        found = reduce(add, parts) if parts else None
    elif source is None or isinstance(source, Stress):
        found = source
    else:
        raise InputError(f"A stress is a scenario's name, its file or its data, not {quoted(source)}.")
    return found.scaled(severity) if found and severity != 1 else found


def _from_text(text: str) -> Stress | None:
    name = text.strip().lower().replace("-", "_")
    if name == NONE:
        return None
    if name in built_in_scenarios():
        return _built_in(name)
    if name == ALL:
        raise InputError("stress=all is for `evaluate`, which tries each scenario in turn. Name one, or add some: a+b.")
    path = Path(os.path.expanduser(text))
    if os.path.isfile(path / FITTED):
        path /= FITTED
    if os.path.isfile(path):
        stress = Stress.load(path)
        return stress if "name" in stress.model_fields_set else stress.replace(name=path.stem)
    scaled, terms = re.fullmatch(r"(.+)@\s*(-?[\d.]+)", text), re.split("[+,]", text)
    if len(terms) > 1 and all(map(str.strip, terms)) and not (scaled and os.path.exists(scaled[1])):
        return load_stress([term.strip() for term in terms])
    if scaled:
        try:
            factor = float(scaled[2])
        except ValueError:
            raise InputError(f"{quoted(scaled[2])} in {quoted(text)} is no severity. Write it as in a@0.5.") from None
        return load_stress(scaled[1], factor)
    if path.suffix.lower() in (".yaml", ".yml"):
        return Stress.load(path)  # which says that it is missing
    raise InputError(f"{unknown('stress', text, [NONE, *built_in_scenarios()])} Or give a file, or a sum: a+b@0.5.")


@cache
def _built_in(name: str) -> Stress:
    return Stress.load(configs.file("stress", name))
