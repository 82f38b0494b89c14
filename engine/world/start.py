"""How an episode starts: the draw that its seed decides, as plain numbers."""

from math import cos, sin
from typing import NamedTuple

import mujoco
import numpy as np

from simgen.core.seeding import rng
from simgen.physics.batch import STATE
from simgen.scenes.layout import Arranger
from simgen.world.blueprint import Blueprint

ARM_JITTER = 0.08  # rad on each joint about home


class Start(NamedTuple):
    """Each object's scale, and the state in `mj_getState` order. With its actions, they decide an episode."""

    scales: np.ndarray
    state: np.ndarray


class Starter:
    """Draws starts. Each level of randomisation has its own stream, so switching one off does not disturb the other."""

    def __init__(self, blueprint: Blueprint, model: mujoco.MjModel, arm: np.ndarray) -> None:
        self._scene, self._levels = blueprint.scene, blueprint.settings.randomize
        self._arranger = Arranger(self._scene)
        self._model, self._data = model, mujoco.MjData(model)
        joints = arm["joints"][0, : arm["n"][0]]
        self._joints, self._home = joints["qpos"], joints["home"]
        self._data.qpos[arm["fingers"]["qpos"]] = arm["fingers"]["home"]
        self._names = [item.id for item in self._scene.objects]
        self._qpos = {model.joint(i).name: int(model.jnt_qposadr[i]) for i in range(model.njnt)}
        self._mocap = {item.id: int(model.body(item.id).mocapid[0]) for item in self._scene.objects if item.fixed}

    def draw(self, seed: int, episode: int, attempt: int, scales: np.ndarray | None = None) -> Start:
        if scales is None:
            spread = self._scene.size_spread if "assets" in self._levels else 0.0
            scales = 1 + spread * rng(seed, "sizes", episode).uniform(-1, 1, len(self._names))
        random = rng(seed, "layout", episode, attempt) if "layout" in self._levels else rng(0, "layout", 0, attempt)
        data = self._data
        data.qpos[self._joints] = self._home + random.uniform(-ARM_JITTER, ARM_JITTER, len(self._home))
        layout = self._arranger.draw(dict(zip(self._names, scales.tolist(), strict=True)), random)
        for name, (x, y, z, yaw) in layout.poses.items():
            pos, quat = (x, y, z), (cos(yaw / 2), 0.0, 0.0, sin(yaw / 2))
            if name in self._mocap:
                data.mocap_pos[self._mocap[name]], data.mocap_quat[self._mocap[name]] = pos, quat
            else:
                data.qpos[self._qpos[name] : self._qpos[name] + 7] = pos + quat
        for name, opening in layout.openings.items():
            data.qpos[self._qpos[name]] = opening
        state = np.empty(mujoco.mj_stateSize(self._model, STATE))
        mujoco.mj_getState(self._model, data, state, STATE)
        return Start(scales, state)
