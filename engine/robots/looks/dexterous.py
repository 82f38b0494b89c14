"""The Panda's arm with an Allegro Hand: dark links and pale fingertips. The numbers are in each link's frame."""

from functools import cache

from simgen.robots.looks import panda
from simgen.robots.looks.loft import Look
from simgen.robots.looks.parts import BLACK, CHARCOAL, METAL, Parts, block, drawn, rounded, turned

PAD = 0.012  # m: the fingertips' radius


@cache
def look() -> Look:
    hand: dict[str, Parts] = {
        "bracket": {METAL: [turned("z", (0, 0.032), (0.04, 0.028))]},
        "palm": {BLACK: [block((-0.024, 0.01), (-0.055, 0.055), (-0.093, 0), 0.008)]},
        "th_base": {CHARCOAL: [block((-0.036, -0.004), (-0.007, 0.02), (-0.008, 0.04), 0.004)]},
        "th_proximal": _link(0.018),
        "th_medial": _link(0.051),
        "th_distal": _tip(0.043),
    }
    for finger in ("ff", "mf", "rf"):
        links = {"base": _link(0.016), "proximal": _link(0.054), "medial": _link(0.038), "distal": _tip(0.029)}
        hand |= {f"{finger}_{name}": parts for name, parts in links.items()}
    return {name: parts for name, parts in panda.look().items() if name.startswith("link")} | dict(drawn(hand))


def _link(length: float) -> Parts:
    return {
        BLACK: [block((-0.009, 0.009), (-0.011, 0.011), (0, length), 0.003)],
        METAL: [block((-0.007, 0.007), (-0.012, 0.012), (-0.007, 0.007))],
    }


def _tip(length: float) -> Parts:
    return {**_link(length - PAD), panda.WHITE: [rounded("z", length - PAD, length, PAD)]}
