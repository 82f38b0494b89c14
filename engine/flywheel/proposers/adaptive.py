"""The default proposer. It edits the pool's environments, and learns which edits pay in which situation."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from contextlib import suppress
from math import sqrt
from pathlib import Path
from statistics import fmean

import numpy as np

from simgen.core.errors import InputError
from simgen.core.seeding import rng
from simgen.flywheel.domain import Hints, Move
from simgen.flywheel.pool import Entry
from simgen.flywheel.proposers.proposer import TRIES, Outlook, Proposer
from simgen.flywheel.records import Proposal, mean_score

PARENT_WEIGHTS = {"edge": 3.0, "mastered": 3.0, "hard": 1.0}
WANTED = {"mastered": 1, "edge": 0, "hard": -1}  # the change in difficulty that would bring each to the edge
DIRECTION_PRIOR, AIM_PRIOR = 0.4, 0.3  # of reward, that is expected of a move for going that way and for its aim
BREADTH_BONUS = 2.0  # for broadening, while no feature is mastered. It falls to 0 as they all are.
ON_MERIT = 4  # One proposal in this many gets no bonus, so that the other moves are tried and learned about too.
PRIOR_WEIGHT = 2.0  # rewards that an expectation counts as
PATIENCE = 4  # environments with a feature that count as one mastered, so that a hopeless one does not take over
MEMORY = 0.9  # what an earlier reward of a move counts beside the next, since the solver changes
STALE = 0.5  # what a score counts beside one that is a round newer
DOUBT = 0.8  # the spread of the guess at a move that was never tried


class AdaptiveProposer(Proposer):
    """Thompson sampling over moves, by the parent's status and then by its commonest cause of failure."""

    def __init__(self) -> None:
        self._records: dict[tuple[str, ...], np.ndarray] = defaultdict(lambda: np.zeros(2))  # total reward and count

    def propose(self, outlook: Outlook, workspace: Path) -> tuple[list[Proposal], str]:
        domain, entries, random = outlook.domain, outlook.entries, rng(outlook.seed, "adaptive")
        skill = competence(outlook)
        unmastered = fmean(skill.get(each, 0.0) <= outlook.settings.band[1] for each in domain.breadth)
        seen = Counter[str]()
        for feature, own in _by_feature(outlook).items():
            seen[feature] = sum(each.status == "mastered" for each in own) + len(own) // PATIENCE
        # Small changes to an easy task land in the band most surely, and would fill the pool with one kind.
        kinds = Counter(entry.kind for entry in entries)
        weights = np.array([PARENT_WEIGHTS[entry.status] / kinds[entry.kind] for entry in entries])
        proposals, made = list[Proposal](), list[object]()
        for _ in range(TRIES * outlook.settings.proposals):
            parent = entries[random.choice(len(entries), p=weights / weights.sum())]
            bonus = BREADTH_BONUS * unmastered if (len(proposals) + 1) % ON_MERIT else 0.0
            name = self._choose(domain.moves, parent, bonus, random)
            with suppress(InputError):
                child = domain.moves[name].make(parent.challenge, Hints(random, parent.rollouts, seen))
                wanted = child and random.random() < 1 / (1 + kinds[domain.kind(child)])
                if child and wanted and outlook.is_new(child) and domain.signature(child) not in made:
                    proposals.append(Proposal(challenge=child, move=name, parent=parent.name))
                    made.append(domain.signature(child))
                    kinds[domain.kind(child)] += 1
                    seen.update(domain.features(child))
            if len(proposals) == outlook.settings.proposals:
                break
        return proposals, ""

    def expected(self, name: str, move: Move, parent: Entry) -> tuple[float, float]:
        """The reward of a move from this parent, and how many rewards that rests on."""
        mean = DIRECTION_PRIOR * (1 - abs(move.harder - WANTED[parent.status])) + AIM_PRIOR * (
            parent.cause in move.aims
        )
        for key in _keys(name, parent):
            total, count = self._records[key]
            mean = (PRIOR_WEIGHT * mean + total) / (PRIOR_WEIGHT + count)
        return float(mean), float(count)

    def _choose(self, moves: Mapping[str, Move], parent: Entry, bonus: float, random: np.random.Generator) -> str:
        def guess(name: str) -> float:
            mean, count = self.expected(name, moves[name], parent)
            return float(random.normal(mean + bonus * moves[name].broadens, DOUBT / sqrt(1 + count / PRIOR_WEIGHT)))

        return max(moves, key=guess)

    def learn(self, proposal: Proposal, parent: Entry | None, reward: float) -> None:
        for key in _keys(proposal.move, parent) if parent else ():
            self._records[key] = MEMORY * self._records[key] + (reward, 1)


def competence(outlook: Outlook) -> dict[str, float]:
    """The solver's mean score in the environments that have each feature. One easy one among them proves little."""
    return {
        feature: fmean([mean_score(each.rollouts) for each in own], [STALE**-each.measured for each in own])
        for feature, own in _by_feature(outlook).items()
    }


def _by_feature(outlook: Outlook) -> dict[str, list[Entry]]:
    having = defaultdict(list)
    for entry in outlook.entries:
        for feature in outlook.domain.features(entry.challenge):
            having[feature].append(entry)
    return having


def _keys(move: str, parent: Entry) -> list[tuple[str, ...]]:
    return [(move, parent.status), (move, parent.status, parent.cause)]
