"""The records through which Python and the step kernel talk. A task is rows of these, and no code."""

import numpy as np

from simgen.robostress.records import GEARS, MAX_JOINTS
from simgen.robots.actions import SET_POINT
from simgen.robots.arm import SCRATCH
from simgen.robots.wheels import BASE_SET_POINT

REWARD_TERMS = ("reach", "grasp", "move", "subgoal", "success")

# How an episode ended. One that is RUNNING has not.
OUTCOMES = ("running", "success", "timeout", "unstable", "dropped", "broke_keep")
RUNNING, SUCCESS, TIMEOUT, UNSTABLE, DROPPED, BROKE_KEEP = range(len(OUTCOMES))

# What a geom belongs to, where that is no entity. Pads count down from FIRST_FINGER: each side of each gripper.
ROBOT, FIRST_FINGER = -1, -2

CONDITION = np.dtype(
    [
        ("predicate", np.int64),
        ("subject", np.int64),
        ("host", np.int64),
        ("other", np.int64),
        ("until", np.int64),  # a milestone's fields, with -1 for none
        ("stage", np.int64),
        ("latch", np.bool_),
        ("in_hand", np.bool_),
        ("must_start_false", np.bool_),
    ],
    align=True,
)

# One world's progress. With its physical state and its entities, this is all that there is to save.
EPISODE = np.dtype(
    [
        ("steps", np.int64),
        ("outcome", np.int64),
        ("held", np.int64),  # steps for which the goal has held
        ("stage", np.int64),  # entries of `order` that have happened
        ("passed", np.int64),  # milestones that stay met
        ("milestone", np.int64),  # the first that is not met
        ("armed", np.bool_),  # the next entry of `order` has been false, so it can now come true
        ("solved_by_chance", np.bool_),
        ("reward", np.float64),
        ("terms", np.float64, (len(REWARD_TERMS),)),
        ("potentials", np.float64, (len(REWARD_TERMS),)),
        ("tool_pos", np.float64, (3,)),
        ("tool_quat", np.float64, (4,)),
        ("target", SET_POINT),
        ("second_pos", np.float64, (3,)),  # the same for the second arm. With only one, its pose is the first's
        ("second_quat", np.float64, (4,)),
        ("second_target", SET_POINT),
        ("base_target", BASE_SET_POINT),
    ],
    align=True,
)

TOOL_FIELDS = (("tool_pos", "tool_quat"), ("second_pos", "second_quat"))  # of each arm

# Padded, so that two threads never write to one cache line.
WORKSPACE = np.dtype([("arm", SCRATCH), ("gears", GEARS, (MAX_JOINTS,)), ("padding", np.uint8, (128,))], align=True)

# The kernel's one argument: sizes, settings and the addresses of the tables.
HEADER = np.dtype(
    [
        (name, np.int64)
        for name in (
            *("worlds", "n_arms", "n_entities", "n_objects", "n_geoms", "n_goal", "n_order", "n_keep", "n_milestones"),
            *("n_action", "n_observation", "mode", "substeps", "max_steps", "hold_steps", "dense", "starting"),
            *("arm", "conditions", "geom_owner", "action_bounds", "unstable_message", "nominal"),
            *("episodes", "entities", "touching", "actions", "observations", "workspaces", "wear"),
            *("n_flexes", "flexes", "marks_at"),
        )
    ]
)
