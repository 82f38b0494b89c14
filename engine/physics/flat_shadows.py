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
_OUTWARDS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)]).astype(np.float32)
_FAN = np.array([(0, corner, corner + 1) for corner in range(1, CORNERS - 1)]).ravel()
_EDGES = ((1, 0), (-1, 0), (0, 1), (0, -1))  # the inward normals of the table's sides


class FlatShadows:
    """Draws over a frame that `mjr_render` has just made. Does nothing without a table and a light from above.

    Make it, and use it, with the renderer's context current.
    """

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
        self._rows = np.arange(len(self._casters))[:, None]
        self._fans = (self._rows * CORNERS + _FAN).astype(np.uint32)
        self._darken = self._record_darkening()
        self.read_meshes()

    def read_meshes(self) -> None:
        """Take the casters' shapes from the model again, after a change to its `mesh_vert`."""
        self._points = self._model.mesh_vert[self._vertices]
        self._columns = np.ascontiguousarray(self._points.transpose(0, 2, 1))

    def draw(self, data: mujoco.MjData) -> None:
        if self._table < 0 or not len(self._lights) or (ray := data.light_xdir[self._lights[0]])[2] >= 0:
            return
        center, half = data.geom_xpos[self._table], self._model.geom_size[self._table]
        height = center[2] + half[2]
        fans = self._fans[data.geom_xpos[self._casters, 2] > height]
        if not len(fans):
            return
        corners = self._outlines(data, ray, height)
        gl = self._gl
        gl.glCallList(self._darken)
        # Clipping takes a software driver off its fast path, so it is on only when a shadow crosses an edge.
        if (np.abs(corners[..., :2] - center[:2]) > half[:2]).any():
            for index, (x, y) in enumerate(_EDGES):
                reach = abs(x) * half[0] + abs(y) * half[1]
                gl.glClipPlane(gl.GL_CLIP_PLANE0 + index, (x, y, 0, reach - x * center[0] - y * center[1]))
                gl.glEnable(gl.GL_CLIP_PLANE0 + index)
        gl.glEnableClientState(gl.GL_VERTEX_ARRAY)
        gl.glVertexPointer(3, gl.GL_FLOAT, 0, ctypes.c_void_p(corners.ctypes.data))
        gl.glDrawElements(gl.GL_TRIANGLES, fans.size, gl.GL_UNSIGNED_INT, ctypes.c_void_p(fans.ctypes.data))
        gl.glDisableClientState(gl.GL_VERTEX_ARRAY)
        gl.glPopAttrib()

    def _record_darkening(self) -> int:
        """A display list that pushes GL's state and sets it up for shadows, in one call from Python and not ten."""
        gl = self._gl
        name = int(gl.glGenLists(1))
        gl.glNewList(name, gl.GL_COMPILE)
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
        gl.glEndList()
        return name

    def _outlines(self, data: mujoco.MjData, ray: np.ndarray, height: float) -> np.ndarray:
        """Each caster's outline on the plane at `height`: float32, of shape (casters, `CORNERS`, 3)."""
        flatten = np.array([[1, 0, -ray[0] / ray[2]], [0, 1, -ray[1] / ray[2]], [0, 0, 0]])
        axes = (flatten @ data.geom_xmat[self._casters].reshape(-1, 3, 3)).astype(np.float32)
        furthest = (_OUTWARDS @ axes[:, :2] @ self._columns).argmax(axis=2)
        origins = (data.geom_xpos[self._casters] - (0, 0, height)) @ flatten.T + (0, 0, height + LIFT)
        return self._points[self._rows, furthest] @ axes.transpose(0, 2, 1) + origins[:, None].astype(np.float32)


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
