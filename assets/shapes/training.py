"""Fit a shape model to a corpus."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch

from simgen.assets.fitting import fit
from simgen.assets.shapes.codec import ShapeCodec
from simgen.assets.shapes.corpus import Example, adjectives
from simgen.assets.shapes.denoiser import ShapeDenoiser
from simgen.assets.shapes.model import ModelCard, ShapeModel
from simgen.core.progress import progress
from simgen.core.seeding import derive

CODEC_SHAPES = 3600  # that the components are found from, which takes 1.5 GB
WIDTH, BLOCKS = 512, 3
BATCH, RATE = 256, 1.5e-3
LOG_SIGMA = (0.2, 1.5)  # the mean and spread of the noise levels that are trained on
SKIP_WORD, SKIP_NAME = 0.5, 0.15  # the chances that a word is left out of a caption, and that all of it is
FLOOR = 0.2  # of the noise, below which an error counts for no more


def train_shapes(
    corpus: Sequence[Example],
    sources: Sequence[np.ndarray],
    steps: int,
    seed: int,
    device: str,
    saved: Path,
    parametric: bool,
) -> tuple[ShapeModel, list[float]]:
    """The model, and each step's loss. `sources` has each source's fields, and `saved` keeps the run so far."""
    said = adjectives(corpus)
    names = sorted({example.source.name for example in corpus})
    words = sorted({word for caption in (*said, *map(str.split, names)) for word in caption})
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(derive(seed, "shape model"))
        codec, codes = _encoded(corpus, sources)
        denoiser = ShapeDenoiser(codec.length, len(words), WIDTH, BLOCKS).to(device)
    named, described = (
        torch.tensor([[word in caption for word in words] for caption in captions])
        for captions in ([example.source.name.split() for example in corpus], said)
    )

    def loss(generator: torch.Generator) -> torch.Tensor:
        rows = torch.randint(len(codes), (BATCH,), generator=generator)
        marks = named[rows] | described[rows] & (torch.rand(BATCH, len(words), generator=generator) > SKIP_WORD)
        marks &= torch.rand(BATCH, 1, generator=generator) > SKIP_NAME
        sigma = (LOG_SIGMA[0] + LOG_SIGMA[1] * torch.randn(BATCH, 1, generator=generator)).exp()
        noisy = codes[rows] + sigma * torch.randn(BATCH, codec.length, generator=generator)
        error = denoiser(noisy.to(device), sigma.to(device), marks.float().to(device)) - codes[rows].to(device)
        return (error**2 * (1 + 1 / (sigma**2 + FLOOR**2)).to(device)).mean()

    losses = fit(denoiser, loss, steps, RATE, seed, saved)
    card = ModelCard(
        names=tuple(names),
        words=tuple(words),
        components=codec.components,
        width=WIDTH,
        blocks=BLOCKS,
        parametric=parametric,
        shapes=len(corpus),
        steps=steps,
        seed=seed,
    )
    return ShapeModel(card, codec, denoiser.to("cpu").eval()), losses


def _encoded(corpus: Sequence[Example], sources: Sequence[np.ndarray]) -> tuple[ShapeCodec, torch.Tensor]:
    sizes = np.array([np.diff(example.bounds, axis=0)[0] for example in corpus])
    codec, codes = None, []
    with progress("Bending and encoding shapes", len(corpus)) as advance:
        for start in range(0, len(corpus), CODEC_SHAPES):
            some = slice(start, start + CODEC_SHAPES)
            made = []
            for example in corpus[some]:
                made.append(example.fields(sources[example.origin]).astype(np.float16))
                advance()
            fields = np.stack(made)
            codec = codec or ShapeCodec.fit(fields, sizes)
            codes.append(codec.encode(fields, sizes[some]))
    assert codec is not None
    return codec, torch.from_numpy(np.concatenate(codes))
