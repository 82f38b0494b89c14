"""A single world's `MjModel` and `MjData` in the user's hands. It costs nothing until they are asked for."""

from contextlib import suppress

import mujoco
import numpy as np

from simgen.physics.batch import STATE
from simgen.world.worlds import Worlds


class Mirror:
    def __init__(self, worlds: Worlds) -> None:
        self._worlds = worlds
        self.model = worlds.batch.models[0]
        self.data = mujoco.MjData(self.model)
        self._shown, self._found = np.empty((2, worlds.batch.state.shape[1]))
        self.refresh()

    def refresh(self) -> None:
        mujoco.mj_setState(self.model, self.data, self._worlds.batch.state[0], STATE)
        if np.isfinite(self._worlds.batch.state[0]).all():
            with suppress(mujoco.FatalError):  # the step reports an unstable world
                mujoco.mj_forward(self.model, self.data)
        mujoco.mj_getState(self.model, self.data, self._shown, STATE)

    def take_edits(self) -> None:
        """Make what the user wrote into `data` the world's state."""
        mujoco.mj_getState(self.model, self.data, self._found, STATE)
        if not np.array_equal(self._found, self._shown):
            self._worlds.batch.state[0] = self._shown[:] = self._found
