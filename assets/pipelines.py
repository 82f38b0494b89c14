"""Open a pretrained model that the user names. Only safetensors are read, and no code that comes with it is run."""

import contextlib
import os
import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import torch

from simgen.core.devices import choose_device
from simgen.core.errors import InputError, quoted

_HUB_NAME = re.compile(r"[A-Za-z0-9][\w.-]*/[\w.-]+")
_MAX_CAUSE = 300  # characters


def located(model: str) -> str:
    """A folder's full path, or a hub's name. What looks like a mistyped folder is not looked up."""
    path = Path(os.path.expanduser(model))
    if path.is_dir():
        return str(path.resolve())
    if not _HUB_NAME.fullmatch(model) or path.parent.exists():
        raise InputError(f"model={quoted(model)} is no folder, and no name on the hub such as owner/model.")
    return model


def usable_device(device: str) -> str:
    """Any device of torch's that works here, or `auto` for CUDA where there is one."""
    if device == "auto":
        return str(choose_device(device))
    try:
        torch.zeros(1, device=device).item()
    except (RuntimeError, AssertionError, ImportError) as error:
        raise InputError(f"device={quoted(device)} cannot be used: {str(error).splitlines()[0]}") from None
    return device


@contextlib.contextmanager
def opening(model: str) -> Iterator[None]:
    """Quieten the libraries, and turn their many kinds of refusal into one."""
    import diffusers
    import transformers

    for library in (diffusers, transformers):
        library.utils.logging.set_verbosity_error()
        library.utils.logging.disable_progress_bar()
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (InputError, MemoryError):
        raise
    except Exception as error:  # noqa: BLE001
        cause = " ".join(str(error).split())[:_MAX_CAUSE]
        raise InputError(f"model={model} cannot be loaded. It needs weights in safetensors. {cause}") from None


def edition(model: str) -> tuple[object, ...]:
    """A key for what is kept of a model between calls. It changes when a folder's files do."""
    files = sorted(Path(source).rglob("*")) if os.path.isdir(source := located(model)) else []
    return source, *((file, file.stat().st_mtime_ns, file.stat().st_size) for file in files if file.is_file())


def load_pipeline(model: str, device: str = "cpu") -> Any:
    """A diffusers pipeline, in single precision."""
    import diffusers

    device = usable_device(device)
    source, kind = located(model), diffusers.DiffusionPipeline
    with opening(model):
        index: Any = kind.load_config(source)
        libraries = {entry[0] for key, entry in index.items() if isinstance(entry, list) and key[0] != "_" and entry[0]}
        own = [name for name in libraries - {"diffusers", "transformers"} if not hasattr(diffusers.pipelines, name)]
        if own or not isinstance(index.get("_class_name"), str):
            raise InputError(f"model={model} brings code of its own, and simgen runs none that comes with a file.")
        try:
            pipeline = kind.from_pretrained(source, use_safetensors=True)
        except (OSError, ValueError):  # Some publish safetensors only in half precision.
            pipeline = kind.from_pretrained(source, use_safetensors=True, variant="fp16")
        pipeline.set_progress_bar_config(disable=True)
        return pipeline.to(device, torch.float32)
