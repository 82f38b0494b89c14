"""What a layout must leave for the plan: reach, the way in for the hand, a door's swing, and room for what comes."""

from collections.abc import Callable
from math import cos, hypot, sin

from simgen.scenes.bearings import gap_between
from simgen.scenes.compile import CompiledObject, CompiledScene
from simgen.scenes.floor_plan import shoulders
from simgen.scenes.layout.anchors import BESIDE_GAP
from simgen.scenes.layout.attempt import Attempt, Pose
from simgen.scenes.naming import owner_of
from simgen.scenes.outlines import Outline
from simgen.scenes.places import PLACES, workable_part
from simgen.scenes.regions import places
from simgen.scenes.relations import SIDES
from simgen.scenes.spec import Condition
from simgen.scenes.sweeps import handle_arc

BETWEEN_ROOM = (0.08, 0.2)  # m by which the gap between two things is longer than what goes there
EASY_MARGIN = 0.07  # m past the arm's nearest reach, within which its elbow is nearly folded shut
APPROACH_ROOM = 0.03  # m more clearance, for the hand, between a thing to be picked up and a taller one
FOLDING_ROOM = 0.08  # m more round a cloth that is to be folded, to turn it in and for the hand to lean over
HANDLE_MARGIN = 0.09  # m past the arm's nearest reach, for a hand that leans back from a handle
TALLER = 0.015  # m by which a neighbour must stand over a thing to meet the hand that picks it up
SHARED_REACH = 0.9  # of an arm's longest, within which it can work on a thing
_NAMED = {"in_left_hand": {0}, "in_right_hand": {1}, "in_both_hands": {0, 1}}
KEPT_GAP = 0.02  # m round the room that is kept


