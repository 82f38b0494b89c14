"""What the expert remembers of one episode. The world keeps it, so a checkpoint holds it and a reset clears it."""

import numpy as np

from simgen.robots.gripper import MAX_FINGER_JOINTS
from simgen.robots.spec import MAX_ARM_JOINTS, MAX_ARMS
from simgen.robots.wheels import AXES

MAX_WAYPOINTS = 32
MAX_ACTION = MAX_ARMS * (MAX_ARM_JOINTS + MAX_FINGER_JOINTS + 1) + AXES

WAYPOINT = np.dtype(
    [
        ("pos", np.float64, (3,)),
        ("quat", np.float64, (4,)),
        ("opening", np.float64),
        ("tolerance", np.float64),
        ("speed", np.float64),
        ("settle", np.int64),
        ("holding", np.int64),
        ("watching", np.int64),
        ("together", np.int64),
        ("stance", np.float64, (3,)),
    ]
)

# Where an arm stays while it has no path, in the base's frame, or in the other tool's if they move together.
REST = np.dtype([("pos", np.float64, (3,)), ("quat", np.float64, (4,)), ("opening", np.float64)])

MEMORY = np.dtype(
    [
        ("path", WAYPOINT, (MAX_WAYPOINTS,)),  # the first is where the motion began
        ("length", np.int64),
        ("leg", np.int64),  # the waypoint that the tool is heading for
        ("leg_began", np.int64),  # at this step
        ("watched_pos", np.float64, (3,)),
        ("watched_quat", np.float64, (4,)),
        ("last_pos", np.float64, (3,)),
        ("grip_lost", np.int64),  # for this many steps
        ("aim", np.int64),  # one more than the milestone for which a motion was planned and is going well
        ("regrasps", np.int64),
        ("plans", np.int64),
        ("rest_until", np.int64),
        ("dead_ends", np.int64),  # plans in a row that found no motion
        ("setbacks", np.int64),
        ("cause", np.int64),  # of the setback that matters most, with its entities
        ("subject", np.int64),
        ("other", np.int64),
        ("answered", np.int64),  # one more than the step that `action` is for
        ("action", np.float32, (MAX_ACTION,)),
        ("hand", np.int64),  # the arm whose path it is
        ("driving", np.bool_),  # whether it is the base's instead
        ("rests", REST, (MAX_ARMS,)),
    ]
)
