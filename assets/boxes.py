"""Things that collide as boxes, and the ways to pinch them."""

from itertools import permutations
from math import prod

import numpy as np

from simgen.assets.affordances import Affordances, Area, Grasp
from simgen.assets.family import Look, Piece
from simgen.assets.meshes import blocks
from simgen.physics.solids import Rgba, Solid, Span, Vector

PAD = 0.012  # m of handle that a finger needs to each side of a pinch
LEVER = 0.025  # m from the centre of mass at which a pinch still keeps a light tool level
TAB_ROOT, TAB_LIFT = 0.003, 0.001  # m that a tab sinks into a round edge, and is off the ground to save contacts


def slab(x: Span, y: Span, z: Span) -> Solid:
    """The box between these bounds."""
    half, middle = zip(*(((high - low) / 2, (high + low) / 2) for low, high in (x, y, z)), strict=True)
    return Solid(shape="box", size=half, pos=middle)


def centered_slab(x: Span, half_width: float, z: Span) -> Solid:
    """One that the xz plane cuts in half."""
    return slab(x, (-half_width, half_width), z)


def box_grasps(box: Solid) -> list[Grasp]:
    """From every face of an axis-aligned box, across each of the other two axes."""
    half, axes = np.array(box.size), np.eye(3)
    return [
        Grasp(
            point=tuple(box.pos + side * half * axes[face]),
            approach=tuple(-side * axes[face]),
            across=tuple(axes[across]),
            width=2 * half[across],
            depth=2 * half[face],
            span=half[3 - face - across],
        )
        for face, across in permutations(range(3), 2)
        for side in (1, -1)
    ]


def boxed(size: Vector, solids: list[Solid], looks: list[Look], grasps: list[Grasp], flat_top: bool = False) -> Piece:
    """A thing that fills `size`. Others can stand on a `flat_top`."""
    x, y, h = size[0] / 2, size[1] / 2, size[2]
    top = Area(center=(0, 0, h), half=(x, y)) if flat_top else None
    shape = Affordances(low=(-x, -y, 0), high=(x, y, h), grasps=tuple(grasps), area=top)
    return Piece(solids=solids, looks=looks, affordances=shape)


def cuboid(size: Vector, looks: list[Look], flat_top: bool = True) -> Piece:
    """A thing that collides as one box."""
    box = centered_slab((-size[0] / 2, size[0] / 2), size[1] / 2, (0, size[2]))
    return boxed(size, [box], looks, box_grasps(box), flat_top)


def handled(size: Vector, handle: Solid, heads: list[Solid], looks: list[Look]) -> Piece:
    """A tool that lies along x with its handle towards -x. It is pinched there, as near its balance as can be."""
    solids = [handle, *heads]
    balance = np.average([solid.pos[0] for solid in solids], weights=[prod(solid.size) for solid in solids])
    room = handle.size[0] - PAD
    x = float(np.clip(balance, handle.pos[0] - room, handle.pos[0] + room))
    slide = min(PAD + room - abs(x - handle.pos[0]), PAD + LEVER)
    grasps = [
        grasp if grasp.approach[0] else grasp.replace(point=(x, *grasp.point[1:]), span=slide)
        for grasp in box_grasps(handle)
        if not grasp.across[0] and grasp.approach[0] >= 0
    ]
    return boxed(size, solids, looks, grasps)


def with_tab(piece: Piece, length: float, width: float, color: Rgba) -> Piece:
    """A flat thing with a tab along +x, by which it can be lifted however wide it is."""
    edge, side, top = piece.affordances.high
    tab = centered_slab((edge - TAB_ROOT, edge + length), width / 2, (TAB_LIFT, top))
    pinch = Grasp(point=(edge + length / 2, 0, top), approach=(0, 0, -1), across=(0, 1, 0), width=width, depth=top)
    return Piece(
        solids=[*piece.solids, tab],
        looks=[*piece.looks, (blocks([tab]), color)],
        affordances=piece.affordances.replace(high=(edge + length, side, top), grasps=(pinch,)),
    )
