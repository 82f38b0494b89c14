"""Where torch computes, and how."""

import contextlib
import re
from collections.abc import Iterator
from typing import Any

import torch

from simgen.core.errors import InputError, quoted


def choose_device(name: str) -> torch.device:
    """`auto` is CUDA where there is one, and otherwise the CPU."""
    if name == "auto":
        name = "cuda" if torch.cuda.is_available() else "cpu"
    if not (match := re.fullmatch(r"cpu|cuda(?::(\d{1,3}))?", name.lower())):
        raise InputError(f"A device is auto, cpu, cuda or cuda:N, not {quoted(name)}.")
    if match[0] == "cpu":
        return torch.device("cpu")
    index, count = int(match[1] or 0), torch.cuda.device_count()
    if index >= count:
        build = "" if torch.version.cuda else ", since this build of it is for the CPU only"
        raise InputError(f"device={name} needs a GPU that is not there: torch sees {count}{build}. Use device=auto.")
    return torch.device("cuda", index)


@contextlib.contextmanager
def cpu_threads(count: int) -> Iterator[None]:
    before = torch.get_num_threads()
    torch.set_num_threads(count)
    try:
        yield
    finally:
        torch.set_num_threads(before)


def repeatable_convolutions() -> contextlib.AbstractContextManager[Any]:
    """cuDNN's fastest kernels add in no fixed order."""
    return torch.backends.cudnn.flags(enabled=True, benchmark=False, deterministic=True)


def half_precision(device: torch.device) -> contextlib.AbstractContextManager[Any]:
    """Multiply in bfloat16 where the hardware has it. Elsewhere that would be emulated, and far slower."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    return torch.autocast(device.type, torch.bfloat16, enabled=native)
