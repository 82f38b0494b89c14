"""Watch a policy at a task, and say where and why each episode failed, or by which shortcut it won."""

from collections.abc import Callable, Sequence

import numpy as np

from simgen.flywheel.records import Rollout
from simgen.scenes.naming import owner_of
from simgen.scenes.places import is_table
from simgen.scenes.spec import Condition
from simgen.studies.training.checks import start_episode
from simgen.tasks.spec import Task
from simgen.world.blueprint import Blueprint
from simgen.world.records import BROKE_KEEP, DROPPED, RUNNING, SUCCESS, UNSTABLE
from simgen.world.worlds import Worlds

CAUSES = {
    "never_reached": "the tool never came near the thing",
    "no_grasp": "it came near, and never got a grip",
    "slipped": "it had a grip, and lost it before the thing was off the table",
    "not_placed": "it still held the thing at the end",
    "misplaced": "it carried the thing, and let go in the wrong place",
    "unsettled": "every step was done, and the goal did not hold still for a second",
    "knocked_off": "something fell off the table",
    "broke_keep": "what had to be kept was not",
    "unstable": "the simulation went unstable",
}
_OUTCOMES = {DROPPED: "knocked_off", BROKE_KEEP: "broke_keep", UNSTABLE: "unstable"}
MOST_REWARD = 2.0  # of an episode: 1 of shaping, and 1 for success
NEAR, CARRIED = 0.07, 0.03  # m from the tool to a thing's origin, and over where it started
SHIFTED = 0.08  # m by which a host may be nudged, before it counts as brought to the thing
TRACE_STRIDE = 20  # steps
STALL, PROGRESS = 60, 0.02  # steps in which an episode must earn this much more than ever before
UNGRASPED, HOST_MOVED = "never grasped {}", "moved {}"


def watch(
    blueprint: Blueprint, act: Callable[[np.ndarray], np.ndarray], seeds: Sequence[int], patient: bool = True
) -> list[Rollout]:
    """Unless `patient`, an episode that has stalled ends there, and not at the time limit."""
    worlds = Worlds(blueprint, len(seeds))
    seeds = [start_episode(worlds, world, seed) for world, seed in enumerate(seeds)]
    entities, episodes = worlds.entities, worlds.episodes
    totals, traces = np.zeros(len(seeds)), [list[dict[str, float]]() for _ in seeds]
    near, gripped, carried = (np.zeros(entities.shape, bool) for _ in range(3))
    actions = np.zeros((len(seeds), len(worlds.action_bounds)), np.float32)
    best, deadline = np.zeros(len(seeds)), np.full(len(seeds), np.inf if patient else STALL)
    while (running := np.flatnonzero((episodes["outcome"] == RUNNING) & (episodes["steps"] < deadline))).size:
        actions[running] = act(worlds.observations[running])
        worlds.step(actions, running.astype(np.int32))
        totals[running] += episodes["reward"][running]
        further = totals > best + PROGRESS
        best[further], deadline[further] = totals[further], np.maximum(deadline, episodes["steps"] + STALL)[further]
        apart = np.linalg.norm(entities["pos"] - episodes["tool_pos"][:, None], axis=-1)
        near |= apart < NEAR + entities["half"][..., 2]
        gripped |= entities["gripped"]
        carried |= entities["gripped"] & (entities["pos"][..., 2] > entities["start_pos"][..., 2] + CARRIED)
        for world in running[episodes["steps"][running] % TRACE_STRIDE == 0]:
            traces[world].append(_moment(worlds, world))
    return [
        _rollout(worlds, world, seed, totals[world], np.array([near, gripped, carried])[:, world]).replace(trace=trace)
        for world, (seed, trace) in enumerate(zip(seeds, traces, strict=True))
    ]


def _subject(worlds: Worlds, world: int) -> int:
    steps = worlds.blueprint.milestones
    return worlds.names.index(steps[min(worlds.episodes["milestone"][world], len(steps) - 1)].condition.args[0])


def _moment(worlds: Worlds, world: int) -> dict[str, float]:
    episode, entity = worlds.episodes[world], worlds.entities[world, _subject(worlds, world)]
    places = zip(("tool_x", "tool_y", "tool_z", "x", "y", "z"), (*episode["tool_pos"], *entity["pos"]), strict=True)
    counts = {"step": episode["steps"], "milestone": episode["milestone"], "gripped": entity["gripped"]}
    return {name: round(float(value), 3) for name, value in (*counts.items(), *places)}


def _rollout(worlds: Worlds, world: int, seed: int, total: float, happened: np.ndarray) -> Rollout:
    episode, row = worlds.episodes[world], _subject(worlds, world)
    if episode["outcome"] == SUCCESS:
        return Rollout(seed=seed, score=1.0, success=True, shortcuts=_shortcuts(worlds, world, happened[1]))
    entity, (near, gripped, carried) = worlds.entities[world, row], happened[:, row]
    if episode["milestone"] == len(worlds.blueprint.milestones):
        cause = "unsettled"
    elif entity["gripped"]:
        cause = "not_placed"
    else:
        cause = "misplaced" if carried else "slipped" if gripped else "no_grasp" if near else "never_reached"
    x, y, _ = entity["start_pos"].round(3).tolist()
    score = round(max(0.0, float(total) / MOST_REWARD), 4)
    return Rollout(seed=seed, score=score, success=False, cause=_OUTCOMES.get(episode["outcome"], cause), start=(x, y))


def _shortcuts(worlds: Worlds, world: int, gripped: np.ndarray) -> tuple[str, ...]:
    """The plan follows the instruction: it says which things are picked up, and so which are to stay where they are."""
    steps, entities = worlds.blueprint.milestones, worlds.entities[world]
    picked = {step.condition.args[0] for step in steps if step.skill == "pick"}
    found = [UNGRASPED.format(name) for name in picked if not gripped[worlds.names.index(name)]]
    hosts = {owner_of(name) for step in steps for name in step.condition.args[1:] if not is_table(name)}
    for name in hosts - {step.condition.args[0] for step in steps}:
        host = entities[worlds.names.index(name)]
        found += [HOST_MOVED.format(name)] if np.linalg.norm(host["pos"] - host["start_pos"]) > SHIFTED else []
    return tuple(sorted(found))


def closed(task: Task, shortcuts: Sequence[str]) -> Task:
    """The task with these ruled out. Its instruction stays, since it meant so all along."""
    names = [item.id for item in task.scene.objects]
    order = [Condition.of("lifted", name) for name in names if UNGRASPED.format(name) in shortcuts][:1]
    keep = [Condition.of("still", name) for name in names if HOST_MOVED.format(name) in shortcuts]
    return task.replace(order=[*order, *task.order], keep=[*task.keep, *keep], evidence=None)
