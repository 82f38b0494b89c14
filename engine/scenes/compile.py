"""From a scene spec to a compiled scene, which needs neither the object library nor the robot's file again."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from math import hypot, pi, prod

import mujoco
from pydantic import Field

from simgen.assets import FAMILIES
from simgen.assets.affordances import Affordances
from simgen.assets.asset import plain_name
from simgen.assets.family import Piece
from simgen.assets.flex import Softness
from simgen.assets.modelling import add_joint, add_rigid, compile_with_skins
from simgen.core.specs import Spec
from simgen.physics.contact import ROLLING_FRICTION, set_contact_model
from simgen.physics.solids import Layer, Solid, add_solid
from simgen.robots import Robot
from simgen.robots.build import add_robot, check_robot
from simgen.scenes.floor_plan import BASE_REGION
from simgen.scenes.instances import Instance, instances
from simgen.scenes.liquid import Liquid, add_liquid
from simgen.scenes.looks import add_looks
from simgen.scenes.naming import owner_of, parts_of, resolved, shape_of
from simgen.scenes.postures import lies_down
from simgen.scenes.regions import with_regions
from simgen.scenes.relations import POURINGS
from simgen.scenes.room import add_room
from simgen.scenes.soft import Soft, add_soft
from simgen.scenes.spec import Condition, Region, Scene
from simgen.scenes.sweeps import swept, with_parts


class CompiledObject(Spec):
    """An object's root body has its id for a name, and a moving part's body and joint are named `id.part`.

    `sweep` bounds the table that furniture needs, with its doors and drawers if the plan uses them.
    """

    id: str
    category: str
    color: str
    fixed: bool
    affordances: Affordances
    parts: dict[str, Affordances]
    region: Region | None
    sweep: Affordances | None = None
    fits: str | None = None
    on_floor: bool = Field(False, exclude_if=lambda flag: not flag)
    soft: Soft | None = Field(None, exclude_if=lambda soft: soft is None)

    @property
    def one_size(self) -> bool:
        """Whether it keeps its size in every episode: an asset has a real one, and a flex's is compiled in."""
        return plain_name(self.category) != self.category or self.soft is not None

    def is_a(self, kind: Softness) -> bool:
        return self.soft is not None and self.soft.kind == kind


class CompiledScene(Spec):
    """Everything runs from `mjcf`, the very text that is stored, because writing MJCF rounds its numbers.

    `planned` is what the plan will bring about, which a layout leaves room for.
    """

    mjcf: str
    robot: Robot
    objects: tuple[CompiledObject, ...]
    relations: tuple[Condition, ...]
    ruled_out: tuple[Condition, ...] = ()
    planned: tuple[Condition, ...] = ()
    clearance: float
    size_spread: float
    base: Region | None = Field(None, exclude_if=lambda region: region is None)
    liquid: Liquid | None = Field(None, exclude_if=lambda liquid: liquid is None)

    @property
    def vessels(self) -> list[str]:
        """That which the liquid starts in, and then any that it is poured into."""
        targets = (condition.args[1] for condition in self.planned if condition.predicate in POURINGS)
        return list(dict.fromkeys((self.liquid.vessel, *targets))) if self.liquid else []

    def affordances(self) -> dict[str, Affordances]:
        """Every object, and then every part, by name."""
        parts = {f"{item.id}.{name}": part for item in self.objects for name, part in item.parts.items()}
        return {item.id: item.affordances for item in self.objects} | parts


