"""What has been changed in a world's model since its reset, as arrays that a checkpoint can hold."""

import copy
from collections.abc import Mapping
from operator import attrgetter

import numpy as np
from mujoco.batch import MODEL_FIELDS

from simgen.core.errors import InputError
from simgen.world.worlds import Worlds

_PREFIX = "model."
# `mj_setConst` derives the mean inertia from the masses, and the solver's tolerance is scaled by it.
_FIELDS = (*sorted(MODEL_FIELDS), "stat.meaninertia")
# Other whole numbers are left out: most are indices, which a damaged file could point anywhere.
_WHOLE_FIELDS = ("geom_condim", "geom_priority")
_CONTACT_DIMENSIONS = (1, 3, 4, 6)


def has_model_edits(arrays: Mapping[str, np.ndarray]) -> bool:
    return any(name.startswith(_PREFIX) for name in arrays)


def model_edits(worlds: Worlds) -> dict[str, np.ndarray]:
    """The fields of the first world's model that have been changed."""
    model = worlds.batch.models[0]
    present = {name: (np.array(attrgetter(name)(model)), value) for name, value in _unedited(worlds).items()}
    return {_PREFIX + name: now for name, (now, value) in present.items() if not np.array_equal(now, value, True)}


def load_model_edits(worlds: Worlds, arrays: Mapping[str, np.ndarray]) -> None:
    """Make the first world's model what it was, which also undoes any edit made since."""
    if not np.isin(arrays.get(f"{_PREFIX}geom_condim", ()), _CONTACT_DIMENSIONS).all():
        raise InputError("The saved model has a geom_condim that MuJoCo does not know. Save it again.")
    model = worlds.batch.models[0]
    for name, unedited in _unedited(worlds).items():
        owner, _, field = name.rpartition(".")
        setattr(getattr(model, owner) if owner else model, field, arrays.get(_PREFIX + name, unedited))


def _unedited(worlds: Worlds) -> dict[str, np.ndarray]:
    model = copy.copy(worlds.nominal)
    worlds.resizer.apply(model, worlds.scales[0])
    fields = {name: np.array(attrgetter(name)(model)) for name in _FIELDS}
    return {
        name: value
        for name, value in fields.items()
        if value.size and (value.dtype.kind == "f" or name in _WHOLE_FIELDS)
    }
