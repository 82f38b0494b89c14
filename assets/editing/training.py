"""Fit a small picture model. It is an ordinary diffusers pixel pipeline, on pixels packed two by two."""

from pathlib import Path

import numpy as np
import torch
from diffusers import DDPMPipeline, DDPMScheduler, UNet2DModel
from torch.nn.functional import pixel_unshuffle

from simgen.assets.editing.patterns import SIDE
from simgen.assets.editing.pictures import as_rgb, open_picture, resized
from simgen.assets.editing.retouching import WORKING_SIDE
from simgen.assets.fitting import fit
from simgen.core.seeding import derive

PACKING = 2  # pixels each way in one cell of the network, which makes it four times as fast
BATCH, RATE = 16, 3e-3
FLOOR = 0.03  # the weight of an error at the least noise, beside 1 at the most
CHANNELS = (32, 64)


def crops_of(file: Path, count: int, random: np.random.Generator) -> np.ndarray:
    """Of the picture at the size at which an edit would see it."""
    picture = as_rgb(open_picture(file))
    scale = max(min(1, WORKING_SIDE / max(picture.shape)), SIDE / min(picture.shape[:2]))
    small = resized(picture, [round(scale * side) for side in picture.shape[:2]]).clip(0, 255).astype(np.uint8)
    corners = random.integers(np.array(small.shape[:2]) - SIDE + 1, size=(count, 2))
    return np.stack([small[row : row + SIDE, column : column + SIDE] for row, column in corners])


def save_pictures(pipeline: DDPMPipeline, folder: Path) -> None:
    """In half precision."""
    pipeline.unet.half()
    pipeline.save_pretrained(folder)


def train_pictures(
    pictures: np.ndarray, steps: int, seed: int, device: str, saved: Path
) -> tuple[DDPMPipeline, list[float]]:
    """The pipeline, and each step's loss. `pictures` is uint8, of shape (count, side, side, 3)."""
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(derive(seed, "picture model"))
        network = UNet2DModel(
            sample_size=pictures.shape[1] // PACKING,
            in_channels=3 * PACKING**2,
            out_channels=3 * PACKING**2,
            block_out_channels=CHANNELS,
            down_block_types=("DownBlock2D",) * len(CHANNELS),
            up_block_types=("UpBlock2D",) * len(CHANNELS),
            layers_per_block=1,
            norm_num_groups=4,
            attention_head_dim=32,
        ).to(device, memory_format=torch.channels_last)
    scheduler = DDPMScheduler(beta_schedule="squaredcos_cap_v2", prediction_type="v_prediction")
    data = torch.from_numpy(pictures).permute(0, 3, 1, 2)

    def loss(generator: torch.Generator) -> torch.Tensor:
        clean = pixel_unshuffle(data[torch.randint(len(data), (BATCH,), generator=generator)] / 127.5 - 1, PACKING)
        noise = torch.randn(clean.shape, generator=generator)
        # One level from each part of the range, which steadies so small a batch.
        times = ((torch.arange(BATCH) + torch.rand(1, generator=generator)) / BATCH * (len(scheduler) - 1)).long()
        guess = network(scheduler.add_noise(clean, noise, times).to(device), times.to(device)).sample
        errors = ((guess - scheduler.get_velocity(clean, noise, times).to(device)) ** 2).mean(dim=(1, 2, 3))
        # This is nearly the error of the clean picture, so that a short run learns patterns before fine grain.
        return (errors * (FLOOR + 1 - scheduler.alphas_cumprod[times]).to(device)).mean()

    losses = fit(network, loss, steps, RATE, seed, saved)
    return DDPMPipeline(network.to("cpu", memory_format=torch.contiguous_format).eval(), scheduler), losses
