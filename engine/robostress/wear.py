"""The faults of a batch's worlds, from Python's side."""

from collections.abc import Mapping

import mujoco
import numpy as np

from simgen.core.errors import InputError
from simgen.core.seeding import rng
from simgen.robostress.records import LENT_FIELDS, WEAR
from simgen.robostress.spec import Stress
from simgen.robots.spec import Robot

_SAVED = "wear"


class Wear:
    """The records that the kernel reads, and what becomes of them at a reset or in a checkpoint.

    Attributes:
        stress: What each episode begins with.
        table: A `WEAR` record for each world: its faults, and their state.
        in_use: Whether any world has had a fault. Until then a step pays nothing for all this.
    """

    def __init__(self, stress: Stress | None, robot: Robot, worlds: int) -> None:
        if stress:
            stress.check(robot)
        self.stress, self._robot, self.table = stress, robot, np.zeros(worlds, WEAR)
        self.in_use = False

    @property
    def heat(self) -> np.ndarray:
        """From 0 to 1, by world and joint. It is a view, so writing to it warms or cools a joint."""
        return self.table["joints"]["heat"][:, : len(self._robot.arm_joints)]

    def begin(self, world: int, seed: int, episode: int) -> None:
        """Fit the faults of the episode that is this many resets after a seed."""
        carried = self.stress is not None and self.stress.persist and episode > 0
        heat = self.heat[world].copy() if carried else None
        self.clear(world)
        if self.stress:
            self.add(world, self.stress, wear_draws(seed, 0 if carried else episode))
        if carried:
            self.heat[world] = heat

    def clear(self, world: int) -> None:
        self.table[world : world + 1].view(np.uint8)[:] = 0

    def add(self, world: int, stress: Stress, random: np.random.Generator) -> None:
        """Give a world more faults, from now until its episode ends."""
        wear = self.table[world]
        was_flexible = wear["joints"]["flexible"].copy()
        stress.add_to(wear, self._robot, random)
        self.in_use = True
        wear["seated"] &= np.array_equal(was_flexible, wear["joints"]["flexible"])

    def saved(self) -> dict[str, np.ndarray]:
        """For a snapshot. Healthy arms have nothing to save."""
        return {_SAVED: self.table} if self.table["active"].any() else {}

    def check_saved(self, arrays: Mapping[str, np.ndarray]) -> None:
        if _SAVED in arrays and (arrays[_SAVED].shape != self.table.shape or not arrays[_SAVED].dtype.names):
            raise InputError(f"The saved faults do not fit this environment's {len(self.table)} worlds.")

    def load(self, arrays: Mapping[str, np.ndarray]) -> None:
        self.table.view(np.uint8)[:] = 0
        if _SAVED in arrays:
            _fill(self.table, arrays[_SAVED])
            self.in_use = True


def wear_draws(seed: int, episode: int) -> np.random.Generator:
    """What decides the faults that vary."""
    return rng(seed, "stress", episode)


def _fill(records: np.ndarray, saved: np.ndarray) -> None:
    """Field by field, so that a file still opens after a record has gained one, or room for more joints."""
    room = tuple(map(slice, np.minimum(records.shape, saved.shape)))
    records, saved = records[room], saved[room]
    for field in set(records.dtype.names or ()) & set(saved.dtype.names or ()):
        if records[field].dtype.names:
            _fill(records[field], saved[field])
        else:
            records[field] = saved[field]


def repair(model: mujoco.MjModel, dofs: np.ndarray, gears: np.ndarray) -> None:
    """Put back what a step had borrowed of a model when an error cut it short."""
    for field in LENT_FIELDS:
        getattr(model, field)[dofs] = gears[field][: len(dofs)]
