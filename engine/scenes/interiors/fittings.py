"""What rooms are fitted with, as a few boxes each. Lengths are in metres."""

from collections.abc import Iterator

from simgen.assets.colors import CHARCOAL, STEEL, shade
from simgen.physics.solids import FLOOR_Z, Rgba, Span
from simgen.scenes.interiors.interior import BACK, DEPTH, LEFT, RIGHT, RUNS, SIDE_RUN, Fitting, Ledge, Wall

BOARD = 0.035  # a worktop's or a shelf's thickness
SHELF_DEPTH = 0.24
PLINTH = 0.1
GAP = 0.008  # round each door
WHITE: Rgba = (0.95, 0.95, 0.95, 1.0)
SKY: Rgba = (0.74, 0.92, 1.0, 1.0)
HEDGE: Rgba = (0.5, 0.72, 0.45, 1.0)
IN_VIEW = -0.3  # y from which the usual front camera sees the back wall
SIDE_IN_VIEW = 0.3  # and x up to which it sees a side wall
APPLIANCE = 0.6  # of worktop that is kept at its full depth, for such as a microwave


def divided(span: Span, width: float, gap: float = 0.0) -> list[Span]:
    """Equal parts of about this width."""
    count = max(1, round((span[1] - span[0]) / width))
    step = (span[1] - span[0]) / count
    return [(span[0] + k * step + gap, span[0] + (k + 1) * step - gap) for k in range(count)]


def units(wall: Wall, along: Span, depth: float, z: Span, color: Rgba, drawers: int = 1) -> Iterator[Fitting]:
    """A row of cupboards, or of chests of `drawers`, with a bar on each front."""
    yield Fitting(wall.box(along, (0, depth), z), shade(color, 0.72))
    for left, right in divided(along, 0.5, GAP):
        for bottom, top in divided(z, (z[1] - z[0]) / drawers, GAP):
            middle, grip = (left + right) / 2, bottom + 0.05 if z[0] > 0 else top - 0.07
            yield Fitting(wall.box((left, right), (depth, depth + 0.018), (bottom, top)), color)
            yield Fitting(wall.box((middle - 0.08, middle + 0.08), (depth, depth + 0.04), (grip, grip + 0.018)), STEEL)


def base_units(wall: Wall, along: Span, top: float, color: Rgba, drawers: int = 1) -> Iterator[Fitting]:
    """Units that stand on a plinth, under a worktop whose surface is at `top`."""
    yield Fitting(wall.box(along, (0, DEPTH - 0.1), (FLOOR_Z, FLOOR_Z + PLINTH)), CHARCOAL)
    yield from units(wall, along, DEPTH - 0.04, (FLOOR_Z + PLINTH, top - BOARD), color, drawers)


def worktops(top: float, color: Rgba) -> Iterator[Fitting]:
    """One along the back wall, and one along each side."""
    for wall, run in RUNS:
        yield Fitting(wall.box(run, (0, DEPTH), (top - BOARD, top)), color, solid=True)


def legs(top: float, color: Rgba) -> Iterator[Fitting]:
    for wall, run in RUNS:
        for _, end in divided(run, 1.0):
            yield Fitting(wall.box((end - 0.06, end), (DEPTH - 0.09, DEPTH - 0.03), (FLOOR_Z, top - BOARD)), color)


def shelf(wall: Wall, along: Span, top: float, color: Rgba) -> Iterator[Fitting]:
    yield Fitting(wall.box(along, (0, SHELF_DEPTH), (top - BOARD, top)), color, solid=True)
    for at in (along[0] + 0.1, along[1] - 0.12):
        yield Fitting(wall.box((at, at + 0.02), (0, 0.14), (top - BOARD - 0.05, top - BOARD)), CHARCOAL)


def picture(wall: Wall, along: Span, z: Span, frame: Rgba, color: Rgba) -> Iterator[Fitting]:
    yield Fitting(wall.box(along, (0, 0.02), z), frame)
    yield Fitting(wall.box((along[0] + 0.03, along[1] - 0.03), (0, 0.024), (z[0] + 0.03, z[1] - 0.03)), color)


def window(wall: Wall, along: Span, z: Span) -> Iterator[Fitting]:
    yield Fitting(wall.box(along, (0, 0.02), z), WHITE)
    yield Fitting(wall.box((along[0] - 0.03, along[1] + 0.03), (0, 0.06), (z[0] - 0.025, z[0])), WHITE)
    for pane in divided((along[0] + 0.02, along[1] - 0.02), 0.42, 0.02):
        yield Fitting(wall.box(pane, (0, 0.024), (z[0] + 0.04, z[0] + 0.18)), HEDGE)
        yield Fitting(wall.box(pane, (0, 0.024), (z[0] + 0.18, z[1] - 0.04)), SKY)


def ledge(wall: Wall, along: Span, out: Span, z: float, headroom: float, spare: bool = False) -> Ledge:
    x, y, _ = wall.box(along, out, (z, z))
    return Ledge(x, y, z, wall.facing, headroom, spare)


def worktop_ledges(top: float, headroom: float, back: Span) -> Iterator[Ledge]:
    """A place for one appliance, a deep row by the wall, and a row before it for small things. `back` is in view."""
    corner = SIDE_RUN[0] + 0.02
    side = (corner + APPLIANCE, SIDE_IN_VIEW)
    yield ledge(LEFT, (corner, side[0]), (0.01, DEPTH), top, headroom)
    runs = [
        (BACK, back, False),
        (LEFT, side, False),
        (BACK, (-back[1], IN_VIEW - 0.02), True),
        (RIGHT, (corner, SIDE_RUN[1]), True),
    ]
    runs.append((LEFT, (SIDE_IN_VIEW, SIDE_RUN[1]), True))
    for wall, along, spare in runs:
        yield ledge(wall, along, (0.01, 0.4), top, headroom, spare)
        yield ledge(wall, along, (0.4, DEPTH), top, 0.2, spare)


def shelf_ledge(wall: Wall, along: Span, top: float) -> Ledge:
    return ledge(wall, along, (0.0, SHELF_DEPTH), top, 0.3, spare=wall == RIGHT)
