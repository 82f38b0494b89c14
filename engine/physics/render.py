"""Camera images of a model's states."""

import copy
import weakref
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import mujoco
import numpy as np
from numpy.typing import NDArray

from simgen.core.errors import InputError, SimgenError, quoted, unknown
from simgen.physics import gl
from simgen.physics.flat_shadows import FlatShadows

MAX_SIDE = 4096  # pixels: every driver's framebuffers reach this

_SCENERY = int(mujoco.mjtCatBit.mjCAT_STATIC)
_FOREGROUND = int(mujoco.mjtCatBit.mjCAT_ALL) & ~_SCENERY
# With these, a geom is drawn flat, in a colour whose red, green and blue are the bytes of its number in the scene + 1.
_ID_FLAGS = [int(mujoco.mjtRndFlag.mjRND_SEGMENT), int(mujoco.mjtRndFlag.mjRND_IDCOLOR)]
_ID_DIGITS = np.array([1, 2**8, 2**16], np.int32)


@dataclass(frozen=True)
class Quality:
    """What a preset pays for. Without a shadow map, flat shadows are drawn on the table instead."""

    samples: int
    shadow_map: int  # pixels a side


QUALITIES = {
    "fast": Quality(samples=0, shadow_map=0),
    "balanced": Quality(samples=4, shadow_map=0),
    "high": Quality(samples=4, shadow_map=4096),
}


