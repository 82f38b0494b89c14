"""How an episode starts: the draw that its seed decides, as plain numbers."""

from functools import cached_property
from typing import NamedTuple

import mujoco
import numpy as np

from simgen.core import splits
from simgen.core.seeding import rng
from simgen.physics.batch import STATE
from simgen.physics.solids import IDENTITY
from simgen.physics.spatial import compose, turn
from simgen.robots.posing import Poser
from simgen.scenes.layout import Arranger, Layout, LayoutError
from simgen.scenes.liquid import fill_vessel
from simgen.scenes.naming import owner_of
from simgen.scenes.relations import SUPPORTS
from simgen.scenes.settling import Settler
from simgen.scenes.soft import lay_out
from simgen.world.blueprint import Blueprint

ARM_JITTER = 0.08  # rad on each joint about home
CELL = 0.04  # m: the side of the squares of table that a held-out layout is split by, about an object's own size
CELL_TRIES = 100  # layouts. One in four is of the test split, so a region that has both is all but sure to give either


class Start(NamedTuple):
    """Each object's scale, and the state in `mj_getState` order. With its actions, they decide an episode."""

    scales: np.ndarray
    state: np.ndarray


class Starter:
    """Draws starts. Each level of randomisation has its own stream, so switching one off does not disturb the other."""

    def __init__(self, blueprint: Blueprint, model: mujoco.MjModel, arm: np.ndarray) -> None:
        blueprint.check_splits()
        self._scene, self._settings = blueprint.scene, blueprint.settings
        self._arranger = Arranger(self._scene)
        self._model, self._data = model, mujoco.MjData(model)
        joints = arm["joints"][:, : arm["n"][0]].ravel()
        self._joints, self._home = joints["qpos"], joints["home"]
        self._wheels = int(arm["base"]["qpos"][0])
        Poser(self._scene.robot, model).rest(self._data.qpos)
        self._names = [item.id for item in self._scene.objects]
        self._qpos = {model.joint(i).name: int(model.jnt_qposadr[i]) for i in range(model.njnt)}
        self._mocap = {item.id: int(model.body(item.id).mocapid[0]) for item in self._scene.objects if item.fixed}
        # Look-alikes grow together, so that twins stay twins and "the small bowl" is never the larger one.
        looks = [(item.category, item.color) for item in self._scene.objects]
        self._sized_by = [looks.index(looks[self._names.index(item.fits or item.id)]) for item in self._scene.objects]
        self._first_moved = first_moved(blueprint)

    @cached_property
    def _settler(self) -> Settler:
        hosts = {name: each.args[1] for name, each in self._arranger.anchors.items() if each.predicate in SUPPORTS}
        return Settler(self._model, self._names, hosts)

    def draw(self, seed: int, episode: int, attempt: int, scales: np.ndarray | None = None) -> Start:
        settings = self._settings
        if scales is None:
            spread = self._scene.size_spread if settings.varies("assets") else 0.0
            draws = rng(seed, "sizes", episode).random(len(self._names)).tolist()
            scales = 1 + spread * np.array([splits.signed(draw, settings.split_of("assets")) for draw in draws])
        scales = np.where([item.one_size for item in self._scene.objects], 1.0, scales[self._sized_by])
        random = rng(seed, "layout", episode, attempt) if settings.varies("layout") else rng(0, "layout", 0, attempt)
        data = self._data
        data.qpos[self._joints] = self._home + random.uniform(-ARM_JITTER, ARM_JITTER, len(self._home))
        layout = self._arrange(dict(zip(self._names, scales.tolist(), strict=True)), random)
        for name, (x, y, z, yaw) in layout.poses.items():
            pos, quat = (x, y, z), compose(turn((0.0, 0.0, yaw)), layout.postures.get(name, IDENTITY))
            if name in self._mocap:
                data.mocap_pos[self._mocap[name]], data.mocap_quat[self._mocap[name]] = pos, quat
            else:
                data.qpos[self._qpos[name] : self._qpos[name] + 7] = pos + quat
        if layout.base:
            data.qpos[self._wheels : self._wheels + len(layout.base)] = layout.base
        for name, opening in layout.openings.items():
            data.qpos[self._qpos[name]] = opening
        if layout.perched:
            self._settler.settle(scales, data, layout.perched)
        for item, scale in zip(self._scene.objects, scales.tolist(), strict=True):
            if item.soft:
                lay_out(self._model, data.qpos, item.id, item.soft, random)
            if (liquid := self._scene.liquid) and liquid.vessel == item.id and item.affordances.area:
                fill_vessel(self._model, data, liquid, item.affordances.area, scale)
        state = np.empty(mujoco.mj_stateSize(self._model, STATE))
        mujoco.mj_getState(self._model, data, state, STATE)
        return Start(scales, state)

    def _arrange(self, scales: dict[str, float], random: np.random.Generator) -> Layout:
        split, name = self._settings.split_of("layout"), self._first_moved
        for _ in range(CELL_TRIES):
            layout = self._arranger.draw(scales, random)
            if splits.belongs(splits.cell(layout.poses[name].x, layout.poses[name].y, CELL), split):
                return layout
        raise LayoutError(
            f"{name} never starts in a square of the {split} split. "
            f"To hold out layouts, give it a region of at least {splits.PERIOD * CELL} m along x.",
            name,
        )


def first_moved(blueprint: Blueprint) -> str:
    """The first loose object that the plan handles, or if it handles none, the first piece of furniture."""
    fixed = {item.id: item.fixed for item in blueprint.scene.objects}
    handled = [owner_of(step.condition.args[0]) for step in blueprint.milestones]
    return min([name for name in handled if name in fixed] or fixed, key=fixed.__getitem__)
