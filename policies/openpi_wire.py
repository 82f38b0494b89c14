"""openpi's messages: msgpack, in which an array is a map of its bytes, dtype and shape."""

from typing import Any

import numpy as np

_NUMBERS = "fiub"  # The kinds of dtype that are taken. Others could hold pointers.


def pack(message: Any) -> bytes:
    import msgpack

    return bytes(msgpack.packb(message, default=_from_array))


def unpack(data: bytes) -> Any:
    """Raises `ValueError` if it is no such message."""
    import msgpack

    try:
        return msgpack.unpackb(data, object_hook=_to_array, strict_map_key=False)
    except (msgpack.UnpackException, KeyError, TypeError) as error:
        raise ValueError(str(error) or type(error).__name__) from None


def _from_array(value: Any) -> Any:
    if isinstance(value, np.generic):
        return value.item()
    if not isinstance(value, np.ndarray):
        raise TypeError(f"A {type(value).__name__} cannot be sent.")
    return {b"__ndarray__": True, b"data": value.tobytes(), b"dtype": value.dtype.str, b"shape": value.shape}


def _to_array(fields: dict[Any, Any]) -> Any:
    if b"__npgeneric__" in fields:
        return fields[b"data"]
    if b"__ndarray__" not in fields:
        return fields
    if (dtype := np.dtype(fields[b"dtype"])).kind not in _NUMBERS:
        raise ValueError(f"it holds an array of {dtype}")
    return np.frombuffer(fields[b"data"], dtype).reshape(fields[b"shape"])
