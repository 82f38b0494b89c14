"""Textures that MuJoCo makes by itself, so that a stored scene needs no image. Each is grey, and takes any colour."""

from dataclasses import dataclass
from typing import NamedTuple

import mujoco

from simgen.assets.materials import Grain
from simgen.physics.solids import Rgba


@dataclass(frozen=True, kw_only=True)
class Pattern:
    """Marks on a ground, both in shades of grey.

    Attributes:
        cells: The texture's width and height.
        share: Of the cells that are marked, if `mark` is random.
        repeat: How often it repeats in two metres of a room's surface. Without that it is stretched over the whole.
    """

    cells: tuple[int, int]
    mark: str = "none"
    marked: float = 1.0
    ground: float = 1.0
    checker: float | None = None
    share: float = 0.0
    repeat: tuple[float, float] | None = None

    @classmethod
    def of(cls, grain: Grain) -> "Pattern":
        return cls(cells=grain.cells, mark="random", share=grain.share, marked=1 - grain.depth)


PATTERNS: dict[str, Pattern | None] = {
    "plain": None,
    # Specks stretched along the table read as wood grain, and show the wrist camera that it is moving.
    "grain": Pattern(cells=(256, 8), mark="random", share=0.4, marked=0.915),
    "speckle": Pattern(cells=(96, 96), mark="random", share=0.3, marked=0.91),
    "tiles": Pattern(cells=(48, 48), mark="edge", marked=0.72, repeat=(5, 5)),
    "bricks": Pattern(cells=(32, 16), mark="edge", marked=0.76, repeat=(10, 20)),
    "planks": Pattern(cells=(128, 24), mark="edge", marked=0.68, repeat=(1.5, 12)),
    "checks": Pattern(cells=(32, 32), checker=0.8, repeat=(6, 6)),
    "holes": Pattern(cells=(3, 3), mark="edge", ground=0.25, repeat=(32, 32)),
}


class Finish(NamedTuple):
    """What covers one of a room's surfaces."""

    pattern: str
    color: Rgba


def material_name(pattern: str) -> str:
    return f"room/{pattern}"


def add_patterns(spec: mujoco.MjSpec) -> None:
    """A material for every pattern, used or not, so that an episode can choose among them with no new model."""
    for name, pattern in PATTERNS.items():
        add_material(spec, material_name(name), pattern, specular=0.0)


def add_material(spec: mujoco.MjSpec, name: str, pattern: Pattern | None, **shine: float) -> None:
    material = spec.add_material(name=name, **shine)
    if pattern is None:
        return
    spec.add_texture(
        name=name,
        type=mujoco.mjtTexture.mjTEXTURE_2D,
        builtin=mujoco.mjtBuiltin.mjBUILTIN_CHECKER if pattern.checker else mujoco.mjtBuiltin.mjBUILTIN_FLAT,
        mark=getattr(mujoco.mjtMark, f"mjMARK_{pattern.mark.upper()}"),
        random=pattern.share,
        rgb1=[pattern.ground] * 3,
        rgb2=[pattern.checker or pattern.ground] * 3,
        markrgb=[pattern.marked] * 3,
        width=pattern.cells[0],
        height=pattern.cells[1],
    )
    material.textures[mujoco.mjtTextureRole.mjTEXROLE_RGB] = name
    if pattern.repeat:
        material.texuniform, material.texrepeat = True, pattern.repeat
