"""URDF and MJCF files as people really save them, within limits that are checked before MuJoCo expands anything."""

import math
import re
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from charset_normalizer import from_bytes
from defusedxml import DefusedXmlException, ElementTree

from simgen.core.errors import InputError
from simgen.physics.mesh_files import neighbour, read_bytes

MAX_BYTES, MAX_INCLUDES = 16 * 2**20, 200
MAX_ELEMENTS, MAX_DEPTH = 50_000, 200
MAX_CELLS = 50_000_000  # of a texture or a height field that MuJoCo is to make up

# None of these bears on a body's shape or joints, and each can name something that is gone.
_UNUSED = ("sensor", "keyframe", "contact", "custom", "visual", "statistic", "size", "deformable", "option")
_REPEATING = ("replicate", "composite", "flexcomp")


class Model(NamedTuple):
    """
    Attributes:
        root: ``<robot>``, or ``<mujoco>`` with each included file's elements in its place.
        files: All that were read, with the model's own first.
        origins: The file that each element came from.
    """

    root: Element
    files: list[Path]
    origins: dict[Element, Path]


def read_model(file: Path) -> Model:
    model = Model(_read_xml(file), [file], {})
    if model.root.tag not in ("robot", "mujoco"):
        raise InputError(f"{file} starts with <{model.root.tag}>. A URDF starts with <robot>, and MJCF with <mujoco>.")
    _expand(model.root, file, model, depth=1)
    return model


def _read_xml(file: Path) -> Element:
    data = read_bytes(file)
    if len(data) > MAX_BYTES:
        raise InputError(f"{file} is larger than {MAX_BYTES // 2**20} MiB, the limit for a model.")
    text = data.decode() if data.isascii() and b"\0" not in data[:2] else str(from_bytes(data).best() or "")
    # MuJoCo and ROS take comments that XML does not: before the declaration, or with a row of dashes in them.
    first, *rest = text.split("<!--")
    text = first + "".join(
        "\n" * comment.count("\n") + after for comment, _, after in (e.partition("-->") for e in rest)
    )
    _check_count(text.count("<") - text.count("</"), file)
    # Many published URDFs use a prefix that they never declare, in parts that are not read here.
    text = re.sub(r"(?<=[<\s/])(?!xmlns:)([A-Za-z_]\w*):(?=[A-Za-z_][\w.-]*(\s*=|[\s/>]))", r"\1__", text)
    try:
        root = ElementTree.fromstring(text.lstrip("\ufeff \t\r\n").rstrip("\x1a\0 \t\r\n"))
    except (ElementTree.ParseError, DefusedXmlException) as error:
        raise InputError(f"{file} is no URDF or MJCF file, or is damaged: {error}.") from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def _expand(parent: Element, file: Path, model: Model, depth: int) -> float:
    """Put included files in their places under `parent`. Returns how many elements MuJoCo would make of it."""
    if depth > MAX_DEPTH:
        raise InputError(f"{model.files[0]} is nested more than {MAX_DEPTH} levels deep. Does it include itself?")
    children, count = [], 1.0
    for child in parent:
        if model.root.tag == "mujoco" and child.tag in ("include", "model"):
            found = _named_file(child, file, model)
            count += _expand(other := _read_xml(found), found, model, depth + 1)
            if child.tag == "include":
                children += list(other)
                continue
            child.set("file", str(found.absolute()))  # MuJoCo opens an attached model itself.
        model.origins[child] = file
        count += _expand(child, file, model, depth + 1)
        _check_count(count, model.files[0])
        children.append(child)
    parent[:] = [child for child in children if parent.tag != "mujoco" or child.tag not in _UNUSED]
    if parent.tag in ("texture", "hfield") and _product(parent, "width", "height", "nrow", "ncol") > MAX_CELLS:
        raise InputError(f"{file} asks for a {parent.tag} of more than {MAX_CELLS:,} cells, which is the limit.")
    count *= _product(parent, "count") if parent.tag in _REPEATING else 1
    _check_count(count, model.files[0])
    return count


def _named_file(element: Element, within: Path, model: Model) -> Path:
    name, top = element.get("file", ""), model.files[0]
    found = neighbour(top.parent, name) or neighbour(within.parent, name)
    if found is None:
        raise InputError(f"{within} includes {name}, which is missing.")
    if len(model.files) > MAX_INCLUDES:
        raise InputError(f"{top} includes more than {MAX_INCLUDES} files. Does {found.name} include itself?")
    model.files.append(found)
    return found


def _product(element: Element, *keys: str) -> float:
    """Of the whole numbers in those attributes. MuJoCo refuses anything else in them."""
    return math.prod(max(1.0, float(word)) for key in keys for word in re.findall("[0-9]+", element.get(key, "")))


def _check_count(elements: float, file: Path) -> None:
    if elements > MAX_ELEMENTS:
        raise InputError(f"{file} has more than {MAX_ELEMENTS:,} elements, counting what it includes and repeats.")
