"""Soft objects in a scene: each is a flex, and a ghost.

The ghost is the object's root body. It touches nothing, and the step kernel keeps it where the flex is, so a soft thing
has a pose like any other. Its shapes are solid only in the expert's rehearsals, which cannot bend a flex.
"""

from math import pi

import mujoco
import numpy as np

from simgen.assets import COLORS
from simgen.assets.colors import shade
from simgen.assets.families.soft.rope import WAVE
from simgen.assets.flex import Flex, Softness
from simgen.core.specs import Spec
from simgen.physics.contact import CONTACT_TIME, FRICTION
from simgen.physics.solids import Layer, Solid, add_solid
from simgen.scenes.instances import Instance

GHOST = 1 << 30  # a contact bit that nothing else has
SOLVER_STEPS, SOLVER_TOLERANCE = 30, 1e-6
# Contact is soft for its first 3 mm, like a towel's pile. Fingers sink into that, so the cloth between them stands
# proud, and buckles upwards when they close. A cloth that stayed exactly flat could never be pinched.
PILE = (0.8, 0.9999, 0.003, 0.5, 2.0)
ROPE_FRICTION = 0.9
FIRM = (0.999, 0.9999, 0.001, 0.5, 2.0)
DAMPING, POISSON = 0.01, 0.2  # s, and a ratio
LUMP_CELLS = (2, 2, 2)
_CHECKS = 0.05  # m: the side of a square of a cloth's pattern
_DIMENSIONS = {"strand": 1, "sheet": 2, "lump": 3}
_STRETCH_AND_BEND = 3


class Soft(Spec):
    """`marks` are the numbers of the flex's vertices by which it is judged."""

    kind: Softness
    marks: tuple[int, ...]

    @classmethod
    def of(cls, flex: Flex | None) -> "Soft | None":
        if flex is None:
            return None
        return cls(kind=flex.kind, marks=tuple(int(np.ravel_multi_index(mark, flex.counts)) for mark in flex.marks))


def flex_name(name: str) -> str:
    """Of an object's flex, and of the unmoving body that its points hang from."""
    return f"{name}/flex"


def add_soft(spec: mujoco.MjSpec, root: mujoco.MjsBody, instance: Instance) -> None:
    """Make `root` a ghost, and add the flex that it follows."""
    flex, name = instance.piece.flex, flex_name(root.name)
    assert flex is not None
    spec.option.integrator = mujoco.mjtIntegrator.mjINT_DISCRETE  # the only one that takes elasticity at this step
    spec.option.iterations, spec.option.tolerance = SOLVER_STEPS, SOLVER_TOLERANCE
    root.explicitinertial, root.mass, root.inertia, root.gravcomp = True, instance.mass, [1e-5] * 3, 1.0
    root.ipos = instance.piece.affordances.center

    points, holder = flex.points.reshape(-1, 3), spec.worldbody.add_body(name=name, pos=root.pos)
    lump = {"dof": "trilinear", "cellcount": LUMP_CELLS} if flex.kind == "lump" else {}
    made = holder.make_flex(
        name=name,
        type="grid",
        dim=_DIMENSIONS[flex.kind],
        count=flex.counts,
        spacing=[extent / (n - 1) if n > 1 else 1.0 for extent, n in zip(np.ptp(points, 0), flex.counts, strict=True)],
        pos=(points.min(axis=0) + points.max(axis=0)) / 2,
        radius=flex.radius,
        mass=instance.mass,
        equality=int(flex.kind == "strand"),
        elastic2d=_STRETCH_AND_BEND if flex.kind == "sheet" else 0,
        **lump,
    )
    made.rgba, made.flatskin = COLORS[instance.color], False
    made.contype, made.conaffinity = int(Layer.OBJECT), int(Layer.SCENERY | Layer.OBJECT | Layer.ELBOW | Layer.TIP)
    made.priority, made.friction[0] = 1, FRICTION  # a finger's pad has that priority too, and the greater friction
    made.solref, made.solimp = [CONTACT_TIME, 1], PILE if flex.kind == "sheet" else FIRM
    if flex.kind == "strand":
        # Blended with a pad's softer contact, a link of a few grams would be pinched right through.
        made.priority, made.friction[0] = 2, ROPE_FRICTION
        spec.equalities[-1].solref, spec.equalities[-1].solimp = [CONTACT_TIME / 2, 1], FIRM
    else:
        made.young, made.poisson, made.damping = flex.young, POISSON, DAMPING
    if flex.kind == "lump":
        made.vert, made.selfcollide = points.ravel(), mujoco.mjtFlexSelf.mjFLEXSELF_NONE
    if flex.kind == "sheet":
        made.thickness = flex.thickness
        _add_checks(spec, made, points, instance.color)

    ghosts = [(root, solid) for solid in instance.piece.solids]
    if not ghosts:
        bead = Solid(shape="sphere", size=(flex.radius,))
        ghosts = [(holder.bodies[np.ravel_multi_index(mark, flex.counts)], bead) for mark in flex.marks]
    for body, solid in ghosts:
        geom = add_solid(body, solid, Layer.OBJECT)
        geom.contype, geom.conaffinity = GHOST, 0


