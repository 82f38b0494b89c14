"""The network: from a noisy code, its noise level and a caption's words to the clean code."""

import torch
from diffusers.models.embeddings import TimestepEmbedding, get_timestep_embedding
from torch import nn

DETAIL = 0.03  # the spread of a code about the network's guess, below which noise is left alone
_LEVEL_FEATURES = 32


class ShapeDenoiser(nn.Module):
    """A residual perceptron. It predicts the code and not the noise, since codes have far fewer degrees of freedom."""

    def __init__(self, length: int, words: int, width: int, blocks: int) -> None:
        super().__init__()
        self.first, self.caption = nn.Linear(length, width), nn.Linear(words, width)
        self.level = TimestepEmbedding(_LEVEL_FEATURES, 2 * _LEVEL_FEATURES, out_dim=width)
        self.layers = nn.ModuleList(
            nn.Sequential(nn.LayerNorm(width), nn.Linear(width, width), nn.SiLU(), nn.Linear(width, width))
            for _ in range(blocks)
        )
        self.last = nn.Linear(width, length)
        nn.init.normal_(self.caption.weight, std=0.3)
        nn.init.zeros_(self.last.weight)

    def forward(self, noisy: torch.Tensor, sigma: torch.Tensor, words: torch.Tensor) -> torch.Tensor:
        """`noisy` is a code plus `sigma` (batch, 1) times unit noise. `words` marks the caption's with ones."""
        told = self.caption(words) + self.level(
            get_timestep_embedding(sigma[:, 0].log(), _LEVEL_FEATURES, max_period=40)
        )
        hidden = self.first(noisy / (1 + sigma**2).sqrt())
        for block in self.layers:
            hidden = hidden + block(hidden + told)
        guess = self.last(hidden)
        return guess + DETAIL**2 / (DETAIL**2 + sigma**2) * (noisy - guess)
