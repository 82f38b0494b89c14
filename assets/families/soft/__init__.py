"""Things that bend or squash, and the guides that a rope is laid by. No room has them unless a task asks."""

from simgen.assets.families.soft import cloth, line, lumps, post, rope
from simgen.assets.family import Family

FAMILIES: dict[str, Family] = {
    "cloth": cloth.FAMILY,
    "line": line.FAMILY,
    "post": post.FAMILY,
    "rope": rope.FAMILY,
    "soft_ball": lumps.BALL,
    "soft_block": lumps.BLOCK,
}