class Renderer:
    """Draws one model from its named cameras. Any number may be open at once, each used by one thread at a time.

    The model is read at every frame and never changed. Only its meshes and textures are copied to GL.

    Args:
        model: The model, with its visuals.
        resolution: Height and width in pixels. The model's own offscreen size does not limit it.
        quality: `fast`, `balanced` (adds multisampling) or `high` (adds a shadow map).

    Raises:
        SimgenError: If there is no working OpenGL. `gl.backend()` tells beforehand.
    """

    def __init__(self, model: mujoco.MjModel, resolution: tuple[int, int], quality: str = "fast") -> None:
        if quality not in QUALITIES:
            raise unknown("quality", quality, QUALITIES)
        self.model = model
        self.resolution = height, width = _checked(resolution)
        self._quality = QUALITIES[quality]
        self._viewport = mujoco.MjrRect(0, 0, width, height)
        self._pixels = np.empty((height, width, 3), np.uint8)
        self._cameras = {model.camera(index).name: index for index in range(model.ncam)}
        self._camera = mujoco.MjvCamera()
        self._camera.type = mujoco.mjtCamera.mjCAMERA_FIXED
        self._option = mujoco.MjvOption()
        self._option.sitegroup[:] = 0
        self._no_perturbation = mujoco.MjvPerturb()
        self._scene = mujoco.MjvScene(model, maxgeom=2 * model.ngeom + 1000)
        self._scene.flags[mujoco.mjtRndFlag.mjRND_SHADOW] = self._quality.shadow_map > 0
        self._scene.flags[mujoco.mjtRndFlag.mjRND_REFLECTION] = False

        # MuJoCo takes its buffers' sizes from a model, so it is shown a copy.
        sized = copy.copy(model)
        sized.vis.global_.offheight, sized.vis.global_.offwidth = height, width
        sized.vis.quality.offsamples = self._quality.samples
        sized.vis.quality.shadowsize = self._quality.shadow_map
        self._gl = gl.open_context(height, width)
        with self._gl.as_current():
            self._context = mujoco.MjrContext(sized, mujoco.mjtFontScale.mjFONTSCALE_50)
            mujoco.mjr_setBuffer(mujoco.mjtFramebuffer.mjFB_OFFSCREEN, self._context)
            self._flat_shadows = None if self._quality.shadow_map else FlatShadows(model)
        self._release = weakref.finalize(self, _release, self._gl, self._context)

    def render(self, data: mujoco.MjData, camera: str) -> NDArray[np.uint8]:
        """A new, upright RGB image of shape (height, width, 3).

        `data` is drawn as it stands: after setting `qpos`, call `mj_kinematics` and `mj_camlight` (or `mj_forward`).
        """
        self._compose(data, camera)
        with self._gl.as_current():
            mujoco.mjr_render(self._viewport, self._scene, self._context)
            if self._flat_shadows:
                self._flat_shadows.draw(data)
            mujoco.mjr_readPixels(self._pixels, None, self._viewport, self._context)
        return self._pixels[::-1].copy()

    def measure(self, data: mujoco.MjData, camera: str) -> tuple[NDArray[np.float32], NDArray[np.int32]]:
        """What lies at the centre of each pixel: its depth along the camera's axis in metres, and its geom's id.

        Flexes are numbered on from the geoms. Where nothing does, those are 0 and -1. Glass counts as solid.
        It needs the quality `fast`, since multisampling would blend the ids at every edge.
        """
        if self._quality.samples:
            raise ValueError("Only a renderer of the quality `fast` can measure.")
        self._compose(data, camera)
        scene, buffer = self._scene, np.empty(self.resolution, np.float32)
        self._context.readDepthMap = mujoco.mjtDepthMap.mjDEPTH_ZEROFAR  # which spends its bits evenly
        scene.flags[_ID_FLAGS] = True
        try:
            with self._gl.as_current():
                mujoco.mjr_render(self._viewport, scene, self._context)
                mujoco.mjr_readPixels(self._pixels, buffer, self._viewport, self._context)
        finally:
            scene.flags[_ID_FLAGS] = False
        geoms = np.full(scene.ngeom + 1, -1, np.int32)
        for shown in scene.geoms[: scene.ngeom]:
            if shown.segid >= 0 and shown.objtype == mujoco.mjtObj.mjOBJ_GEOM:
                geoms[shown.segid + 1] = shown.objid
            elif shown.segid >= 0 and shown.objtype == mujoco.mjtObj.mjOBJ_FLEX:
                geoms[shown.segid + 1] = self.model.ngeom + shown.objid
        ids = geoms[self._pixels[::-1] @ _ID_DIGITS]
        near, far = scene.camera[0].frustum_near, scene.camera[0].frustum_far
        depth = near * far / (near + buffer[::-1] * (far - near))
        return np.where(ids < 0, 0, depth).astype(np.float32), ids

    def _compose(self, data: mujoco.MjData, camera: str) -> None:
        self._check_open()
        if camera not in self._cameras:
            raise unknown("camera", camera, self._cameras)
        self._camera.fixedcamid = self._cameras[camera]
        # What moves goes before the scenery, which it mostly hides: a pixel that fails the depth test is not shaded.
        mujoco.mjv_updateScene(self.model, data, self._option, None, self._camera, _FOREGROUND, self._scene)
        mujoco.mjv_addGeoms(self.model, data, self._option, self._no_perturbation, _SCENERY, self._scene)

    def upload_meshes(self, mesh_ids: Iterable[int]) -> None:
        """Show these meshes as they now are in the model, after a change to its `mesh_vert`."""
        self._check_open()
        with self._gl.as_current():
            for mesh_id in mesh_ids:
                mujoco.mjr_uploadMesh(self.model, self._context, int(mesh_id))
        if self._flat_shadows:
            self._flat_shadows.read_meshes()

    def close(self) -> None:
        """Free the GL resources now. Otherwise that happens on garbage collection, or at exit."""
        self._release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _check_open(self) -> None:
        if not self._release.alive:
            raise SimgenError("This renderer is closed. Make a new one.")


def _checked(resolution: tuple[int, int]) -> tuple[int, int]:
    match resolution:
        case [int() | np.integer() as height, int() | np.integer() as width]:
            if 0 < height <= MAX_SIDE and 0 < width <= MAX_SIDE:
                return int(height), int(width)
    raise InputError(f"A resolution is a height and a width of 1 to {MAX_SIDE} pixels, not {quoted(resolution)}.")


def _release(owner: gl.Context, context: mujoco.MjrContext) -> None:
    # GL names are per context: freed under another one, they would delete that renderer's buffers.
    with owner.as_current():
        context.free()
    owner.free()