def _add_checks(spec: mujoco.MjSpec, made: mujoco.MjsFlex, points: np.ndarray, color: str) -> None:
    """A pattern, without which a camera can hardly tell one layer from another."""
    spec.add_texture(
        name=made.name,
        type=mujoco.mjtTexture.mjTEXTURE_2D,
        builtin=mujoco.mjtBuiltin.mjBUILTIN_CHECKER,
        rgb1=COLORS[color][:3],
        rgb2=shade(COLORS[color], 1.7)[:3],
        width=32,
        height=32,
    )
    spec.add_material(name=made.name, specular=0.0).textures[mujoco.mjtTextureRole.mjTEXROLE_RGB] = made.name
    made.material, made.rgba = made.name, (1, 1, 1, 1)
    made.texcoord = (points[:, :2] / _CHECKS).ravel()


def points_of(model: mujoco.MjModel, name: str) -> np.ndarray:
    """The bodies that carry an object's flex. Each slides along x, y and z, and their joints are in one run."""
    return np.flatnonzero(model.body_parentid == model.body(flex_name(name)).id)


def lay_out(model: mujoco.MjModel, qpos: np.ndarray, name: str, soft: Soft, random: np.random.Generator) -> None:
    """Put a flex where its ghost is in `qpos`: flat or at rest, and a rope in a wave."""
    bodies, root = points_of(model, name), model.joint(name).qposadr[0]
    points, turn = model.body_pos[bodies].copy(), np.empty(9)
    if soft.kind == "strand":
        points[:, :2] = _wave(np.diff(points[:, 0]), random)
    mujoco.mju_quat2Mat(turn, qpos[root + 3 : root + 7])
    placed = qpos[root : root + 3] + points @ turn.reshape(3, 3).T
    first = model.jnt_qposadr[model.body_jntadr[bodies[0]]]
    qpos[first : first + points.size] = (placed - model.body_pos[bodies] - model.body(flex_name(name)).pos).ravel()


def _wave(links: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """The joints of a chain with these links, within `WAVE` of its length to either side of x."""
    swing, cycles, phase = random.uniform((0.7, 0.8, 0.0), (1.2, 1.6, 2 * pi))
    headings = swing * np.sin(np.linspace(0, 2 * pi * cycles, len(links)) + phase)
    while True:
        joints = np.cumsum([(0, 0), *(links * [np.cos(headings), np.sin(headings)]).T], axis=0)
        if np.ptp(joints[:, 1]) < 1.8 * WAVE * links.sum():
            return np.asarray(joints - (joints.min(axis=0) + joints.max(axis=0)) / 2)
        headings *= 0.9


def make_ghosts_solid(model: mujoco.MjModel) -> None:
    """For rehearsals and settling: the flexes touch nothing, and their ghosts stand in for them."""
    ghosts = model.geom_contype == GHOST
    touches = int(Layer.OBJECT | Layer.ARM | Layer.ELBOW | Layer.TIP | Layer.BODY)
    bodies = model.geom_bodyid[ghosts]
    model.geom_contype[ghosts] = model.body_contype[bodies] = int(Layer.OBJECT)
    model.geom_conaffinity[ghosts] = model.body_conaffinity[bodies] = touches
    model.body_gravcomp[bodies] = 0
    model.flex_contype[:] = model.flex_conaffinity[:] = 0
