"""Try an asset as it was exported: let it rest, drop it, put something in or on it, and have the expert handle it."""

from pathlib import Path
from typing import Any, NamedTuple

import mujoco
import numpy as np
from scipy.spatial.transform import Rotation

from simgen.assets.affordances import Area
from simgen.assets.asset import Asset
from simgen.core.errors import InputError
from simgen.core.seeding import derive, rng
from simgen.physics.contact import ROLLING_FRICTION
from simgen.scenes.spec import Condition, Scene, SceneObject
from simgen.tasks.build import build_blueprint
from simgen.tasks.expert import Expert
from simgen.tasks.refinement.trials import trial
from simgen.tasks.spec import Task
from simgen.world.worlds import Worlds

REST_SECONDS, MAX_DRIFT, MAX_TILT = 2.0, 0.001, 1.0  # s, m and degrees
DROPS, DROP_HEIGHT, DROP_SECONDS = 3, 0.1, 6.0  # each at a random attitude, from this many metres
STILL, MAX_SINK = 0.005, 0.001  # m/s of its fastest point, and m into the ground
BALL, BALL_MASS, MAX_SHORTFALL = 0.01, 0.01, 0.003  # m of radius, kg, and m by which it may stop above the floor
GRASPS = 3  # episodes for a loose object. Each part of furniture gets one.


class Trials(NamedTuple):
    """Lengths are in metres and angles in degrees. What does not apply is None.

    Attributes:
        drift, tilt: How far it moved while it rested. For furniture, how far its parts did.
        settled: How many of the drops ended at rest, on the ground.
        holds: Whether a ball that was dropped into its cavity ended on the floor. `shortfall` is how far above.
        carries: Whether a cube stayed on its flat top.
        grasped: How many of `grasps` episodes the expert solved, with the Panda. `setback` says why one failed.
    """

    drift: float
    tilt: float
    settled: int | None
    holds: bool | None
    shortfall: float | None
    carries: bool | None
    grasped: int
    grasps: int
    setback: str | None

    @property
    def fault(self) -> str | None:
        """Why it is not stable, if it is not. A thing that no gripper can hold may still be a target or a container."""
        if not (self.drift <= MAX_DRIFT and self.tilt <= MAX_TILT):
            return f"at rest it moves by {1000 * self.drift:.1f} mm and {self.tilt:.0f} degrees"
        return None if self.settled in (None, DROPS) else f"it came to rest after {self.settled} of {DROPS} drops"

    def as_data(self) -> dict[str, Any]:
        return {key: round(v, 6) if isinstance(v, float) else v for key, v in self._asdict().items()}


def try_asset(asset: Asset, mjcf: Path, seed: int) -> Trials:
    area, loose = asset.affordances.area, not asset.parts
    ended = _put(mjcf, area) if area else None
    shortfall = ended if area and area.height else None
    drift, tilt = _rest(mjcf, loose)
    grasped, grasps, setback = _handle(asset, seed)
    return Trials(
        drift,
        tilt,
        sum(_drop(mjcf, asset, rng(seed, "drop", n)) for n in range(DROPS)) if loose else None,
        None if shortfall is None else abs(shortfall) <= MAX_SHORTFALL,
        shortfall,
        None if ended is None or shortfall is not None else abs(ended) <= 2 * MAX_SHORTFALL,
        grasped,
        grasps,
        setback,
    )


def _on_the_ground(mjcf: Path) -> mujoco.MjSpec:
    spec = mujoco.MjSpec.from_file(str(mjcf))
    spec.discard_visual()
    spec.worldbody.add_geom(type=mujoco.mjtGeom.mjGEOM_PLANE, size=[0, 0, 1])
    return spec


def _run(model: mujoco.MjModel, data: mujoco.MjData, seconds: float) -> None:
    mujoco.mj_step(model, data, round(seconds / model.opt.timestep))


def _rest(mjcf: Path, loose: bool) -> tuple[float, float]:
    model = _on_the_ground(mjcf).compile()
    _run(model, data := mujoco.MjData(model), REST_SECONDS)
    if loose:
        return float(np.linalg.norm(data.qpos[:3])), float(np.degrees(2 * np.arccos(min(1, abs(data.qpos[3])))))
    moved, turns = np.abs(data.qpos), model.jnt_type == int(mujoco.mjtJoint.mjJNT_HINGE)
    return float(moved[~turns].max(initial=0)), float(np.degrees(moved[turns].max(initial=0)))


def _drop(mjcf: Path, asset: Asset, random: np.random.Generator) -> bool:
    model = _on_the_ground(mjcf).compile()
    model.geom_condim[:], model.geom_friction[:, 2] = 6, ROLLING_FRICTION  # as in a scene where it may roll
    data, attitude = mujoco.MjData(model), Rotation.random(rng=random)
    corners = np.concatenate(asset.body.hull_corners())
    data.qpos[2], data.qpos[3:] = DROP_HEIGHT - attitude.apply(corners)[:, 2].min(), attitude.as_quat(scalar_first=True)
    while data.time < DROP_SECONDS and not data.warning.number.any():
        _run(model, data, 0.5)
        lowest = data.qpos[2] + Rotation.from_quat(data.qpos[3:], scalar_first=True).apply(corners)[:, 2].min()
        if np.linalg.norm(data.qvel[:3]) + np.linalg.norm(data.qvel[3:]) * max(asset.size) < STILL:
            return bool(abs(lowest) < MAX_SINK and not data.warning.number.any())
    return False


def _put(mjcf: Path, area: Area) -> float:
    """How far above the area's floor the guest's underside ends."""
    spec, half = _on_the_ground(mjcf), min(BALL, 0.6 * min(area.half))
    guest = spec.worldbody.add_body(pos=np.add(area.center, (0, 0, area.height + half + 0.005)))
    guest.add_freejoint()
    shape = mujoco.mjtGeom.mjGEOM_SPHERE if area.height else mujoco.mjtGeom.mjGEOM_BOX
    guest.add_geom(type=shape, size=[half] * 3, mass=BALL_MASS, condim=6, friction=[0.6, 0.005, ROLLING_FRICTION])
    model = spec.compile()
    _run(model, data := mujoco.MjData(model), 1.5)
    return float(data.qpos[-5] - half - area.center[2])


def _handle(asset: Asset, seed: int) -> tuple[int, int, str | None]:
    joints = {f"it.{part.name}": part.affordances.joint for part in asset.parts}
    goals = [Condition.of("open" if each.opens else "turned_on", name) for name, each in joints.items() if each]
    scene, episodes = Scene(objects=(SceneObject(id="it", category=asset.category),)), 1 if goals else GRASPS
    setbacks: list[str | None] = []
    for goal in goals or [Condition.of("lifted", "it")]:
        try:
            expert = Expert(
                Worlds(build_blueprint(Task.parse({"instruction": "try it", "scene": scene, "goal": [goal]})))
            )
        except InputError as error:
            setbacks += [str(error)] * episodes
            continue
        failures = (trial(expert, derive(seed, "asset grasp", n)) for n in range(episodes))
        setbacks += [each and str(each._replace(subject=each.subject.partition(".")[2], other="")) for each in failures]
    return setbacks.count(None), len(setbacks), next(filter(None, setbacks), None)
