"""MuJoCo's C library as kernels see it. All pointer work is here.

Functions are bound by symbol name, because a ctypes function would stop numba from caching its caller. Struct layouts
are computed from `mujoco.introspect`, and checked against a live `MjData` before any kernel trusts them.
"""

import ctypes
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import Any, cast

import mujoco
import numpy as np
from mujoco.introspect import ast_nodes, structs
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from simgen.core.errors import SimgenError
from simgen.physics.jit import kernel

# A row of a structured array, whose fields compiled code reads as attributes.
Record = Any

ADDRESS, INT = types.intp, types.int32


def _load_library() -> ctypes.CDLL:
    for folder in mujoco.__path__:
        for pattern in ("libmujoco.so*", "libmujoco.*.dylib", "mujoco.dll"):
            for path in Path(folder).glob(pattern):
                return ctypes.CDLL(str(path), ctypes.RTLD_GLOBAL)
    raise SimgenError("The mujoco package has no C library. Reinstall it with `pip install --force-reinstall mujoco`.")


LIBRARY = _load_library()


def _external(name: str, *arguments: Any) -> Callable[..., None]:
    return cast(Callable[..., None], types.ExternalFunction(name, types.void(*arguments)))


mj_step1 = _external("mj_step1", ADDRESS, ADDRESS)
mj_step2 = _external("mj_step2", ADDRESS, ADDRESS)
mj_kinematics = _external("mj_kinematics", ADDRESS, ADDRESS)
mj_flex = _external("mj_flex", ADDRESS, ADDRESS)
mj_collision = _external("mj_collision", ADDRESS, ADDRESS)
mj_comPos = _external("mj_comPos", ADDRESS, ADDRESS)
mj_comVel = _external("mj_comVel", ADDRESS, ADDRESS)
mj_makeM = _external("mj_makeM", ADDRESS, ADDRESS)
mj_rne = _external("mj_rne", ADDRESS, ADDRESS, INT, ADDRESS)
mju_error = _external("mju_error", ADDRESS)

_SCALARS = {
    "int": np.int32,
    "float": np.float32,
    "mjtNum": np.float64,
    "mjtBool": np.uint8,
    "mjtSize": np.int64,
    "size_t": np.uintp,
    "uintptr_t": np.uintp,
    "uint64_t": np.uint64,
}


def _dtype(node: Any) -> np.dtype:
    if isinstance(node, ast_nodes.PointerType):
        return np.dtype(np.intp)
    if isinstance(node, ast_nodes.ArrayType):
        return np.dtype((_dtype(node.inner_type), node.extents))
    if not isinstance(node, ast_nodes.AnonymousStructDecl):
        if node.name in _SCALARS:
            return np.dtype(_SCALARS[node.name])
        node = structs.STRUCTS[node.name]
    return np.dtype([(field.name, _dtype(field.type)) for field in node.fields], align=True)


def _struct(name: str, wanted: Iterable[str]) -> np.dtype:
    """The layout of a C struct, with only the `wanted` fields named."""
    return _dtype(ast_nodes.ValueType(name))[list(wanted)]


_ARRAYS = ("qpos", "qvel", "ctrl", "xpos", "xquat", "xanchor", "xaxis", "M", "qfrc_bias", "qfrc_applied")
DATA = _struct("mjData", ["ncon", "time", *_ARRAYS, "flexvert_xpos", "contact"])
_MODEL_ARRAYS = ("dof_armature", "dof_frictionloss", "dof_solref", "dof_solimp")
MODEL = _struct("mjModel", ["opt", *_MODEL_ARRAYS])
CONTACT = _struct("mjContact", ["dist", "frame", "geom", "flex"])


def _array_at(shape: Any, element: Any, *more: Any) -> Any:
    """The signature and code of an intrinsic that views memory as an array.

    `numba.carray` does this too, but only with the runtime whose reference counts kernels go without.
    """
    dimensions = len(shape) if isinstance(shape, types.BaseTuple) else 1
    sizes = types.UniTuple(types.intp, dimensions) if dimensions > 1 else types.intp
    result = types.Array(element, dimensions, "C")

    def build(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        lengths = cgutils.unpack_tuple(builder, args[1]) if dimensions > 1 else [args[1]]
        stored = context.get_data_type(element)
        strides = [context.get_constant(types.intp, context.get_abi_sizeof(stored))]
        for length in reversed(lengths[1:]):
            strides.insert(0, builder.mul(strides[0], length))
        array = context.make_array(result)(context, builder)
        start = builder.inttoptr(args[0], stored.as_pointer())
        context.populate_array(array, data=start, shape=lengths, strides=strides, itemsize=strides[-1], meminfo=None)
        return array._getvalue()

    return result(ADDRESS, sizes, *more), build


def _table(_context: Any, address: Any, shape: Any, dtype: Any) -> Any:
    return _array_at(shape, dtype.dtype, dtype)


def _numbers(_context: Any, address: Any, shape: Any) -> Any:
    return _array_at(shape, types.float64)


table: Any = intrinsic(_table)
"""`table(address, shape, dtype)` in a kernel: the memory there, as an array."""
numbers: Any = intrinsic(_numbers)
"""`numbers(address, shape)`: the same for float64."""


@kernel
def data_at(address: int) -> Record:
    """An `mjData`. Its array fields are addresses, for `numbers` and `table`."""
    return table(address, 1, DATA)[0]


@kernel
def model_at(address: int) -> Record:
    """An `mjModel`, in the same way."""
    return table(address, 1, MODEL)[0]


def address_of(thing: np.ndarray | mujoco.MjModel | mujoco.MjData) -> int:
    """Where an array or a MuJoCo struct lives. The caller keeps it alive."""
    return int(thing.ctypes.data if isinstance(thing, np.ndarray) else thing._address)


def view(address: int, shape: tuple[int, ...], dtype: Any) -> np.ndarray:
    """Memory that C owns, as an array for Python."""
    size = int(np.prod(shape)) * np.dtype(dtype).itemsize
    return np.frombuffer((ctypes.c_char * size).from_address(address), dtype).reshape(shape)


@cache
def check_layouts() -> None:
    """Raise unless the computed layouts find what the Python bindings find."""
    ball = '<body><freejoint name="j"/><geom size="1"/></body>'
    model = mujoco.MjModel.from_xml_string(
        f'<mujoco><worldbody><geom size="0.5" pos="1 0 0"/>{ball}<geom size="0.6" pos="0 1 0"/></worldbody>'
        '<actuator><motor joint="j"/></actuator></mujoco>'
    )
    data = mujoco.MjData(model)
    mujoco.mj_forward(model, data)
    seen = view(address_of(data), (1,), DATA)[0]
    right = seen["ncon"] == data.ncon and all(seen[name] == address_of(getattr(data, name)) for name in _ARRAYS)
    stated = view(address_of(model), (1,), MODEL)[0]
    right &= np.array_equal(stated["opt"]["gravity"], model.opt.gravity)
    right &= all(stated[name] == address_of(getattr(model, name)) for name in _MODEL_ARRAYS)
    if right:
        found = view(int(seen["contact"]), (data.ncon,), CONTACT)
        right = all(np.array_equal(found[name], getattr(data.contact, name)) for name in CONTACT.names or ())
    if not right:
        raise SimgenError(f"MuJoCo {mujoco.__version__} lays out its data in a way that simgen does not know.")
