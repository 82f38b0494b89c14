"""What a dataset's cameras record, and under which names."""

from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from simgen.core.errors import InputError
from simgen.datasets.backdrops import Backdrop
from simgen.datasets.columns import Feature
from simgen.datasets.video import check_size
from simgen.envs.options import Viewing
from simgen.envs.staging import Lighting, PlacedCamera

MAX_CAMERAS = 16
MAX_HELD_BYTES = 2**31 - 1  # of one camera's raw pictures in one episode, where they go into one Arrow array

DEPTH, SEGMENTATION = "observation.depth.{}", "observation.segmentation.{}"
# Not under "observation.", where LeRobot's policies would take them for the robot's state.
INTRINSICS, POSE = "calibration.{}.intrinsics", "calibration.{}.pose"

CameraName = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]{0,31}$")]


class Sensors(Viewing):
    """`cameras` lists all that record, and always takes in `extra_cameras`.

    Attributes:
        extra_cameras: Those that the user placed.
        appearance_seed: Draws each episode's textures, light and camera mounts anew, whatever it was recorded with.
        backdrop: Redraws the table, the floor and the walls by diffusion.
    """

    depth: bool = False
    segmentation: bool = False
    calibration: bool = False
    extra_cameras: dict[CameraName, PlacedCamera] = Field(default_factory=dict, max_length=MAX_CAMERAS)
    lighting: Lighting | None = None
    appearance_seed: int | None = Field(None, ge=0)
    backdrop: Backdrop | None = Field(None, exclude_if=lambda backdrop: backdrop is None)

    @model_validator(mode="before")
    @classmethod
    def _extra_cameras_record(cls, data: Any) -> Any:
        if not isinstance(data, dict) or not isinstance(extra := data.get("extra_cameras"), dict):
            return data
        named = Viewing(cameras=data.get("cameras", ())).cameras
        return data | {"cameras": (*named, *(name for name in extra if name not in named))}

    @model_validator(mode="after")
    def _can_be_recorded(self) -> Self:
        if len(set(self.cameras)) < len(self.cameras):
            raise InputError(f"A camera is named twice in {', '.join(self.cameras)}. Name each once.")
        if taken := self.extra_cameras.keys() & {"proprio", "state"}:
            raise InputError(f"{min(taken)} is a half of the observation. Give the camera another name.")
        if self.cameras:
            height, width = self.resolution
            check_size(width, height)
        for key in () if self.cameras else ("depth", "segmentation", "calibration", "lighting", "appearance_seed"):
            if getattr(self, key) is not None and getattr(self, key) is not False:
                raise InputError(f"{key} needs a camera. Add one, as in cameras=[front].")
        return self

    def features(self) -> dict[str, Feature]:
        """The columns that the cameras add, besides their videos."""
        features = {}
        for camera in self.cameras:
            if self.depth:
                features[DEPTH.format(camera)] = Feature("image", resolution=self.resolution, is_depth=True)
            if self.segmentation:
                features[SEGMENTATION.format(camera)] = Feature("image", resolution=self.resolution)
            if self.calibration:
                features[INTRINSICS.format(camera)] = Feature("float32", ("fx", "fy", "cx", "cy"))
                features[POSE.format(camera)] = Feature("float32", ("x", "y", "z", "qw", "qx", "qy", "qz"))
        return features

    def check_length(self, steps: int, raw_images: bool) -> None:
        """Raise an `InputError` if an episode of this many steps could not be held."""
        height, width = self.resolution
        per_pixel = 3 if raw_images and self.cameras else 2 if self.depth or self.segmentation else 0
        if (size := (steps + 1) * height * width * per_pixel) > MAX_HELD_BYTES:
            raise InputError(
                f"An episode may take {steps:,} steps, which at {height} x {width} is {size / 2**30:.1f} GiB of "
                "lossless pictures a camera, and the limit is 2 GiB. Choose a lower resolution."
            )
