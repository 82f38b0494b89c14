"""The first kernel's records as Warp structs, made from their dtypes so that the two cannot drift apart."""

from typing import Any

import numpy as np
import torch
import warp as wp

from simgen.robots.actions import SET_POINT
from simgen.robots.arm import ARM, JOINT
from simgen.world.entities import ENTITY
from simgen.world.records import CONDITION, EPISODE, HEADER

_SCALARS = {"f": wp.float32, "i": wp.int32, "u": wp.int32, "b": wp.bool}


def _struct(name: str, dtype: np.dtype, **nested: Any) -> Any:
    """Fields that are tables themselves are left out, unless `nested` has a struct for them."""
    fields = {}
    for field in dtype.names or ():
        base, shape = dtype[field].base, dtype[field].shape
        if field in nested:
            fields[field] = nested[field]
        elif base.names is None and len(shape) < 2:
            fields[field] = wp.types.vector(shape[0], _SCALARS[base.kind]) if shape else _SCALARS[base.kind]
    return wp.struct(type(name, (), {"__annotations__": fields, "__module__": __name__}))


Joint: Any = _struct("Joint", JOINT)
Arm: Any = _struct("Arm", ARM)
SetPoint: Any = _struct("SetPoint", SET_POINT)
Episode: Any = _struct("Episode", EPISODE, target=SetPoint)
Entity: Any = _struct("Entity", ENTITY)
Condition: Any = _struct("Condition", CONDITION)
Header: Any = _struct("Header", HEADER)


class Table:
    """Records on a device, with a row for each of the host's.

    Attributes:
        array: For kernels.
    """

    def __init__(self, struct: Any, host: np.ndarray, device: torch.device) -> None:
        self._dtype = np.dtype(struct.numpy_dtype())
        self._bytes = torch.zeros((*host.shape, self._dtype.itemsize), dtype=torch.uint8, device=device)
        self.array = wp.array(
            ptr=self._bytes.data_ptr(), dtype=struct, shape=host.shape, device=wp.device_from_torch(device)
        )
        self.upload(host, slice(None))

    def upload(self, host: np.ndarray, rows: Any) -> None:
        records = np.zeros(host[rows].shape, self._dtype)
        _copy_fields(host[rows], records, self._dtype)
        self._bytes[rows] = torch.from_numpy(records[..., None].view(np.uint8)).to(self._bytes.device)

    def download(self, host: np.ndarray) -> None:
        _copy_fields(self._bytes.cpu().numpy().view(self._dtype)[..., 0], host, self._dtype)

    def field(self, name: str, dtype: torch.dtype) -> torch.Tensor:
        """A view of one field of every record, with a last axis for its components."""
        kind, start = (self._dtype.fields or {})[name][:2]
        return self._bytes[..., start : start + kind.itemsize].view(dtype)


def _copy_fields(source: np.ndarray, target: np.ndarray, fields: np.dtype) -> None:
    if fields.names is None:
        target[...] = source
    for name in fields.names or ():
        _copy_fields(source[name], target[name], fields[name])
