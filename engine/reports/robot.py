"""The reports of ``simgen robot import`` and ``simgen robot dress``."""

import contextlib
from collections.abc import Mapping
from typing import Any

import mujoco
import numpy as np
from scipy.spatial.transform import Rotation

from simgen.envs.cameras import Cameras
from simgen.physics import gl
from simgen.physics.render import Renderer
from simgen.reports.media import picture
from simgen.reports.page import render
from simgen.robots.build import add_robot
from simgen.robots.posing import Poser
from simgen.robots.spec import Robot
from simgen.scenes.room import FRONT_CAMERA
from simgen.studies.robot_trial import Episode

PORTRAIT, FRAME = (440, 440), (300, 400)  # height and width
MOMENTS = (0.0, 0.35, 0.55, 0.75, 1.0)  # of an episode
FIELD_OF_VIEW = 35.0  # degrees
BACKDROP = (0.78, 0.82, 0.88)


def robot_report(summary: Mapping[str, Any], robot: Robot, episode: Episode | None = None) -> str:
    """Without OpenGL, it has no pictures."""
    portraits, frames = dict[str, str](), list[str]()
    if gl.backend():
        bare = robot.replace(look=None, links=[link.replace(covers=()) for link in robot.links])
        captions = ("At home", "The gripper, open", "What collides", "What collides of the gripper")
        portraits = dict(zip(captions, [*_portraits(robot), *_portraits(bare)], strict=True))
        frames = _frames(episode) if episode else []
    arm = robot.arms[0]
    joints = list(zip(robot.joints_of(arm), arm.home, strict=True))
    return render("robot", summary=summary, robot=robot, joints=joints, portraits=portraits, frames=frames)


def _portraits(robot: Robot) -> list[str]:
    spec = mujoco.MjSpec()
    spec.compiler.degree, spec.visual.map.znear = False, 0.002
    spec.visual.headlight.ambient, spec.visual.headlight.diffuse = [0.35] * 3, [0.6] * 3
    spec.add_texture(
        type=mujoco.mjtTexture.mjTEXTURE_SKYBOX,
        builtin=mujoco.mjtBuiltin.mjBUILTIN_FLAT,
        rgb1=BACKDROP,
        rgb2=BACKDROP,
        width=8,
        height=8,
    )
    add_robot(spec, robot)
    for name in ("whole", "gripper"):
        spec.worldbody.add_camera(name=name, fovy=FIELD_OF_VIEW)
    model = spec.compile()
    Poser(robot, model).rest((data := mujoco.MjData(model)).qpos)
    mujoco.mj_kinematics(model, data)
    low, high = data.xpos[1:].min(axis=0), data.xpos[1:].max(axis=0)
    _aim(model.camera("whole"), (low + high) / 2, 2.1 * np.linalg.norm(high - low) + 0.25, np.array([0.6, -0.75, 0.3]))
    side, _, out = data.site_xmat[0].reshape(3, 3).T
    side = side * np.sign(side @ (data.site_xpos[0] - data.xpos[1]) or 1)
    _aim(model.camera("gripper"), data.site_xpos[0] - 0.05 * out, 0.42, side + np.array([0.1, 0.1, 0.05]))
    mujoco.mj_camlight(model, data)
    with contextlib.closing(Renderer(model, PORTRAIT, "high")) as renderer:
        return [picture(renderer.render(data, name)) for name in ("whole", "gripper")]


def _aim(camera: Any, at: np.ndarray, distance: float, back: np.ndarray) -> None:
    back, right = (each / np.linalg.norm(each) for each in (back, np.cross((0, 0, 1), back)))
    camera.pos = at + distance * back
    camera.quat = Rotation.from_matrix(np.column_stack([right, np.cross(back, right), back])).as_quat(scalar_first=True)


def _frames(episode: Episode) -> list[str]:
    frames = []
    with contextlib.closing(Cameras(episode.blueprint.scene, FRAME, "balanced")) as cameras:
        for share in MOMENTS:
            cameras.show(episode.scales, episode.states[round(share * (len(episode.states) - 1))])
            frames.append(picture(cameras.render(FRONT_CAMERA)))
    return frames
