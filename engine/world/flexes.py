"""Follow soft objects: read their marks, and keep each one's ghost and entity where its flex is."""

import math
from typing import Any

import mujoco
import numpy as np

from simgen.assets.flex import MARKS
from simgen.physics.jit import kernel
from simgen.physics.native import Record, numbers
from simgen.physics.solids import Quaternion, Vector
from simgen.physics.spatial import add, compose, inverse, rotate, store, sub, times, turn, vector
from simgen.scenes.compile import CompiledScene
from simgen.scenes.soft import flex_name, points_of

FLEX = np.dtype(
    [
        ("entity", np.int64),
        ("solid", np.bool_),  # a lump, which keeps its shape and may tumble. The others get a heading and new bounds
        ("radius", np.float64),
        ("dof", np.int64),
        ("n_dofs", np.int64),
        ("n_vertices", np.int64),  # in the whole model
        ("n_marks", np.int64),
        ("vertices", np.int64, (MARKS,)),
        ("mean", np.float64, (3,)),  # of the marks at rest, in the object's frame
        ("weights", np.float64, (MARKS, 3)),  # of each mark's offset from their mean, in each of the object's axes
    ],
    align=True,
)


def flex_table(scene: CompiledScene, model: mujoco.MjModel) -> np.ndarray:
    """A row for each soft object, in the order of the model's flexes."""
    items = [(row, item.id, item.soft) for row, item in enumerate(scene.objects, start=1) if item.soft]
    table = np.zeros(len(items), FLEX)
    if items:
        data = mujoco.MjData(model)
        mujoco.mj_kinematics(model, data)
        mujoco.mj_flex(model, data)
    for index, (entity, name, soft) in enumerate(items):
        row, bodies, count = table[index], points_of(model, name), len(soft.marks)
        vertices = model.flex_vertadr[index] + np.array(soft.marks)
        if np.max(soft.marks) >= model.flex_vertnum[index] or np.min(soft.marks) < 0 or count > MARKS:
            raise ValueError(f"{name} has marks that its flex lacks")
        rest = data.flexvert_xpos[vertices] - model.body(flex_name(name)).pos
        row["entity"], row["solid"], row["radius"] = entity, soft.kind == "lump", model.flex_radius[index]
        row["dof"], row["n_dofs"], row["n_vertices"] = model.body_dofadr[bodies[0]], 3 * len(bodies), model.nflexvert
        row["n_marks"], row["vertices"][:count], row["mean"] = count, vertices, rest.mean(axis=0)
        rest -= row["mean"]
        row["weights"][:count] = np.linalg.pinv(rest).T if row["solid"] else rest
    return table


@kernel
def _attitude(along_x: Vector, along_y: Vector) -> Quaternion:
    """The turn that takes x to the first direction, and y as near as it can to the second."""
    heading = turn((0.0, 0.0, math.atan2(along_x[1], along_x[0])))
    pointing = compose(heading, turn((0.0, -math.atan2(along_x[2], math.hypot(along_x[0], along_x[1])), 0.0)))
    _, y, z = rotate(inverse(pointing), along_y)
    return compose(pointing, turn((math.atan2(z, y), 0.0, 0.0)))


@kernel
def _fitted_turn(flex: Record, entity: Record, mean: Vector) -> Quaternion:
    along_x = along_y = (0.0, 0.0, 0.0)
    for k in range(flex.n_marks):
        offset, x, y = sub(vector(entity.marks[k]), mean), flex.weights[k, 0], flex.weights[k, 1]
        along_x, along_y = add(along_x, times(offset, x)), add(along_y, times(offset, y))
    if flex.solid:
        return _attitude(along_x, along_y)
    return turn((0.0, 0.0, math.atan2(along_x[1] - along_y[0], along_x[0] + along_y[1])))


@kernel
def _bound(flex: Record, entity: Record, origin: Vector, quat: Quaternion) -> None:
    for axis in range(3):
        low, high = math.inf, -math.inf
        for k in range(flex.n_marks):
            place = rotate(inverse(quat), sub(vector(entity.marks[k]), origin))[axis]
            low, high = min(low, place), max(high, place)
        entity.center[axis], entity.half[axis] = (low + high) / 2, (high - low) / 2 + flex.radius


@kernel
def measure_flexes(arm: Record, data: Record, flexes: Any, entities: Any) -> None:
    """`mj_flex` has run. A soft thing's speed is the root mean square of its points'."""
    qpos, qvel = numbers(data.qpos, arm.nq), numbers(data.qvel, arm.nv)
    for i in range(len(flexes)):
        flex = flexes[i]
        entity, vertices = entities[flex.entity], numbers(data.flexvert_xpos, (flex.n_vertices, 3))
        mean, squares = (0.0, 0.0, 0.0), 0.0
        for k in range(flex.n_marks):
            store(entity.marks[k], 0, vector(vertices[flex.vertices[k]]))
            mean = add(mean, times(vector(entity.marks[k]), 1 / flex.n_marks))
        quat = _fitted_turn(flex, entity, mean)
        origin = sub(mean, rotate(quat, vector(flex.mean)))
        if not flex.solid:
            _bound(flex, entity, origin, quat)
        store(entity.pos, 0, origin)
        store(entity.quat, 0, quat)
        store(qpos, store(qpos, entity.qpos, origin), quat)
        for dof in range(entity.dof, entity.dof + 6):
            qvel[dof] = 0.0
        for dof in range(flex.dof, flex.dof + flex.n_dofs):
            squares += qvel[dof] ** 2
        entity.n_marks, entity.speed, entity.spin = flex.n_marks, math.sqrt(3 * squares / flex.n_dofs), 0.0


@kernel
def observe_flexes(flexes: Any, entities: Any, out: Any, at: int) -> None:
    for i in range(len(flexes)):
        for k in range(flexes[i].n_marks):
            at = store(out, at, vector(entities[flexes[i].entity].marks[k]))
