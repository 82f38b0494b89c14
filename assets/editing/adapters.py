"""diffusers' pixel and latent pipelines, as the sampler needs them: a denoiser at any noise level."""

from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch.nn.functional import pixel_shuffle, pixel_unshuffle

from simgen.assets.pipelines import edition, load_pipeline
from simgen.core.errors import InputError

BUILT_IN = Path(__file__).parent.parent / "weights" / "pictures"
GUIDANCE = 4.0  # how far past no prompt a prompt is followed
MOST_NOISE = 80.0  # beyond which nothing of a picture is left


class Adapter:
    """Pictures have shape (height, width, 3) and run from -1 to 1. Codes have shape (channels, rows, columns).

    It takes a pipeline with a `unet`, a scheduler of the DDPM family, and perhaps a `vae` or a `vqvae` and a text
    encoder: DDPM, DDIM, LDM and Stable Diffusion 1 and 2.

    Attributes:
        factor: Pixels each way in one cell of a code.
        side: The cells each way that the model was trained on.
        sigmas: The least and the most noise that it knows.
    """

    def __init__(self, pipeline: Any, prompt: str | None = None) -> None:
        kind = type(pipeline).__name__
        self._unet = pipeline.components.get("unet")
        self._coder = getattr(pipeline, "vae", None) or getattr(pipeline, "vqvae", None)
        kept = getattr(getattr(pipeline, "scheduler", None), "alphas_cumprod", None)
        config: Any = self._unet.config if self._unet else {}
        worded = config.get("cross_attention_dim") is not None
        needs_more = (
            config.get("addition_embed_type") or config.get("num_class_embeds") or config.get("class_embed_type")
        )
        channels = config.get("in_channels", 0)
        packing = round((channels / 3) ** 0.5)
        fits = channels == (self._coder.config.latent_channels if self._coder else 3 * packing**2)
        if not config or kept is None or needs_more or not fits or (worded and not hasattr(pipeline, "encode_prompt")):
            raise InputError(
                f"A {kind} cannot edit pictures. Use a DDPM, DDIM, LDM or Stable Diffusion 1 or 2 pipeline."
            )
        if prompt and not worded:
            raise InputError(f"A {kind} takes no text. Leave out prompt=, or give model= a text-to-image pipeline.")
        self._predicts = pipeline.scheduler.config.get("prediction_type", "epsilon")
        self._levels = ((1 - kept) / kept.clamp(min=1e-12)).sqrt().double().numpy()
        self.factor: int = 2 ** (len(self._coder.config.block_out_channels) - 1) if self._coder else packing
        self.weights: int = self._unet.num_parameters()
        self.side = int(np.min(config["sample_size"]))
        self.sigmas = (float(self._levels[0]), min(MOST_NOISE, float(self._levels[-1])))
        with torch.inference_mode():
            texts = pipeline.encode_prompt(prompt or "", self._unet.device, 1, bool(prompt)) if worded else ()
        self._texts = [text for text in texts if text is not None]

    @torch.inference_mode()
    def encode(self, picture: np.ndarray) -> np.ndarray:
        pixels = self._tensor(picture.transpose(2, 0, 1)[None])
        if self._coder is None:
            return pixel_unshuffle(pixels, self.factor)[0].cpu().numpy()
        coded = self._coder.encode(pixels)
        code = coded.latents if hasattr(coded, "latents") else coded.latent_dist.mode()
        return (code[0] * self._coder.config.scaling_factor).cpu().numpy()

    @torch.inference_mode()
    def decode(self, code: np.ndarray) -> np.ndarray:
        cells = self._tensor(code[None])
        if self._coder is None:
            pixels = pixel_shuffle(cells, self.factor)
        else:
            pixels = self._coder.decode(cells / self._coder.config.scaling_factor).sample
        return pixels[0].clamp(-1, 1).cpu().numpy().transpose(1, 2, 0)

    @torch.inference_mode()
    def denoise(self, codes: np.ndarray, sigma: float) -> np.ndarray:
        """Of a batch."""
        noisy, norm = self._tensor(codes), (1 + sigma**2) ** 0.5
        time = float(np.interp(np.log(sigma), np.log(self._levels), np.arange(len(self._levels))))
        times = torch.full((len(codes),), time, device=noisy.device)
        told = [{"encoder_hidden_states": text.expand(len(codes), -1, -1)} for text in self._texts] or [{}]
        guess, *plain = (self._unet(noisy / norm, times, **each).sample[:, : codes.shape[1]] for each in told)
        if plain:
            guess = plain[0] + GUIDANCE * (guess - plain[0])
        if self._predicts != "sample":
            guess = noisy - sigma * guess if self._predicts == "epsilon" else (noisy / norm - sigma * guess) / norm
        return (guess if self._coder else guess.clamp(-1, 1)).cpu().numpy()

    def _tensor(self, values: np.ndarray) -> torch.Tensor:
        return torch.tensor(values, dtype=torch.float32, device=self._unet.device)


def load_adapter(model: str | None, prompt: str | None = None, device: str = "cpu") -> Adapter:
    """Of a folder or a hub's name, or of the built-in model."""
    model = model or str(BUILT_IN)
    return _adapter(model, prompt, device, edition(model))


@lru_cache(maxsize=1)
def _adapter(model: str, prompt: str | None, device: str, _edition: object) -> Adapter:
    return Adapter(load_pipeline(model, device), prompt)
