"""A trained shape model: its folder, and shapes drawn from it."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Literal

import numpy as np
import torch
from diffusers import EulerDiscreteScheduler
from pydantic import Field
from safetensors import SafetensorError
from safetensors.torch import load_file, save

from simgen.assets.shapes.codec import ShapeCodec
from simgen.assets.shapes.denoiser import ShapeDenoiser
from simgen.core.errors import InputError
from simgen.core.specs import Document

BUILT_IN = Path(__file__).parent.parent / "weights" / "shapes"
CARD, WEIGHTS = "model.yaml", "weights.safetensors"
SIGMAS = (60.0, 0.02)  # the noise at which sampling starts, and the least before it ends
STEPS = 48
GUIDANCE = 1.5  # how far past the name alone a caption's other words are followed


class ModelCard(Document):
    """What a model knows and how it was made.

    Attributes:
        names: The kinds of thing that it can draw.
        words: The words of their names and captions, in the order of the network's inputs.
        parametric: Whether it learned from simgen's own families, which `seed` and `shapes` then rebuild.
    """

    format: Literal["simgen.shape_model/1"] = "simgen.shape_model/1"
    names: tuple[str, ...] = Field(min_length=1)
    words: tuple[str, ...] = Field(min_length=1)
    components: tuple[int, int]
    width: int = Field(ge=1, le=8192)
    blocks: int = Field(ge=1, le=64)
    parametric: bool
    shapes: int
    steps: int
    seed: int


@dataclass(frozen=True)
class ShapeModel:
    card: ModelCard
    codec: ShapeCodec
    denoiser: ShapeDenoiser

    def save(self, folder: Path) -> None:
        tensors = {f"codec.{name}": value.contiguous() for name, value in self.codec.state_dict().items()}
        tensors |= {f"denoiser.{name}": value.cpu().half() for name, value in self.denoiser.state_dict().items()}
        (folder / WEIGHTS).write_bytes(save(tensors))
        self.card.save(folder / CARD)

    def denoise(self, noisy: np.ndarray, sigma: float, words: Sequence[str] = ()) -> np.ndarray:
        """The expected clean codes, of shape (batch, length). Without words, of any shape that it knows."""
        marks = torch.tensor([[float(word in words) for word in self.card.words]])
        with torch.inference_mode():
            return self.denoiser(torch.from_numpy(noisy).float(), torch.full((1, 1), sigma), marks).numpy()

    def guided(self, noisy: np.ndarray, sigma: float, name: str, words: Sequence[str]) -> np.ndarray:
        plain = self.denoise(noisy, sigma, name.split())
        return plain + GUIDANCE * (self.denoise(noisy, sigma, [*name.split(), *words]) - plain) if words else plain

    def draw(self, name: str, words: Sequence[str], random: np.random.Generator) -> np.ndarray:
        """The code of one shape."""
        scheduler = EulerDiscreteScheduler(prediction_type="sample")
        scheduler.set_timesteps(sigmas=[*np.geomspace(*SIGMAS, STEPS), 0.0])
        code = torch.from_numpy(SIGMAS[0] * random.standard_normal((1, self.codec.length), np.float32))
        scheduler.set_begin_index(0)
        for timestep, sigma in zip(scheduler.timesteps, scheduler.sigmas.tolist(), strict=False):
            scheduler.scale_model_input(code, timestep)  # The scheduler insists. The network scales its own.
            clean = torch.from_numpy(self.guided(code.numpy(), sigma, name, words))
            code = scheduler.step(clean, timestep, code).prev_sample
        return code[0].numpy()


def is_shape_model(folder: str | Path) -> bool:
    return (Path(os.path.expanduser(folder)) / CARD).is_file()


def load_shape_model(folder: str | Path | None = None) -> ShapeModel:
    """The model in a folder that `asset train` wrote, or the built-in one."""
    path = Path(os.path.expanduser(folder)).resolve() if folder else BUILT_IN
    if not (is_shape_model(path) and (path / WEIGHTS).is_file()):
        raise InputError(f"{folder} holds no shape model, which has a {CARD} and a {WEIGHTS}. `asset train` makes one.")
    return _load(path, (path / WEIGHTS).stat().st_mtime_ns)


@lru_cache(maxsize=2)
def _load(folder: Path, _written: int) -> ShapeModel:
    card = ModelCard.load(folder / CARD)
    try:
        codec = ShapeCodec(card.components)
        denoiser = ShapeDenoiser(codec.length, len(card.words), card.width, card.blocks)
        torch.nn.ModuleDict({"codec": codec, "denoiser": denoiser}).load_state_dict(load_file(folder / WEIGHTS))
    except (SafetensorError, RuntimeError) as error:
        cause = str(error).splitlines()[0]
        raise InputError(f"{folder / WEIGHTS} is damaged, or is not the one that {CARD} describes: {cause}") from None
    return ShapeModel(card, codec, denoiser.eval())
