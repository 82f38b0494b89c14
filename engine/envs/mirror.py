"""A single world's `MjModel` and `MjData` in the user's hands. It costs nothing until they are asked for."""

import copy
from collections.abc import Mapping
from contextlib import suppress
from operator import attrgetter

import mujoco
import numpy as np
from mujoco.batch import MODEL_FIELDS

from simgen.physics.batch import STATE
from simgen.world.worlds import Worlds

_PREFIX = "model."
_FIELDS = sorted(MODEL_FIELDS)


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

    def _unedited(self) -> dict[str, np.ndarray]:
        model = copy.copy(self._worlds.nominal)
        self._worlds.resizer.apply(model, self._worlds.scales[0])
        fields = {name: np.array(attrgetter(name)(model)) for name in _FIELDS}
        # Real-valued fields only. The others hold indices, which a damaged file could point anywhere.
        return {name: value for name, value in fields.items() if value.dtype.kind == "f" and value.size}

    def model_edits(self) -> dict[str, np.ndarray]:
        """The fields of the model that the user has changed, as arrays for a checkpoint."""
        present = {name: (np.array(attrgetter(name)(self.model)), value) for name, value in self._unedited().items()}
        return {_PREFIX + name: now for name, (now, value) in present.items() if not np.array_equal(now, value, True)}

    @staticmethod
    def has_model_edits(arrays: Mapping[str, np.ndarray]) -> bool:
        return any(name.startswith(_PREFIX) for name in arrays)

    def load_model_edits(self, arrays: Mapping[str, np.ndarray]) -> None:
        """Make the model what it was, which also undoes any edit made since."""
        for name, unedited in self._unedited().items():
            owner, _, field = name.rpartition(".")
            setattr(self.model.opt if owner else self.model, field, arrays.get(_PREFIX + name, unedited))
