"""An object's pieces in MuJoCo. Scenes and exported files share this, so that what was tried is what runs."""

from collections.abc import Iterable

import mujoco
import numpy as np

from simgen.assets.affordances import Affordances
from simgen.assets.rigid import Rigid
from simgen.core.packing import UV_STEP, unpack, unpack_picture
from simgen.physics.contact import CONTACT_TIME
from simgen.physics.solids import Layer, add_hull
from simgen.physics.visuals import add_visual

STICTION = (0.999, 0.9999, 0.001, 0.5, 2.0)  # of a joint's friction, so that a raised lid does not creep shut
JOINT_ARMATURE = 2e-4  # kg m²: a knob alone is too light for this time step
_PICTURE = "picture/"  # before a texture's name, in the name of the custom text that holds it


def add_joint(spec: mujoco.MjSpec, body: mujoco.MjsBody, part: Affordances, others: Iterable[mujoco.MjsBody]) -> None:
    """Let a part's body move on its owner. It never touches the `others` of the same object."""
    joint = part.joint
    assert joint is not None
    body.add_joint(
        name=body.name,
        type=mujoco.mjtJoint.mjJNT_HINGE if joint.turns else mujoco.mjtJoint.mjJNT_SLIDE,
        axis=joint.axis,
        range=[0, joint.travel],
        frictionloss=joint.friction,
        damping=[joint.damping, 0, 0],
        armature=JOINT_ARMATURE,
        solref_limit=[CONTACT_TIME, 1],
        solimp_friction=STICTION,
    )
    for other in others:
        spec.add_exclude(bodyname1=other.name, bodyname2=body.name)


def add_rigid(spec: mujoco.MjSpec, body: mujoco.MjsBody, rigid: Rigid, mass: float) -> None:
    """Give `body` its inertia and what collides."""
    body.explicitinertial, body.mass, body.ipos = True, mass, rigid.center
    body.fullinertia = mass * np.array(rigid.gyration)
    for index, corners in enumerate(rigid.hull_corners()):
        add_hull(spec, body, f"{body.name}/hull{index}", corners, Layer.OBJECT)


def add_skin(spec: mujoco.MjSpec, body: mujoco.MjsBody, rigid: Rigid) -> None:
    """Show a textured piece. MJCF cannot hold a picture, so its texture is flat until `compile_with_skins`."""
    assert rigid.skin is not None
    name, painted = f"{body.name}/skin", rigid.painted()
    assert painted.texture is not None
    add_visual(spec, body, name, painted.mesh, (1, 1, 1, 1)).material = name
    uv = unpack(rigid.skin.uv, 2, UV_STEP)
    spec.mesh(name).usertexcoord = (uv * (1, -1) + (0, 1)).ravel().tolist()
    spec.mesh(name).userfacetexcoord = unpack(rigid.skin.faces, 3).ravel().tolist()
    spec.add_texture(
        name=name,
        type=mujoco.mjtTexture.mjTEXTURE_2D,
        builtin=mujoco.mjtBuiltin.mjBUILTIN_FLAT,
        rgb1=rigid.color[:3],
        rgb2=rigid.color[:3],
        height=painted.texture.shape[0],
        width=painted.texture.shape[1],
    )
    spec.add_material(name=name, specular=0.2).textures[mujoco.mjtTextureRole.mjTEXROLE_RGB] = name
    spec.add_text(name=_PICTURE + name, data=rigid.skin.picture)


def compile_with_skins(spec: mujoco.MjSpec, visuals: bool = True) -> mujoco.MjModel:
    """The packed pictures go from the spec into the model's textures, so that no copy of it carries them twice."""
    pictures = {}
    for text in [text for text in spec.texts if text.name.startswith(_PICTURE)]:
        pictures[text.name.removeprefix(_PICTURE)] = text.data
        spec.delete(text)
    if not visuals:
        spec.discard_visual()
    model = spec.compile()
    for name, picture in pictures.items() if visuals else ():
        model.texture(name).data[:] = unpack_picture(picture)
    return model
