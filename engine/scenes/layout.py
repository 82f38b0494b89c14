"""Draw one episode's layout from a scene's regions and relations, with room for what the plan will do in it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from math import cos, hypot, pi, sin
from typing import NamedTuple

import numpy as np

from simgen.core.errors import CheckFailed, InputError
from simgen.physics.solids import IDENTITY, Quaternion
from simgen.scenes.bearings import gap_between, plainly
from simgen.scenes.compile import CompiledObject, CompiledScene
from simgen.scenes.naming import owner_of
from simgen.scenes.outlines import Outline, outline_of, slack
from simgen.scenes.places import PLACES, workable_part
from simgen.scenes.postures import TURNS, lies_flat, on_end, turned
from simgen.scenes.regions import places
from simgen.scenes.relations import BESIDE, ENGAGED, POSTURES, SIDES, SUPPORTS
from simgen.scenes.room import TABLE_X, TABLE_Y
from simgen.scenes.spec import Condition
from simgen.scenes.sweeps import handle_arc

TRIES, RESTARTS = 30, 160  # for one object, and for the whole layout
FORESIGHT = 60  # restarts for which room is kept for the plan's later steps. After that, any layout will do
BASE = Outline(-0.03, 0.0, radius=0.15)  # the robot's foot
WALL_GAP = 0.004  # m between contents and the walls round them
FINGER_ROOM = 0.03  # m between things on one host, if it has that much
OFF_CENTER = 0.75  # of the way to a wall that they may start, which leaves room for a finger
BESIDE_GAP = (0.04, 0.07)  # m between the outlines of two objects that start side by side
CROWDING_GAP = (0.012, 0.025)  # and when one is in the other's way
ASKEW = 0.025  # m by which they may be out of line
BETWEEN_ROOM = (0.08, 0.2)  # m by which the gap between two things is longer than what goes there
NEAR_MOUTH = (0.015, 0.035)  # m behind a covered cavity's mouth at which its contents start, where a hand can get them
HAND_HALF_WIDTH = 0.14  # m from its side walls: half a hand, and half of what that holds by the rim
EASY_MARGIN = 0.07  # m past the arm's nearest reach, within which its elbow is nearly folded shut
APPROACH_ROOM = 0.03  # m more clearance, for the hand, between a thing to be picked up and a taller one
HANDLE_MARGIN = 0.09  # m past the arm's nearest reach, for a hand that leans back from a handle
START_OPEN = (0.88, 0.98)  # of a part's travel
SETTLED = 1e-5  # m: as deep as an object's weight presses it in, so that it starts at rest and in contact

Draw = tuple[float, float, float]  # two numbers from 0 to 1, and a yaw


class Pose(NamedTuple):
    x: float
    y: float
    z: float
    yaw: float


class Layout(NamedTuple):
    """Where everything starts.

    Attributes:
        openings: In metres or radians, for the parts that start open or on.
        postures: The turn that comes before the yaw, for the objects that are not upright.
        perched: The objects that are only over their resting place, and must be lowered onto it, hosts first.
    """

    poses: dict[str, Pose]
    openings: dict[str, float]
    postures: dict[str, Quaternion]
    perched: list[str]


class LayoutError(CheckFailed):
    """No layout was found. `subject` could not be placed, on or in `host` if there is one."""

    def __init__(self, message: str, subject: str = "", host: str = "") -> None:
        super().__init__(message)
        self.subject, self.host = subject, host

    @property
    def cause(self) -> str:
        """What a trial or a recorded attempt counts it as."""
        return "does_not_fit" if self.host else "no_room"


@dataclass
class _Attempt:
    """A layout in the making. `taken` has, for each ground, whose outlines are on it. Kept room is its guest's."""

    layout: Layout
    scales: Mapping[str, float]
    foresight: bool
    outlines: dict[str, Outline] = field(default_factory=dict)
    taken: dict[str | float, list[tuple[str, Outline]]] = field(default_factory=lambda: {0.0: [("", BASE)]})


