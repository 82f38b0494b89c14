"""A disturbance observer round any policy."""

import numpy as np

from simgen.policies.compensation.base import Compensator
from simgen.policies.compensation.diagnosis import TOLERANCE, Diagnosis
from simgen.policies.compensation.response import Response


class Observer(Compensator):
    """Cancels the disturbance that it has lately seen, and makes up for the ground that was lost.

    Args:
        rate: The share of each step's disturbance that its estimate takes in.
        tolerance: The disturbance, in full steps, up to which the arm counts as healthy and is left alone.
    """

    def __init__(self, response: Response, rate: float = 0.3, tolerance: float = TOLERANCE) -> None:
        self.rate, self.diagnosis = rate, Diagnosis(tolerance, response.noise)
        super().__init__(response)

    def reset(self) -> None:
        super().reset()
        self.diagnosis.reset()
        self.estimate = np.zeros_like(self.response.gain)

    def observe(self, disturbance: np.ndarray) -> None:
        self.diagnosis.update(disturbance, self.executed, self.expected, self.learning)
        self.estimate += self.rate * (self.diagnosis.bounded(disturbance) - self.estimate)

    def correction(self, wanted: np.ndarray) -> np.ndarray:
        return self.diagnosis.remedy(self.estimate)
