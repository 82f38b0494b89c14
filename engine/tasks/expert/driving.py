"""Follow a route across the floor in closed loop."""

from math import dist

from simgen.physics.native import Record
from simgen.physics.solids import Vector
from simgen.physics.spatial import norm, rotate, sub, times, turn, vector
from simgen.robots.spec import Base
from simgen.tasks.expert.follower import Percept, check_grip
from simgen.tasks.motion.waypoints import Setback
from simgen.world.blueprint import CONTROL_HZ

AT_CORNER, AT_END, STOPPED = 0.1, 0.012, 0.04  # m or rad, and m/s or rad/s
BRAKING = 0.45  # s in which it means to cover what is left, which is about as long as the wheels take to stop
CORNER_SPEED = 0.45  # of full speed
PATIENCE = 3.0  # s, and times as long as a leg should take


def advance(memory: Record, now: Percept, base: Base) -> bool:
    """Pass the corners that have been reached, and say whether any are left. Raises `Setback` if it is stuck."""
    while (leg := int(memory["leg"])) < memory["length"]:
        start, end = (vector(memory["path"]["stance"][slot]) for slot in (leg - 1, leg))
        if leg == memory["length"] - 1:
            arrived = dist(now.stance, end) < AT_END and now.base_speed < STOPPED
        else:
            arrived = dist(now.stance[:2], end[:2]) < AT_CORNER
        if not arrived:
            check_grip(memory, int(memory["path"]["holding"][leg]), now)
            if (now.step - memory["leg_began"]) / CONTROL_HZ > PATIENCE * (1 + _seconds(sub(end, start), base)):
                raise Setback("stalled")
            return True
        memory["leg"], memory["leg_began"] = leg + 1, now.step
    return False


def wheel_action(memory: Record, stance: Vector, base: Base) -> Vector:
    """Forward, left and turn, as shares of full speed. They are scaled together, so that all arrive at once."""
    leg = min(int(memory["leg"]), int(memory["length"]) - 1)
    error = sub(vector(memory["path"]["stance"][leg]), stance)
    x, y, yaw = rotate(turn((0.0, 0.0, -stance[2])), error)
    left = max(_seconds(error, base), 1e-9)
    effort = min(1.0, left / BRAKING + (CORNER_SPEED if leg < memory["length"] - 1 else 0.0))
    return times((x / base.speed, y / base.speed, yaw / base.turn_speed), effort / left)


def _seconds(move: Vector, base: Base) -> float:
    return max(norm((move[0], move[1], 0.0)) / base.speed, abs(move[2]) / base.turn_speed)
