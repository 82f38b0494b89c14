"""What the loop needs of a world. There is one for robots and one for MiniCorp."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import numpy as np

from simgen.core.llm import LanguageModel
from simgen.flywheel.records import Challenge, Rollout
from simgen.policies.ppo import PPO
from simgen.policies.trained import TrainedPolicy


class Hints(NamedTuple):
    """What a move may go by: the parent's rollouts, and how often each feature is mastered or proposed already."""

    random: np.random.Generator
    rollouts: Sequence[Rollout]
    seen: Counter[str]

    def rarest(self, options: Sequence[str]) -> str:
        """One of those that the pool has least of."""
        return min(options, key=lambda option: self.seen[option] + 2 * self.random.random())


class Move(NamedTuple):
    """A kind of proposal. `make` gives None where it does not apply.

    Attributes:
        harder: 1 if it makes an environment harder, -1 if easier, and 0 if only different.
        aims: The causes of failure that it gives practice at.
        broadens: Whether it brings in a feature that the solver has yet to master.
    """

    make: Callable[[Challenge, Hints], Challenge | None]
    harder: int
    aims: tuple[str, ...] = ()
    broadens: bool = False


class Domain(Protocol):
    """It holds nothing of the held-out set, since it travels to wherever proposals are made."""

    @property
    def moves(self) -> Mapping[str, Move]: ...

    @property
    def causes(self) -> Mapping[str, str]:
        """What each cause of failure means."""

    @property
    def breadth(self) -> Sequence[str]:
        """The features that broadening moves bring in."""

    def draw(self, random: np.random.Generator) -> Challenge:
        """Uniformly, from the space that the moves range over."""

    def title(self, challenge: Challenge) -> str: ...

    def features(self, challenge: Challenge) -> list[str]: ...

    def kind(self, challenge: Challenge) -> object:
        """Equal for one that would give a held-out environment away."""

    def signature(self, challenge: Challenge) -> object:
        """Equal for duplicates."""

    def vet(self, challenge: Challenge, seed: int) -> tuple[str, Challenge | None]:
        """Why it is not valid, if it is not, and then a revision that may be."""

    def attempt(
        self, policy: TrainedPolicy, challenge: Challenge, seeds: Sequence[int], patient: bool
    ) -> list[Rollout]:
        """Unless `patient`, an episode may be cut short once it has stalled."""

    def without_shortcuts(self, challenge: Challenge, shortcuts: Sequence[str]) -> Challenge: ...

    def learner(self, challenges: Sequence[Challenge], seed: int) -> PPO:
        """A new one, that plays these."""

    def schema(self) -> dict[str, Any]:
        """Of the files that a proposer leaves."""

    def brief(self) -> str:
        """How to write and to try such a file."""

    def save(self, challenge: Challenge, stem: Path) -> str:
        """Write its files, and return the main one's name."""

    def read(self, file: Path) -> Challenge:
        """Load a proposer's file, which is not trusted. Raises `InputError`."""

    def ask(self, model: LanguageModel, prompt: str, seed: int) -> Challenge:
        """Have a language model make one. Raises `SimgenError` if it does not."""
