"""Turn an observation into a network's inputs, and its outputs into an action. Nothing here is learned.

A robot sees each thing from its tool, at a coarse and at a fine scale, and moves in its tool's frame. A grasp then
looks the same wherever on the table it happens, so it has to be learned only once. Stored policies rely on all of
this, so it must not change within a version of their format.
"""

from functools import cache

import numpy as np
import torch
from torch import Tensor

from simgen.envs.padding import OBJECT, PART
from simgen.minicorp import observation as company
from simgen.minicorp.managers import LEVERS
from simgen.policies.card import Body

COARSE, FINE = 0.12, 0.02  # m, past which an offset saturates
SLIGHT = 0.01  # m, within which two sides of a thing are alike
QUATERNION_STRIDE = 0.1  # of a quaternion's components: about 0.2 rad


class RobotSenses:
    """For observations in `body.layout`, with any leading axes."""

    def __init__(self, body: Body) -> None:
        self._body, names = body, body.layout.names

        def span(prefix: str) -> slice:
            found = [n for n, name in enumerate(names) if name.startswith(prefix)]
            return slice(found[0], found[-1] + 1)

        quats = span("tool_quat.")
        self._tool_quat = slice(quats.start, quats.start + 4)  # Of two arms, the first gives the point of view.
        self._heading = names.index("base_pose.yaw") if "base_pose.yaw" in names else None
        fields = {"joint_pos": ("joint_pos",), "ee_pose": ("tool_pos", "tool_quat")}.get(body.action_mode, ())
        strides = {"joint_pos": body.joint_step, "tool_pos": body.position_step, "tool_quat": QUATERNION_STRIDE}
        self._absolute, self._held, self._strides = list[int](), list[int](), [1.0] * body.actions
        for arm, at in enumerate(body.moves):
            for field in fields:
                for column in np.split(np.r_[span(f"{field}.")], len(body.moves))[arm].tolist():
                    self._absolute.append(at)
                    self._held.append(column)
                    self._strides[at], at = strides[field], at + 1
        first, padding = len(body.layout.proprio), body.layout.padding
        second = first + padding.objects * (1 + len(OBJECT))
        self._objects, self._parts = slice(first, second), slice(second, second + padding.parts * (1 + len(PART)))
        self.outputs = body.actions
        self.inputs = self.features(torch.zeros(1, len(names), device="cpu")).shape[-1]

    def features(self, observation: Tensor) -> Tensor:
        tool = rotation(observation[..., self._tool_quat])
        proprio = observation[..., : self._objects.start]
        seen = [proprio[..., : self._tool_quat.start], proprio[..., self._tool_quat.stop :], tool.flatten(-2)]
        if self._body.viewing.cameras:
            return torch.cat(seen, -1)
        if self._heading is not None:  # Objects are given along the world's axes, and the tool along the base's.
            half, zero = proprio[..., self._heading] / 2, proprio.new_zeros(proprio.shape[:-1])
            tool = rotation(torch.stack([half.cos(), zero, zero, half.sin()], -1)) @ tool
        tool = tool.unsqueeze(-3)
        objects = observation[..., self._objects].unflatten(-1, (-1, 1 + len(OBJECT)))
        present, pos, quat, offset, size, gripped = objects.split([1, 3, 4, 3, 3, 1], -1)
        own = rotation(quat)
        relative = tool.mT @ own
        # Many things look the same after half a turn or a quarter, and so do these.
        cos, sin = relative[..., 0, :1], relative[..., 1, :1]
        cos2, sin2 = cos * cos - sin * sin, 2 * cos * sin
        turns = [cos2, sin2, cos2 * cos2 - sin2 * sin2, 2 * cos2 * sin2]
        poses = [own[..., 0], own[..., 2], relative.flatten(-2), *turns]
        views = [*_scales(offset, tool), *_scales(offset, own), offset]
        if self._body.outlines:
            views += _outline(size, offset, own, relative)
        seen.append((present * torch.cat([present, pos, size, gripped, *poses, *views], -1)).flatten(-2))
        if self._parts.stop > self._parts.start:
            parts = observation[..., self._parts].unflatten(-1, (-1, 1 + len(PART)))
            seen.append(torch.cat([parts, *_scales(parts[..., 5:8], tool)], -1).flatten(-2))
        return torch.cat([*seen, observation[..., self._parts.stop :]], -1)

    def actions(self, observation: Tensor, outputs: Tensor) -> Tensor:
        """`outputs` has one more axis than `observation`, for the steps of a chunk. Nothing is clipped."""
        if self._body.action_mode == "ee_delta":
            return _turned(outputs, rotation(observation[..., self._tool_quat]).mT)
        origin, stride = self._origin(observation)
        return origin + stride * outputs

    def outputs_for(self, observation: Tensor, actions: Tensor) -> Tensor:
        """The inverse of `actions`."""
        if self._body.action_mode == "ee_delta":
            return _turned(actions, rotation(observation[..., self._tool_quat]))
        origin, stride = self._origin(observation)
        return (actions - origin) / stride

    def _origin(self, observation: Tensor) -> tuple[Tensor, Tensor]:
        """In the absolute modes an output is still a move from where the arm is, so that zeros stay put."""
        origin = observation.new_zeros(*observation.shape[:-1], 1, self._body.actions)
        origin[..., 0, self._absolute] = observation[..., self._held]
        return origin, observation.new_tensor(self._strides)