def compile_scene(scene: Scene, robot: Robot, variant: int = 0, planned: Sequence[Condition] = ()) -> CompiledScene:
    spec = mujoco.MjSpec()
    spec.modelname = "simgen"
    set_contact_model(spec)
    scene = with_regions(scene, robot, planned)
    relations = resolved(scene, scene.relations)
    used = {name for condition in (*relations, *planned) for name in condition.args}
    used |= {
        part
        for c in (*relations, *planned)
        if c.predicate in ("blocking", "clear_of")
        for part in parts_of(scene, c.args[1])
    }
    worked = {owner_of(name) for name in used}
    furniture = [item.region for item in scene.objects if item.region and not item.movable and item.id in worked]
    mirrored = bool(furniture) and all(sum(region.y) < 0 for region in furniture)
    in_view = [
        (x * pull, y * pull, item.nominal_size[2] / 2)
        for item in scene.objects
        if item.region and item.id in worked
        for x, y in product(item.region.x, item.region.y)
        for pull in [min(1.0, robot.reach[1] / (hypot(x, y) or 1.0)) if item.movable else 1.0]
    ]
    areas = [shape_of(scene, name).area for name in used]
    add_room(
        spec, robot, scene.setting, mirrored, sideways=any(area and area.roofed for area in areas), in_view=in_view
    )
    add_robot(spec, robot)
    objects, rolling = [], _rolling(scene, robot, (*relations, *planned))
    for index, instance in enumerate(made := instances(scene, variant)):
        item, piece = instance.item, instance.piece
        _add_object(spec, instance, index)
        if item.id in rolling:
            for geom in spec.body(item.id).geoms[: len(piece.rigid.hulls if piece.rigid else piece.solids)]:
                geom.condim, geom.friction[2] = 6, ROLLING_FRICTION
        parts = {name: part.affordances for name, part in piece.parts.items()}
        in_use = {name: part for name, part in parts.items() if f"{item.id}.{name}" in used}
        objects.append(
            CompiledObject(
                id=item.id,
                category=item.category,
                color=instance.color,
                fixed=not item.movable,
                affordances=piece.affordances,
                parts=parts,
                region=item.region,
                sweep=swept(with_parts(piece.affordances, parts), in_use) if parts else None,
                fits=item.fits,
                on_floor=FAMILIES[item.category].on_floor,
                soft=Soft.of(piece.flex),
            )
        )
    poured = any(condition.predicate in POURINGS for condition in planned)
    liquid = next((add_liquid(spec, each, scene.size_spread, poured) for each in made if each.item.liquid), None)
    try:
        mjcf = spec.to_xml()
    except ValueError:
        check_robot(robot)
        raise
    return CompiledScene(
        mjcf=mjcf,
        robot=robot,
        objects=tuple(objects),
        relations=relations,
        ruled_out=scene.ruled_out,
        planned=tuple(planned),
        clearance=scene.clearance,
        size_spread=scene.size_spread,
        base=(scene.base or BASE_REGION) if robot.wheeled else None,
        liquid=liquid,
    )


@lru_cache(maxsize=32)
def load_model(mjcf: str, visuals: bool) -> mujoco.MjModel:
    """The model, shared by all callers: copy it before changing it. Leaving out visuals changes no bit of physics."""
    return compile_with_skins(mujoco.MjSpec.from_string(mjcf), visuals)


def _rolling(scene: Scene, robot: Robot, conditions: Sequence[Condition]) -> set[str]:
    """The objects that may lie or hang. Only they pay for rolling friction, without which they would never rest."""
    rolling = {c.args[0] for c in conditions if c.predicate in ("lying", "hanging")}
    for guest, host in (c.args for c in conditions if c.predicate in ("on", "inside")):
        shape = shape_of(scene, host)
        low = shape.area is not None and 0 < shape.area.height < 1.5 * scene.object(guest).nominal_size[2]
        tips = robot.arms[0].gripper.independent  # A hand lets go less squarely than two pads.
        if (tips or (low and (shape.rooms or "." in host))) and lies_down(shape_of(scene, guest)):
            rolling.add(guest)
    return rolling


def _add_object(spec: mujoco.MjSpec, instance: Instance, index: int) -> None:
    name, fixed = instance.item.id, not instance.item.movable
    # Furniture is a mocap body, so that where it stands is part of the state. Every reset moves these placeholders.
    root = spec.worldbody.add_body(name=name, pos=[2 + index, 0, 0], mocap=fixed)
    if not fixed:
        root.add_freejoint(name=name)
    if instance.piece.flex:
        add_soft(spec, root, instance)
        return
    _fill(spec, root, instance.piece, instance.mass, instance)
    joined = [root]
    for part_name, part in instance.piece.parts.items():
        if part.affordances.joint is None:
            continue
        body = root.add_body(name=f"{name}.{part_name}", pos=part.affordances.origin)
        add_joint(spec, body, part.affordances, joined)
        _fill(spec, body, part, part.mass, instance)
        joined.append(body)


def _fill(spec: mujoco.MjSpec, body: mujoco.MjsBody, piece: Piece, mass: float, instance: Instance) -> None:
    if piece.rigid:
        add_rigid(spec, body, piece.rigid, mass)
    volume = sum(_volume(solid) for solid in piece.solids)
    for solid in piece.solids:
        add_solid(body, solid, Layer.OBJECT).density = mass / volume
    add_looks(spec, body, piece, instance)


def _volume(solid: Solid) -> float:
    if solid.shape == "box":
        return 8 * prod(solid.size)
    ball = 4 / 3 * pi * solid.size[0] ** 3 if solid.shape != "cylinder" else 0.0
    return ball + (2 * pi * solid.size[0] ** 2 * solid.size[1] if solid.shape != "sphere" else 0.0)
