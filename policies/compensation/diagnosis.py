"""Tell what a fault did in a step from what a contact did, and say what would have made up for it."""

import numpy as np

TOLERANCE = 0.1  # of a full step. On a Panda, 0.3 kg in the hand comes to about this, and policies are trained with it.
NOISE_MARGIN = 2.0  # times the healthy logs' own residual, under which nothing counts as a fault either
MOVING = 0.01  # of a full step, in one
STEADY = 3  # steps for which a disturbance must last. An impact is over sooner.
HEADROOM = 2.0  # over the disturbance in motion, since friction at rest is greater and lost ground is to be regained
FADE = 0.999  # a step, of the greatest disturbance so far: by half in 35 s at 20 Hz
CATCH_UP = 2.0  # of the ground that the arm has lost on a healthy one, that is added to a command
FORGET = 0.9  # a step, of that ground, since a policy that looks again makes up for it too
MAX_LOST = 0.4  # full steps


class Diagnosis:
    """Friction and weight hold an arm back while it goes on moving. An obstacle stops it.

    So the size of the faults is taken only from axes that are in motion, and no correction exceeds `HEADROOM` times
    that. A healthy arm that presses on a table gets none, and a worn one does not wind up.

    Attributes:
        level: The greatest lasting disturbance in motion, in full steps. It outlives an episode.
        lost: How far the arm has lately fallen behind a healthy one, by axis.
    """

    def __init__(self, tolerance: float, noise: float) -> None:
        self.tolerance, self.level = max(tolerance, NOISE_MARGIN * noise), 0.0
        self.reset()

    def reset(self) -> None:
        self._recent, self.lost = [0.0] * STEADY, np.zeros(())

    def update(self, disturbance: np.ndarray, executed: np.ndarray, expected: np.ndarray, learning: bool) -> None:
        self._recent = [*self._recent[1:], np.abs(disturbance[np.abs(executed) > MOVING]).max(initial=0.0)]
        if learning:
            self.level = max(FADE * self.level, min(self._recent))
        self.lost = np.minimum(np.maximum(FORGET * self.lost + expected - executed, -MAX_LOST), MAX_LOST)

    @property
    def faulty(self) -> bool:
        return self.level > self.tolerance

    def bounded(self, motion: np.ndarray) -> np.ndarray:
        """As much of it as a fault can account for."""
        most = HEADROOM * self.level if self.faulty else 0.0
        return np.minimum(np.maximum(motion, -most), most)

    def remedy(self, disturbance: np.ndarray) -> np.ndarray:
        return self.bounded(CATCH_UP * self.lost - self.bounded(disturbance))
