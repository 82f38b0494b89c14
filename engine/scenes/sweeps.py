"""The table that must be left free round an object, for what swings out of it and for the hand that works there."""

from collections.abc import Mapping

from simgen.assets.affordances import Affordances
from simgen.physics.spatial import add, rotate, times, turn

HAND_ROOM = 0.1  # m beyond an open drawer, for the hand that pulls it
WRIST_ROOM = 0.24  # m before a covered cavity, for the wrist that reaches in
DOOR_ROOM = 0.11  # m to the hinge's side, where an open door's handle and the hand end up
SWITCH_ROOM = 0.14  # m before a control that is pressed from the front


def swept(shape: Affordances, parts: Mapping[str, Affordances]) -> Affordances:
    """An object's bounds, stretched to take in the use of these parts of it."""
    (back, left, _), (front, right, top) = shape.low, shape.high
    for part in parts.values():
        if part.area and part.area.roofed:
            front = max(front, shape.high[0] + WRIST_ROOM)
        match part.joint and part.joint.kind:
            case "drawer":
                front = max(front, part.high[0] + part.travel + HAND_ROOM)
            case "door":
                front, left = max(front, part.origin[0] + part.high[1] + 0.02), min(left, part.origin[1] - DOOR_ROOM)
            case "lid":
                back, front = back - 0.06, max(front, shape.high[0] + SWITCH_ROOM)
            case "switch" | "button" if part.origin[0] > shape.high[0]:
                front = max(front, shape.high[0] + SWITCH_ROOM)
    return Affordances(low=(back, left, 0), high=(front, right, top), round=shape.round)


def with_parts(shape: Affordances, parts: Mapping[str, Affordances]) -> Affordances:
    """An object's bounds, with the handles and controls that stand out of its front."""
    front = max([shape.high[0], *(part.origin[0] + part.high[0] for part in parts.values())])
    return Affordances(low=shape.low, high=(front, *shape.high[1:]), round=shape.round)


def handle_arc(part: Affordances) -> list[tuple[float, float]]:
    """Where a hinged part's handle passes, seen from above in its owner's frame."""
    assert part.joint is not None
    turns = [turn(times(part.joint.axis, share * part.travel)) for share in (0.0, 0.35, 0.65, 0.95)]
    return [add(part.origin, rotate(quat, part.grasps[0].point))[:2] for quat in turns]
