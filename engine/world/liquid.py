"""The liquid of each world: move it after MuJoCo has moved the solids, and count where its particles are."""

from collections.abc import Iterable

import mujoco
import numpy as np
from scipy.spatial.transform import Rotation

from simgen.physics import sph
from simgen.physics.batch import STATE, Batch
from simgen.physics.walls import BOX, CAPSULE, CYLINDER, WALL
from simgen.scenes.liquid import CALM, COUNT, VELOCITIES, particles_of
from simgen.scenes.soft import GHOST
from simgen.world.blueprint import CONTROL_HZ, Blueprint

# A liquid that has been this calm for some steps, with no solid stirring near it, is left as it is.
CALM_SPEED, CALM_STEPS = 0.08, 3  # m/s, of its fastest particle. In a full glass, one always jitters at about 0.05
STIRRING = 2e-4  # m/s
NEAR = 0.02  # m beyond where a solid and a particle could meet in a step
AT_THE_LIP = 0.02  # m from its vessel, within which a particle is still on its way out
RUNAWAY = 20.0  # m/s
_SPHERE, _MESH = int(mujoco.mjtGeom.mjGEOM_SPHERE), int(mujoco.mjtGeom.mjGEOM_MESH)


class Liquids:
    """It keeps nothing of its own: a liquid is all in its world's state."""

    def __init__(self, blueprint: Blueprint, batch: Batch, geom_owner: np.ndarray) -> None:
        sph.require_genesis()
        scene, model = blueprint.scene, batch.models[0]
        assert scene.liquid is not None
        self._batch, self._data, self._particles = batch, mujoco.MjData(model), particles_of(model, scene.liquid)
        self._vessels = [1 + [item.id for item in scene.objects].index(name) for name in scene.vessels]
        solid = np.flatnonzero((model.geom_contype != 0) & (model.geom_contype != GHOST))
        solid = solid[np.isin(model.geom_type[solid], (BOX, CAPSULE, CYLINDER, _SPHERE, _MESH))]
        # The vessels come last, so that a finger cannot press a particle through one.
        self._solids = solid[np.argsort(np.isin(geom_owner[solid], self._vessels), kind="stable")]

    def _liquid(self, world: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Views of its positions, its velocities and the user data."""
        notes = self._batch.userdata[world]
        count = int(notes[COUNT])
        return self._batch.mocap_pos[world, self._particles][:count], notes[VELOCITIES:].reshape(-1, 3)[:count], notes

    def _pose(self, world: int, state: np.ndarray) -> mujoco.MjData:
        mujoco.mj_setState(self._batch.models[world], self._data, state, STATE)
        mujoco.mj_kinematics(self._batch.models[world], self._data)
        return self._data

    def _walls(self, world: int, before: np.ndarray) -> np.ndarray:
        model, solids, poses = self._batch.models[world], self._solids, []
        for state in (before, self._batch.state[world]):
            data = self._pose(world, state)
            poses.append((data.geom_xpos[solids], Rotation.from_matrix(data.geom_xmat[solids].reshape(-1, 3, 3))))
        (pos, turn), (later_pos, later_turn), kinds = *poses, model.geom_type[solids]
        walls = np.zeros(len(solids), WALL)
        # A mesh stands for its bounding box.
        walls["kind"] = np.select([kinds == _MESH, kinds == _SPHERE], [BOX, CAPSULE], kinds)
        walls["size"], walls["pos"], walls["quat"] = model.geom_size[solids], pos, turn.as_quat(scalar_first=True)
        walls["size"][kinds == _SPHERE, 1:] = 0
        sizes = walls["size"]
        walls["reach"] = np.where(walls["kind"] == CAPSULE, sizes[:, :2].sum(axis=1), np.linalg.norm(sizes, axis=1))
        walls["velocity"] = (later_pos - pos) * CONTROL_HZ
        walls["spin"] = (later_turn * turn.inv()).as_rotvec() * CONTROL_HZ
        return walls

    def flow(self, world: int, before: np.ndarray) -> bool:
        """Take the liquid through the step that began at the state `before`. False if that was unstable."""
        pos, vel, notes = self._liquid(world)
        walls, fastest = self._walls(world, before), np.linalg.norm(vel, axis=1).max()
        speeds = np.linalg.norm(walls["velocity"], axis=1) + np.linalg.norm(walls["spin"], axis=1) * walls["reach"]
        gaps = np.linalg.norm(walls["pos"][:, None] - pos, axis=2).min(axis=1) - walls["reach"]
        near = gaps < NEAR + (speeds + fastest) / CONTROL_HZ
        calm = fastest < CALM_SPEED and speeds[near].max(initial=0.0) < STIRRING
        notes[CALM] = min(notes[CALM] + 1, CALM_STEPS) if calm else 0
        if notes[CALM] == CALM_STEPS:
            return True
        moved, moving = sph.flow(pos, vel, walls[near], 1 / CONTROL_HZ)
        if stable := bool((np.abs(moving) < RUNAWAY).all()):
            pos[:], vel[:] = moved, moving
        return stable

    def count(self, world: int, entities: np.ndarray) -> Iterable[float]:
        """Note in `entities` the share in each vessel and the share that is spilt. Returns what is observed of it."""
        pos, data = self._liquid(world)[0], self._pose(world, self._batch.state[world])
        held, on_its_way = np.zeros((2, len(pos)), bool)
        for row in self._vessels:
            vessel = entities[row]
            local = (pos - data.xpos[vessel["body"]]) @ data.xmat[vessel["body"]].reshape(3, 3)
            x, y, z = (local - vessel["area_center"] * vessel["scale"]).T
            depth = vessel["area_height"] * vessel["scale"]
            radius = (vessel["area_half"][0] + vessel["area_flare"] * np.clip(z / depth, 0, 1)) * vessel["scale"]
            beyond = np.hypot(x, y) - radius
            inside = (beyond < 0) & (z > 0) & (z < depth) & ~held
            vessel["liquid"], held = inside.mean(), held | inside
            over = depth + AT_THE_LIP if row == self._vessels[0] else np.inf
            on_its_way |= (beyond < AT_THE_LIP) & (z > depth - AT_THE_LIP) & (z < over)
        source = entities[self._vessels[0]]
        source["spilled"] = (~held & ~on_its_way).mean()
        return (*pos.mean(axis=0), source["spilled"], *entities["liquid"][self._vessels])