class Arranger:
    """Places hosts before their guests, and large objects before small ones."""

    def __init__(self, scene: CompiledScene) -> None:
        self._scene, self._shapes = scene, scene.affordances()
        self._items = {item.id: item for item in scene.objects}
        self._engaged = [r.args[0] for r in scene.relations if r.predicate in ENGAGED]
        turns = {r.args[0]: TURNS[r.predicate] for r in scene.relations if r.predicate in POSTURES}
        self._postures = {name: quat for name, quat in turns.items() if quat != IDENTITY}
        for guest, host in (r.args for r in scene.relations if r.predicate in ("on", "inside") and places(r)):
            if (area := self._shapes[host].area) and area.snug and lies_flat(self._shapes[guest]):
                self._postures[guest] = on_end(self._shapes[guest])
        self._bounds = {o.id: turned(o.affordances, self._postures.get(o.id, IDENTITY)) for o in scene.objects}
        self._swept = {o.id: o.sweep or self._bounds[o.id] for o in scene.objects}
        self.anchors: dict[str, Condition] = {}
        for relation in sorted(filter(places, scene.relations), key=lambda r: r.predicate not in SUPPORTS):
            if self.anchors.setdefault(relation.args[0], relation) != relation and relation.predicate not in BESIDE:
                raise InputError(f"{relation.args[0]} can start in one place, not {relation} as well as another.")
        self._order = self._placing_order()
        doors = {c.args[0] for c in scene.planned if c.predicate in ("open", "closed")}
        self._swings = {
            owner_of(name): handle_arc(self._shapes[name]) for name in doors if not self._shapes[name].is_drawer
        }
        self._picked = {c.args[0] for c in scene.planned if c.predicate == "grasped"}
        self._lidded = {r.args[1] for r in scene.relations if r.predicate == "covering"}
        self._worked = {
            owner_of(name) for condition in (*scene.planned, *self.anchors.values()) for name in condition.args
        }

        # Each test is made as soon as the last of the objects that it speaks of is placed.
        rank = {item.id: index for index, item in enumerate(self._order)}
        self._tests: dict[str, list[tuple[Condition, bool]]] = {name: [] for name in rank}
        self._coming: dict[str, list[Condition]] = {name: [] for name in rank}

        def last(names: tuple[str, ...]) -> str:
            return max((owner_of(name) for name in names if name not in PLACES), key=rank.__getitem__)

        for relation in scene.relations:
            if relation.predicate in BESIDE or relation.args[-1] in PLACES:
                self._tests[last(relation.args)].append((relation, True))
        for relation in scene.ruled_out:
            self._tests[last(relation.args)].append((relation, False))
        moved: set[str] = set()
        for condition in (*(r for r in scene.relations if r.predicate == "between"), *scene.planned):
            if condition.predicate in (*SIDES, "between") and not moved & set(condition.args[1:]):
                self._coming[last(condition.args[1:])].append(condition)
            if len(condition.args) > 1 and condition in scene.planned:
                moved.add(condition.args[0])

    def _placing_order(self) -> list[CompiledObject]:
        hosts = {name: [owner_of(host) for host in anchor.args[1:]] for name, anchor in self.anchors.items()}
        try:
            TopologicalSorter(hosts).prepare()
        except CycleError as error:
            raise InputError(f"These cannot each start by the next: {', '.join(error.args[1])}.") from None
        order: list[str] = []
        waiting = sorted(self._items, key=lambda name: (name not in hosts, -np.prod(self._swept[name].size[:2])))
        while waiting:  # a guest follows its hosts at once, before anything else can take its place
            order.append(next(name for name in waiting if all(host in order for host in hosts.get(name, ()))))
            waiting.remove(order[-1])
        return [self._items[name] for name in order]

    def draw(self, scales: Mapping[str, float], random: np.random.Generator) -> Layout:
        for restart in range(RESTARTS):
            openings = {}
            for name in self._engaged:
                joint = self._shapes[name].joint
                assert joint is not None
                size = 1.0 if joint.turns else scales[owner_of(name)]
                openings[name] = random.uniform(*START_OPEN) * joint.travel * size
            attempt = _Attempt(Layout({}, openings, self._postures, []), scales, restart < FORESIGHT)
            if attempt.foresight:
                attempt.taken[0.0] += [
                    (c.args[0], self._room_in(c, scales)) for c in self._scene.planned if c.args[-1] in PLACES
                ]
            stuck = next((item for item in self._order if not self._place(item, attempt, random)), None)
            if stuck is None:
                return attempt.layout
        assert stuck is not None
        if (anchor := self.anchors.get(stuck.id)) and anchor.predicate in SUPPORTS:
            raise LayoutError(f"There is no room for {anchor} at the start.", *anchor.args)
        raise LayoutError(
            f"There is no room for {stuck.id} on the table, in reach and {self._scene.clearance} m clear of the rest. "
            "Widen its region or take out some objects.",
            stuck.id,
        )

    def _place(self, item: CompiledObject, attempt: _Attempt, random: np.random.Generator) -> bool:
        anchor, scale = self.anchors.get(item.id), attempt.scales[item.id]
        supported = anchor is not None and anchor.predicate in SUPPORTS
        ground = anchor.args[1] if anchor and supported else item.region.z if item.region else 0.0
        if anchor and anchor.predicate == "covering":
            ground = item.id  # a lid is over whatever else the vessel holds
        clearance = (FINGER_ROOM if attempt.foresight else 4 * WALL_GAP) if supported else self._scene.clearance
        hosts = [owner_of(name) for name in anchor.args[1:]] if anchor and not supported else []
        for _ in range(TRIES):
            u, v, w = random.random(3).tolist()
            perched = False
            if anchor and supported:
                pose, perched = self._upon(item, anchor, attempt, (u, v, (2 * w - 1) * pi))
            elif anchor:
                pose = self._beside(item, anchor, attempt, (u, v, (2 * w - 1) * pi))
            else:
                assert item.region is not None
                (x0, x1), (y0, y1), (yaw0, yaw1) = item.region.x, item.region.y, item.region.yaw
                pose = Pose(x0 + u * (x1 - x0), y0 + v * (y1 - y0), item.region.z, yaw0 + w * (yaw1 - yaw0))
            if pose is None or (ground == 0.0 and not self._workable(item, pose, attempt.foresight)):
                continue
            if attempt.foresight and not self._handles_in_reach(item.id, pose, scale):
                continue
            outline = outline_of(self._swept[item.id], scale, pose.x, pose.y, pose.yaw)
            # Its relation says how near its hosts it stands, whatever the clearance.
            others = (each for each in attempt.taken.get(ground, ()) if each[0] != item.id and each[0] not in hosts)
            room = APPROACH_ROOM if attempt.foresight and not supported else 0.0
            if not all(
                outline.gap(other) >= clearance + room * self._overshadows(item.id, name) for name, other in others
            ):
                continue
            attempt.outlines[item.id] = own = outline_of(self._bounds[item.id], scale, pose.x, pose.y, pose.yaw)
            if any(own.gap(attempt.outlines[name]) < CROWDING_GAP[0] / 2 for name in hosts):
                continue
            reach = self._scene.robot.reach[1]
            if any(plainly(test, attempt.outlines, reach) is not wanted for test, wanted in self._tests[item.id]):
                continue
            if (kept := self._keep_room(item.id, attempt)) is None:
                continue
            attempt.taken.setdefault(ground, []).append((item.id, outline))
            attempt.taken[0.0] += kept
            height = pose.z - self._bounds[item.id].low[2] * scale
            attempt.layout.poses[item.id] = pose._replace(z=height if item.fixed else height - SETTLED)
            if perched or item.id in self._postures:
                attempt.layout.perched.append(item.id)
            return True
        return False

    def _workable(self, item: CompiledObject, pose: Pose, foresight: bool) -> bool:
        near, far = self._scene.robot.reach
        near += EASY_MARGIN * (foresight and item.id in self._worked)
        on_table = TABLE_X[0] < pose.x < TABLE_X[1] and TABLE_Y[0] < pose.y < TABLE_Y[1]
        meant = (
            item.id in self._worked
            or not item.region
            or near <= hypot(sum(item.region.x), sum(item.region.y)) / 2 <= far
        )
        return on_table and (item.fixed or not meant or near <= hypot(pose.x, pose.y) <= far)

    def _overshadows(self, a: str, b: str) -> bool:
        """Whether one of the two will be picked up, and the other is tall enough to meet the hand."""
        if b not in self._bounds:
            return False
        low, high = sorted((a, b), key=lambda name: self._bounds[name].size[2])
        return low in self._picked and self._bounds[high].size[2] > self._bounds[low].size[2] + FINGER_ROOM / 2

    def _handles_in_reach(self, name: str, pose: Pose, scale: float) -> bool:
        """Whether the arm can follow each door that the plan works through all of its swing."""
        near, far = self._scene.robot.reach
        c, s = scale * cos(pose.yaw), scale * sin(pose.yaw)
        distances = (hypot(pose.x + c * x - s * y, pose.y + s * x + c * y) for x, y in self._swings.get(name, ()))
        return all(near + HANDLE_MARGIN <= distance <= far for distance in distances)

    def _radius(self, name: str, scales: Mapping[str, float]) -> float:
        return max(self._bounds[name].size[:2]) / 2 * scales[name]

    def _room_in(self, condition: Condition, scales: Mapping[str, float]) -> Outline:
        x, y = workable_part(condition.args[1], self._scene.robot.reach[1])
        return Outline(sum(x) / 2, sum(y) / 2, radius=self._radius(condition.args[0], scales))

    def _keep_room(self, placed: str, attempt: _Attempt) -> list[tuple[str, Outline]] | None:
        """Room by the object just placed for what is to go there, or None if that is taken or out of reach."""
        kept, (near, far) = [], self._scene.robot.reach
        for condition in self._coming[placed]:
            guest, *hosts = map(owner_of, condition.args)
            radius, host = self._radius(guest, attempt.scales), attempt.outlines[hosts[0]]
            if condition.predicate == "between":
                x, y, free = gap_between(host, attempt.outlines[hosts[1]])
                fixed = any(self._items[name].fixed for name in hosts)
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
                near <= hypot(x, y) <= far and all(room.gap(other) > 0.02 for other in others)
            ):
                return None
            kept.append((guest, room))
        return kept

    def _beside(self, item: CompiledObject, anchor: Condition, attempt: _Attempt, draw: Draw) -> Pose:
        name, (u, v, yaw) = owner_of(anchor.args[1]), draw
        host, at = attempt.outlines[name], attempt.layout.poses[name]
        if item.fixed:  # it must still face the arm
            yaw = pi + yaw / 8
        own = outline_of(self._bounds[item.id], attempt.scales[item.id], 0.0, 0.0, yaw)
        if anchor.predicate == "between":
            x, y, _ = gap_between(host, attempt.outlines[owner_of(anchor.args[2])])
            return Pose(x + (u - 0.5) * ASKEW - own.x, y + (v - 0.5) * ASKEW - own.y, 0.0, yaw)
        gaps, aside = BESIDE_GAP, (2 * v - 1) * ASKEW
        if anchor.predicate in SIDES:
            x, y, _ = SIDES[anchor.predicate]
        elif anchor.predicate == "blocking" and self._items[name].parts:
            x, y, gaps, aside = cos(at.yaw), sin(at.yaw), (0.09, 0.17), (v - 0.5) * host.half_y
        else:
            x, y, aside = cos(2 * pi * v), sin(2 * pi * v), 0.0
            gaps = CROWDING_GAP if anchor.predicate == "blocking" else gaps
        distance = host.extent(x, y) + own.extent(x, y) + gaps[0] + u * (gaps[1] - gaps[0])
        return Pose(host.x + distance * x - aside * y - own.x, host.y + distance * y + aside * x - own.y, 0.0, yaw)

    def _upon(self, item: CompiledObject, anchor: Condition, attempt: _Attempt, draw: Draw) -> tuple[Pose | None, bool]:
        """A pose on or in the host, and whether that is only over its rim."""
        name, (u, v, yaw) = anchor.args[1], draw
        shape, scale, at = self._shapes[name], attempt.scales[owner_of(name)], attempt.layout.poses[owner_of(name)]
        if shape.rooms:
            shape = self._shapes[f"{name}.{shape.rooms[int(1000 * u) % len(shape.rooms)]}"]
        area, bounds = shape.area, self._bounds[item.id]
        assert area is not None
        x, y, z = (scale * (a + b) for a, b in zip(shape.origin, area.center, strict=True))
        height, depth, perched = bounds.size[2] * attempt.scales[item.id], area.height * scale, False
        covering = anchor.predicate == "covering"
        if area.snug or (covering and not area.round):
            step = pi if covering else pi / 2
            yaw = round(yaw / step) * step
        own = outline_of(bounds, attempt.scales[item.id], 0.0, 0.0, yaw)
        room = [OFF_CENTER * (side - (0.0 if area.snug else WALL_GAP)) for side in slack(area, scale, own)]
        if covering:
            z += depth
        elif (shape.is_drawer or area.roofed or area.door or name in self._lidded) and height > depth - WALL_GAP:
            return None, False
        elif min(room) >= 0:
            # In a drawer it starts between the tall front panel and the part that stays under the cabinet.
            along = 0.15 + 0.4 * u if shape.is_drawer else 2 * u - 1
            if area.roofed:
                along = max(0.0, room[0] / OFF_CENTER - NEAR_MOUTH[0] - u * (NEAR_MOUTH[1] - NEAR_MOUTH[0])) / (
                    room[0] or 1
                )
                room[1] = min(room[1], max(0.0, area.half[1] * scale - HAND_HALF_WIDTH))
            x += along * room[0] - own.x + attempt.layout.openings.get(name, 0.0)
            y += (2 * v - 1) * room[1] - own.y
        elif depth:
            # Too wide for the floor, it may nest in a flared vessel, or for `on`, rest on the rim.
            mouth = area.model_copy(update={"half": tuple(half + area.flare for half in area.half)})
            nests = item.affordances.area is not None and item.affordances.area.flare > 0 and area.flare > 0
            if "." in name or (anchor.predicate == "inside" and not nests and min(slack(mouth, scale, own)) < WALL_GAP):
                return None, False
            z, perched = z + depth + 0.002, True
            yaw = round(yaw / (pi / 6)) * (pi / 6) if item.affordances.round else yaw  # so that facets meet facets
        c, s = cos(at.yaw), sin(at.yaw)
        return Pose(at.x + c * x - s * y, at.y + s * x + c * y, at.z + z, at.yaw + yaw), perched
