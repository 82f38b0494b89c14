"""One worn joint through one physics step.

MuJoCo's joint is the link. Where the gears have play or give, the motor is a second inertia that is integrated here,
so a worn arm has the same model and state as a healthy one, and a fault can begin at any moment. The gears are far too
stiff for an explicit step. They are stepped by backward Euler with the motor eliminated, which leaves MuJoCo a torque
and an armature on the link.
"""

import math
from typing import Any

from simgen.physics.jit import kernel
from simgen.physics.native import Record
from simgen.physics.spatial import clip
from simgen.robostress.records import COLD, HOT

# Rated torques a radian: gears with play and no stated stiffness. It is 1.4e4 N m/rad at a Panda's wrist.
MAX_STIFFNESS = 1200.0
SEATING_LOAD = 0.002  # of the rated torque, under which a joint starts inside its play and not on a flank


@kernel
def present(amount: Any, worn: Record) -> float:
    return float(amount[COLD] + worn.heat * amount[HOT])


@kernel
def friction_limit(worn: Record, speed: float, load: float) -> float:
    """The Stribeck curve: the most that friction holds at rest, and what it takes in motion."""
    limit = present(worn.coulomb, worn) + present(worn.viscous, worn) * abs(speed)
    if worn.stribeck_speed > 0:
        limit += present(worn.stiction, worn) * math.exp(-((speed / worn.stribeck_speed) ** 2))
    return limit + present(worn.load, worn) * abs(load)


@kernel
def stiffness(worn: Record, rated: float) -> float:
    return 1 / max(present(worn.compliance, worn), 1 / (MAX_STIFFNESS * rated))


@kernel
def seat(worn: Record, weight: float, rated: float) -> None:
    """Twist the gears as far as it takes to carry `weight`, so that an episode does not begin with a drop."""
    flank = clip(weight / (SEATING_LOAD * rated), -1.0, 1.0)
    worn.twist, worn.twist_rate = flank * present(worn.play, worn) / 2 + weight / stiffness(worn, rated), 0.0


@kernel
def mesh(worn: Record, gears: Record, rated: float, timestep: float) -> None:
    """Find which flank the teeth are on in this step, if any. Those that touch at either end of it count."""
    half, ahead = present(worn.play, worn) / 2, worn.twist + timestep * worn.twist_rate
    deepest = ahead if abs(ahead) >= half else worn.twist
    rate = stiffness(worn, rated) if abs(deepest) >= half else 0.0
    gears.spring, gears.coupling = rate * (ahead - math.copysign(half, deepest)), rate * timestep


@kernel
def motor_step(worn: Record, gears: Record, link_gain: float, timestep: float) -> tuple[float, float]:
    """The speed that the motor gains if the link gains `link_gain`, and the derivative of the one by the other."""
    resistance = max(gears.dof_armature / timestep + gears.coupling, gears.servo)
    push, speed = gears.torque - gears.spring + gears.coupling * link_gain, gears.speed + worn.twist_rate
    to_stop = push + resistance * speed
    if abs(to_stop) < gears.friction:
        return -speed, 0.0
    return (push - math.copysign(gears.friction, to_stop)) / resistance, gears.coupling / resistance


@kernel
def on_link(worn: Record, gears: Record, inertia: float, timestep: float) -> tuple[float, float]:
    """The torque and the armature by which a link of about this `inertia` feels the motor in this step.

    They are exact once it is known whether the motor sticks. That is judged by what the link would do if it did, and
    if its load stayed what the gears carry now.
    """
    guess = -gears.coupling * gears.speed / (inertia / timestep + gears.coupling)
    gain, slope = motor_step(worn, gears, guess, timestep)
    return gears.spring + gears.coupling * (gain - slope * guess), timestep * gears.coupling * (1 - slope)


@kernel
def follow(worn: Record, gears: Record, link_speed: float, timestep: float) -> None:
    """Take the motor and its heat through the step, at the end of which the link has `link_speed`."""
    if worn.flexible:
        link_gain = link_speed - gears.speed
        worn.twist_rate += motor_step(worn, gears, link_gain, timestep)[0] - link_gain
        worn.twist += timestep * worn.twist_rate
    warming = worn.warming * abs(gears.torque * (link_speed + worn.twist_rate))
    worn.heat = (worn.heat + timestep * warming) / (1 + timestep * (warming + worn.cooling))
