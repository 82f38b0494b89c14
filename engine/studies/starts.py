"""Whether a task's episodes start soundly: nothing inside anything else, everything at rest, and the goal not met."""

from collections.abc import Iterable, Mapping
from typing import Any

import mujoco
import numpy as np

from simgen.core.errors import CheckFailed
from simgen.core.stats import wilson
from simgen.physics.batch import STATE
from simgen.scenes.layout import LayoutError
from simgen.studies.variants import episodes
from simgen.tasks.spec import Task
from simgen.world.blueprint import CONTROL_HZ
from simgen.world.worlds import Worlds

AT_REST = 0.002  # m that an object may move in the first second
_COUNTS = ("resets", "no_layout", "solved", "objects", "at_rest")


def check_starts(task: Task, resets: int, seed: int) -> dict[str, Any]:
    """Reset a completed task, and hold the arm still for a second each time. See `pooled` for the result."""
    records = []
    for actor, each in episodes(task, "idle", resets, seed, "resets"):
        worlds = actor.worlds
        record: dict[str, Any] = dict.fromkeys(_COUNTS, 0)
        record |= {"resets": 1, "penetration": 0.0, "between": None}
        records.append(record)
        try:
            worlds.reset(0, each)
        except (LayoutError, CheckFailed):
            record["no_layout"] = 1
            continue
        record["penetration"], record["between"] = deepest_penetration(worlds)
        loose = [worlds.names.index(item.id) for item in task.scene.objects if item.movable]
        start, moved = worlds.entities["pos"][0, loose], np.zeros(len(loose))
        actor.begin(each)
        for _ in range(CONTROL_HZ):
            worlds.step(actor.act())
            moved = np.maximum(moved, np.linalg.norm(worlds.entities["pos"][0, loose] - start, axis=1))
            record["solved"] |= int(worlds.episodes["held"][0] > 0)
        record |= {"objects": len(loose), "at_rest": int((moved < AT_REST).sum())}
    return pooled(records)


def pooled(records: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
    """Several records as one.

    It counts `resets`, those with `no_layout`, those `solved` with nothing done, the loose `objects` of all of them,
    and how many stayed `at_rest`. `penetration` is the deepest in metres, and `between` names the two things.
    """
    records = list(records)
    counts = {name: sum(record[name] for record in records) for name in _COUNTS}
    deepest = max(records, key=lambda record: record["penetration"], default={"penetration": 0.0, "between": None})
    low, high = wilson(counts["at_rest"], counts["objects"])
    share = counts["at_rest"] / counts["objects"] if counts["objects"] else None
    worst = {"penetration": deepest["penetration"], "between": deepest["between"]}
    return counts | {"at_rest_rate": share, "low": low, "high": high} | worst


def deepest_penetration(worlds: Worlds) -> tuple[float, list[str] | None]:
    """How far an object of the first world is inside another, the room or the robot, in metres, and which two.

    Distances are measured pair by pair, since MuJoCo makes no contact between two things that cannot move.
    """
    model = worlds.batch.models[0]
    data = mujoco.MjData(model)
    mujoco.mj_setState(model, data, np.array(worlds.batch.state[0]), STATE)
    mujoco.mj_kinematics(model, data)
    solid = np.flatnonzero(model.geom_contype | model.geom_conaffinity)
    root, centre = model.body_rootid[model.geom_bodyid[solid]], data.geom_xpos[solid]
    radius = np.where(model.geom_rbound[solid] > 0, model.geom_rbound[solid], np.inf)  # A plane has none.
    is_object = np.isin(root, [model.body(item.id).id for item in worlds.blueprint.scene.objects])
    near = np.linalg.norm(centre[:, None] - centre, axis=2) < radius[:, None] + radius
    depth, between = 0.0, None
    for a, b in np.argwhere(near & (root[:, None] < root) & (is_object[:, None] | is_object)).tolist():
        if (inside := -mujoco.mj_geomDistance(model, data, solid[a], solid[b], 0.0, None)) > depth:
            depth, between = inside, [model.body(root[n]).name if root[n] else "room" for n in (a, b)]
    return round(depth, 6), between
