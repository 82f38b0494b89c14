"""How things touch, in every scene and in every exported asset."""

import mujoco

# The largest step at which grasps on a thin rim and stacks still hold, among those that divide a control step.
TIMESTEP = 0.005
CONTACT_TIME = 2 * TIMESTEP  # s: the stiffest that MuJoCo allows
CONTACT_IMPEDANCE = (0.99, 0.999, 0.001, 0.5, 2.0)  # a 35 N pinch sinks well under 1 mm into a 50 g object
FRICTION = 0.6  # wood, glaze and plastic on each other
ROLLING_FRICTION = 0.002  # m


def set_contact_model(spec: mujoco.MjSpec) -> None:
    """Call it before adding any geom."""
    spec.compiler.degree = False
    spec.option.timestep = TIMESTEP
    spec.option.integrator = mujoco.mjtIntegrator.mjINT_IMPLICITFAST
    spec.option.cone = mujoco.mjtCone.mjCONE_ELLIPTIC
    spec.option.impratio = 10
    spec.default.geom.solref = [CONTACT_TIME, 1]
    spec.default.geom.solimp = CONTACT_IMPEDANCE
    spec.default.geom.friction[0] = FRICTION
