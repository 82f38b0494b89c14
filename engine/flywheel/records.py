"""What passes between the steps of a round. All of it is plain data."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from simgen.core.errors import SimgenError
from simgen.core.specs import Spec
from simgen.minicorp.market.spec import MarketSpec
from simgen.robostress import Stress
from simgen.tasks.spec import Task


class Challenge(Spec):
    """One environment: a robot's task and its joint faults, or else a company's market."""

    task: Task | None = None
    stress: Stress | None = None
    market: MarketSpec | None = None


class Rollout(Spec):
    """One episode of the solver.

    Attributes:
        score: From 0 for doing nothing to 1 for the reference's success.
        cause: Why it failed. It is empty for a success.
        start: The x and y at which the thing that it failed on began.
        shortcuts: What it did to succeed that the instruction rules out.
        trace: A few moments of it, for a proposer to read.
    """

    seed: int
    score: float
    success: bool
    cause: str = ""
    start: tuple[float, float] | None = None
    shortcuts: tuple[str, ...] = ()
    trace: tuple[dict[str, float], ...] = ()


class Proposal(Spec):
    """`fault` says why it has no challenge. `move` is its kind, and it was made from `parent` or read from `file`."""

    challenge: Challenge | None = None
    fault: str = ""
    move: str = ""
    parent: str = ""
    file: str = ""


class Verdict(Spec):
    """A proposal as it stands after its revisions. It is valid if it has no `fault`.

    Attributes:
        revisions: What was changed to make it valid.
        closed: The shortcuts that were closed.
    """

    challenge: Challenge | None = None
    fault: str = ""
    revisions: tuple[str, ...] = ()
    closed: tuple[str, ...] = ()
    rollouts: tuple[Rollout, ...] = ()


def as_fault(error: Exception) -> str:
    return str(error) if isinstance(error, SimgenError) else f"It could not be run: {error!r}"[:500]


def mean_score(rollouts: Sequence[Rollout]) -> float:
    return fmean(each.score for each in rollouts) if rollouts else 0.0


def causes(rollouts: Sequence[Rollout]) -> Counter[str]:
    return Counter(each.cause for each in rollouts if each.cause)
