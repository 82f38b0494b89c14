"""Genesis's smoothed-particle solver. This is the one module that imports Genesis, and only when a liquid first moves.

A process has one solver, which keeps nothing between calls, so any number of worlds share it. Its scene holds no rigid
body: meshing each vessel would take Genesis minutes, and again for each size. `walls` stands in between its substeps.
"""

import os
import threading
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from simgen.core.errors import SimgenError
from simgen.core.extras import require
from simgen.physics.solids import FLOOR_Z
from simgen.physics.walls import collide

PARTICLE = 0.008  # m across
PARTICLE_VOLUME = 0.8 * PARTICLE**3  # as Genesis has it
MAX_PARTICLES = 1024
STEP = 1 / 600  # s
# Sound goes 3 m/s in it, which this step can follow. A glassful is then 3% denser at the bottom than at the top.
STIFFNESS = 1500.0  # Pa
VISCOSITY, COHESION = 0.0012, 0.01  # in Genesis's own units. More viscosity is unstable at this step
_ROOM = 50.0  # m to each side
_HASHED = 16 * PARTICLE  # m: the side of the grid that finds neighbours, which repeats through space

_LOCK = threading.Lock()


class _Solver(NamedTuple):
    """The arrays are views of Genesis's own."""

    scene: Any
    pos: np.ndarray
    vel: np.ndarray
    active: np.ndarray


def require_genesis() -> None:
    require("fluids", "A scene that holds a liquid", "genesis", "torch")


@cache
def _solver() -> _Solver:
    os.environ.setdefault("QD_ENABLE_PYBUF", "0")  # or its compiler writes a line to stdout, where a summary goes
    import genesis as gs
    from genesis.utils.misc import qd_to_numpy, set_environ

    if not gs._initialized:
        with set_environ({"QD_NUM_THREADS": "1"}):  # more would sum a particle's neighbours in any order
            gs.init(backend=gs.cpu, precision="64", logging_level="error")
    elif gs.backend != gs.cpu or gs.np_float != np.float64:
        raise SimgenError("Genesis is in use here already, and liquids need it on the CPU with precision='64'.")
    options = gs.options.SPHOptions(
        particle_size=PARTICLE,
        lower_bound=(-_ROOM, -_ROOM, FLOOR_Z + PARTICLE / 2),
        upper_bound=(_ROOM,) * 3,
        hash_grid_res=(_HASHED,) * 3,
    )
    scene = gs.Scene(sim_options=gs.options.SimOptions(dt=STEP), sph_options=options, show_viewer=False)
    liquid = gs.materials.SPH.Liquid(stiffness=STIFFNESS, mu=VISCOSITY, gamma=COHESION)
    scene.add_entity(material=liquid, morph=gs.morphs.Nowhere(n_particles=MAX_PARTICLES))
    scene._visualizer.build = lambda: None  # which would need OpenGL, and open a context that nothing uses
    scene.build()
    solver = scene.sim.sph_solver
    fields = solver.particles.pos, solver.particles.vel, solver.particles_ng.active
    return _Solver(scene, *(qd_to_numpy(field, copy=False)[:, 0] for field in fields))


def flow(pos: np.ndarray, vel: np.ndarray, walls: np.ndarray, seconds: float) -> tuple[np.ndarray, np.ndarray]:
    """The particles' positions and velocities after so long among these `WALL` records, of which the last prevails."""
    with _LOCK:
        shared, count = _solver(), len(pos)
        solver, own_pos, own_vel = shared.scene.sim.sph_solver, shared.pos[:count], shared.vel[:count]
        own_pos[:], own_vel[:], shared.active[:] = pos, vel, np.arange(MAX_PARTICLES) < count
        for step in range(1, round(seconds / STEP) + 1):
            solver.substep_pre_coupling(0)
            solver.substep_post_coupling(0)
            collide(own_pos, own_vel, walls, step * STEP, STEP, PARTICLE / 2)
        return own_pos.copy(), own_vel.copy()
