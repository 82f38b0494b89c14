"""Depth for a plain photograph, from a model that the user names."""

from dataclasses import replace

import numpy as np
import torch
from PIL import Image

from simgen.assets.editing.pictures import resized
from simgen.assets.pipelines import located, opening, usable_device
from simgen.assets.reconstruction.captures import Capture
from simgen.core.errors import InputError

USUAL_DISTANCE = 0.5  # m, at which a model that knows no scale is taken to see the middle of a picture
FARTHEST = 20  # times that, beyond which there is no depth
_METRIC = ("zoedepth", "depth_pro", "glpn")


def with_depth(captures: list[Capture], model: str, device: str) -> tuple[list[Capture], bool]:
    """And whether that is in metres. The other models give inverse depth, up to a factor."""
    import transformers

    device = usable_device(device)
    with opening(model):
        source, keys = located(model), {"trust_remote_code": False}
        processor = transformers.AutoImageProcessor.from_pretrained(source, **keys)
        network = transformers.AutoModelForDepthEstimation.from_pretrained(source, use_safetensors=True, **keys)
    metric = network.config.model_type in _METRIC or getattr(network.config, "depth_estimation_type", "") == "metric"
    network, result = network.to(device).float(), []
    for capture in captures:
        assert capture.color is not None
        inputs = processor(images=Image.fromarray((255 * capture.color).astype(np.uint8)), return_tensors="pt")
        with torch.inference_mode():
            outputs = network(**inputs.to(device))
        shape = capture.color.shape[:2]
        sizes = {"source_sizes" if network.config.model_type == "zoedepth" else "target_sizes": [shape]}
        (found,) = processor.post_process_depth_estimation(outputs, **sizes)
        values = np.nan_to_num(resized(found["predicted_depth"].cpu().numpy(), shape))
        if (middle := np.median(values)) <= 0:
            raise InputError(f"The depth model found no depth in {capture.name}.")
        near = values > middle / FARTHEST
        depth = values if metric else USUAL_DISTANCE * middle / np.where(near, values, 1)
        result.append(replace(capture, depth=depth * near))
    return result, metric