class CompanySenses:
    """A row for each product, with the company's own figures and the average product's. One network serves each row."""

    outputs = len(LEVERS)

    def __init__(self) -> None:
        layout = company.layout(1)
        self._first = layout["share"].start
        self._fields = max(part.stop for part in layout.values()) - self._first
        self.inputs = self._first + 2 * self._fields

    def features(self, observation: Tensor) -> Tensor:
        products = observation[..., self._first :].unflatten(-1, (self._fields, -1)).mT
        shared = torch.cat([observation[..., : self._first], products.mean(-2)], -1).unsqueeze(-2)
        return torch.cat([shared.expand(*products.shape[:-1], -1), products], -1)

    def actions(self, observation: Tensor, outputs: Tensor) -> Tensor:
        return outputs

    def outputs_for(self, observation: Tensor, actions: Tensor) -> Tensor:
        return actions


def rotation(quat: Tensor) -> Tensor:
    """The matrices of unit wxyz quaternions, and zeros for an empty slot's."""
    products = (quat.unsqueeze(-1) * quat.unsqueeze(-2)).flatten(-2)
    return (products @ _products_to_matrix(quat.device)).unflatten(-1, (3, 3))


@cache
def _products_to_matrix(device: torch.device) -> Tensor:
    """Each entry of a rotation matrix is a sum of products of two components, so one multiplication gives all nine."""
    entries = ["ww+xx-yy-zz", "xy+yx-wz-zw", "xz+zx+wy+yw", "xy+yx+wz+zw", "ww-xx+yy-zz", "yz+zy-wx-xw"]
    entries += ["xz+zx-wy-yw", "yz+zy+wx+xw", "ww-xx-yy+zz"]
    weights = [[(a + b in entry) - 2 * (f"-{a}{b}" in entry) for entry in entries] for a in "wxyz" for b in "wxyz"]
    return torch.tensor(weights, dtype=torch.float32, device=device)


def _scales(offset: Tensor, frame: Tensor) -> tuple[Tensor, Tensor]:
    local = (offset.unsqueeze(-2) @ frame).squeeze(-2)
    return torch.tanh(local / COARSE), torch.tanh(local / FINE)


def _outline(size: Tensor, offset: Tensor, own: Tensor, relative: Tensor) -> list[Tensor]:
    """What a grasp depends on in a thing of any size: its extents along the tool's axes, its top, and its long side."""
    extents = (relative.abs() * size.unsqueeze(-2)).sum(-1)
    top = offset[..., 2:] + (own[..., 2, :].abs() * size).sum(-1, keepdim=True)
    longer, across = (torch.tanh((each[..., :1] - each[..., 1:2]) / SLIGHT) for each in (size, extents))
    askew = 2 * longer * relative[..., 0, :1] * relative[..., 1, :1]
    return [extents, torch.tanh(top / COARSE), torch.tanh(top / FINE), across, askew]


def _turned(rows: Tensor, matrix: Tensor) -> Tensor:
    """Each row's shift and twist times `matrix`. The rest is left alone."""
    return torch.cat([rows[..., :3] @ matrix, rows[..., 3:6] @ matrix, rows[..., 6:]], -1)
