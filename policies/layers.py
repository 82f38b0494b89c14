"""The pieces that the networks are made of."""

from itertools import pairwise

import torch
from torch import Tensor, nn

CLIP = 8.0  # standard deviations
_CONSTANT = 1e-10  # a variance below which an input has never changed
_LEAST_SPREAD = 0.003  # so that a speck's jitter at rest, in metres, is not blown up to the size of a signal


class Normaliser(nn.Module):
    """Scales inputs by the mean and variance of all that it has been shown.

    An input that never changed in training is set to 0, since no weight has learned what to make of it.
    """

    count: Tensor
    mean: Tensor
    variance: Tensor

    def __init__(self, size: int) -> None:
        super().__init__()
        self.register_buffer("count", torch.zeros((), dtype=torch.int64))
        self.register_buffer("mean", torch.zeros(size))
        self.register_buffer("variance", torch.ones(size))

    @torch.no_grad()
    def update(self, rows: Tensor) -> None:
        """Chan's merge of two samples' moments."""
        rows = rows.reshape(-1, len(self.mean))
        self.count += len(rows)
        share = len(rows) / self.count
        variance, mean = torch.var_mean(rows, 0, correction=0)
        gap = mean - self.mean
        self.variance.copy_((1 - share) * self.variance + share * variance + share * (1 - share) * gap**2)
        self.mean += share * gap

    def forward(self, rows: Tensor) -> Tensor:
        scale = (self.variance > _CONSTANT) * torch.rsqrt(self.variance + _LEAST_SPREAD**2)
        return ((rows - self.mean) * scale).clamp(-CLIP, CLIP)

    def undo(self, rows: Tensor) -> Tensor:
        return rows * torch.sqrt(self.variance + _LEAST_SPREAD**2) + self.mean


def mlp(inputs: int, width: int, depth: int, outputs: int) -> nn.Sequential:
    sizes = pairwise([inputs, *[width] * depth])
    return nn.Sequential(*(each for pair in sizes for each in (nn.Linear(*pair), nn.SiLU())), _quiet(width, outputs))


def resnet(inputs: int, width: int, depth: int, outputs: int) -> nn.Sequential:
    """Its last normalisation bounds what it does in a state unlike any that it has met."""
    blocks = (Residual(width) for _ in range(depth))
    return nn.Sequential(nn.Linear(inputs, width), *blocks, nn.LayerNorm(width), _quiet(width, outputs))


def _quiet(inputs: int, outputs: int) -> nn.Linear:
    """A last layer whose outputs start near 0."""
    layer = nn.Linear(inputs, outputs)
    nn.init.normal_(layer.weight, std=0.01 / inputs**0.5)
    nn.init.zeros_(layer.bias)
    return layer


class Residual(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.norm, self.first, self.second = nn.LayerNorm(width), nn.Linear(width, width), nn.Linear(width, width)

    def forward(self, rows: Tensor) -> Tensor:
        return rows + self.second(nn.functional.silu(self.first(self.norm(rows))))


class Eye(nn.Module):
    """One camera's encoder: convolutions, then where in the picture each channel fires (a spatial softmax)."""

    POINTS = 48
    outputs = 3 * POINTS

    def __init__(self) -> None:
        super().__init__()
        stages = [(3, 24, 4, 4), (24, 48, 3, 2), (48, 48, 3, 1), (48, 48, 3, 1)]
        layers: list[nn.Module] = []
        for inputs, outputs, side, stride in stages:
            convolution = nn.Conv2d(inputs, outputs, side, stride, padding=side % 2)
            layers += [convolution, nn.GroupNorm(4, outputs), nn.ReLU()]
        self.layers = nn.Sequential(*layers, nn.Conv2d(stages[-1][1], self.POINTS, 1))

    def forward(self, images: Tensor) -> Tensor:
        """From ``(n, height, width, 3)`` uint8."""
        maps = self.layers(images.permute(0, 3, 1, 2).float() / 127.5 - 1)
        attention = maps.flatten(2).softmax(-1).view_as(maps)
        rows, columns = (torch.linspace(-2, 2, side, device=maps.device) for side in maps.shape[2:])
        return torch.cat([attention.sum(3) @ rows, attention.sum(2) @ columns, maps.mean((2, 3))], -1)


def shrunk(images: Tensor, side: int) -> Tensor:
    """``(n, height, width, 3)`` uint8 images, averaged down so that neither side is longer than `side`."""
    if (factor := side / max(images.shape[1:3])) >= 1:
        return images
    size = [max(1, round(factor * each)) for each in images.shape[1:3]]
    small = nn.functional.interpolate(images.permute(0, 3, 1, 2).float(), size, mode="area")
    return small.round().byte().permute(0, 2, 3, 1)
