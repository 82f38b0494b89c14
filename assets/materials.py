"""The materials that a sentence or a task file may name."""

from dataclasses import dataclass

from simgen.physics.solids import Rgba


@dataclass(frozen=True, kw_only=True)
class Grain:
    """A pattern of darker specks, which a colour is multiplied by.

    Attributes:
        cells: Along and across it. Unequal counts stretch the specks into streaks.
        share: Of the cells that are darker, and `depth` is by how much.
    """

    cells: tuple[int, int]
    share: float
    depth: float


@dataclass(frozen=True, kw_only=True)
class Material:
    """How a material looks, and what it weighs.

    Attributes:
        colors: What a thing that is said to be made of it looks like unpainted. Empty if that may be any colour.
        specular, shininess: How bright and how tight its highlight is, from 0 to 1.
        heft: A thing's mass beside the same one in plastic. It is far from the ratio of the densities, because a
            denser material is made thinner.
        tint: A colour that is mixed into its paint, by the share that its alpha gives: a pale glaze, a dull rubber.
    """

    colors: tuple[str, ...] = ()
    specular: float
    shininess: float
    heft: float
    opacity: float = 1.0
    tint: Rgba = (0.0, 0.0, 0.0, 0.0)
    grain: Grain | None = None

    def finished(self, paint: Rgba) -> Rgba:
        share = self.tint[3]
        red, green, blue = (own + share * (mixed - own) for own, mixed in zip(paint[:3], self.tint[:3], strict=True))
        return red, green, blue, paint[3] * self.opacity


MATERIALS: dict[str, Material] = {
    "cardboard": Material(
        colors=("beige", "brown"), specular=0.0, shininess=0.1, heft=0.8, tint=(0.7, 0.56, 0.38, 0.12)
    ),
    "ceramic": Material(
        colors=("white", "blue", "beige"), specular=0.8, shininess=0.5, heft=1.25, tint=(1.0, 1.0, 0.97, 0.12)
    ),
    "glass": Material(
        colors=("white", "blue", "green"),
        specular=1.0,
        shininess=0.9,
        heft=1.25,
        opacity=0.6,
        tint=(0.55, 0.85, 0.95, 0.25),
    ),
    "metal": Material(
        colors=("silver", "gray", "gold"), specular=1.0, shininess=0.2, heft=1.35, tint=(0.6, 0.62, 0.66, 0.15)
    ),
    "organic": Material(specular=0.25, shininess=0.3, heft=1.0),
    "paper": Material(colors=("white", "beige"), specular=0.0, shininess=0.1, heft=0.75, tint=(1.0, 1.0, 1.0, 0.06)),
    "plastic": Material(specular=0.4, shininess=0.5, heft=1.0),
    "rubber": Material(
        colors=("black", "red", "yellow"), specular=0.05, shininess=0.1, heft=1.05, tint=(0.1, 0.1, 0.1, 0.14)
    ),
    "stone": Material(
        colors=("gray", "white", "black"),
        specular=0.2,
        shininess=0.4,
        heft=1.5,
        grain=Grain(cells=(32, 32), share=0.35, depth=0.3),
    ),
    "wicker": Material(
        colors=("beige", "brown"),
        specular=0.05,
        shininess=0.1,
        heft=0.85,
        grain=Grain(cells=(16, 64), share=0.45, depth=0.35),
    ),
    "wood": Material(
        colors=("brown", "beige"),
        specular=0.1,
        shininess=0.2,
        heft=1.05,
        grain=Grain(cells=(4, 64), share=0.4, depth=0.18),
    ),
}
