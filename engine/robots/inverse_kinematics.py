"""Damped least squares inside a kernel, which settles on the posture that the controller would."""

from simgen.physics.cholesky import factor, solve
from simgen.physics.jit import kernel
from simgen.physics.native import Record, data_at, mj_kinematics, numbers
from simgen.physics.solids import Quaternion, Vector
from simgen.physics.spatial import capped, clip, norm, store, sub, turn_between
from simgen.robots.arm import TWIST, fill_gram, fill_jacobian, posture_pull, tool_pose

ITERATIONS = 12
DAMPING = 2e-4
POSITION_TOLERANCE, ROTATION_TOLERANCE = 5e-4, 5e-3  # m, rad
MAX_SHIFT, MAX_TURN = 0.06, 0.4  # m and rad an iteration, within which the Jacobian is a fair guide
POSTURE_GAIN = 0.15
LIMIT_MARGIN = 0.06  # rad that a solution keeps from each joint limit
EASY_MARGIN, SLACK = 0.2, 0.35  # rad that an easy one does, and by which it may leave a joint's easy range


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
