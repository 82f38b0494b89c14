"""The edits by which a robot's task becomes another: its objects, layout, clutter, horizon and joint faults."""

from statistics import fmean
from typing import NamedTuple

from simgen.flywheel.domain import Hints, Move
from simgen.flywheel.records import Challenge
from simgen.flywheel.robot import space
from simgen.robostress import BENCHMARK, load_stress
from simgen.scenes.furnishing import add_distractors
from simgen.scenes.naming import owner_of
from simgen.scenes.places import is_table
from simgen.scenes.spec import Region, SceneObject
from simgen.tasks.build import complete
from simgen.tasks.embodiment import scaled_size
from simgen.tasks.spec import Task

RESIZES = (0.75, 1.25)
CLUTTERED = 0.35  # of the tasks with another thing
WIDER, NARROWER = 1.5, 0.6  # factors on a region's sides


class Cast(NamedTuple):
    """A task's objects by the parts that they play."""

    task: Task
    subjects: list[SceneObject]
    host: SceneObject | None
    rest: list[SceneObject]

    @classmethod
    def of(cls, challenge: Challenge) -> "Cast":
        assert challenge.task is not None
        task = challenge.task
        subjects = [task.scene.object(name) for name in dict.fromkeys(owner_of(each.args[0]) for each in task.goal)]
        hosts = [task.scene.object(each.args[1]) for each in task.goal if each.args[1:] and not is_table(each.args[1])]
        host = next((each for each in hosts if each not in subjects), None)
        return cls(task, subjects, host, [each for each in task.scene.objects if each not in (*subjects, host)])

    def recast(self, challenge: Challenge, **changes: object) -> Challenge:
        cast = self._replace(**changes)  # type: ignore[arg-type]
        return challenge.replace(task=space.assemble(self.task.robot, cast.subjects, cast.host, cast.rest))

    def stranger(self, options: tuple[str, ...], hints: Hints, like: SceneObject | None) -> SceneObject:
        """A thing of a family that the scene lacks, and that the pool has little of."""
        objects = self.task.scene.objects
        category = hints.rarest([each for each in options if all(each != item.category for item in objects)])
        return space.thing(category, objects, like.region if like else None)


def _with(challenge: Challenge, *items: SceneObject) -> Challenge:
    task, new = Cast.of(challenge).task, {item.id: item for item in items}
    scene = task.scene.replace(objects=[new.get(each.id, each) for each in task.scene.objects])
    return challenge.replace(task=task.replace(scene=scene, evidence=None))


def _other_thing(challenge: Challenge, hints: Hints) -> Challenge:
    """Its clutter is drawn afresh too. A solver that meets things only on a bare table takes any other for its goal."""
    cast = Cast.of(challenge)
    subjects = [cast.stranger(space.SUBJECTS, hints, cast.subjects[0]), *cast.subjects[1:]]
    bare = cast.recast(challenge, subjects=subjects, rest=[])
    return (_clutter(bare, hints) if hints.random.random() < CLUTTERED else None) or bare


def _other_host(challenge: Challenge, hints: Hints) -> Challenge | None:
    cast = Cast.of(challenge)
    return cast.recast(challenge, host=cast.stranger(tuple(space.HOSTS), hints, cast.host)) if cast.host else None


def _other_both(challenge: Challenge, hints: Hints) -> Challenge | None:
    return _other_host(_other_thing(challenge, hints), hints)


def _resize(challenge: Challenge, hints: Hints) -> Challenge:
    item = Cast.of(challenge).subjects[0]
    return _with(challenge, item.replace(size=None, size_hint=scaled_size(item, hints.random.uniform(*RESIZES))))


def _regions(challenge: Challenge) -> list[tuple[SceneObject, Region]]:
    """Of the subjects and the host that have one."""
    cast = Cast.of(challenge)
    placed = complete(cast.task).scene
    items = (item for item in (*cast.subjects, cast.host) if item and item.movable)
    return [(item, region) for item in items if (region := placed.object(item.id).region)]


