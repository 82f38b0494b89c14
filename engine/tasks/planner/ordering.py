"""The order in which to bring about a goal's conditions, when the task leaves that open."""

from collections import Counter
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter

from simgen.scenes.places import is_table
from simgen.scenes.relations import BESIDE, OUT_OF_THE_WAY, PLACINGS, POSTURES, POURINGS, SHAPINGS, SUPPORTS
from simgen.scenes.room import TABLE
from simgen.scenes.spec import Condition
from simgen.tasks.planner.outlook import Outlook
from simgen.world.predicates.hand import HANDS

# Things are put away before lids and doors are shut, those before anything is switched, and the hand's pose is last.
_PHASES = (
    OUT_OF_THE_WAY,
    POSTURES,
    (*SHAPINGS, *POURINGS),
    ("on", "inside", "hanging", *BESIDE),
    ("covering",),
    ("closed",),
    ("turned_off", "turned_on"),
    ("open",),
    ("reached", "grasped", "lifted", *HANDS),
)


def in_working_order(outlook: Outlook) -> list[Condition]:
    """Bases before what goes on or by them, what leaves a place before what goes there, and low drawers first."""
    goal = outlook.goal
    hosts: dict[str, list[str]] = {c.args[0]: [] for c in goal}
    areas = {c.args[0]: outlook.shape(c.args[1]).area for c in goal if c.predicate in SUPPORTS}
    sheltered = {name for name, area in areas.items() if area and area.roofed}
    for condition in goal:
        subject, *others = condition.args
        if condition.predicate in SUPPORTS and others[0] in sheltered and outlook.is_hollow(others[0]):
            hosts[others[0]].append(subject)  # a bowl is filled before it goes under a roof
        else:
            hosts[subject] += others
    rank = dict.fromkeys((name for c in goal for name in c.args), 0)  # how many others must be in place first
    with suppress(CycleError):  # two things may each be beside the other
        for name in TopologicalSorter(hosts).static_order():
            rank[name] = max((rank[host] + 1 for host in hosts.get(name, ())), default=0)
    twice = {name for name, count in Counter(c.args[0] for c in goal if len(c.args) > 1).items() if count > 1}
    mention = {name: index for index, name in reversed(list(enumerate(c.args[-1] for c in goal)))}
    wanted = {c.args[1] for c in goal if c.predicate in SUPPORTS and not is_table(c.args[1])}

    def key(condition: Condition) -> tuple[float, ...]:
        subject = condition.args[0]
        if condition.predicate not in PLACINGS:
            # An open drawer covers the handles under it.
            return (outlook.shape(subject).origin[2] * (-1 if condition.predicate == "closed" else 1),)
        settled = not any(host in hosts for host in condition.args[1:])
        uncovers = settled and outlook.support(subject) in wanted | set(hosts)
        # Under a roof the tall go to the back. In the open the short go first, while the hand can get down to them.
        area = outlook.shape(condition.args[1]).area if condition.predicate in SUPPORTS else None
        height = outlook.scene.object(subject).nominal_size[2] * (0 if area is None else -1 if area.roofed else 1)
        source = outlook.support(subject)
        if source and outlook.is_hollow(source):  # and the tall come out first, for the same reason
            height = -outlook.scene.object(subject).nominal_size[2] - 1
        return (
            not uncovers,
            rank[subject],
            condition.args[1] == TABLE,
            condition.predicate not in SUPPORTS and subject in twice,
            mention[condition.args[-1]],
            height,
        )

    return [c for phase in _PHASES for c in sorted((c for c in dict.fromkeys(goal) if c.predicate in phase), key=key)]
