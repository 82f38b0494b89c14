"""The changes that an edit can make to a task. Each takes a task and returns another."""

from collections.abc import Iterable, Mapping
from typing import Any

from simgen.assets import FAMILIES
from simgen.core.errors import InputError
from simgen.scenes.naming import owner_of, resolved
from simgen.scenes.relations import PLACINGS
from simgen.scenes.spec import Condition, Scene, SceneObject
from simgen.tasks.language.recall import involved
from simgen.tasks.language.timeline import aspect
from simgen.tasks.spec import Task


def reopened(task: Task) -> Task:
    """The task without what `design` worked out for it. A size that it chose is kept as a hint."""
    chosen = task.evidence.chosen if task.evidence else ()
    objects = []
    for item in task.scene.objects:
        if f"{item.id}.size" in chosen and item.size:
            item = changed(item, size=None, size_hint=None if item.size == FAMILIES[item.category].size else item.size)
        objects.append(changed(item, **{key: None for key in ("region", "mass") if f"{item.id}.{key}" in chosen}))
    stated = {name: getattr(task.scene, name) for name in task.scene.model_fields_set}
    stated = {name: value for name, value in stated.items() if not {name, f"scene.{name}"} & set(chosen)}
    scene = Scene.parse(stated | {"objects": objects}, "The scene")
    return task.replace(scene=scene, evidence=None, plan=(), detours=(), paraphrases=())


def changed(item: SceneObject, **changes: Any) -> SceneObject:
    """Like `replace`, and a field that is given `None` is no longer stated."""
    fields = {name: getattr(item, name) for name in item.model_fields_set} | changes
    return SceneObject.parse({name: value for name, value in fields.items() if value is not None}, item.id)


def with_objects(task: Task, replacements: Mapping[str, SceneObject]) -> Task:
    """The task with other objects in the place of these ids. The conditions follow a change of id."""
    names = {old: item.id for old, item in replacements.items()}
    recast = {old for old, item in replacements.items() if item.category != task.scene.object(old).category}

    def renamed(conditions: Iterable[Condition]) -> list[Condition]:
        return [each.replace(args=[name(arg) for arg in each.args]) for each in conditions]

    def name(arg: str) -> str:
        owner, dot, part = arg.partition(".")
        # A part of the old thing means nothing to another kind, for which the whole stands.
        return names[owner] if owner in recast else names.get(owner, owner) + dot + part

    objects = [replacements.get(item.id, item) for item in task.scene.objects]
    objects = [changed(item, fits=names[item.fits]) if item.fits in names else item for item in objects]
    scene = task.scene.replace(
        objects=objects, relations=renamed(task.scene.relations), ruled_out=renamed(task.scene.ruled_out)
    )
    return task.replace(scene=scene, goal=renamed(task.goal), order=renamed(task.order), keep=renamed(task.keep))


def without(task: Task, names: Iterable[str]) -> Task:
    """The task without these objects, their lids, and what was said of them. What stood on them is on the table."""
    gone = set(names)
    gone |= {item.id for item in task.scene.objects if item.fits in gone and item.category.endswith("lid")}
    for step in resolved(task.scene, (*task.goal, *task.order)):
        if needed := [name for name in map(owner_of, step.args) if name in gone]:
            raise InputError(f"{needed[0]} cannot be removed, since the goal needs it: {step}. It can be replaced.")

    def rest(conditions: Iterable[Condition]) -> list[Condition]:
        return [each for each in conditions if gone.isdisjoint(map(owner_of, each.args))]

    objects = [changed(i, fits=None) if i.fits in gone else i for i in task.scene.objects if i.id not in gone]
    scene = task.scene.replace(
        objects=objects, relations=rest(task.scene.relations), ruled_out=rest(task.scene.ruled_out)
    )
    return task.replace(scene=scene, keep=rest(task.keep))


def starting(task: Task, relations: list[Condition]) -> Task:
    """The task with these true at the start, in place of what was said of the same things' places or states."""
    scene = task.scene
    anew = {(each.args[0], aspect(each.predicate)) for each in resolved(scene, relations)}
    old = zip(scene.relations, resolved(scene, scene.relations), strict=True)
    kept = [said for said, meant in old if (meant.args[0], aspect(meant.predicate)) not in anew]
    moved = {each.args[0] for each in relations if each.predicate in PLACINGS}
    scene = scene.replace(
        objects=[changed(item, region=None, fixed=None) if item.id in moved else item for item in scene.objects],
        relations=[*kept, *(each for each in relations if (each.predicate, each.args[-1]) != ("on", "table"))],
        ruled_out=[each for each in scene.ruled_out if each.args[0] not in moved],
    )
    if not task.order and set(resolved(scene, task.goal)) <= set(resolved(scene, relations)):
        raise InputError(f"With {relations[0]} at the start, the goal would hold before the robot had moved.")
    return task.replace(scene=scene)


def bystanders(task: Task) -> list[SceneObject]:
    """The distractors and the furnishing: what nothing speaks of, and what is no look-alike of anything that is."""
    named = involved(task) | {owner_of(n) for c in (*task.scene.relations, *task.scene.ruled_out) for n in c.args}
    kinds = {item.category for item in task.scene.objects if item.id in named}
    return [item for item in task.scene.objects if item.category not in kinds and item.fits is None]
