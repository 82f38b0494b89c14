"""Tie the expert's record to the very task that was tried, and tell what was stated from what was chosen."""

import hashlib

from simgen.robots import load_robot
from simgen.tasks.spec import Task


def fingerprint(task: Task) -> str:
    """A hash of all in a task that bears on whether it can be solved."""
    wording = {"instruction", "notes", "paraphrases", "plan", "evidence"}
    return hashlib.sha256(task.model_dump_json(exclude=wording, exclude_defaults=True).encode()).hexdigest()[:16]


def has_evidence(task: Task) -> bool:
    """Whether this very task was accepted, and not edited since."""
    return task.evidence is not None and task.evidence.fingerprint == fingerprint(task)


def left_open(stated: Task) -> tuple[str, ...]:
    """What the user did not state, and so `design` may choose."""
    fields = [f"{o.id}.{field}" for o in stated.scene.objects for field in ("size", "region") if not getattr(o, field)]
    clearance = [] if "clearance" in stated.scene.model_fields_set else ["clearance"]
    base = ["base"] if stated.scene.base is None and load_robot(stated.robot).wheeled else []
    return (*fields, *clearance, *base, *([] if stated.detours else ["detours"]))


def as_stated(task: Task) -> Task:
    """A designed task with what `design` chose open again. In one that was edited by hand, everything is stated."""
    if task.evidence is None or not has_evidence(task):
        return task
    chosen, objects = task.evidence.chosen, []
    for item in task.scene.objects:
        if f"{item.id}.size" in chosen:
            item = item.replace(size=None, size_hint=item.size)
        objects.append(item.replace(region=None) if f"{item.id}.region" in chosen else item)
    fields = {name: getattr(task.scene, name) for name in task.scene.model_fields_set if name not in chosen}
    detours = () if "detours" in chosen else task.detours
    return task.replace(scene=fields | {"objects": objects}, detours=detours, plan=(), evidence=None)
