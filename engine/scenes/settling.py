"""Let down the few objects whose resting pose no formula gives: a bowl in a bowl, a mug on its side."""

import copy
from collections.abc import Mapping, Sequence

import mujoco
import numpy as np

from simgen.scenes.resize import Resizer
from simgen.scenes.soft import make_ghosts_solid

HALVINGS = 9  # of the drop, to under half a millimetre
MAX_DROP = 0.15  # m
BURST, MAX_BURSTS = 10, 120  # physics steps, between which all motion is stopped so that nothing bounces or swings
AT_REST = 2e-5  # m or rad in a burst


class Settler:
    """Works on a copy of the model. The result depends only on the sizes and the state that it is given."""

    def __init__(self, model: mujoco.MjModel, objects: Sequence[str], hosts: Mapping[str, str]) -> None:
        self._model, self._resizer, self._hosts = copy.copy(model), Resizer(model, objects), hosts
        make_ghosts_solid(self._model)
        self._data = mujoco.MjData(self._model)
        self._start = {name: int(model.joint(name).qposadr[0]) for name in objects if model.body(name).jntnum[0]}

    def settle(self, scales: np.ndarray, given: mujoco.MjData, perched: Sequence[str]) -> None:
        """Change the poses in `given` of the perched objects, and of whatever stands on them."""
        model, data = self._model, self._data
        self._resizer.apply(model, scales)
        mujoco.mj_resetData(model, data)
        data.qpos[:], data.mocap_pos[:], data.mocap_quat[:] = given.qpos, given.mocap_pos, given.mocap_quat
        free = np.zeros(model.nq, np.bool_)
        for name in perched:
            pile = self._pile(name)
            self._lower(pile)
            for each in pile:
                free[self._start[each] : self._start[each] + 7] = True
        for _ in range(MAX_BURSTS):
            before = data.qpos[free]
            mujoco.mj_step(model, data, BURST)
            data.qpos[~free], data.qvel[:] = given.qpos[~free], 0
            if np.abs(data.qpos[free] - before).max() < AT_REST:
                break
        given.qpos[free] = data.qpos[free]

    def _pile(self, base: str) -> list[str]:
        pile = [base]
        for name in pile:
            pile += [guest for guest, host in self._hosts.items() if host == name]
        return pile

    def _lower(self, pile: list[str]) -> None:
        """Move the pile straight down, to just before it touches anything else."""
        model, data = self._model, self._data
        heights = [self._start[name] + 2 for name in pile]
        moving = np.isin(model.geom_bodyid, [model.body(name).id for name in pile])
        top, clear, blocked = data.qpos[heights], 0.0, MAX_DROP
        # Thin floors can be passed right through, so the first touch is sought from above.
        for _ in range(HALVINGS * 4):
            drop = min(clear + 0.005, (clear + blocked) / 2)
            data.qpos[heights] = top - drop
            mujoco.mj_kinematics(model, data)
            mujoco.mj_collision(model, data)
            pairs = moving[data.contact.geom]
            clear, blocked = (clear, drop) if (pairs[:, 0] != pairs[:, 1]).any() else (drop, blocked)
            if blocked - clear < MAX_DROP / 2**HALVINGS:
                break
        data.qpos[heights] = top - clear
