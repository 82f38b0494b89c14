"""When two tasks are the same task: the same goal over the same families, whatever the wording, colours or ids."""

from collections import Counter
from collections.abc import Iterable

from simgen.assets.asset import plain_name
from simgen.core.seeding import derive
from simgen.scenes.naming import owner_of, resolved
from simgen.scenes.places import is_table
from simgen.tasks.spec import Task

_SYMMETRIC_FROM = {"next_to": 0, "between": 1}  # the argument from which their order does not matter
_PASSES = 3  # How many conditions away an object's role is looked for. More only tells apart towers of seven.


def identity(task: Task) -> tuple[str, ...]:
    """Equal for duplicates. How the scene starts, and the order of steps that all last, make no task new."""
    goal, order, keep = (resolved(task.scene, each) for each in (task.goal, task.order, task.keep))
    kinds = (("goal", goal), ("passing", [step for step in order if step not in goal]), ("keep", keep))
    labels = {item.id: item.category for item in task.scene.objects}
    conditions = [(kind, condition) for kind, each in kinds for condition in dict.fromkeys(each)]
    texts: list[str] = []
    for _ in range(_PASSES):
        texts, roles = [], {name: list[str]() for name in labels}
        for kind, condition in conditions:
            free = _SYMMETRIC_FROM.get(condition.predicate, len(condition.args))
            names = [n if is_table(n) else labels[owner_of(n)] + "".join(n.partition(".")[1:]) for n in condition.args]
            texts.append(f"{kind} {condition.predicate}({', '.join([*names[:free], *sorted(names[free:])])})")
            for position, name in enumerate(condition.args):
                roles.get(owner_of(name), []).append(f"{min(position, free)} of {texts[-1]}")
        # Two boxes are told apart by the parts that they play, and never by their ids.
        labels = {name: f"{derive(0, labels[name], *sorted(roles[name])):x}" for name in labels}
    return tuple(sorted(texts))


def duplicates(tasks: Iterable[Task]) -> int:
    """How many repeat an earlier one."""
    return sum(count - 1 for count in Counter(map(identity, tasks)).values())


def families_of(task: Task) -> list[str]:
    """Those of the objects that it asks something of."""
    named = {owner_of(name) for condition in (*task.goal, *task.order) for name in condition.args}
    return sorted({plain_name(item.category) for item in task.scene.objects if item.id in named})
