"""Scale a model's objects in place, which takes microseconds where compiling again takes milliseconds."""

from collections.abc import Sequence

import mujoco
import numpy as np

# The power of an object's scale by which each field grows, at constant density.
_BODY_FIELDS = {"body_ipos": 1, "body_mass": 3, "body_inertia": 5}
_GEOM_FIELDS = ("geom_size", "geom_pos")


class Resizer:
    """Writes scaled copies of `nominal`'s values into a model with the same layout. The robot is left alone."""

    def __init__(self, nominal: mujoco.MjModel, objects: Sequence[str]) -> None:
        roots = [nominal.body(name).id for name in objects]
        owner = np.array([roots.index(root) if root in roots else -1 for root in nominal.body_rootid])
        bodies = np.flatnonzero(owner >= 0)
        parts = np.setdiff1d(bodies, roots)
        slides = parts[nominal.jnt_type[nominal.body_jntadr[parts]] == int(mujoco.mjtJoint.mjJNT_SLIDE)]
        geoms = np.flatnonzero(owner[nominal.geom_bodyid] >= 0)
        meshed = geoms[nominal.geom_type[geoms] == int(mujoco.mjtGeom.mjGEOM_MESH)]
        self.meshes = nominal.geom_dataid[meshed]
        vertices = [np.arange(nominal.mesh_vertnum[mesh]) + nominal.mesh_vertadr[mesh] for mesh in self.meshes]
        rows = [(name, bodies, owner[bodies], power) for name, power in _BODY_FIELDS.items()]
        rows += [(name, geoms, owner[nominal.geom_bodyid[geoms]], 1) for name in _GEOM_FIELDS]
        rows += [("body_pos", parts, owner[parts], 1), ("jnt_range", nominal.body_jntadr[slides], owner[slides], 1)]
        if vertices:
            owners = np.repeat(owner[nominal.geom_bodyid[meshed]], nominal.mesh_vertnum[self.meshes])
            rows.append(("mesh_vert", np.concatenate(vertices), owners, 1))
        self._fields = [
            (name, index, getattr(nominal, name)[index].T, owners, power)
            for name, index, owners, power in rows
            if len(index)
        ]
        self._workspace = mujoco.MjData(nominal)

    def apply(self, model: mujoco.MjModel, scales: np.ndarray) -> None:
        """`scales` has a factor for each object. The result does not depend on what the model was scaled to before."""
        cube = scales * scales * scales  # products are exact everywhere, and `pow` is not
        powers = {1: scales, 3: cube, 5: cube * scales * scales}
        for name, index, values, owners, power in self._fields:
            getattr(model, name)[index] = (values * powers[power][owners]).T
        mujoco.mj_setConst(model, self._workspace)
