"""What a stressed evaluation tries: which arms, with which compensation, and for how many episodes."""

import itertools
import os
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Self

from simgen.core.errors import InputError, unknown
from simgen.policies.compensation import METHODS
from simgen.robostress import BENCHMARK, Stress, load_stress
from simgen.robostress.scenarios import ALL, NONE


class Trial(NamedTuple):
    """`stress` names an arm, and `severity` is a factor on its scenario."""

    stress: str
    severity: float
    method: str


class Trials(NamedTuple):
    """Every method meets every arm, and the healthy one, from which losses are counted.

    Attributes:
        arms: Those that were asked for, by name. None is the healthy one.
        severity_curve: Multiples of `severity` at which each task's first deployment is run too.
        deployment_episodes: How many episodes in a row share what was learned, and any heat that persists.
        adapt_episodes: Episodes of the train split before each deployment, after which learning stops.
    """

    arms: dict[str, Stress | None]
    severity: float
    methods: list[str]
    severity_curve: list[float]
    deployment_episodes: int
    adapt_episodes: int

    @classmethod
    def read(
        cls, stress: Any, severity: float, compensate: Sequence[str] | str, curve: Sequence[float], **rest: int
    ) -> Self:
        arms: dict[str, Stress | None] = {}
        if isinstance(stress, str) and not os.path.exists(stress):
            stress = [each.strip() for each in stress.split(",")]
        for given in stress if isinstance(stress, list | tuple) else [stress]:
            for each in map(load_stress, BENCHMARK if str(given).strip().lower() == ALL else [given]):
                name = each.label if each else NONE
                if arms.setdefault(name, each) != each or (each and name == NONE):
                    raise InputError(f"Two of the scenarios are named {name}. Give each its own `name`.")
                for factor in (1, *curve):
                    load_stress(each, severity * factor)  # which refuses one that is too severe
        compensate = compensate.split(",") if isinstance(compensate, str) else compensate
        for method in compensate:
            if method not in METHODS:
                raise unknown("compensation", method, METHODS)
        if not compensate:
            raise InputError("compensate=[] names no method. For the policy alone, it is compensate=none.")
        multiples = sorted(set(curve) - {0, 1}) if severity else []
        return cls(arms or {NONE: None}, severity, list(dict.fromkeys(compensate)), multiples, **rest)

    @property
    def plain(self) -> bool:
        """Whether it is an ordinary evaluation, of a healthy arm with no compensation."""
        return not self.worn and self.methods == [NONE]

    @property
    def worn(self) -> list[str]:
        return [name for name in self.arms if name != NONE]

    def of(self, stress: str, method: str, multiple: float = 1.0) -> Trial:
        healthy = stress == NONE or not multiple
        return Trial(NONE, 0.0, method) if healthy else Trial(stress, self.severity * multiple, method)

    def scenario(self, trial: Trial) -> Stress | None:
        return load_stress(self.arms.get(trial.stress), trial.severity)

    def episodes(self, count: int) -> dict[Trial, int]:
        """How many of `count` episodes each trial gets."""
        whole = {self.of(stress, method): count for stress in (NONE, *self.worn) for method in self.methods}
        cut = [self.of(*each) for each in itertools.product(self.worn, self.methods, self.severity_curve)]
        return whole | dict.fromkeys(cut, min(count, self.deployment_episodes))

    def shows(self, row: Mapping[str, Any]) -> bool:
        """Whether an episode is of the trials that were asked for, and not only of a curve or a reference."""
        return self.plain or (row["stress"] in self.arms and row["severity"] == self.of(row["stress"], NONE).severity)

    def stated(self) -> dict[str, Any]:
        """As JSON data. An ordinary evaluation states none of it."""
        arms = {name: each and each.plain() for name, each in self.arms.items()}
        return {} if self.plain else {"robostress": self._asdict() | {"arms": arms}}
