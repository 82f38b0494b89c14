"""Make up frames in which the robot has strayed, with the actions that bring it back.

An expert never strays, so a policy that copies it never learns to recover. With true states, a frame can be moved
exactly: shift the tool, and take the shift out of the actions that follow.
"""

import math
from collections.abc import Callable

import torch
from torch import Tensor

from simgen.policies.card import Body
from simgen.policies.demonstrations import SHUT
from simgen.robots.spec import Control
from simgen.world.blueprint import CONTROL_HZ

RAMP = 12  # steps before the gripper shuts, over which a nudge fades, since closing off target is no recovery
LEAST = 0.15  # of a full nudge: what is left then, and while something is held
TILT = 0.3  # of a twist about the vertical, for the other two axes
EMPTY_SHARE = 0.2  # of open-handed frames, in which the fingers are drawn in as after a missed grasp
SPEED_NOISE = 0.15  # rad/s. A policy that trusts its own speed only goes on as it was going.


class Nudger:
    """With images, two arms or wheels, only the joints' speeds are disturbed.

    Args:
        share, shift, twist: Of frames that are moved, and by how many metres and radians.
        joint_noise: In radians, where the tool is moved. The joints are not moved with it, and a network that sees
            them well can learn to spot a nudge by that mismatch, which no real state has.
    """

    def __init__(
        self,
        body: Body,
        control: Control,
        device: torch.device,
        share: float = 0.7,
        shift: float = 0.015,
        twist: float = 0.0,
        joint_noise: float = 0.0,
    ) -> None:
        names = body.layout.names

        def columns(part: str) -> Tensor:
            return torch.tensor([n for n, name in enumerate(names) if part in name], dtype=torch.int64, device=device)

        self._pos, self._quat, self._speeds = columns("tool_pos."), columns("tool_quat."), columns("joint_vel.")
        self._offsets, self._gripped, self._opening = columns(".offset."), columns(".gripped."), columns("gripper.")
        self._sizes = torch.tensor([shift] * 3 + [TILT * twist] * 2 + [twist], device=device)
        self._strides = torch.tensor([control.position_step] * 3 + [control.rotation_step] * 3, device=device)
        # The share of a shift that is left after the controller has worked on it for a step.
        self._share, self._kept = share, math.exp(-math.sqrt(control.tool_stiffness) / 2 / CONTROL_HZ)
        self._joints, self._joint_noise = columns("joint_pos."), joint_noise
        simple = len(body.moves) == 1 and not len(columns("base_pose."))
        self._sees_state, self._mode = not body.viewing.cameras and simple, body.action_mode

    def __call__(self, seen: Tensor, actions: Tensor, lead: Tensor, random: torch.Generator) -> None:
        """Edit observations and their chunks in place. `lead` is the steps until the gripper next changes."""

        def draw(kind: Callable[..., Tensor], width: int = 1) -> Tensor:
            return kind(len(seen), width, generator=random, device=seen.device)

        seen[:, self._speeds] += 2 * draw(torch.rand) * draw(torch.randn, len(self._speeds)) * SPEED_NOISE
        if not self._sees_state:
            return
        free = (actions[:, :1, -1] < SHUT) & (seen[:, self._gripped].sum(1, keepdim=True) == 0)
        drawn_in = free & (draw(torch.rand) < EMPTY_SHARE)
        seen[:, self._opening] *= torch.where(drawn_in, (2 * draw(torch.rand) - 1).clamp(min=0), 1.0)
        if self._mode.startswith("joint"):  # where the tool cannot be moved without solving for the joints
            return
        fade = torch.where(free, (lead[:, None] / RAMP).clamp(LEAST, 1), LEAST)
        nudge = draw(torch.randn, 6) * self._sizes * fade * 2 * draw(torch.rand) * (draw(torch.rand) < self._share)
        if self._joint_noise:
            seen[:, self._joints] += self._joint_noise * draw(torch.randn, len(self._joints))
        seen[:, self._pos] += nudge[:, :3]
        seen[:, self._offsets] -= nudge[:, :3].repeat(1, len(self._offsets) // 3)
        seen[:, self._quat] = _twisted(seen[:, self._quat], nudge[:, 3:])
        if self._mode == "ee_delta":
            left = self._kept ** torch.arange(actions.shape[1], device=seen.device)[:, None]
            moves = actions[..., :6] - (nudge / self._strides)[:, None] * left
            actions[..., :6] = moves / moves.abs().amax(-1, keepdim=True).clamp(min=1)


def _twisted(quat: Tensor, twist: Tensor) -> Tensor:
    """Turned by a small rotation vector, in the world's frame."""
    w, axis, half = quat[:, :1], quat[:, 1:], twist / 2
    turned = [w - (half * axis).sum(1, keepdim=True), axis + w * half + torch.linalg.cross(half, axis)]
    return torch.nn.functional.normalize(torch.cat(turned, 1), dim=1)
