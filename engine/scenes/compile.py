"""From a scene spec to a compiled scene, which needs neither the object library nor the robot's file again."""

from functools import lru_cache
from math import pi, prod

import mujoco

from simgen.assets import FAMILIES
from simgen.assets.affordances import Affordances
from simgen.assets.family import Piece
from simgen.core.specs import Spec
from simgen.physics.solids import Layer, Solid, add_solid
from simgen.robots import Robot
from simgen.robots.build import add_robot
from simgen.scenes.instances import Instance, instances
from simgen.scenes.looks import add_looks
from simgen.scenes.regions import with_regions
from simgen.scenes.room import add_room
from simgen.scenes.spec import Condition, Region, Scene

# The largest step at which grasps on a thin rim and stacks still hold, among those that divide a control step.
TIMESTEP = 0.005
CONTACT_TIME = 2 * TIMESTEP  # s: the stiffest that MuJoCo allows
CONTACT_IMPEDANCE = (0.99, 0.999, 0.001, 0.5, 2.0)  # a 35 N pinch sinks well under 1 mm into a 50 g object
FRICTION = 0.6  # wood, glaze and plastic on each other
DRAWER_FRICTION, DRAWER_DAMPING = 1.5, 4.0  # N and N s/m: ball-bearing runners


class CompiledObject(Spec):
    """An object's root body has its id for a name, and a part's body and joint are named `id.part`."""

    id: str
    category: str
    color: str
    fixed: bool
    affordances: Affordances
    parts: dict[str, Affordances]
    region: Region | None


class CompiledScene(Spec):
    """Everything runs from `mjcf`, the very text that is stored, because writing MJCF rounds its numbers."""

    mjcf: str
    robot: Robot
    objects: tuple[CompiledObject, ...]
    relations: tuple[Condition, ...]
    clearance: float
    size_spread: float

    def affordances(self) -> dict[str, Affordances]:
        """Every object, and then every part, by name."""
        parts = {f"{item.id}.{name}": part for item in self.objects for name, part in item.parts.items()}
        return {item.id: item.affordances for item in self.objects} | parts


def compile_scene(scene: Scene, robot: Robot, variant: int = 0) -> CompiledScene:
    spec = mujoco.MjSpec()
    spec.modelname = "simgen"
    spec.compiler.degree = False
    spec.option.timestep = TIMESTEP
    spec.option.integrator = mujoco.mjtIntegrator.mjINT_IMPLICITFAST
    spec.option.cone = mujoco.mjtCone.mjCONE_ELLIPTIC
    spec.option.impratio = 10
    spec.default.geom.solref = [CONTACT_TIME, 1]
    spec.default.geom.solimp = CONTACT_IMPEDANCE
    spec.default.geom.friction[0] = FRICTION
    scene = with_regions(scene, robot)
    furniture = [item.region for item in scene.objects if item.region and FAMILIES[item.category].fixed]
    add_room(spec, scene.setting, mirrored=bool(furniture) and all(sum(region.y) < 0 for region in furniture))
    add_robot(spec, robot)
    objects = []
    for index, instance in enumerate(instances(scene, variant)):
        item, piece = instance.item, instance.piece
        _add_object(spec, instance, index)
        objects.append(
            CompiledObject(
                id=item.id,
                category=item.category,
                color=instance.color,
                fixed=FAMILIES[item.category].fixed,
                affordances=piece.affordances,
                parts={name: part.affordances for name, part in piece.parts.items()},
                region=item.region,
            )
        )
    return CompiledScene(
        mjcf=spec.to_xml(),
        robot=robot,
        objects=tuple(objects),
        relations=scene.relations,
        clearance=scene.clearance,
        size_spread=scene.size_spread,
    )


@lru_cache(maxsize=32)
def load_model(mjcf: str, visuals: bool) -> mujoco.MjModel:
    """The model, shared by all callers: copy it before changing it. Leaving out visuals changes no bit of physics."""
    spec = mujoco.MjSpec.from_string(mjcf)
    if not visuals:
        spec.discard_visual()
    return spec.compile()


def _add_object(spec: mujoco.MjSpec, instance: Instance, index: int) -> None:
    name, fixed = instance.item.id, FAMILIES[instance.item.category].fixed
    # Furniture is a mocap body, so that where it stands is part of the state. Every reset moves these placeholders.
    root = spec.worldbody.add_body(name=name, pos=[2 + index, 0, 0], mocap=fixed)
    if not fixed:
        root.add_freejoint(name=name)
    _fill(spec, root, instance.piece, instance.mass, instance)
    joined = [name]
    for part_name, part in instance.piece.parts.items():
        body = root.add_body(name=f"{name}.{part_name}", pos=part.affordances.origin)
        body.add_joint(
            name=body.name,
            type=mujoco.mjtJoint.mjJNT_SLIDE,
            axis=[1, 0, 0],
            range=[0, part.affordances.travel],
            frictionloss=DRAWER_FRICTION,
            damping=[DRAWER_DAMPING, 0, 0],
            solref_limit=[CONTACT_TIME, 1],
        )
        _fill(spec, body, part, part.mass, instance)
        for other in joined:
            spec.add_exclude(bodyname1=other, bodyname2=body.name)
        joined.append(body.name)


def _fill(spec: mujoco.MjSpec, body: mujoco.MjsBody, piece: Piece, mass: float, instance: Instance) -> None:
    density = mass / sum(_volume(solid) for solid in piece.solids)
    for solid in piece.solids:
        add_solid(body, solid, Layer.OBJECT).density = density
    add_looks(spec, body, piece, instance)


def _volume(solid: Solid) -> float:
    if solid.shape == "box":
        return 8 * prod(solid.size)
    ball = 4 / 3 * pi * solid.size[0] ** 3 if solid.shape != "cylinder" else 0.0
    return ball + (2 * pi * solid.size[0] ** 2 * solid.size[1] if solid.shape != "sphere" else 0.0)
