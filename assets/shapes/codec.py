"""A linear autoencoder: a shape's fields and size as a few hundred numbers."""

from functools import cached_property

import numpy as np
import torch

from simgen.assets.shapes.fields import SIDE

COMPONENTS = (192, 56)  # of the body and of the hollow
SIZE_SPREAD = 3.0  # of each of a code's three numbers of size, about as much as its first components have
_CELLS = SIDE**3
_RATIOS = np.array([[0, 1, 0], [1, -1, 0], [0, 0, 1]])  # log y, log x/y and log z: a round thing is then plainly so


class ShapeCodec(torch.nn.Module):
    """Principal components of each field, stored in a byte a number. A code ends with three numbers of size.

    Being linear, it turns what is known of a field at any points into a Gaussian likelihood of the code.
    """

    mean: torch.Tensor
    basis: torch.Tensor
    steps: torch.Tensor
    size_mean: torch.Tensor
    size_scale: torch.Tensor

    def __init__(self, components: tuple[int, int] = COMPONENTS) -> None:
        super().__init__()
        self.components = components
        self.register_buffer("mean", torch.zeros(2, _CELLS))
        self.register_buffer("basis", torch.zeros(sum(components), _CELLS, dtype=torch.int8))
        self.register_buffer("steps", torch.ones(sum(components)))
        self.register_buffer("size_mean", torch.zeros(3))
        self.register_buffer("size_scale", torch.ones(3))

    @classmethod
    def fit(cls, fields: np.ndarray, sizes: np.ndarray) -> "ShapeCodec":
        """`fields` has shape (shapes, 2, SIDE, SIDE, SIDE). It draws on torch's global generator."""
        means, bases, spreads = [], [], []
        for channel, most in enumerate(COMPONENTS):
            rows = torch.from_numpy(fields[:, channel].reshape(len(fields), -1)).float()
            means.append(rows.mean(dim=0))
            _, values, vectors = torch.svd_lowrank(rows - means[-1], q=min(most + 24, len(rows)), niter=3)
            kept = max(1, min(most, int((values > 1e-3 * values[0] + 1e-3).sum())))
            bases.append(vectors[:, :kept].T)
            spreads.append(values[:kept] / len(rows) ** 0.5 + 1e-6)
        codec = cls((len(bases[0]), len(bases[1])))
        # Half whitened: the network sees the fine components, and noise still drowns them before the coarse ones.
        spread = torch.cat(spreads)
        basis = torch.cat(bases) * (spread * spread.mean()).sqrt()[:, None]
        codec.mean, codec.steps = torch.stack(means), basis.abs().amax(dim=1) / 127
        codec.basis = (basis / codec.steps[:, None]).round().to(torch.int8)
        logs = torch.from_numpy(np.log(sizes) @ _RATIOS.T).float()
        codec.size_mean, codec.size_scale = logs.mean(dim=0), logs.std(dim=0).clamp(min=0.05) / SIZE_SPREAD
        return codec

    @property
    def length(self) -> int:
        return len(self.basis) + 3

    @property
    def spans(self) -> tuple[slice, slice]:
        """Each field's part of a code."""
        body, hollow = self.components
        return slice(0, body), slice(body, body + hollow)

    @cached_property
    def vectors(self) -> np.ndarray:
        """What one unit of each component adds to its field's cells."""
        return (self.basis.float() * self.steps[:, None]).numpy()

    @cached_property
    def by_cell(self) -> list[np.ndarray]:
        """The same for each field, with a row for each cell."""
        return [np.ascontiguousarray(self.vectors[span].T) for span in self.spans]

    @cached_property
    def _inverses(self) -> list[np.ndarray]:
        return [np.linalg.solve(rows @ rows.T, rows) for span in self.spans for rows in [self.vectors[span]]]

    def encode(self, fields: np.ndarray, sizes: np.ndarray) -> np.ndarray:
        """Of a batch."""
        rest = fields.reshape(len(fields), 2, -1).astype(np.float32) - self.mean.numpy()
        parts = [rest[:, channel] @ inverse.T for channel, inverse in enumerate(self._inverses)]
        return np.concatenate([*parts, self.encode_size(sizes)], axis=1, dtype=np.float32)

    def encode_size(self, size: np.ndarray) -> np.ndarray:
        return (np.log(size) @ _RATIOS.T - self.size_mean.numpy()) / self.size_scale.numpy()

    def decode(self, code: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """One code's fields, and its size in metres."""
        fields = self.mean.numpy() + [code[span].astype(np.float32) @ self.vectors[span] for span in self.spans]
        logs = code[-3:] * self.size_scale.numpy() + self.size_mean.numpy()
        return fields.reshape(2, SIDE, SIDE, SIDE), np.exp(np.linalg.solve(_RATIOS, logs))
