"""A world's faults as the kernel reads them. A scenario is numbers in these records, and no code."""

import numpy as np

from simgen.robots.spec import MAX_ARM_JOINTS, MAX_ARMS

MAX_JOINTS = MAX_ARMS * MAX_ARM_JOINTS  # The second arm's follow straight on from the first's.

# Each amount is a pair: what the joint always has, and what full heat adds.
COLD, HOT = 0, 1

WORN_JOINT = np.dtype(
    [
        ("coulomb", np.float64, (2,)),  # N m
        ("stiction", np.float64, (2,)),  # N m more, at rest
        ("viscous", np.float64, (2,)),  # N m s/rad
        ("load", np.float64, (2,)),  # of the torque through the gears
        ("bearing", np.float64, (2,)),  # N m on the link's side of the gears
        ("play", np.float64, (2,)),  # rad, from one flank to the other
        ("compliance", np.float64, (2,)),  # rad / N m
        ("stribeck_speed", np.float64),  # rad/s
        ("warming", np.float64),  # 1/J
        ("cooling", np.float64),  # 1/s
        ("flexible", np.bool_),  # the motor and the link can differ, so the motor is integrated apart
        # What changes in a step.
        ("heat", np.float64),  # from 0 to 1
        ("twist", np.float64),  # rad by which the motor is ahead of the link
        ("twist_rate", np.float64),
    ],
    align=True,
)

WEAR = np.dtype(
    [
        ("active", np.bool_),  # if not, the world takes the healthy step
        ("seated", np.bool_),  # the gears have taken up the arm's weight
        ("mass_error", np.float64),  # the share of the arm's own weight that the controller leaves out
        ("payload", np.float64),  # kg at each tool
        ("held_payload", np.float64),  # kg more, while an object is gripped
        ("joints", WORN_JOINT, (MAX_JOINTS,)),
    ],
    align=True,
)

# The fields of `mjModel` that a step changes and puts back.
LENT_FIELDS = ("dof_armature", "dof_frictionloss", "dof_solref", "dof_solimp")

# One joint's working memory.
GEARS = np.dtype(
    [
        ("dof_armature", np.float64),
        ("dof_frictionloss", np.float64),
        ("dof_solref", np.float64, (2,)),
        ("dof_solimp", np.float64, (5,)),
        # The link, as the physics step found it.
        ("angle", np.float64),
        ("speed", np.float64),
        ("applied", np.float64),
        # What holds through that step.
        ("torque", np.float64),  # the motor's
        ("friction", np.float64),
        ("spring", np.float64),  # the gears' torque at the step's end, if no speed changes
        ("coupling", np.float64),  # N m more for each rad/s that the motor gains on the link
        ("servo", np.float64),  # the least resistance to a change of speed at which the controller is stable
    ],
    align=True,
)
