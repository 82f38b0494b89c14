"""What a proposer is, and the two that are controls."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from simgen.core.seeding import rng
from simgen.flywheel.domain import Domain
from simgen.flywheel.pool import Entry
from simgen.flywheel.records import Challenge, Proposal
from simgen.flywheel.settings import FlywheelSettings

TRIES = 20  # at making one proposal that is new


class Outlook(NamedTuple):
    """All that a proposer may go by in a round. `last` is what became of each proposal of the round before."""

    domain: Domain
    entries: Sequence[Entry]
    settings: FlywheelSettings
    seed: int
    is_new: Callable[[Challenge], bool]
    last: Sequence[dict[str, str]] = ()


class Proposer:
    """It proposes nothing, so the pool stays as it began."""

    def propose(self, outlook: Outlook, workspace: Path) -> tuple[list[Proposal], str]:
        """Its proposals, and if it met trouble, a sentence on that. Nothing that it does may stop the run."""
        return [], ""

    def learn(self, proposal: Proposal, parent: Entry | None, reward: float) -> None:
        """Hear what a proposal earned."""


class RandomProposer(Proposer):
    def propose(self, outlook: Outlook, workspace: Path) -> tuple[list[Proposal], str]:
        random, proposals = rng(outlook.seed, "random"), []
        for _ in range(outlook.settings.proposals):
            draws = (outlook.domain.draw(random) for _ in range(TRIES))
            if challenge := next(filter(outlook.is_new, draws), None):
                proposals.append(Proposal(challenge=challenge, move="random"))
        return proposals, ""
