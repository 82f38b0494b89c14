"""Shadows on the table, drawn by flattening each mesh onto it along the light.

They show where things stand, with sharp edges at any zoom, for a fraction of a shadow map's cost on a software
driver. Only the meshes of bodies cast them, and only the table's top receives them.
"""

import importlib

import mujoco
import numpy as np

from simgen.physics.solids import COLLISION_GROUP

RECEIVER = "table"  # the name of a level box geom
DARKNESS = 0.3  # the share of the table's light that a shadow takes, close to what the shadow map gives
LIFT = 0.0003  # m above the table: enough to win the depth test, too little to see


class FlatShadows:
    """Draws over a frame that `mjr_render` has just made. Does nothing without a table and a light from above."""

    def __init__(self, model: mujoco.MjModel, context: mujoco.MjrContext) -> None:
        # PyOpenGL binds to a platform when it is first imported, so that has to wait until a context is open.
        self._gl = importlib.import_module("OpenGL.GL")
        self._model = model
        self._table = mujoco.mj_name2id(model, mujoco.mjtObj.mjOBJ_GEOM, RECEIVER)
        directional = model.light_type == int(mujoco.mjtLightType.mjLIGHT_DIRECTIONAL)
        self._lights = np.flatnonzero(directional & model.light_castshadow.astype(bool))
        meshes = model.geom_type == int(mujoco.mjtGeom.mjGEOM_MESH)
        self._casters = np.flatnonzero(meshes & (model.geom_group < COLLISION_GROUP) & (model.geom_bodyid > 0))
        self._first_list = context.baseMesh

    def draw(self, data: mujoco.MjData) -> None:
        if self._table < 0 or not len(self._lights) or (ray := data.light_xdir[self._lights[0]])[2] >= 0:
            return
        gl = self._gl
        center, half = data.geom_xpos[self._table], self._model.geom_size[self._table]
        height = center[2] + half[2] + LIFT
        gl.glPushAttrib(gl.GL_ENABLE_BIT | gl.GL_COLOR_BUFFER_BIT | gl.GL_DEPTH_BUFFER_BIT | gl.GL_STENCIL_BUFFER_BIT)
        gl.glDisable(gl.GL_LIGHTING)
        gl.glEnable(gl.GL_DEPTH_TEST)
        gl.glEnable(gl.GL_CULL_FACE)  # the faces that the light meets cover the whole outline
        gl.glDepthMask(False)

        # Marking the stencil first darkens a pixel once however many meshes cover it, and only on the table.
        gl.glClear(gl.GL_STENCIL_BUFFER_BIT)
        gl.glEnable(gl.GL_STENCIL_TEST)
        gl.glStencilFunc(gl.GL_ALWAYS, 1, 1)
        gl.glStencilOp(gl.GL_KEEP, gl.GL_KEEP, gl.GL_REPLACE)
        gl.glColorMask(False, False, False, False)
        self._draw_flattened(data, ray, height)

        gl.glColorMask(True, True, True, True)
        gl.glStencilFunc(gl.GL_EQUAL, 1, 1)
        gl.glEnable(gl.GL_BLEND)
        gl.glBlendFunc(gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA)
        gl.glColor4f(0, 0, 0, DARKNESS)
        gl.glPushMatrix()
        gl.glTranslated(center[0], center[1], height)
        gl.glRectd(-half[0], -half[1], half[0], half[1])
        gl.glPopMatrix()
        gl.glPopAttrib()

    def _draw_flattened(self, data: mujoco.MjData, ray: np.ndarray, height: float) -> None:
        casters = self._casters[data.geom_xpos[self._casters, 2] > height - LIFT]
        poses = np.tile(np.eye(4), (len(casters), 1, 1))
        poses[:, :3, :3] = data.geom_xmat[casters].reshape(-1, 3, 3)
        poses[:, :3, 3] = data.geom_xpos[casters]
        flatten = np.eye(4) - np.outer([*ray / ray[2], 0], [0, 0, 1, -height])
        gl = self._gl
        view = np.reshape(gl.glGetFloatv(gl.GL_MODELVIEW_MATRIX), (4, 4)).T
        column_major = np.ascontiguousarray((view @ flatten @ poses).transpose(0, 2, 1), np.float32)
        # MuJoCo keeps two display lists a mesh: the mesh, then its hull.
        lists = self._first_list + 2 * self._model.geom_dataid[casters]
        gl.glPushMatrix()
        for matrix, display_list in zip(column_major, lists.tolist(), strict=True):
            gl.glLoadMatrixf(matrix)
            gl.glCallList(display_list)
        gl.glPopMatrix()
