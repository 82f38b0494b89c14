"""The sizes that words such as "small" and "tall" stand for."""

from simgen.assets import FAMILIES
from simgen.core.errors import InputError
from simgen.scenes.spec import Size

# Each episode scales each object by 1 ± 0.15, so two sizes keep their order if they are 1.15 / 0.85 = 1.353 apart.
APART = 1.37
SMALLER = 0.82

OPPOSITES = {"small": "large", "short": "tall", "narrow": "wide", "thin": "thick", "shallow": "tall", "long": "short"}
OPPOSITES |= {"large": "small", "tall": "short", "wide": "narrow", "thick": "thin"}
GREATER = ("large", "tall", "long", "wide", "thick")


def axes(word: str, category: str) -> tuple[int, ...]:
    """The axes along which a word measures a family."""
    family = FAMILIES[category]
    size = family.size
    longest = max(range(3), key=lambda axis: size[axis])
    stands = family.round or size[2] >= 0.5 * max(size)
    if word in ("small", "medium", "large"):
        return (0, 1, 2)
    if word in ("short", "long"):
        return (2,) if stands else (longest,)
    if word in ("tall", "shallow"):
        return (2,) if stands or word == "shallow" or family.fixed else (longest,)
    if word in ("wide", "narrow"):
        return (0, 1) if family.round or size[0] == size[1] else (1,) if longest == 0 and not stands else (0, 1)
    thinnest = min(range(3), key=lambda axis: size[axis])
    return (0, 1) if family.round and thinnest < 2 else (thinnest,)


def clamped(size: tuple[float, ...], category: str) -> Size:
    family = FAMILIES[category]
    x, y, z = (
        min(max(round(length, 4), low), high)
        for length, low, high in zip(size, family.smallest, family.largest, strict=True)
    )
    return (x, x if family.round else y, z)


def scaled(size: Size, factor: float, category: str, along: tuple[int, ...] = (0, 1, 2)) -> Size:
    return clamped(tuple(length * (factor if axis in along else 1) for axis, length in enumerate(size)), category)


def sized(word: str, category: str, of_three: bool = False) -> Size:
    """A size that stays on its side of its opposite in every episode. `of_three` leaves room for a medium one."""
    family, along = FAMILIES[category], axes(word, category)
    span = APART**2 if of_three else APART
    size, ordered = list(family.size), False
    for axis in along:
        least, most = family.smallest[axis], family.largest[axis]
        low = max(least, min(family.size[axis] * (1 / APART if of_three else SMALLER), most / span))
        high = min(most, low * span)
        ordered = ordered or high >= 0.999 * low * span
        size[axis] = high if word in GREATER else (low * high) ** 0.5 if word == "medium" else low
    if not ordered:
        name = category.replace("_", " ")
        raise InputError(f"A {name} comes in too few sizes for {word!r} to tell one from another. Use a colour.")
    return clamped(tuple(size), category)


def measured(size: Size, length: float, category: str, along: tuple[int, ...] | None = None) -> Size:
    """The size with a length in metres along these axes, or with all of it scaled until its longest is that."""
    family = FAMILIES[category]
    axis = along[0] if along else max(range(3), key=lambda axis: size[axis])
    if not family.smallest[axis] <= length <= family.largest[axis]:
        raise InputError(
            f"A {category.replace('_', ' ')} is made from {100 * family.smallest[axis]:g} to "
            f"{100 * family.largest[axis]:g} cm that way, and not {100 * length:g} cm."
        )
    return scaled(size, length / size[axis], category, along or (0, 1, 2))
