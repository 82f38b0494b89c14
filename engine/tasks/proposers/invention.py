"""Invent tasks from what scenes afford, spread over skills, families, rooms and horizons.

Each task is the most novel of a few drafts. Nothing is simulated here, so no proposal depends on how another fared,
and the first tasks of a longer list are those of a shorter one.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain, count, cycle, islice, repeat
from statistics import fmean
from typing import NamedTuple

import numpy as np

from simgen.core.errors import InputError
from simgen.core.seeding import rng
from simgen.scenes.spec import SceneObject, Setting
from simgen.tasks.build import complete
from simgen.tasks.language import parse_sentence
from simgen.tasks.language.recall import instruction_holds, involved
from simgen.tasks.proposers import errands
from simgen.tasks.proposers.errands import Errand, listed
from simgen.tasks.proposers.identity import families_of, identity
from simgen.tasks.proposers.stage import NothingSuits, Stage, Stock, stock_of
from simgen.tasks.refinement import as_stated
from simgen.tasks.spec import Task

# The numbers of skills that successive tasks aim at. Short ones are commoner, as in what people write.
HORIZONS = (2, 4, 1, 6, 2, 8, 3, 5, 12, 2, 4, 7, 1, 10, 3, 6, 2, 9, 5, 14)
ROOMS: tuple[Setting, ...] = ("kitchen", "office", "kitchen", "workshop", "kitchen", "office", "workshop")
BRIEF = 3  # skills, up to which a task may have look-alikes, or be an errand that stands alone
DRAFTS = 8  # new ones that each task is chosen from
PATIENCE = 300  # draws without one new draft, after which a scene is taken to afford no more
MAX_ERRANDS, MAX_CAST = 3, 8  # A longer instruction is hard to follow, and a larger cast crowds the table.
# m² of table that loose things may cover, by the pieces of furniture beside them. With more, the arm has no way
# between them, and nowhere to put down a lid.
FOOTPRINTS = (0.11, 0.08, 0.05)
OFF_HORIZON = 1.5  # of novelty lost by a plan that misses its aim by the whole of that aim
FURNISHED, CLUTTERED = 0.3, 0.2  # shares of tasks that are set in a furnished room, and among distractors
MOST_FURNISHED = 5  # things in a task that also gets a room or distractors
SCENERY_SPAN = 0.05  # m: a thing whose region is narrower was put there as scenery, out of the arm's way
_NUMBERS = ("two", "three", "four")


class _Draft(NamedTuple):
    task: Task
    skills: list[str]


def invent(
    number: int, seed: int, within: Task | None = None, on_task: Callable[[], object] = lambda: None
) -> list[Task]:
    """So many distinct tasks, or all that could be found. They are set in the scene of `within`, if it is given."""
    tasks = []
    for task in islice(_Inventor(seed, within), number):
        tasks.append(task)
        on_task()
    return tasks


class _Inventor:
    def __init__(self, seed: int, within: Task | None) -> None:
        self._seed, self._within = seed, within and as_stated(within)
        self._stock = self._within and _stock_in(self._within)
        self._seen: set[tuple[str, ...]] = set()
        self._skills, self._families = Counter[str](), Counter[str]()

    def __iter__(self) -> Iterator[Task]:
        for index in count():
            random = rng(self._seed, "invent", index)
            horizon, room = HORIZONS[index % len(HORIZONS)], ROOMS[index % len(ROOMS)]
            # Short tasks run out first, so the later draws aim at every horizon.
            aims = islice(chain(repeat(horizon, PATIENCE // 2), cycle(HORIZONS)), PATIENCE)
            tries = (self._draft(self._stock or stock_of(room), aim, random) for aim in aims)
            if not (drafts := list(islice(filter(None, tries), DRAFTS))):
                return
            task, skills = max(drafts, key=lambda draft: self._novelty(draft, horizon))
            self._seen.add(identity(task))
            self._skills.update(set(skills))
            self._families.update(families_of(task))
            yield task if self._within else _surrounded(task, room, len(skills) <= BRIEF, random)

    def _novelty(self, draft: _Draft, horizon: int) -> float:
        """About 1 for a skill that has been used as little as any, and as much again for such families."""
        least = min(self._skills.values(), default=0)
        skills = max((1 + least) / (1 + self._skills[skill]) for skill in draft.skills)
        families = fmean(1 / (1 + self._families[family]) for family in families_of(draft.task))
        return min(skills, 1.5) + families - OFF_HORIZON * abs(len(draft.skills) - horizon) / horizon

    def _draft(self, stock: Stock, horizon: int, random: np.random.Generator) -> _Draft | None:
        """Errands, one after another until the plan is long enough. None if they come to nothing new."""
        stage, chosen, best = Stage(stock, random, self._families, horizon <= BRIEF), list[Errand](), None
        makers = errands.ANYWHERE + errands.ABOUT_THE_TABLE + (() if self._within else errands.SETTING_UP)
        in_turn = not self._within and stage.chance(0.5)
        for _ in range(2 * MAX_ERRANDS):
            maker = stage.choice(makers + (errands.ALONE if horizon <= BRIEF and not chosen else ()))
            cast = len(stage.cast)
            stage.skills_left = horizon - (len(best.skills) if best else 0)
            try:
                errand = maker(stage)
                draft = self._read(stock, [*chosen, errand], in_turn) if len(stage.cast) <= MAX_CAST else None
            except (NothingSuits, InputError):
                draft = None
            if draft is None or (best and len(draft.skills) > horizon + 1):
                del stage.cast[cast:]
                continue
            chosen, best = [*chosen, errand], draft
            if maker in errands.ABOUT_THE_TABLE:
                makers = tuple(each for each in makers if each not in errands.ABOUT_THE_TABLE)
            if len(draft.skills) >= horizon or len(chosen) == MAX_ERRANDS or maker in errands.ALONE:
                break
        return best if best and identity(best.task) not in self._seen else None

    def _read(self, stock: Stock, chosen: list[Errand], in_turn: bool) -> _Draft | None:
        """The errands as a task, if their words are read as just what they meant."""
        if in_turn:
            text = ", then ".join(listed(errand.clauses) for errand in chosen)
        else:
            text = listed([clause for errand in chosen for clause in errand.clauses])
        goal, keep = ([each for errand in chosen for each in getattr(errand, part)] for part in ("goal", "keep"))
        meant = Task.parse({"instruction": text, "scene": stock.scene, "goal": goal, "keep": keep})
        if self._within:
            task = meant.replace(robot=self._within.robot)
            true = instruction_holds(task)
        else:
            task = parse_sentence(text)
            true = identity(task.replace(order=())) == identity(meant) and not _is_crowded(task)
        return _Draft(task, [step.skill for step in complete(task).plan]) if true else None


def _is_crowded(task: Task) -> bool:
    loose = [item for item in task.scene.objects if item.movable]
    furniture = min(len(task.scene.objects) - len(loose), len(FOOTPRINTS) - 1)
    return sum(item.nominal_size[0] * item.nominal_size[1] for item in loose) > FOOTPRINTS[furniture]


def _stock_in(task: Task) -> Stock:
    scene, named = task.scene, involved(task)
    return Stock(scene, [item.id for item in scene.objects if item.id in named or not _is_scenery(item)])


def _is_scenery(item: SceneObject) -> bool:
    return item.fixed or bool(item.region and (item.region.z or np.ptp(item.region.x) < SCENERY_SPAN))


def _surrounded(task: Task, room: Setting, brief: bool, random: np.random.Generator) -> Task:
    """Some tasks get a furnished room, or if they are `brief` distractors, which their instructions then mention."""
    draw, text = random.random(), task.instruction
    if len(task.scene.objects) > MOST_FURNISHED or draw >= FURNISHED + CLUTTERED:
        return task
    if draw < FURNISHED or task.keep or not brief:  # A room's things keep to the edges, and leave the arm its way.
        text = f"in {'an' if room[0] in 'aeiou' else 'a'} {room}, {text}"
    else:
        text = f"with {_NUMBERS[random.integers(len(_NUMBERS))]} distractors on the table, {text}"
    try:
        surrounded = parse_sentence(text)
    except InputError:  # no room for them
        return task
    return surrounded if identity(surrounded) == identity(task) else task