def _scaled(challenge: Challenge, region: Region, factor: float, middle: tuple[float, float] | None = None) -> Region:
    x, y = middle or (fmean(region.x), fmean(region.y))
    half_x, half_y = (factor * (high - low) / 2 for low, high in (region.x, region.y))
    return space.region_about(Cast.of(challenge).task.robot, x, y, half_x, half_y)


def _focus(challenge: Challenge, hints: Hints) -> Challenge | None:
    """Start the thing round where it did in an episode that failed."""
    starts, regions = [each.start for each in hints.rollouts if each.start], _regions(challenge)
    if not (starts and regions):
        return None
    (item, region), start = regions[0], starts[int(hints.random.integers(len(starts)))]
    return _with(challenge, item.replace(region=_scaled(challenge, region, NARROWER, start)))


def _widen(challenge: Challenge, _: Hints) -> Challenge:
    return _with(challenge, *(item.replace(region=_scaled(challenge, own, WIDER)) for item, own in _regions(challenge)))


def _narrow(challenge: Challenge, _: Hints) -> Challenge:
    return _with(
        challenge, *(o.replace(region=_scaled(challenge, own, NARROWER)) for o, own in _regions(challenge)[:1])
    )


def _clutter(challenge: Challenge, hints: Hints) -> Challenge | None:
    cast = Cast.of(challenge)
    if (room := space.MAX_DISTRACTORS - len(cast.rest)) < 1:
        return None
    scene = add_distractors(cast.task.scene, min(2, room), int(hints.random.integers(2**31)))
    return challenge.replace(task=cast.task.replace(scene=scene, evidence=None))


def _tidy(challenge: Challenge, _: Hints) -> Challenge | None:
    cast = Cast.of(challenge)
    return cast.recast(challenge, rest=[]) if cast.rest else None


def _lengthen(challenge: Challenge, hints: Hints) -> Challenge | None:
    cast = Cast.of(challenge)
    if cast.host is None:
        return cast.recast(challenge, host=cast.stranger(tuple(space.HOSTS), hints, None))
    if len(cast.subjects) < space.MAX_SUBJECTS:
        return cast.recast(challenge, subjects=[*cast.subjects, cast.stranger(space.SUBJECTS, hints, cast.subjects[0])])
    return None


def _shorten(challenge: Challenge, _: Hints) -> Challenge | None:
    cast = Cast.of(challenge)
    if len(cast.subjects) > 1:
        return cast.recast(challenge, subjects=cast.subjects[:1])
    return cast.recast(challenge, host=None) if cast.host else None


def _wear(challenge: Challenge, hints: Hints) -> Challenge:
    severity = round(hints.random.uniform(*space.SEVERITIES), 1)
    return challenge.replace(stress=load_stress(hints.rarest(BENCHMARK), severity))


def _mend(challenge: Challenge, _: Hints) -> Challenge | None:
    if (stress := challenge.stress) is None:
        return None
    return challenge.replace(stress=stress.scaled(0.5) if stress.severity > space.SEVERITIES[0] else None)


_GRASPING, _PLACING = ("never_reached", "no_grasp", "slipped"), ("not_placed", "misplaced", "unsettled")
MOVES = {
    "other_thing": Move(_other_thing, 0, _GRASPING, broadens=True),
    "other_both": Move(_other_both, 0, _GRASPING + _PLACING, broadens=True),
    "other_host": Move(_other_host, 0, _PLACING),
    "resize": Move(_resize, 0, ("no_grasp", "slipped")),
    "focus": Move(_focus, 0, ("never_reached", "no_grasp", "knocked_off")),
    "widen": Move(_widen, 1),
    "narrow": Move(_narrow, -1, ("never_reached",)),
    "clutter": Move(_clutter, 1),
    "tidy": Move(_tidy, -1, ("knocked_off", "broke_keep")),
    "lengthen": Move(_lengthen, 1),
    "shorten": Move(_shorten, -1, _GRASPING),
    "wear": Move(_wear, 1),
    "mend": Move(_mend, -1, ("never_reached", "unsettled")),
}
