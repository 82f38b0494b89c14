"""Progress through the plan, and the reward for it.

Each shaping term is the change in a potential, so over an episode it adds up to the same amount however long that
took, and going back and forth earns nothing. Shaping totals 1 over a whole plan, and success pays 1 more.
"""

from typing import Any

from simgen.physics.jit import kernel
from simgen.physics.native import Record
from simgen.physics.spatial import norm, sub
from simgen.world.entities import closeness
from simgen.world.goals import evaluate, let_go, nearer_tool
from simgen.world.predicates.hand import reach_point
from simgen.world.records import SUCCESS

# The shares of one milestone's reward, in the order of REWARD_TERMS.
WEIGHTS = (0.2, 0.15, 0.45, 0.2)
SUCCESS_TERM = len(WEIGHTS)


@kernel
def _holds(milestone: Record, episode: Record, entities: Any, touching: Any) -> bool:
    holds, _ = evaluate(milestone, episode, entities, touching)
    if milestone.stage < 0:
        return holds
    return bool(episode.stage > milestone.stage or (episode.stage == milestone.stage and episode.armed and holds))


@kernel
def _is_met(index: int, milestones: Any, episode: Record, entities: Any, touching: Any) -> bool:
    milestone = milestones[index]
    if milestone.stage >= 0:
        return bool(episode.stage > milestone.stage)
    if _holds(milestone, episode, entities, touching) and let_go(milestone, entities):
        return True
    for later in range(index + 1, milestone.until + 1):
        if milestones[later].until < 0 and not _holds(milestones[later], episode, entities, touching):
            return False
    return bool(milestone.until > index)


@kernel
def follow_plan(milestones: Any, episode: Record, entities: Any, touching: Any) -> None:
    index = episode.passed
    while index < len(milestones) and _is_met(index, milestones, episode, entities, touching):
        if milestones[index].latch or milestones[index].stage >= 0:
            episode.passed = index + 1
        index += 1
    episode.milestone = index


@kernel
def pay(header: Record, milestones: Any, episode: Record, entities: Any, touching: Any) -> None:
    done = episode.milestone
    near = grip = progress = 0.0
    if done < len(milestones):
        milestone = milestones[done]
        subject = entities[milestone.subject]
        holds, progress = evaluate(milestone, episode, entities, touching)
        near = closeness(norm(sub(nearer_tool(episode, subject), reach_point(subject))))
        if subject.gripped or holds:  # so that letting go at the right place is never a loss
            near = grip = 1.0
        if holds:
            progress = 1.0
    shares = (near, grip, progress, 0.0)
    episode.reward = 0.0
    for k in range(SUCCESS_TERM + 1):
        if k == SUCCESS_TERM:
            potential = max(episode.potentials[k], 1.0 if episode.outcome == SUCCESS else 0.0)
        else:
            potential = header.dense * WEIGHTS[k] * (done + shares[k]) / max(1, len(milestones))
        episode.terms[k] = 0.0 if header.starting else potential - episode.potentials[k]
        episode.potentials[k] = potential
        episode.reward += episode.terms[k]
