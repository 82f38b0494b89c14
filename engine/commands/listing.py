"""``simgen list``: what is built in. Each entry is read from the table that the engine itself uses."""

import builtins
from collections.abc import Callable
from typing import Any

from simgen.commands.definition import DEFAULT, Summary, command
from simgen.commands.tables import table
from simgen.core.errors import unknown

Rows = builtins.list[dict[str, Any]]


def _tasks() -> Rows:
    from simgen.envs.registry import ENVIRONMENTS
    from simgen.tasks.library import built_in_tasks, load_task

    ids = {task: name for name, task in ENVIRONMENTS.items()}
    return [
        {"name": name, "environment": ids.get(name, ids[None]), "instruction": load_task(name).instruction}
        for name in built_in_tasks()
    ]


def _suites() -> Rows:
    from simgen.tasks.suites import built_in_suite, built_in_suites

    return [
        {"name": f"{suite}/{name}", "instruction": sentence}
        for suite in built_in_suites()
        for name, sentence in built_in_suite(suite).tasks.items()
    ]


def _robots() -> Rows:
    from simgen.robots import built_in_robots, load_robot

    robots = {name: load_robot(name) for name in built_in_robots()}
    return [
        {"name": name, "base": robot.base.kind, "arms": len(robot.arms), "joints": len(robot.arms[0].home)}
        | {"reach": robot.reach[1], "max_opening": robot.max_opening}
        for name, robot in robots.items()
    ]


def _objects() -> Rows:
    from simgen.assets import FAMILIES

    return [
        {
            "name": name,
            "size": [*family.size],
            "smallest": [*family.smallest],
            "largest": [*family.largest],
            "mass": family.mass,
            "fixed": family.fixed,
        }
        for name, family in FAMILIES.items()
    ]


def _colors() -> Rows:
    from simgen.assets import COLORS

    return [{"name": name, "rgb": [*rgba[:3]]} for name, rgba in COLORS.items()]


def _predicates() -> Rows:
    from simgen.world.predicates import PREDICATES

    return [{"name": name, "args": [*predicate.roles]} for name, predicate in PREDICATES.items()]


def _skills() -> Rows:
    from simgen.tasks.skills import SKILLS

    return [{"name": name, "step_budget": skill.steps} for name, skill in SKILLS.items()]


def _action_modes() -> Rows:
    from simgen.robots import built_in_robots, load_robot
    from simgen.robots.action_space import ACTION_MODES, action_bounds

    return [
        {"name": mode, "robot": robot, "action": [*action_bounds(load_robot(robot), mode)]}
        for robot in built_in_robots()
        for mode in ACTION_MODES
    ]


def _cameras() -> Rows:
    from simgen.robots.build import WRIST_CAMERA, WRIST_FIELD_OF_VIEW
    from simgen.scenes.interiors import INTERIORS
    from simgen.scenes.room import FRONT_CAMERA

    return [
        {"name": FRONT_CAMERA, "mount": "room", "field_of_view": INTERIORS["table"].view.field_of_view},
        {"name": WRIST_CAMERA, "mount": "hand", "field_of_view": WRIST_FIELD_OF_VIEW},
    ]


def _stresses() -> Rows:
    from simgen.robostress import built_in_scenarios, load_stress

    return [{"name": name, "about": stress.about} for name in built_in_scenarios() if (stress := load_stress(name))]


def _markets() -> Rows:
    from simgen.minicorp.market.presets import load_market, presets

    markets = {name: load_market(name) for name in presets()}
    return [{"name": name, "products": len(m.products), "shoppers": m.shoppers.count} for name, m in markets.items()]


def _roles() -> Rows:
    from simgen.minicorp.firm.organisation import STANDARD, load_organisation

    roles = load_organisation(STANDARD).roles
    return [{"name": name, "sees": [*role.sees], "actions": [*role.actions]} for name, role in roles.items()]


def _situations() -> Rows:
    from simgen.minicorp.firm.situations import SITUATIONS

    return [{"name": name, "weeks": each.WEEKS, "about": each.__doc__} for name, each in SITUATIONS.items()]


# Each kind's heading, and the function that lists it.
KINDS: dict[str, tuple[str, Callable[[], Rows]]] = {
    "tasks": ("Tasks (a sentence or a task file is one too, through simgen/Task-v0)", _tasks),
    "suites": ("Suites (the part before the slash names all of a suite's tasks)", _suites),
    "robots": ("Robots (metres)", _robots),
    "objects": ("Objects (x, y and z in metres, and kilograms)", _objects),
    "colors": ("Colors", _colors),
    "predicates": ("Predicates", _predicates),
    "skills": ("Skills (with their share of the default time limit)", _skills),
    "action_modes": ("Action modes", _action_modes),
    "cameras": ("Cameras (vertical field of view in degrees)", _cameras),
    "stresses": ("Stress scenarios (stress=all is the first seven)", _stresses),
    "markets": ("Markets", _markets),
    "roles": ("Roles of the standard firm", _roles),
    "situations": ("Situations", _situations),
}


def _cell(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, builtins.list):
        return f"[{', '.join(map(_cell, value))}]"
    return f"{value:g}" if isinstance(value, float) else str(value)


def _text(summary: Summary) -> str:
    return "\n\n".join(
        f"{KINDS[kind][0]}:\n{table([[*rows[0]], *([*map(_cell, row.values())] for row in rows)], indent='  ')}"
        for kind, rows in summary.items()
    )


@command(text=_text)
def list(kind: str | None = DEFAULT) -> Summary:
    """Show the built-in tasks, suites, robots, objects, the words that task files use, and MiniCorp's parts.

    The summary has a list for each kind, and every entry has a `name`.

    Args:
        kind: Show only one of tasks, suites, robots, objects, colors, predicates, skills, action_modes, cameras,
            stresses, markets, roles and situations.

    Example:
        simgen list objects
    """
    if kind is None:
        return {name: rows() for name, (_, rows) in KINDS.items()}
    name = kind.strip().lower().replace("-", "_").replace(" ", "_").replace("colour", "color")
    name = next((each for each in (name, f"{name}s", f"{name}es") if each in KINDS), name)
    if name not in KINDS:
        raise unknown("kind", kind, KINDS)
    return {name: KINDS[name][1]()}
