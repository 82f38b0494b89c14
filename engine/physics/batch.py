"""Many worlds of one scene on MuJoCo's own threads, each with a model of its own."""

import copy
import ctypes
import weakref
from collections.abc import Callable
from functools import cache
from typing import Any

import mujoco
import numpy as np
from numba import types

from simgen.core.errors import SimgenError
from simgen.physics.jit import compile_callback
from simgen.physics.native import ADDRESS, INT, LIBRARY, address_of, check_layouts, view

# It includes the solver's warm start, without which a restored run would drift.
STATE = mujoco.mjtState.mjSTATE_INTEGRATION

_POINTER, _INT = ctypes.c_void_p, ctypes.c_int


def _bind(name: str, result: Any, *arguments: Any) -> Any:
    return ctypes.CFUNCTYPE(result, *arguments)((name, LIBRARY))


_make = _bind("mjb_makeBatch", _POINTER, _POINTER, _INT, _POINTER, ctypes.c_char_p, _INT)
_delete = _bind("mjb_deleteBatch", None, _POINTER)
_state = _bind("mjb_state", _POINTER, _POINTER)
_component = _bind("mjb_stateComponent", _POINTER, _POINTER, _INT, ctypes.POINTER(_INT))
_status = _bind("mjb_status", _POINTER, _POINTER)
_set_models = _bind("mjb_setModels", None, _POINTER, _POINTER)
_apply = _bind("mjb_apply", _INT, _POINTER, _POINTER, _INT, _POINTER, _POINTER, _INT)
_step = _bind("mjb_step", _INT, _POINTER, _POINTER, _INT, _INT, _INT)


@cache
def _compiled(function: Callable[[int, int, int, int], None]) -> tuple[int, Any]:
    """The kernel's address, and the object that keeps its code alive."""
    callback = compile_callback(function, types.void(ADDRESS, ADDRESS, INT, ADDRESS))
    return callback.address, callback


@cache
def _no_stray_log() -> None:
    """Stop MuJoCo's warnings from making a file in the current folder, unless the user chose one. They still print."""
    config = mujoco.MjLogConfig.get()
    if config.logfile == "MUJOCO_LOG.TXT":
        config.logto_file = False
        config.set()


class Batch:
    """Worlds that share a layout and nothing else. Results do not depend on the thread count.

    `mujoco.batch.Batch` cannot run a kernel, so this goes to the C API under it.

    Attributes:
        models: Each world's model. Real-valued fields may be edited between calls.
        state: Each world's whole physical state, a row in `mj_getState` order. Writes take effect at the next call.
        qpos, qvel, qacc_warmstart, ctrl, mocap_pos, mocap_quat, xfrc_applied, userdata: Views of `state`.
    """

    def __init__(self, model: mujoco.MjModel, worlds: int, threads: int) -> None:
        check_layouts()
        _no_stray_log()
        config = (_INT * 2)(min(threads, worlds), 0)  # mjBatchConfig: threads, and one mjData a thread
        error = ctypes.create_string_buffer(1000)
        self._handle = _make(address_of(model), worlds, config, error, len(error))
        if not self._handle:
            raise SimgenError(f"MuJoCo could not make {worlds} worlds: {error.value.decode()}")
        weakref.finalize(self, _delete, self._handle)
        self.models = [copy.copy(model) for _ in range(worlds)]
        self._addresses = np.array([address_of(each) for each in self.models], np.intp)
        _set_models(self._handle, address_of(self._addresses))
        self.state = view(_state(self._handle), (worlds, mujoco.mj_stateSize(model, STATE)), np.float64)
        self.qpos = self._part(mujoco.mjtState.mjSTATE_QPOS)
        self.qvel = self._part(mujoco.mjtState.mjSTATE_QVEL)
        self.qacc_warmstart = self._part(mujoco.mjtState.mjSTATE_WARMSTART)
        self.ctrl = self._part(mujoco.mjtState.mjSTATE_CTRL)
        self.mocap_pos = self._part(mujoco.mjtState.mjSTATE_MOCAP_POS).reshape(worlds, model.nmocap, 3)
        self.mocap_quat = self._part(mujoco.mjtState.mjSTATE_MOCAP_QUAT).reshape(worlds, model.nmocap, 4)
        self.xfrc_applied = self._part(mujoco.mjtState.mjSTATE_XFRC_APPLIED).reshape(worlds, model.nbody, 6)
        self.userdata = self._part(mujoco.mjtState.mjSTATE_USERDATA)
        self._status = view(_status(self._handle), (worlds,), np.int32)

    def _part(self, component: int) -> np.ndarray:
        size = _INT()
        address = _component(self._handle, int(component), ctypes.byref(size))
        start = (address - address_of(self.state)) // self.state.itemsize if size.value else 0
        return self.state[:, start : start + size.value]

    def apply(
        self, function: Callable[[int, int, int, int], None], argument: int, worlds: np.ndarray | None = None
    ) -> list[int]:
        """Run the kernel `function(model, data, world, argument)` on `worlds` (ascending, int32), or on all.

        Returns:
            The worlds in which MuJoCo raised an error. They keep the state that they had, and the others run on.
        """
        if worlds is not None and not len(worlds):
            return []
        ids, count = (None, 0) if worlds is None else (address_of(worlds), len(worlds))
        if not _apply(self._handle, ids, count, _compiled(function)[0], argument, 1):
            return []
        return [int(world) for world in (range(len(self.models)) if worlds is None else worlds) if self._status[world]]

    def step(self, substeps: int) -> None:
        """Bare `mj_step`, with the controls left as they are."""
        _step(self._handle, None, 0, substeps, int(mujoco.mjtStage.mjSTAGE_NONE))
