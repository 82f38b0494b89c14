"""What a study needs of a kind of world: a recorded run that it can go back into, and the branches that come of it."""

import hashlib
import json
from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from typing import Any, ClassVar, Literal, NamedTuple, Self

import numpy as np
import pyarrow as pa

from simgen.core.checkpoint import Checkpoint
from simgen.core.specs import Spec
from simgen.studies.fork.intervention import Intervention

Mode = Literal["react", "hold"]


class Conditions(Spec):
    """What all branches of a study share, the unchanged ones too.

    Attributes:
        mode: Whether the actors decide afresh, or repeat what was recorded.
        horizon: The most steps or weeks that a branch runs. None is to the end.
        policy, noise: A robot's, in place of those that were recorded.
        agents: Likewise a company's, for all roles or by role.
    """

    seed: int = 0
    mode: Mode = "react"
    horizon: int | None = None
    policy: str | None = None
    noise: float | None = None
    agents: str | dict[str, str] | None = None


class Metric(NamedTuple):
    """`sign` is 1 if more is better, -1 if less is, and 0 if neither. A `binary` one is 0 or 1 in every branch."""

    name: str
    meaning: str
    sign: int = 1
    binary: bool = False


class Sweep(NamedTuple):
    """What a sweep does where the user does not say. It forks `every` so many steps or weeks."""

    metric: str
    every: int
    replicates: int
    horizon: int | None


class Arm(NamedTuple):
    name: str
    interventions: tuple[Intervention, ...]


class Fork(NamedTuple):
    """All that decides one branch. With no `replicate` it meets the future that was recorded."""

    at: int
    interventions: tuple[Intervention, ...]
    replicate: int | None
    conditions: Conditions


class Branch(NamedTuple):
    """What came of a `Fork`.

    Attributes:
        values: By metric.
        digest: Of all that happened. Two branches with the same one are the same, bit for bit.
        random: Whether anything after the fork may have depended on the replicate.
        trajectory: A row for each step or week.
        refused, reason: How many of its actions the world did not take, and why not the first.
    """

    outcome: str
    values: dict[str, float]
    digest: str
    random: bool
    trajectory: pa.Table
    refused: int = 0
    reason: str = ""


class Source(ABC):
    """A recorded run. It pickles, needs no file once it is open, and gives the same branch for the same fork.

    Attributes:
        title: What it is, for a heading.
        span: The steps or weeks before which it can be forked.
        present: The one at which it is forked if the user names none.
        outcome: How it ended.
        failed: Whether that was a failure, so that a sweep should look for where it was lost.
        lineage: Where it came from: an entry for the first recording, and one for each fork since.
        luggage: What else its branches need in a worker, such as a language model. It is pickled and never stored.
    """

    KIND: ClassVar[str]  # of its stored form
    WORLD: ClassVar[str]
    UNIT: ClassVar[str]
    METRICS: ClassVar[Mapping[str, Metric]]  # that every branch reports. The first is the default.

    title: str
    span: range
    present: int
    outcome: str
    failed: bool
    lineage: list[dict[str, Any]]
    luggage: Any = None

    @abstractmethod
    def stored(self) -> Checkpoint:
        """All of it, for a fork's folder to stand alone."""

    @classmethod
    @abstractmethod
    def from_stored(cls, saved: Checkpoint) -> Self: ...

    def __reduce__(self) -> tuple[Any, ...]:
        return self.from_stored, (self.stored(),), {"luggage": self.luggage}

    def fingerprint(self) -> str:
        """The same for the same run, wherever its files lie."""
        saved = self.stored()
        meta = {key: value for key, value in saved.meta.items() if key != "lineage"}
        digest = hashlib.sha256(json.dumps(meta, sort_keys=True).encode())
        for name in sorted(saved.arrays):
            digest_array(digest, saved.arrays[name])
        return digest.hexdigest()[:16]

    @abstractmethod
    def end(self, at: int, conditions: Conditions) -> int:
        """The step or week before which a branch stops, if it has not ended."""

    @abstractmethod
    def metric(self, name: str) -> Metric:
        """One of `METRICS`, or any other that this run can measure. Raises `InputError`."""

    @abstractmethod
    def parse(self, data: Any, source: str) -> Intervention:
        """Read one intervention, and check its names against this run. Raises `InputError`."""

    @abstractmethod
    def code_named(self, fork: Fork) -> Collection[str]:
        """What its branch would import or contact, that is not built in."""

    @abstractmethod
    def check(self, fork: Fork, strict: bool) -> None:
        """Raise an `InputError` if the fork cannot be run, or with `strict` if it makes no sense at that moment."""

    @abstractmethod
    def run(self, fork: Fork, metric: Metric) -> Branch: ...

    @abstractmethod
    def continued(self, fork: Fork, trajectory: pa.Table) -> Self:
        """A branch, from its fork onwards, as a recorded run of its own."""

    @abstractmethod
    def probes(self, at: int) -> list[Arm]:
        """The arms that a sweep tries at a moment, if the user gives none."""

    @abstractmethod
    def sweep(self, moments: int) -> Sweep:
        """The defaults of a sweep over that many steps or weeks."""

    @abstractmethod
    def situation(self, fork: Fork) -> str:
        """What its actors knew at the fork, as the prompt of a preference pair."""

    @abstractmethod
    def response(self, fork: Fork, trajectory: pa.Table) -> str | None:
        """What they did about it in a branch, as one side of that pair. None if it was nobody's choice."""

    @abstractmethod
    def curves(self, trajectory: pa.Table) -> dict[str, np.ndarray]:
        """By title, what to plot of a branch: a number for each row."""


def digest_array(digest: Any, array: np.ndarray) -> None:
    """Field by field, since the padding between the fields of a record holds stray memory."""
    for name in array.dtype.names or ():
        digest_array(digest, array[name])
    if not array.dtype.names:
        digest.update(np.ascontiguousarray(array).tobytes())
