"""Draw an episode from its states, after it was simulated."""

import contextlib
from collections.abc import Callable
from pathlib import Path

import numpy as np

from simgen.core.errors import SimgenError
from simgen.core.seeding import rng
from simgen.datasets.backdrops import Decorator
from simgen.datasets.columns import video_key
from simgen.datasets.recording import Recording
from simgen.datasets.sensors import DEPTH, INTRINSICS, POSE, SEGMENTATION, Sensors
from simgen.datasets.video import EncodedVideo, VideoEncoder
from simgen.envs.cameras import Cameras
from simgen.envs.options import Viewing
from simgen.physics import gl
from simgen.scenes.appearance import Appearance
from simgen.world.blueprint import CONTROL_HZ, Blueprint

Readings = dict[str, np.ndarray]
"""One moment, by feature: each camera's RGB image, and whatever else `Sensors.features` lists."""


def film(
    blueprint: Blueprint,
    seed: int,
    recording: Recording,
    viewing: Viewing,
    folder: Path,
    take: Callable[[Readings], None] = lambda readings: None,
    take_last: bool = False,
) -> dict[str, EncodedVideo]:
    """Write ``<camera>.mp4`` into `folder` for each camera. Frame t shows the state before action t.

    `take` is given each frame's readings, and with `take_last` those of the state after the last action too.
    """
    if not viewing.cameras:
        return {}
    sensors = viewing if isinstance(viewing, Sensors) else Sensors(**dict(viewing))
    height, width = sensors.resolution
    appearance = _appearance(blueprint, seed, sensors)
    decorator = Decorator(sensors.backdrop, seed) if sensors.backdrop else None
    with contextlib.ExitStack() as stack:
        # A renderer for each episode costs little beside its frames, and no picture can depend on an earlier one.
        cameras = Cameras(
            blueprint.scene, (height, width), sensors.quality, placed=sensors.extra_cameras, lighting=sensors.lighting
        )
        stack.callback(cameras.close)
        encoders = {
            name: stack.enter_context(VideoEncoder(folder / f"{name}.mp4", width=width, height=height, fps=CONTROL_HZ))
            for name in sensors.cameras
        }
        for step, state in enumerate(recording.states[: len(recording) + take_last]):
            cameras.show(recording.start.scales, state, appearance)
            take(readings := _read(cameras, sensors, decorator))
            for name, encoder in encoders.items() if step < len(recording) else ():
                encoder.add(readings[video_key(name)])
        return {name: encoder.close() for name, encoder in encoders.items()}


def why_no_gl() -> str | None:
    """Why nothing can be drawn here and how to mend that, or None if drawing works."""
    try:
        gl.open_context(height=8, width=8).free()
    except SimgenError as error:
        return str(error)
    return None


def _appearance(blueprint: Blueprint, seed: int, sensors: Sensors) -> Appearance | None:
    if sensors.appearance_seed is None:
        return blueprint.appearance_of(seed, 0)
    # Within the episode's own split, so that a look which is held out stays so.
    return Appearance.draw(
        rng(seed, "new appearance", sensors.appearance_seed), blueprint.settings.split_of("appearance")
    )


def _read(cameras: Cameras, sensors: Sensors, decorator: Decorator | None) -> Readings:
    readings = {}
    for name in sensors.cameras:
        readings[video_key(name)] = cameras.render(name)
        if sensors.depth or sensors.segmentation or decorator:
            metres, segments = cameras.measure(name)
            if decorator:
                image, calibration = readings[video_key(name)], cameras.calibration(name)
                readings[video_key(name)] = decorator.decorate(image, metres, segments, calibration)
            if sensors.depth:
                readings[DEPTH.format(name)] = np.rint(1000 * metres).astype(np.uint16)
            if sensors.segmentation:
                readings[SEGMENTATION.format(name)] = segments
        if sensors.calibration:
            intrinsics, pose = (numbers.astype(np.float32) for numbers in cameras.calibration(name))
            readings |= {INTRINSICS.format(name): intrinsics, POSE.format(name): pose}
    return readings
