"""Judge a world: what has happened in order, whether the goal holds, and how the episode ends."""

from typing import Any

from simgen.physics.jit import kernel
from simgen.physics.native import Record
from simgen.physics.solids import Vector
from simgen.physics.spatial import norm, sub, vector
from simgen.world.predicates import run_test
from simgen.world.records import BROKE_KEEP, DROPPED, RUNNING, SUCCESS, TIMEOUT

REST_SPEED, REST_SPIN = 0.01, 0.15  # m/s and rad/s
HELD_STILL = 3.0  # times those, for a thing in the hand
FALLEN_BELOW = -0.1  # m under the table's top


@kernel
def nearer_tool(episode: Record, entity: Record) -> Vector:
    first, second, place = vector(episode.tool_pos), vector(episode.second_pos), vector(entity.pos)
    return second if norm(sub(second, place)) < norm(sub(first, place)) else first


@kernel
def evaluate(condition: Record, episode: Record, entities: Any, touching: Any) -> tuple[bool, float]:
    subject, host, other = entities[condition.subject], entities[condition.host], entities[condition.other]
    touches = touching[condition.subject, host.solid]
    return run_test(condition.predicate, subject, host, other, touches, nearer_tool(episode, subject))


@kernel
def let_go(condition: Record, entities: Any) -> bool:
    """Whether the robot is off the subject, if the condition needs it to be."""
    return bool(condition.in_hand or not entities[condition.subject].handled)


@kernel
def at_rest(condition: Record, entities: Any) -> bool:
    subject, allowance = entities[condition.subject], HELD_STILL if condition.in_hand else 1.0
    return bool(subject.speed <= allowance * REST_SPEED and subject.spin <= allowance * REST_SPIN)


@kernel
def judge(header: Record, conditions: Any, episode: Record, entities: Any, touching: Any) -> None:
    n_goal, n_order = header.n_goal, header.n_order
    if episode.stage < n_order:
        # An entry counts when it comes true in its turn, so doing the steps in another order does not pass.
        entry = conditions[n_goal + episode.stage]
        holds, _ = evaluate(entry, episode, entities, touching)
        if not holds:
            episode.armed = True
        elif episode.armed and let_go(entry, entities) and at_rest(entry, entities):
            episode.stage += 1
            episode.armed = (
                episode.stage < n_order
                and not evaluate(conditions[n_goal + episode.stage], episode, entities, touching)[0]
            )
    met, kept = episode.stage == n_order, True
    for i in range(n_goal + n_order + header.n_keep):
        condition = conditions[i]
        holds, _ = evaluate(condition, episode, entities, touching)
        if header.starting and holds and condition.must_start_false:
            episode.solved_by_chance = True
        if i < n_goal:
            met = met and holds and let_go(condition, entities) and at_rest(condition, entities)
        elif i >= n_goal + n_order:
            kept = kept and holds
    if header.starting:
        episode.solved_by_chance = episode.solved_by_chance or met
        return
    episode.held = episode.held + 1 if met else 0
    fallen = False
    for i in range(len(entities)):
        fallen = fallen or (entities[i].loose and entities[i].pos[2] < FALLEN_BELOW)
    if not kept or episode.outcome == BROKE_KEEP:
        episode.outcome = BROKE_KEEP
    elif fallen:
        episode.outcome = DROPPED
    elif episode.held >= header.hold_steps:
        episode.outcome = SUCCESS
    else:
        episode.outcome = TIMEOUT if episode.steps >= header.max_steps else RUNNING
