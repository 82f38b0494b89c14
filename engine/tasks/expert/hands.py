"""Which arm does a skill, and getting the other one out of its way."""

from contextlib import suppress
from math import dist

from simgen.scenes.room import TABLE
from simgen.tasks.motion.routes import find_route
from simgen.tasks.motion.waypoints import Setback, Waypoint
from simgen.tasks.skills import Skill
from simgen.tasks.skills.grasping import ROUGH
from simgen.tasks.skills.navigate import from_a_good_stance
from simgen.tasks.skills.situation import Situation
from simgen.world.entities import holders, middle

PARKED = 0.1  # m from home, within which an idle arm is left where it is


def plan_skill(situation: Situation, skill: Skill) -> list[Waypoint]:
    """A motion of one arm or of the base. The rehearsal is left with that arm in use."""
    if len(situation.robot.arms) == 1 or skill.two_handed:
        return _from_anywhere(situation, skill)
    return situation.first_that_works(
        by_preference(situation), lambda hand: _with_the_other_parked(situation.using(hand), skill), situation.subject
    )


def _from_anywhere(situation: Situation, skill: Skill) -> list[Waypoint]:
    return from_a_good_stance(situation, skill.plan) if situation.robot.wheeled else skill.plan(situation)


def by_preference(situation: Situation) -> list[int]:
    """The arm that is at the subject, or else first the one with less far to stretch for it and for where it goes."""
    entity, hands = situation.entities[situation.subject], range(len(situation.robot.arms))
    if entity.gripped:
        return [holders(entity) >> 1]
    if entity.handled:
        return [min(hands, key=lambda hand: dist(situation.tool_of(hand).pos, middle(entity)))]
    ends, name = [middle(entity)], situation.worlds.names[situation.subject]
    for subject, *hosts in (step.condition.args for step in situation.milestones[:2]):
        ends += [middle(situation.entities[situation.row(host)]) for host in hosts if subject == name and host != TABLE]
    return sorted(hands, key=lambda hand: max(dist(situation.worlds.arm["shoulder"][hand], end) for end in ends))


def _with_the_other_parked(situation: Situation, skill: Skill) -> list[Waypoint]:
    rehearsal, now = situation.rehearsal, situation.rehearsal.mark()
    rehearsal.afresh()
    other = situation.using(1 - situation.hand)
    if dist(other.tool.pos, other.home.pos) > PARKED:
        with suppress(Setback):
            route = find_route(rehearsal, other.tool, other.home, other.home)
            rehearsal.use(situation.hand)
            _from_anywhere(situation, skill)
            rehearsal.use(other.hand)
            return [Waypoint(pose, other.opening, ROUGH) for pose in route]
    rehearsal.rewind(now)
    return _from_anywhere(situation, skill)
