"""Get out of a dead end: put down what is in the hand, and bring the arm back to where it started."""

from contextlib import suppress

from simgen.physics.spatial import times
from simgen.scenes.room import TABLE
from simgen.scenes.spec import Condition
from simgen.tasks.motion.routes import find_route
from simgen.tasks.motion.waypoints import Setback, Waypoint
from simgen.tasks.skills import place
from simgen.tasks.skills.grasping import ROUGH, SHELTER_GAP, way_out
from simgen.tasks.skills.situation import Situation
from simgen.tasks.skills.spots import spots_for


def withdraw(situation: Situation) -> list[Waypoint]:
    rehearsal, subject = situation.rehearsal, situation.subject
    entity = situation.entities[subject]
    rehearsal.load(situation.world, situation.random, situation.hand)
    if entity.gripped and entity.loose and not situation.worlds.touching[situation.world, subject].any():
        with suppress(Setback):
            spots = spots_for(situation, Condition(predicate="on", args=(situation.worlds.names[subject], TABLE)))
            return place.rehearse(situation, subject, situation.tool, situation.opening, spots, whole_way=True)
        rehearsal.load(situation.world, situation.random, situation.hand)
    waypoints = way_out(situation)
    clear, opening = waypoints[-1].pose, waypoints[-1].opening
    if (shelter := situation.shelter_at(clear.pos)) and shelter.depth(clear.pos) > -SHELTER_GAP:
        clear = clear.shifted(times(shelter.way, shelter.depth(clear.pos) + SHELTER_GAP))
        waypoints.append(Waypoint(clear, opening, ROUGH / 2))
    with suppress(Setback):
        rehearsal.set_opening(opening)
        rehearsal.shift(clear)
        waypoints += [
            Waypoint(pose, opening, ROUGH) for pose in find_route(rehearsal, clear, situation.home, situation.home)
        ]
    return waypoints