class Foresight:
    """`last` gives whichever of some objects is placed last, at which point room can be kept by them."""

    def __init__(self, scene: CompiledScene, last: Callable[[tuple[str, ...]], str]) -> None:
        self._scene, shapes = scene, scene.affordances()
        self._fixed = {item.id for item in scene.objects if item.fixed}
        self._worked = {owner_of(name) for c in (*scene.planned, *filter(places, scene.relations)) for name in c.args}
        self._folded = {c.args[0] for c in scene.planned if c.predicate == "folded"}
        self._picked = {c.args[0] for c in scene.planned if c.predicate == "grasped"}
        self._swings: dict[str, list[tuple[float, float]]] = {item.id: [] for item in scene.objects}
        for name in dict.fromkeys(c.args[0] for c in scene.planned if c.predicate in ("open", "closed")):
            self._swings[owner_of(name)] += [] if shapes[name].is_drawer else handle_arc(shapes[name])
        self._shoulders = shoulders(scene.robot) if len(scene.robot.arms) > 1 and not scene.robot.wheeled else []
        self._coming: dict[str, list[Condition]] = {item.id: [] for item in scene.objects}
        moved: set[str] = set()
        for condition in (*(r for r in scene.relations if r.predicate == "between"), *scene.planned):
            if condition.predicate in (*SIDES, "between") and not moved & set(condition.args[1:]):
                self._coming[last(condition.args[1:])].append(condition)
            if len(condition.args) > 1 and condition in scene.planned:
                moved.add(condition.args[0])

    def begin(self, attempt: Attempt) -> None:
        """Keep room in the named places to which something will go."""
        for condition in self._scene.planned if attempt.foresight else ():
            if condition.args[-1] in PLACES:
                guest, (x, y) = condition.args[0], workable_part(condition.args[1], self._scene.robot.reach[1])
                attempt.taken[0.0].append((guest, Outline(sum(x) / 2, sum(y) / 2, radius=attempt.radius(guest))))

    def in_reach(self, item: CompiledObject, pose: Pose, attempt: Attempt) -> bool:
        """Whether the arm can get to a loose object, or follow each door through all of its swing."""
        near, far = self._scene.robot.reach
        if item.fixed:
            c, s = (attempt.scales[item.id] * part(pose.yaw) for part in (cos, sin))
            handles = ((pose.x + c * x - s * y, pose.y + s * x + c * y) for x, y in self._swings[item.id])
            return not attempt.foresight or all(near + HANDLE_MARGIN <= hypot(*handle) <= far for handle in handles)
        if item.id in self._worked and attempt.foresight and self._shoulders:
            return self._one_arm_serves(item.id, pose, attempt)
        if item.id in self._worked:
            return near + EASY_MARGIN * attempt.foresight <= hypot(pose.x, pose.y) <= far
        meant = not item.region or near <= hypot(sum(item.region.x), sum(item.region.y)) / 2 <= far
        return not meant or near <= hypot(pose.x, pose.y) <= far

    def _one_arm_serves(self, name: str, pose: Pose, attempt: Attempt) -> bool:
        """Whether it is in reach of the hand that is named for it, and of one that gets to where it is going too."""

        def hands(at: Pose) -> set[int]:
            arms = enumerate(zip(self._shoulders, self._scene.robot.arms, strict=True))
            spans = ((k, hypot(at.x - x, at.y - y), arm.reach or self._scene.robot.reach) for k, ((x, y), arm) in arms)
            return {k for k, distance, (near, far) in spans if near <= distance <= SHARED_REACH * far}

        planned, poses, able = self._scene.planned, attempt.layout.poses | {name: pose}, hands(pose)
        for guest, *hosts in ([owner_of(arg) for arg in c.args] for c in planned):
            named = [_NAMED[c.predicate] for c in planned if c.predicate in _NAMED and c.args[0] == guest]
            if guest == name and named and not named[0] <= able:
                return False
            known = hosts and name in (guest, hosts[0]) and hosts[0] in poses and (named or guest in poses)
            if known and not hands(poses[hosts[0]]) & (named[-1] if named else hands(poses[guest])):
                return False
        return bool(able)

    def hand_room(self, a: str, b: str, attempt: Attempt) -> float:
        """The clearance to add between two things, if one will be folded, or picked up and the other stands over it."""
        if attempt.foresight and b and not self._folded.isdisjoint((a, b)):
            return FOLDING_ROOM
        if not attempt.foresight or not b or (a not in self._picked and b not in self._picked):
            return 0.0
        low, high = sorted((a, b), key=lambda name: attempt.bounds[name].size[2])
        over = attempt.bounds[high].size[2] > attempt.bounds[low].size[2] + TALLER
        return APPROACH_ROOM if low in self._picked and over else 0.0

    def room_by(self, placed: str, attempt: Attempt) -> list[tuple[str, Outline]] | None:
        """Room by the object just placed for what is to go there, or None if that is taken or out of reach."""
        kept, (near, far) = [], self._scene.robot.reach
        for condition in self._coming[placed]:
            guest, *hosts = map(owner_of, condition.args)
            radius, host = attempt.radius(guest), attempt.outlines[hosts[0]]
            if condition.predicate == "between":
                x, y, free = gap_between(host, attempt.outlines[hosts[1]])
                fixed = self._fixed.intersection(hosts)
                if free - 2 * radius < BETWEEN_ROOM[0] or (free - 2 * radius > BETWEEN_ROOM[1] and not fixed):
                    return None
            elif attempt.foresight:
                u, v, _ = SIDES[condition.predicate]
                distance = host.extent(u, v) + radius + BESIDE_GAP[0]
                x, y = host.x + distance * u, host.y + distance * v
            else:
                continue
            room = Outline(x, y, radius=radius)
            others = (other for name, other in attempt.taken[0.0] if name not in (guest, *hosts))
            if attempt.foresight and not (
                near <= hypot(x, y) <= far and all(room.gap(other) > KEPT_GAP for other in others)
            ):
                return None
            kept.append((guest, room))
        return kept
