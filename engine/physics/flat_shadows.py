"""Shadows on the table: the outline of each mesh, flattened onto it along the light.

They show where things stand, for a small share of what a shadow map costs a software driver, and all go in one draw
call. Only meshes cast them, only the table's top receives them, and an outline is convex, so it has no holes.
"""

import ctypes
import importlib

import mujoco
import numpy as np
import trimesh

from simgen.physics.solids import COLLISION_GROUP

RECEIVER = "table"  # the name of a level box geom
DARKNESS = 0.3  # the share of the table's light that a shadow takes, close to what the shadow map gives
LIFT = 0.0003  # m above the table: enough to win the depth test, too little to see
CORNERS = 20  # of an outline: enough for a plate's to look round

_ANGLES = np.linspace(0, 2 * np.pi, CORNERS, endpoint=False) + 0.1  # off the axes, where a box's corners would tie
_OUTWARDS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_FAN = np.array([(0, corner, corner + 1) for corner in range(1, CORNERS - 1)]).ravel()
_EDGES = ((1, 0), (-1, 0), (0, 1), (0, -1))  # the inward normals of the table's sides


class FlatShadows:
    """Draws over a frame that `mjr_render` has just made. Does nothing without a table and a light from above."""

    def __init__(self, model: mujoco.MjModel) -> None:
        # PyOpenGL binds to a platform when it is first imported, so that has to wait until a context is open.
        self._gl = importlib.import_module("OpenGL.GL")
        self._model = model
        self._table = mujoco.mj_name2id(model, mujoco.mjtObj.mjOBJ_GEOM, RECEIVER)
        directional = model.light_type == int(mujoco.mjtLightType.mjLIGHT_DIRECTIONAL)
        self._lights = np.flatnonzero(directional & model.light_castshadow.astype(bool))
        meshes = model.geom_type == int(mujoco.mjtGeom.mjGEOM_MESH)
        seen = model.geom_group < COLLISION_GROUP
        self._casters = np.flatnonzero(meshes & seen & model.geom_castshadow.astype(bool))
        self._vertices = _outermost(model, model.geom_dataid[self._casters])

    def draw(self, data: mujoco.MjData) -> None:
        if self._table < 0 or not len(self._lights) or (ray := data.light_xdir[self._lights[0]])[2] >= 0:
            return
        center, half = data.geom_xpos[self._table], self._model.geom_size[self._table]
        triangles = self._triangles(data, ray, center[2] + half[2])
        if not len(triangles):
            return
        gl = self._gl
        gl.glPushAttrib(gl.GL_ENABLE_BIT | gl.GL_COLOR_BUFFER_BIT | gl.GL_DEPTH_BUFFER_BIT | gl.GL_STENCIL_BUFFER_BIT)
        gl.glDisable(gl.GL_LIGHTING)
        gl.glEnable(gl.GL_DEPTH_TEST)
        gl.glDepthMask(False)
        gl.glEnable(gl.GL_BLEND)
        gl.glBlendFunc(gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA)
        gl.glColor4f(0, 0, 0, DARKNESS)

        # The stencil lets a pixel be darkened once, however many outlines cover it.
        gl.glClear(gl.GL_STENCIL_BUFFER_BIT)
        gl.glEnable(gl.GL_STENCIL_TEST)
        gl.glStencilFunc(gl.GL_NOTEQUAL, 1, 1)
        gl.glStencilOp(gl.GL_KEEP, gl.GL_KEEP, gl.GL_REPLACE)
        for index, (x, y) in enumerate(_EDGES):
            reach = abs(x) * half[0] + abs(y) * half[1]
            gl.glClipPlane(gl.GL_CLIP_PLANE0 + index, (x, y, 0, reach - x * center[0] - y * center[1]))
            gl.glEnable(gl.GL_CLIP_PLANE0 + index)

        gl.glEnableClientState(gl.GL_VERTEX_ARRAY)
        gl.glVertexPointer(3, gl.GL_FLOAT, 0, triangles.ctypes.data_as(ctypes.c_void_p))
        gl.glDrawArrays(gl.GL_TRIANGLES, 0, len(triangles))
        gl.glDisableClientState(gl.GL_VERTEX_ARRAY)
        gl.glPopAttrib()

    def _triangles(self, data: mujoco.MjData, ray: np.ndarray, height: float) -> np.ndarray:
        """The outlines of what is above the table, as three rows of x, y and z a triangle."""
        above = data.geom_xpos[self._casters, 2] > height
        casters = self._casters[above]
        flatten = np.column_stack([np.eye(2), -ray[:2] / ray[2]])
        axes = flatten @ data.geom_xmat[casters].reshape(-1, 3, 3)
        points = axes @ self._model.mesh_vert[self._vertices[above]].transpose(0, 2, 1)
        corners = np.take_along_axis(points, (_OUTWARDS @ points).argmax(axis=2)[:, None, _FAN], axis=2)
        origins = (data.geom_xpos[casters] - (0, 0, height)) @ flatten.T
        triangles = np.full((len(casters), len(_FAN), 3), height + LIFT, np.float32)
        triangles[..., :2] = corners.transpose(0, 2, 1) + origins[:, None]
        return triangles.reshape(-1, 3)


def _outermost(model: mujoco.MjModel, meshes: np.ndarray) -> np.ndarray:
    """A row of `mesh_vert` indices a mesh: those that stick out furthest, which they still do once it is rescaled."""
    directions = trimesh.creation.icosphere(subdivisions=2).vertices
    rows = []
    for first, count in zip(model.mesh_vertadr[meshes], model.mesh_vertnum[meshes], strict=True):
        vertices = model.mesh_vert[first : first + count]
        rounded = vertices / np.maximum(np.ptp(vertices, axis=0), 1e-6)  # so that a flat mesh's rim is sampled too
        rows.append(first + np.unique((rounded @ directions.T).argmax(axis=0)))
    width = max(map(len, rows), default=1)
    return np.array([np.resize(row, width) for row in rows], np.intp).reshape(-1, width)
