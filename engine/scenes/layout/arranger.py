"""Place a scene's objects one by one, by drawing poses until one passes every test, and start again if none does."""

from collections.abc import Mapping
from graphlib import CycleError, TopologicalSorter
from math import pi

import numpy as np

from simgen.core.errors import CheckFailed, InputError
from simgen.physics.solids import FLOOR_Z, IDENTITY
from simgen.scenes.bearings import plainly
from simgen.scenes.compile import CompiledObject, CompiledScene
from simgen.scenes.floor_plan import TABLE_X, TABLE_Y, off_limits, table_outline
from simgen.scenes.layout.anchors import CROWDING_GAP, WALL_GAP, beside, upon
from simgen.scenes.layout.attempt import Attempt, Layout, Pose
from simgen.scenes.layout.foresight import Foresight
from simgen.scenes.naming import owner_of
from simgen.scenes.outlines import Outline, outline_of
from simgen.scenes.places import PLACES
from simgen.scenes.postures import TURNS, lies_flat, on_end, turned
from simgen.scenes.regions import places
from simgen.scenes.relations import BESIDE, ENGAGED, POSTURES, SUPPORTS
from simgen.scenes.spec import Condition

TRIES, RESTARTS = 30, 160  # for one object, and for the whole layout
FORESIGHT = 60  # restarts for which room is kept for the plan's later steps. After that, any layout will do
FINGER_ROOM = 0.03  # m between things on one host, if it has that much
BASE_ROOM = 0.04  # m round a wheeled robot at the start
START_OPEN = (0.88, 0.98)  # of a part's travel
SETTLED = 1e-5  # m: as deep as an object's weight presses it in, so that it starts at rest and in contact


class LayoutError(CheckFailed):
    """No layout was found. `subject` could not be placed, on or in `host` if there is one."""

    def __init__(self, message: str, subject: str = "", host: str = "") -> None:
        super().__init__(message)
        self.subject, self.host = subject, host

    @property
    def cause(self) -> str:
        """What a trial or a recorded attempt counts it as."""
        return "does_not_fit" if self.host else "no_room"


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

        # Each test is made as soon as the last of the objects that it speaks of is placed.
        rank = {item.id: index for index, item in enumerate(self._order)}
        self._tests: dict[str, list[tuple[Condition, bool]]] = {name: [] for name in rank}

        def last(names: tuple[str, ...]) -> str:
            return max((owner_of(name) for name in names if name not in PLACES), key=rank.__getitem__)

        for relation in scene.relations:
            if relation.predicate in BESIDE or relation.args[-1] in PLACES:
                self._tests[last(relation.args)].append((relation, True))
        for relation in scene.ruled_out:
            self._tests[last(relation.args)].append((relation, False))
        self._foresight = Foresight(scene, last)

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
            taken: dict[str | float, list[tuple[str, Outline]]] = {
                0.0: [("", outline) for outline in off_limits(self._scene.robot)],
                FLOOR_Z: [("", table_outline(self._scene.robot))],
            }
            layout = Layout({}, openings, self._postures, [])
            attempt = Attempt(layout, scales, self._bounds, restart < FORESIGHT, taken)
            self._foresight.begin(attempt)
            stuck = next((item for item in self._order if not self._place(item, attempt, random)), None)
            if stuck is None:
                return layout._replace(base=self._stance(attempt, random)) if self._scene.base else layout
        assert stuck is not None
        if (anchor := self.anchors.get(stuck.id)) and anchor.predicate in SUPPORTS:
            raise LayoutError(f"There is no room for {anchor} at the start.", *anchor.args)
        raise LayoutError(
            f"There is no room for {stuck.id} on the table, in reach and {self._scene.clearance} m clear of the rest. "
            "Widen its region or take out some objects.",
            stuck.id,
        )

    def _stance(self, attempt: Attempt, random: np.random.Generator) -> tuple[float, ...]:
        region, radius = self._scene.base, self._scene.robot.base.radius + BASE_ROOM
        assert region is not None
        for _ in range(TRIES * TRIES):
            x, y, yaw = (random.uniform(*span) for span in (region.x, region.y, region.yaw))
            if all(Outline(x, y, radius=radius).gap(other) > 0 for _, other in attempt.taken[FLOOR_Z]):
                return x, y, yaw
        raise LayoutError("There is no room for the robot in the scene's `base` region. Move it off the furniture.")

    def _place(self, item: CompiledObject, attempt: Attempt, random: np.random.Generator) -> bool:
        anchor, scale = self.anchors.get(item.id), attempt.scales[item.id]
        supported = anchor is not None and anchor.predicate in SUPPORTS
        level = FLOOR_Z if item.on_floor else item.region.z if item.region else 0.0
        ground = anchor.args[1] if anchor and supported else level
        if anchor and anchor.predicate == "covering":
            ground = item.id  # a lid is over whatever else the vessel holds
        clearance = (FINGER_ROOM if attempt.foresight else 4 * WALL_GAP) if supported else self._scene.clearance
        hosts = [owner_of(name) for name in anchor.args[1:]] if anchor and not supported else []
        for _ in range(TRIES):
            u, v, w = random.random(3).tolist()
            perched = False
            if anchor and supported:
                pose, perched = upon(self._scene, item, anchor, attempt, (u, v, (2 * w - 1) * pi))
            elif anchor:
                pose = beside(self._scene, item, anchor, attempt, (u, v, (2 * w - 1) * pi))
            else:
                assert item.region is not None
                (x0, x1), (y0, y1), (yaw0, yaw1) = item.region.x, item.region.y, item.region.yaw
                pose = Pose(x0 + u * (x1 - x0), y0 + v * (y1 - y0), level, yaw0 + w * (yaw1 - yaw0))
            if pose is None or (
                ground == 0.0 and not (_on_table(pose) and self._foresight.in_reach(item, pose, attempt))
            ):
                continue
            outline = outline_of(self._swept[item.id], scale, pose.x, pose.y, pose.yaw)
            # Its relation says how near its hosts it stands, whatever the clearance.
            others = (each for each in attempt.taken.get(ground, ()) if each[0] != item.id and each[0] not in hosts)
            if any(
                outline.gap(other)
                < clearance + (0.0 if supported else self._foresight.hand_room(item.id, name, attempt))
                for name, other in others
            ):
                continue
            attempt.outlines[item.id] = own = outline_of(self._bounds[item.id], scale, pose.x, pose.y, pose.yaw)
            if any(own.gap(attempt.outlines[name]) < CROWDING_GAP[0] / 2 for name in hosts):
                continue
            reach = self._scene.robot.reach[1]
            if any(plainly(test, attempt.outlines, reach) is not wanted for test, wanted in self._tests[item.id]):
                continue
            if (kept := self._foresight.room_by(item.id, attempt)) is None:
                continue
            attempt.taken.setdefault(ground, []).append((item.id, outline))
            attempt.taken[0.0] += kept
            height = pose.z - self._bounds[item.id].low[2] * scale
            attempt.layout.poses[item.id] = pose._replace(z=height if item.fixed else height - SETTLED)
            if perched or item.id in self._postures:
                attempt.layout.perched.append(item.id)
            return True
        return False


def _on_table(pose: Pose) -> bool:
    return TABLE_X[0] < pose.x < TABLE_X[1] and TABLE_Y[0] < pose.y < TABLE_Y[1]
