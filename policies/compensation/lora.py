"""A low-rank adapter on a frozen policy's last layer, trained online by what the arm does."""

from collections.abc import Callable

import numpy as np

from simgen.policies.compensation.base import Compensator
from simgen.policies.compensation.diagnosis import TOLERANCE, Diagnosis
from simgen.policies.compensation.response import Response

BIAS = 1.0  # the constant beside the unit features, so that half of what one situation teaches holds in any other
UP_RATE = 0.1  # of the other factor's. Any faster, and each situation undoes what the last one taught.


class Lora(Compensator):
    """Adds `up @ down @ features` to each of the policy's actions. `down` starts at zero, and the policy never changes.

    After each step it takes a normalised gradient step on |added - remedy|² + `anchor` |added|², where the remedy is
    what would have cancelled that step's disturbance. The second term holds it to the frozen policy.

    Args:
        features: Gives the input of the policy's last layer at its latest call. For a torch network, that is a `Tap`.
        rank: By default, the arm's number of axes.
        rate: The share of the error that a step removes.
    """

    def __init__(
        self,
        response: Response,
        features: Callable[[], np.ndarray],
        rank: int | None = None,
        rate: float = 0.5,
        anchor: float = 0.02,
        tolerance: float = TOLERANCE,
    ) -> None:
        self.features, self.rate, self.anchor = features, rate, anchor
        self.diagnosis = Diagnosis(tolerance, response.noise)
        self.up = np.eye(len(response.gain), rank)
        self.down = np.zeros((self.up.shape[1], 0))
        super().__init__(response)

    def reset(self) -> None:
        super().reset()
        self.diagnosis.reset()

    def correction(self, wanted: np.ndarray) -> np.ndarray:
        features = self.features()
        self._inputs = np.append(features / (np.linalg.norm(features) or 1.0), BIAS) / (1 + BIAS**2) ** 0.5
        if not self.down.size:
            self.down = np.zeros((len(self.down), len(self._inputs)))
        self._code = self.down @ self._inputs
        return self.diagnosis.bounded(self.up @ self._code)

    def observe(self, disturbance: np.ndarray) -> None:
        self.diagnosis.update(disturbance, self.executed, self.expected, self.learning)
        if self.learning:
            self.learn(self.diagnosis.remedy(disturbance))

    def learn(self, remedy: np.ndarray) -> None:
        step = self.rate * (remedy - (1 + self.anchor) * self.up @ self._code)
        self.down += np.outer(step @ self.up, self._inputs)
        self.up += UP_RATE * np.outer(step, self._code)
        self.up /= np.linalg.norm(self.up, axis=0)
