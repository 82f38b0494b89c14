"""Damped least squares inside a kernel, which settles on the posture that the controller would."""

from simgen.physics.cholesky import factor, solve
from simgen.physics.jit import kernel
from simgen.physics.native import Record, data_at, mj_kinematics, numbers
from simgen.physics.solids import Quaternion, Vector
from simgen.physics.spatial import capped, clip, norm, store, sub, times, turn_between
from simgen.robots.arm import SHORT_ARM_LEVER, TWIST, fill_gram, fill_jacobian, posture_pull, tool_pose, weigh_turns

ITERATIONS = 12
DAMPING = 2e-4
POSITION_TOLERANCE, ROTATION_TOLERANCE = 5e-4, 5e-3  # m, rad
MAX_SHIFT, MAX_TURN = 0.06, 0.4  # m and rad an iteration, within which the Jacobian is a fair guide
POSTURE_GAIN = 0.15
LIMIT_MARGIN = 0.06  # rad that a solution keeps from each joint limit
EASY_MARGIN, SLACK = 0.2, 0.35  # rad that an easy one does, and by which it may leave a joint's easy range
COMPROMISES = 5  # iterations in which a short arm trades position against direction. The rest serve position alone


@kernel
def reach_pose(m: int, d: int, arm: Record, pos: Vector, quat: Quaternion, scratch: Record, easy: bool) -> bool:
    """Move the arm's joints in `d`, from where they are, until the tool has this pose. Say whether it got there.

    An `easy` solution leaves room for the real elbow, which will differ a little.
    """
    data = data_at(d)
    qpos = numbers(data.qpos, arm.nq)
    jacobian, error, step = scratch.jacobian, scratch.twist, scratch.per_joint
    for iteration in range(ITERATIONS):
        mj_kinematics(m, d)
        tool_pos, tool_quat = tool_pose(arm, data)
        shift, twist = sub(pos, tool_pos), turn_between(tool_quat, quat)
        if iteration > 0 and norm(shift) < POSITION_TOLERANCE and norm(twist) < ROTATION_TOLERANCE:
            return True
        store(error, 0, capped(shift, MAX_SHIFT))
        store(error, 3, capped(twist, MAX_TURN))
        fill_jacobian(arm, data, tool_pos, jacobian)
        # The posture's pull fades, so that the last iterations serve the pose alone.
        for j in range(arm.n):
            step[j] = POSTURE_GAIN / (1 + iteration) ** 2 * posture_pull(arm.joints[j], qpos[arm.joints[j].qpos])
            for k in range(TWIST):
                error[k] -= jacobian[k, j] * step[j]
        fill_gram(jacobian, arm.n, DAMPING, scratch.mobility)
        factor(scratch.mobility, TWIST)
        solve(scratch.mobility, error, TWIST)
        for j in range(arm.n):
            joint = arm.joints[j]
            for k in range(TWIST):
                step[j] += jacobian[k, j] * error[k]
            low, high = joint.low + LIMIT_MARGIN, joint.high - LIMIT_MARGIN
            if easy:
                low, high = (
                    max(joint.low + EASY_MARGIN, joint.easy_low - SLACK),
                    min(joint.high - EASY_MARGIN, joint.easy_high + SLACK),
                )
            angle = qpos[joint.qpos]  # one that is outside those already may stay there
            qpos[joint.qpos] = clip(angle + step[j], min(angle, low), max(angle, high))
    return False


@kernel
def reach_point(m: int, d: int, arm: Record, pos: Vector, quat: Quaternion, scratch: Record, askew: float) -> bool:
    """For an arm of fewer than six joints: bring the tool to `pos`, turned as nearly to `quat` as it can be there.

    It has got there if that is within `askew` radians.
    """
    data = data_at(d)
    qpos = numbers(data.qpos, arm.nq)
    for iteration in range(ITERATIONS + COMPROMISES):
        mj_kinematics(m, d)
        tool_pos, tool_quat = tool_pose(arm, data)
        shift, twist = sub(pos, tool_pos), turn_between(tool_quat, quat)
        settled = iteration > COMPROMISES or norm(twist) < ROTATION_TOLERANCE
        if settled and norm(shift) < POSITION_TOLERANCE:
            return norm(twist) <= askew
        weight = SHORT_ARM_LEVER * (1.0 if iteration < COMPROMISES else 0.1)
        twist = times(capped(twist, MAX_TURN), weight if iteration < COMPROMISES else 0.0)
        fill_jacobian(arm, data, tool_pos, scratch.jacobian)
        weigh_turns(scratch.jacobian, arm.n, weight)
        for _ in range(arm.n):
            if _step_within_limits(arm, data, capped(shift, MAX_SHIFT), twist, scratch):
                break
        for j in range(arm.n):
            joint, angle = arm.joints[j], qpos[arm.joints[j].qpos]
            low, high = min(angle, joint.low + LIMIT_MARGIN), max(angle, joint.high - LIMIT_MARGIN)
            qpos[joint.qpos] = clip(angle + clip(scratch.per_joint[j], -MAX_TURN, MAX_TURN), low, high)
    return False


@kernel
def _step_within_limits(arm: Record, data: Record, shift: Vector, twist: Vector, scratch: Record) -> bool:
    """Solve for a step. If that pushes on a joint which is at its limit, take the joint out of play and say no."""
    jacobian, error, step, free = scratch.jacobian, scratch.twist, scratch.per_joint, True
    store(error, 0, shift)
    store(error, 3, twist)
    fill_gram(jacobian, arm.n, DAMPING / 4, scratch.mobility)
    factor(scratch.mobility, TWIST)
    solve(scratch.mobility, error, TWIST)
    for j in range(arm.n):
        joint, angle = arm.joints[j], numbers(data.qpos, arm.nq)[arm.joints[j].qpos]
        step[j] = 0.0
        for k in range(TWIST):
            step[j] += jacobian[k, j] * error[k]
        if (step[j] < 0 and angle <= joint.low + LIMIT_MARGIN) or (step[j] > 0 and angle >= joint.high - LIMIT_MARGIN):
            free = False
            for k in range(TWIST):
                jacobian[k, j] = 0.0
    return free
