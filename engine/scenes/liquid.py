"""A liquid in a scene. Its particles are mocap bodies, and their velocities are the model's user data.

So a liquid is part of MuJoCo's own state, and whatever saves, compares or draws a state needs nothing more for it.
"""

from math import pi, sqrt

import mujoco
import numpy as np
import trimesh

from simgen.assets.affordances import Affordances, Area
from simgen.assets.liquids import LIQUIDS
from simgen.core.errors import InputError
from simgen.core.specs import Spec
from simgen.physics.sph import MAX_PARTICLES, PARTICLE, PARTICLE_VOLUME
from simgen.physics.visuals import add_visual
from simgen.scenes.instances import Instance

LIQUID = "liquid"  # and each particle is liquid/0, liquid/1 and so on
POURING_FILL, CARRYING_FILL = 0.4, 0.7
LEAST_FILL = 0.1  # to which those are lowered for a wide vessel
SETTLES_TO = 0.73  # of the depth to which it is packed: measured in a glass, a cup and a mug. Particles crowd at walls
MIN_DEPTH = 0.03  # m, of a vessel
SPACING = PARTICLE_VOLUME ** (1 / 3)
HELD_VOLUME = SETTLES_TO * PARTICLE_VOLUME  # m³ of a vessel that a particle takes up
DRAWN = 0.8 * PARTICLE  # m: the radius at which a particle is drawn, so that neighbours merge
CLEAR_GLASS = 0.25  # the opacity of a glass with a liquid in it
UNUSED = (0.0, 0.0, -100.0)  # where particles wait that a smaller vessel has no room for
# The user data: how many particles are in use, for how many steps they have been calm, and then their velocities.
COUNT, CALM, VELOCITIES = range(3)


class Liquid(Spec):
    """`fill` is the share of the vessel's depth, and `particles` how many that takes when the vessel is largest."""

    vessel: str
    fill: float
    particles: int


def why_no_vessel(shape: Affordances) -> str | None:
    """Why a liquid would not stay in a thing, if it would not."""
    area = shape.area
    if area is None or not area.height:
        return "it has no cavity that opens upwards"
    if not area.round or area.roofed or area.snug:
        return "it is no round, open vessel, such as a cup, a glass, a mug, a bowl or a pot"
    return "it is too shallow" if area.height < MIN_DEPTH else None


def packed(cavity: Area, scale: float, fill: float) -> np.ndarray:
    """Particles in a round cavity, in its owner's frame: layers of rings, about `SPACING` apart."""
    depth, points = cavity.height * scale, []
    for layer, height in enumerate(np.arange(PARTICLE / 2, max(fill * depth / SETTLES_TO, PARTICLE), SPACING)):
        widest = (cavity.half[0] + cavity.flare * height / depth) * scale - PARTICLE / 2
        for radius in np.arange(widest, 0, -SPACING):
            count = int(2 * pi * radius / SPACING) if radius > SPACING / sqrt(3) else 1
            angles = 2 * pi * (np.arange(count) + layer / 2) / count
            points += [(radius * np.cos(a) * (count > 1), radius * np.sin(a) * (count > 1), height) for a in angles]
    return np.asarray(np.array(points) + np.multiply(cavity.center, scale))


def add_liquid(spec: mujoco.MjSpec, vessel: Instance, size_spread: float, poured: bool) -> Liquid:
    item, cavity = vessel.item, vessel.piece.affordances.area
    assert cavity is not None and item.liquid is not None
    fill = item.fill or (POURING_FILL if poured else CARRYING_FILL)
    while (count := len(packed(cavity, 1 + size_spread, fill))) > MAX_PARTICLES and not item.fill and fill > LEAST_FILL:
        fill = round(fill - 0.05, 2)
    if count > MAX_PARTICLES:
        held, most = (f"{1e6 * HELD_VOLUME * n:.0f} ml" for n in (count, MAX_PARTICLES))
        raise InputError(
            f"{item.id} would hold up to {held} of {item.liquid}, and a scene can hold {most}. "
            "Use a smaller vessel, or give it a lower `fill`."
        )
    for geom in spec.body(item.id).geoms:
        if geom.rgba[3] < 1:
            geom.rgba[3] = CLEAR_GLASS
    drop = trimesh.creation.icosahedron().apply_scale(DRAWN)
    for number in range(count):
        body = spec.worldbody.add_body(name=f"{LIQUID}/{number}", pos=UNUSED, mocap=True)
        if number == 0:
            first = add_visual(spec, body, LIQUID, drop, LIQUIDS[item.liquid])
            first.castshadow = False
        else:
            body.add_geom(**{name: getattr(first, name) for name in _DRAWN_ALIKE})
    spec.nuserdata = VELOCITIES + 3 * count
    return Liquid(vessel=item.id, fill=fill, particles=count)


_DRAWN_ALIKE = ("type", "meshname", "rgba", "contype", "conaffinity", "density", "group", "castshadow")


def particles_of(model: mujoco.MjModel, liquid: Liquid) -> slice:
    """Their rows of `mocap_pos`."""
    first = int(model.body(f"{LIQUID}/0").mocapid[0])
    return slice(first, first + liquid.particles)


def fill_vessel(model: mujoco.MjModel, data: mujoco.MjData, liquid: Liquid, cavity: Area, scale: float) -> None:
    """Put the liquid at rest into its vessel, wherever `data` has that."""
    mujoco.mj_kinematics(model, data)
    points, vessel = packed(cavity, scale, liquid.fill)[: liquid.particles], data.body(liquid.vessel)
    places = data.mocap_pos[particles_of(model, liquid)]
    places[:], data.userdata[:] = UNUSED, 0
    places[: len(points)], data.userdata[COUNT] = vessel.xpos + points @ vessel.xmat.reshape(3, 3).T, len(points)
