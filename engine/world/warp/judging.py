"""The goal, the plan and the reward, as in `simgen.world.goals` and `simgen.world.reward`."""

import warp as wp

from simgen.world.goals import FALLEN_BELOW, HELD_STILL, REST_SPEED, REST_SPIN
from simgen.world.records import BROKE_KEEP, DROPPED, RUNNING, SUCCESS, TIMEOUT
from simgen.world.reward import SUCCESS_TERM
from simgen.world.reward import WEIGHTS as _WEIGHTS
from simgen.world.warp.predicates import Case, run_test
from simgen.world.warp.records import Condition, Entity, Episode, Header
from simgen.world.warp.spatial import closeness, reach_point

wp.set_module_options({"enable_backward": False})

WEIGHTS = wp.vec4(*_WEIGHTS)


@wp.struct
class Scene:
    """`holds` and `progress` have each world's answer to each condition, so that every test runs once a step."""

    conditions: wp.array[Condition]
    episodes: wp.array[Episode]
    entities: wp.array2d[Entity]
    touching: wp.array3d[bool]
    holds: wp.array2d[bool]
    progress: wp.array2d[float]


@wp.kernel
def evaluate(scene: Scene) -> None:
    world, row = wp.tid()
    condition, entities = scene.conditions[row], scene.entities[world]
    case = Case()
    case.subject = entities[condition.subject]
    case.host = entities[condition.host]
    case.other = entities[condition.other]
    case.touching = scene.touching[world, condition.subject, case.host.solid]
    case.tool = scene.episodes[world].tool_pos
    holds, progress = run_test(condition.predicate, case)
    scene.holds[world, row] = holds
    scene.progress[world, row] = progress


@wp.func
def _let_go(scene: Scene, world: int, row: int) -> bool:
    return scene.conditions[row].in_hand or not scene.entities[world, scene.conditions[row].subject].handled


@wp.func
def _settled(scene: Scene, world: int, row: int) -> bool:
    subject = scene.entities[world, scene.conditions[row].subject]
    allowance = wp.where(scene.conditions[row].in_hand, HELD_STILL, 1.0)
    at_rest = subject.speed <= allowance * REST_SPEED and subject.spin <= allowance * REST_SPIN
    return scene.holds[world, row] and _let_go(scene, world, row) and at_rest


@wp.func
def judge(header: Header, scene: Scene, world: int, episode: Episode) -> Episode:
    if episode.stage < header.n_order:
        if not scene.holds[world, header.n_goal + episode.stage]:
            episode.armed = True
        elif episode.armed and _settled(scene, world, header.n_goal + episode.stage):
            episode.stage += 1
            following = header.n_goal + wp.min(episode.stage, header.n_order - 1)
            episode.armed = not scene.holds[world, following]
    unmet = header.n_order - episode.stage
    # Warp lets a loop change a literal only if it was cast.
    broken = int(0)  # noqa: RUF046, UP018
    fallen = int(0)  # noqa: RUF046, UP018
    for row in range(header.n_goal):
        unmet += int(not _settled(scene, world, row))
    for row in range(header.n_keep):
        broken += int(not scene.holds[world, header.n_goal + header.n_order + row])
    for i in range(header.n_entities):
        fallen += int(scene.entities[world, i].loose and scene.entities[world, i].pos[2] < FALLEN_BELOW)
    episode.held = wp.where(unmet == 0, episode.held + 1, 0)
    if broken > 0:
        episode.outcome = BROKE_KEEP
    elif fallen > 0:
        episode.outcome = DROPPED
    elif episode.held >= header.hold_steps:
        episode.outcome = SUCCESS
    else:
        episode.outcome = wp.where(episode.steps >= header.max_steps, TIMEOUT, RUNNING)
    return episode


@wp.func
def _holds(scene: Scene, world: int, episode: Episode, row: int) -> bool:
    stage, holds = scene.conditions[row].stage, scene.holds[world, row]
    return wp.where(stage < 0, holds, episode.stage > stage or (episode.stage == stage and episode.armed and holds))


@wp.func
def _is_met(scene: Scene, world: int, episode: Episode, first: int, index: int) -> bool:
    milestone = scene.conditions[first + index]
    if milestone.stage >= 0:
        return episode.stage > milestone.stage
    if scene.holds[world, first + index] and _let_go(scene, world, first + index):
        return True
    for later in range(first + index + 1, first + milestone.until + 1):
        if scene.conditions[later].until < 0 and not _holds(scene, world, episode, later):
            return False
    return milestone.until > index


@wp.func
def follow_plan(header: Header, scene: Scene, world: int, episode: Episode) -> Episode:
    first = header.n_goal + header.n_order + header.n_keep
    episode.milestone = episode.passed
    for index in range(episode.milestone, header.n_milestones):
        if not _is_met(scene, world, episode, first, index):
            break
        if scene.conditions[first + index].latch or scene.conditions[first + index].stage >= 0:
            episode.passed = index + 1
        episode.milestone = index + 1
    return episode


@wp.func
def pay(header: Header, scene: Scene, world: int, episode: Episode) -> Episode:
    shares = wp.vec4()
    if episode.milestone < header.n_milestones:
        row = header.n_goal + header.n_order + header.n_keep + episode.milestone
        subject, holds = scene.entities[world, scene.conditions[row].subject], scene.holds[world, row]
        grip = float(subject.gripped or holds)
        near = wp.max(grip, closeness(wp.length(episode.tool_pos - reach_point(subject))))
        shares = wp.vec4(near, grip, wp.where(holds, 1.0, scene.progress[world, row]), 0.0)
    scale = float(header.dense) / float(wp.max(1, header.n_milestones))
    potentials = episode.potentials
    for k in range(SUCCESS_TERM):
        potentials[k] = scale * WEIGHTS[k] * (float(episode.milestone) + shares[k])
    potentials[SUCCESS_TERM] = wp.max(potentials[SUCCESS_TERM], float(episode.outcome == SUCCESS))
    episode.terms = potentials - episode.potentials
    episode.potentials = potentials
    episode.reward = 0.0
    for k in range(SUCCESS_TERM + 1):
        episode.reward += episode.terms[k]
    return episode
