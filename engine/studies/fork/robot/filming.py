"""Videos of branches that play side by side."""

import contextlib
from pathlib import Path

from simgen.datasets.video import VideoEncoder
from simgen.envs.cameras import Cameras
from simgen.envs.options import Viewing
from simgen.studies.fork.robot.source import RobotSource
from simgen.world.blueprint import CONTROL_HZ


def film_branch(branch: RobotSource, viewing: Viewing, frames: int, folder: Path) -> None:
    """Write ``<camera>.mp4`` for each camera, `frames` long. A branch that ends sooner keeps its last picture."""
    height, width = viewing.resolution
    blueprint, scales = branch.blueprint, branch.origin.arrays["scales"][0]
    appearance, states = blueprint.appearance_of(*branch.key), branch.states()
    with contextlib.ExitStack() as stack:
        cameras = stack.enter_context(contextlib.closing(Cameras(blueprint.scene, viewing.resolution, viewing.quality)))
        encoders = {
            name: stack.enter_context(VideoEncoder(folder / f"{name}.mp4", width=width, height=height, fps=CONTROL_HZ))
            for name in viewing.cameras
        }
        for _ in range(frames):
            if (state := next(states, None)) is not None:
                cameras.show(scales, state, appearance)
                pictures = {name: cameras.render(name) for name in encoders}
            for name, encoder in encoders.items():
                encoder.add(pictures[name])
