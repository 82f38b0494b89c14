"""Draw an episode from its states, after it was simulated."""

import contextlib
from pathlib import Path

from simgen.core.errors import SimgenError
from simgen.datasets.recording import Recording
from simgen.datasets.video import EncodedVideo, VideoEncoder
from simgen.envs.cameras import Cameras
from simgen.envs.options import Viewing
from simgen.physics import gl
from simgen.world.blueprint import CONTROL_HZ, Blueprint


def film(
    blueprint: Blueprint, seed: int, recording: Recording, viewing: Viewing, folder: Path
) -> dict[str, EncodedVideo]:
    """Write ``<camera>.mp4`` into `folder` for each camera. Frame t shows the state before action t."""
    if not viewing.cameras:
        return {}
    height, width = viewing.resolution
    scene, appearance = blueprint.scene, blueprint.appearance_of(seed, 0)
    with contextlib.ExitStack() as stack:
        # A renderer for each episode costs little beside its frames, and no picture can depend on an earlier one.
        cameras = stack.enter_context(contextlib.closing(Cameras(scene, viewing.resolution, viewing.quality)))
        encoders = {
            name: stack.enter_context(VideoEncoder(folder / f"{name}.mp4", width=width, height=height, fps=CONTROL_HZ))
            for name in viewing.cameras
        }
        for state in recording.states[:-1]:
            cameras.show(recording.start.scales, state, appearance)
            for name, encoder in encoders.items():
                encoder.add(cameras.render(name))
        return {name: encoder.close() for name, encoder in encoders.items()}


def why_no_gl() -> str | None:
    """Why nothing can be drawn here and how to mend that, or None if drawing works."""
    try:
        gl.open_context(height=8, width=8).free()
    except SimgenError as error:
        return str(error)
    return None
