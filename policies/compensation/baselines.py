"""What compensation is measured against."""

import numpy as np

from simgen.policies.compensation.base import Compensator
from simgen.policies.compensation.lora import Lora
from simgen.policies.compensation.response import Response


class Integral(Compensator):
    """Classical integral action on the distance left to each step's set point. It knows nothing of a healthy arm.

    Args:
        gain: The share of that distance that a step adds.
        keep: The share of the sum that a step keeps.
        limit: Of the sum, in full steps.
    """

    def __init__(self, response: Response, gain: float = 0.1, keep: float = 0.9, limit: float = 0.5) -> None:
        self.gain, self.keep, self.limit = gain, keep, limit
        super().__init__(response)

    def reset(self) -> None:
        super().reset()
        self._sum = self._asked = np.zeros_like(self.response.gain)

    def correction(self, wanted: np.ndarray) -> np.ndarray:
        self._sum = (self.keep * self._sum + self.gain * (self._asked - self.executed)).clip(-self.limit, self.limit)
        self._asked = wanted
        return self._sum


class BlindLora(Lora):
    """The adapter fed a zero residual. Whatever it gained would come of the adapter, and not of the arm's motion."""

    def learn(self, remedy: np.ndarray) -> None:
        super().learn(np.zeros_like(remedy))
