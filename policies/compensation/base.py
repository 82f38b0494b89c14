"""What every compensator does: stand between a policy and an arm, and measure what the arm did with each command."""

from typing import Any

import numpy as np

from simgen.core.errors import InputError
from simgen.policies.compensation.response import Response


class Compensator:
    """``action = compensator(pose, action)`` at every control step. This one changes nothing, and only measures.

    Motions are in full steps of a delta mode, by axis. See `Motion`.

    Attributes:
        learning: If False, what lasts from episode to episode is frozen.
        executed: The arm's motion in the last step.
        expected: What a healthy arm would have made of the policy's own actions in that step.
    """

    def __init__(self, response: Response) -> None:
        self.response, self.learning = response, True
        self.reset()

    def reset(self) -> None:
        """Call it whenever the arm was moved by anything else, as between episodes. What was learned is kept."""
        self._pose: np.ndarray | None = None
        self._steps = 0
        self._rest = np.zeros_like(self.response.gain)
        self.executed = self.expected = self._rest
        self._sent = self._wanted = (self._rest, self._rest)  # the last command, and the one before

    def __call__(self, pose: Any, action: Any) -> np.ndarray:
        response, motion = self.response, self.response.motion
        pose, action = motion.checked(pose, action)
        if motion.in_joints and len(pose) != len(self._rest):
            raise InputError(f"The healthy response has {len(self._rest)} axes, and this pose has {len(pose)} joints.")
        if self._pose is not None:
            went, self.executed = self.executed, motion.between(self._pose, pose)
            self.expected = response.motion_after(*self._wanted, self.expected)
            if self._steps > 1:  # How fast it was going is not known until then.
                self.observe(response.disturbance(*self._sent, went, self.executed))
        wanted = motion.commanded(pose, action)
        action = motion.shifted(action, self.correction(wanted))
        self._pose, self._steps = pose, self._steps + 1
        self._wanted, self._sent = (wanted, self._wanted[0]), (motion.commanded(pose, action), self._sent[0])
        return action

    def observe(self, disturbance: np.ndarray) -> None:
        """Take in the offset to its commands that the arm seemed to have in the last step."""

    def correction(self, wanted: np.ndarray) -> np.ndarray:
        """What to add to the policy's command."""
        return self._rest
