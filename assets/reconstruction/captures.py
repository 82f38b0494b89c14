"""Read a folder of depth images, photographs and masks, as cameras and their tools save them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from simgen.assets.editing.pictures import MAX_PIXELS, PICTURE_SUFFIXES, as_rgb, open_picture, resized
from simgen.assets.geometry.camera import Pinhole
from simgen.core.errors import InputError
from simgen.core.yaml_text import read_yaml

MAX_VIEWS, MAX_SIDE = 8, 960  # Larger images are thinned to this many pixels a side.
USUAL_FOV = 60.0  # degrees across
RANGE = (0.02, 10.0)  # m, within which the middle depth of a view must lie
_ROLES = {"depth": "depth", "depths": "depth", "mask": "mask", "masks": "mask", "seg": "mask", "segmentation": "mask"}
_ROLES |= dict.fromkeys(("color", "colour", "colors", "rgb", "image", "images"), "color")
_CAMERA_FILE = re.compile(r"(camera|intrinsic).*\.(json|ya?ml)", re.IGNORECASE)


@dataclass(frozen=True)
class Capture:
    """`depth` is along the camera's axis in metres, and 0 where there is none. `mask` marks the object."""

    name: str
    pinhole: Pinhole
    depth: np.ndarray | None
    color: np.ndarray | None
    mask: np.ndarray | None


def capture_files(folder: Path) -> list[Path]:
    """The images and camera files in a folder, and in folders of it such as depth/ and rgb/."""
    if not folder.is_dir():
        raise InputError(f"{folder} is no folder. Put the views of one object into one.")
    folders = [folder, *(each for each in sorted(folder.iterdir()) if each.is_dir() and each.name.lower() in _ROLES)]
    files = (file for each in folders for file in sorted(each.iterdir()) if file.is_file() and file.name[0] != ".")
    return [
        file
        for file in files
        if file.suffix.lower() in (*PICTURE_SUFFIXES, ".npy") or _CAMERA_FILE.fullmatch(file.name)
    ]


def read_captures(folder: Path, fov: float | None, depth_scale: float | None, notes: list[str]) -> list[Capture]:
    """Files belong to one view if their paths differ only in a word such as depth, color or mask."""
    views: dict[str, dict[str, Path]] = {}
    cameras = []
    for file in capture_files(folder):
        if _CAMERA_FILE.fullmatch(file.name):
            cameras.append(file)
            continue
        words = re.findall(r"[^\W\d_]+|\d+", file.relative_to(folder).with_suffix("").as_posix().lower())
        name = "_".join(word.zfill(6) if word.isdigit() else word for word in words if word not in _ROLES)
        roles = {_ROLES[word] for word in words if word in _ROLES}
        role = next((each for each in ("mask", "depth", "color") if each in roles), None) or _role_of(file)
        if (other := views.setdefault(name, {}).setdefault(role, file)) != file:
            raise InputError(f"{other} and {file} are both the {role} of one view. Keep one.")
    if not 0 < len(views) <= MAX_VIEWS:
        raise InputError(
            f"{folder} holds {len(views)} views, and it takes 1 to {MAX_VIEWS}, such as 0_depth.png with 0_color.jpg."
        )
    if lone := [
        files for files in views.values() if "depth" not in files and any("depth" in each for each in views.values())
    ]:
        raise InputError(f"{next(iter(lone[0].values()))} has no depth image of the same name, as the other views do.")
    camera = read_yaml(cameras[0]) if cameras and not fov else {}
    if not cameras and not fov:
        notes.append(
            f"There is no camera.json, so the view is taken to be {USUAL_FOV:g} degrees wide. Correct it with fov=."
        )
    return [_capture(views[name], camera, cameras, fov, depth_scale) for name in sorted(views)]


def _role_of(file: Path) -> str:
    return "depth" if file.suffix.lower() == ".npy" or open_picture(file).mode[0] in "IF" else "color"


