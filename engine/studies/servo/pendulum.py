"""A position servo that swings a weight, with the friction that the simulator's joints have."""

import math
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from simgen.physics.contact import TIMESTEP
from simgen.physics.jit import compile_entry
from simgen.physics.spatial import clip
from simgen.robostress.joint import friction_limit
from simgen.robostress.records import COLD, WORN_JOINT
from simgen.studies.servo.logs import Log, Stretch

GRAVITY = 9.81
_SPEED_WINDOW = 0.02  # s over which the speed at a stretch's start is measured


class Servo(NamedTuple):
    """Its torque is `stall_torque` x duty - `back_emf` x speed, and the duty is its error over `band`, up to 1.

    Attributes:
        stall_torque: N m at the logs' usual voltage.
        band: The error in radians that asks for full duty, at the logs' usual gain.
        back_emf: N m s/rad. It is the motor's, and no friction.
        armature: kg m², of the motor and of whatever else turns with the weight.
    """

    stall_torque: float
    band: float
    back_emf: float
    armature: float
    coulomb: float
    stiction: float
    stribeck_speed: float
    viscous: float
    load: float


class Swing:
    """One stretch of a log at the simulator's timestep. `gain` and `volts` are the logs' usual ones."""

    def __init__(self, log: Log, stretch: Stretch, gain: float, volts: float) -> None:
        self.log, self.time = log, np.arange(stretch.time[0], stretch.time[-1], TIMESTEP)
        last = np.searchsorted(stretch.time, self.time, "right") - 1
        self.goal, self.position = stretch.goal[last], np.interp(self.time, stretch.time, stretch.position)
        self.enabled, self.supply = stretch.enabled[last], np.nan_to_num(stretch.volts[last] / volts, nan=1.0)
        self.gain = float(np.nan_to_num(log.gain / gain, nan=1.0))
        steps = round(_SPEED_WINDOW / TIMESTEP)
        self._speed = float(self.position[steps] - self.position[0]) / _SPEED_WINDOW

    def replay(self, servo: Servo) -> np.ndarray:
        """The angles that `servo` goes through, given only the commands and how it started."""
        worn, angles, log = np.zeros(1, WORN_JOINT), np.empty_like(self.position), self.log
        for part in ("coulomb", "stiction", "viscous", "load"):
            worn[part][0, COLD] = getattr(servo, part)
        worn["stribeck_speed"], angles[0] = servo.stribeck_speed, self.position[0]
        drive = self.goal, self.enabled, servo.stall_torque * self.supply, self.gain / servo.band, servo.back_emf
        _compiled()(
            worn, drive, log.mass * GRAVITY * log.length, log.mass * log.length**2 + servo.armature, self._speed, angles
        )
        return angles


def _swing(worn: Any, drive: Any, weight: float, inertia: float, speed: float, angles: Any) -> None:
    goal, enabled, stall_torque, gain, back_emf = drive
    for n in range(len(angles) - 1):
        torque = enabled[n] * (stall_torque[n] * clip(gain * (goal[n] - angles[n]), -1.0, 1.0) - back_emf * speed)
        gravity = weight * math.sin(angles[n])
        to_stop = torque - gravity + inertia * speed / TIMESTEP
        friction = friction_limit(worn[0], speed, (torque + gravity) / 2)
        speed = (to_stop - clip(to_stop, -friction, friction)) * TIMESTEP / inertia
        angles[n + 1] = angles[n] + TIMESTEP * speed


@cache
def _compiled() -> Any:
    return compile_entry(_swing)
