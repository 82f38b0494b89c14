"""Work out the sizes at which the largest guest fits the smallest host."""

from functools import lru_cache
from math import pi, prod

from simgen.assets import COLORS, FAMILIES
from simgen.assets.affordances import Affordances
from simgen.assets.family import Piece
from simgen.scenes.naming import lid_of, owner_of, resolved, shape_of
from simgen.scenes.outlines import outline_of, slack
from simgen.scenes.places import is_table
from simgen.scenes.postures import turned
from simgen.scenes.spec import Condition, Size
from simgen.tasks.planner import plan
from simgen.tasks.refinement.editor import FOOTPRINT, HEIGHT, Axes, Draft
from simgen.tasks.skills.spots.hosts import HEADROOM, SNUG_GAP, WALL_GAP, exposed, postures_for
from simgen.tasks.skills.spots.spot import turns_for

PACKED, ELBOWS = 0.8, 0.025  # of a floor that its contents may cover, each with this many metres round it
NUDGE = 0.04  # the step in size by which a fit is searched for
HAND_HEIGHT = 0.075  # m that a slanted hand needs over what it carries under a roof


def make_all_fit(draft: Draft) -> Draft:
    """Mend every misfit that the start or the plan has, since one round would show only the first."""
    scene = draft.task.scene
    start = resolved(scene, scene.relations)
    for condition in dict.fromkeys((*start, *(step.condition for step in plan(draft.task)))):
        if condition.predicate in ("on", "inside") and not is_table(condition.args[1]):
            draft = _make_fit(draft, condition, turning=condition not in start)
    for state in (start, resolved(scene, draft.task.goal)):
        held = [c.args for c in state if c.predicate in ("on", "inside") and not is_table(c.args[1])]
        for host in dict.fromkeys(host for _, host in held):
            if len(guests := [guest for guest, holder in held if holder == host]) > 1:
                draft = _make_room(draft, guests, host)
    return draft


def _make_room(draft: Draft, guests: list[str], host: str) -> Draft:
    """Grow a host until these have room on its floor together."""
    spread = draft.task.scene.size_spread
    needed = sum(prod(side + ELBOWS for side in _shape(draft, guest).size[:2]) for guest in guests)
    rooms = max(1, len(shape_of(draft.task.scene, host).rooms))
    while (area := _shape(draft, host).area) and needed > PACKED * rooms * (pi if area.round else 4) * prod(
        area.half
    ) * (1 - spread) ** 2:
        if (grown := draft.scaled(host, 1 + NUDGE, FOOTPRINT)) is draft:
            break
        draft = grown
    return draft


def _make_fit(draft: Draft, condition: Condition, turning: bool) -> Draft:
    guest, host = condition.args
    # The host grows first, unless it is tall furniture, which is harder to reach round when it is larger.
    tall = not draft.item(host).movable and draft.item(host).nominal_size[2] > 0.2
    while axes := _misfit(draft, condition, turning):
        grown, shrunk = draft.scaled(host, 1 + NUDGE, axes), draft.scaled(guest, 1 - NUDGE, axes)
        changed = next((each for each in ((shrunk, grown) if tall else (grown, shrunk)) if each is not draft), None)
        if changed is None:
            break
        draft = changed
    return draft


@lru_cache(maxsize=64)
def _piece(category: str, size: Size) -> Piece:
    return FAMILIES[category].build(size, COLORS["white"])


def _shape(draft: Draft, name: str) -> Affordances:
    item = draft.item(name)
    piece = _piece(item.category, item.nominal_size)
    shape = (piece.parts[name.partition(".")[2]] if "." in name else piece).affordances
    return piece.parts[shape.rooms[0]].affordances if shape.rooms else shape


def _misfit(draft: Draft, condition: Condition, turning: bool) -> Axes | None:
    """The axes along which the guest is too large, if it is so upright and, with `turning`, any other way."""
    predicate, (guest, host) = condition.predicate, condition.args
    own, holder, scene = _shape(draft, guest), _shape(draft, host), draft.task.scene
    spread = 0.0 if draft.item(guest).fits == owner_of(host) else scene.size_spread
    area = holder.area
    assert area is not None
    enclosed = bool(holder.is_drawer or area.roofed or area.door or lid_of(scene, host))
    if predicate == "on" and not enclosed and not area.cradle:
        return None
    if holder.is_drawer:
        area = exposed(area, 0.95 * holder.travel)
    area = area.replace(half=tuple(half + 0.4 * area.flare for half in area.half))
    faults = []
    for posture in postures_for(own, holder) if turning or area.snug else [""]:
        for quat in turns_for(own, posture or "upright"):
            bounds = turned(own, quat)
            room = max(min(slack(area, 1 - spread, outline_of(bounds, 1 + spread, 0, 0, yaw))) for yaw in (0, 1.5708))
            headroom = area.height * (1 - spread) - bounds.size[2] * (1 + spread)
            if enclosed and headroom < (HAND_HEIGHT if area.roofed else 2 * HEADROOM):
                faults.append(HEIGHT)
            elif room < (2 * SNUG_GAP if area.snug else 1.5 * WALL_GAP):
                faults.append(FOOTPRINT)
            else:
                return None
    return faults[0]