def _capture(
    files: dict[str, Path], camera: Any, sources: list[Path], fov: float | None, scale: float | None
) -> Capture:
    stated = camera.get("depth_scale") if isinstance(camera, Mapping) else None
    depth = _depth(files["depth"], scale, stated) if "depth" in files else None
    color = as_rgb(open_picture(files["color"])) if "color" in files else None
    mask = _array(files["mask"]) if "mask" in files else None
    main = depth if depth is not None else color
    if main is None:
        raise InputError(f"{files['mask']} has no picture of the same name.")
    height, width = main.shape[:2]
    for role, image in (("color", color), ("mask", mask)):
        if image is not None and abs(image.shape[0] * width / (image.shape[1] * height) - 1) > 0.02:
            raise InputError(f"{files[role]} has other proportions than its depth. Align the two, as camera tools can.")
    if mask is not None:
        mask = mask[..., :3].max(axis=2) if mask.ndim == 3 else mask
        mask = resized(mask > mask.max() / 2 * (len(np.unique(mask)) > 16), main.shape, smooth=False) > 0.5
    color = color if color is None else resized(color, main.shape, smooth=False) / 255
    own = (
        _pinhole(camera, width, height, sources[0])
        if sources and not fov
        else Pinhole.of(width, height, fov or USUAL_FOV)
    )
    step = -(-max(width, height) // MAX_SIDE)
    depth, color, mask = (None if each is None else each[::step, ::step] for each in (depth, color, mask))
    pinhole = Pinhole(-(-width // step), -(-height // step), *(value / step for value in own[2:]))
    return Capture((files.get("depth") or files["color"]).name, pinhole, depth, color, mask)


def _array(file: Path) -> np.ndarray:
    if file.suffix.lower() != ".npy":
        return np.asarray(open_picture(file))
    try:
        values = np.lib.format.open_memmap(file, "r").squeeze()
    except (OSError, ValueError, EOFError) as error:
        raise InputError(f"{file} is damaged: {error}") from None
    if values.ndim != 2 or values.size > MAX_PIXELS or values.dtype.kind not in "biuf":
        raise InputError(f"{file} holds {values.dtype} of shape {values.shape}, and an image is rows of numbers.")
    return np.array(values)


def _depth(file: Path, scale: float | None, stated: Any) -> np.ndarray:
    """Whole numbers are millimetres and real ones metres, unless a scale says otherwise."""
    values = _array(file)
    if values.ndim != 2 or values.dtype.itemsize == 1:
        raise InputError(f"{file} is only a picture of depth. Save the depth itself, as 16-bit PNG or as .npy.")
    whole = values.dtype.kind != "f"
    depth = np.nan_to_num(values.astype(float), nan=0, posinf=0, neginf=0).clip(0) * (values != 65535)
    if not depth.any():
        raise InputError(f"{file} holds no depth: it is all zero or NaN.")
    if scale is None and whole and isinstance(stated, int | float) and stated > 0 and stated != 1:
        scale = min(stated, 1 / stated)  # Tools write metres a unit, or units a metre.
    middle = float(np.median(depth[depth > 0]))
    scale = scale or (0.001 if whole or middle > RANGE[1] else 1.0)
    if not RANGE[0] <= middle * scale <= RANGE[1]:
        raise InputError(
            f"{file} would be {middle * scale:.3g} m away. Give depth_scale=, the metres in one of its units."
        )
    return depth * scale


def _pinhole(camera: Any, width: int, height: int, source: Path) -> Pinhole:
    """From fx, fy, cx and cy, or from a matrix in either order, as Open3D, ROS, BOP and RealSense write them."""
    try:
        keys = {str(key).lower(): value for key, value in camera.items()}
        matrices = [
            keys[key] for key in ("intrinsic_matrix", "k", "cam_k", "camera_matrix", "intrinsics") if key in keys
        ]
        if matrices:
            matrix = np.array(matrices[0]["data"] if isinstance(matrices[0], Mapping) else matrices[0], float).reshape(
                3, 3
            )
            numbers = (matrix.T if matrix[2, :2].any() else matrix)[[0, 1, 0, 1], [0, 1, 2, 2]]
        else:
            numbers = np.array([keys["fx"], keys["fy"], *(keys.get(f"c{n}", keys.get(f"pp{n}")) for n in "xy")], float)
        zoom = width / float(keys.get("width", keys.get("image_width", width)))
    except (AttributeError, KeyError, TypeError, ValueError, ZeroDivisionError):
        raise InputError(f"{source} should give fx, fy, cx and cy in pixels, or a 3 by 3 matrix K.") from None
    fx, fy, cx, cy = (numbers * zoom + (zoom - 1) * np.array([0, 0, 0.5, 0.5])).tolist()
    if not (0.1 * width < min(fx, fy) <= max(fx, fy) < 100 * width and 0 < cx < width and 0 < cy < height):
        raise InputError(
            f"{source} does not suit images of {width} x {height}. It should give fx, fy, cx and cy in pixels."
        )
    return Pinhole(width, height, fx, fy, cx, cy)
