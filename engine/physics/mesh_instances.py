"""How much a scene file holds once each instance is a mesh of its own, counted before any is made."""

import io
from collections.abc import Callable
from typing import Any, NamedTuple

_GLTF_TRIANGLES, _GLTF_STRIP = 4, 5  # a primitive's modes


class Expanded(NamedTuple):
    """`parts` are its nodes and the meshes on them."""

    faces: int
    parts: int


def gltf_expanded(header: dict[str, Any]) -> Expanded:
    """Nodes form a tree, and so only meshes are shared."""

    def faces(primitive: dict[str, Any]) -> int:
        corners = primitive.get("indices", primitive.get("attributes", {}).get("POSITION"))
        count = 0 if corners is None else abs(int(header["accessors"][corners]["count"]))
        return {_GLTF_TRIANGLES: count // 3, _GLTF_STRIP: count}.get(primitive.get("mode", _GLTF_TRIANGLES), 0)

    meshes = [Expanded(sum(map(faces, own)), len(own)) for own in (m["primitives"] for m in header.get("meshes", ()))]
    nodes = header.get("nodes", ())
    placed = [meshes[node["mesh"]] for node in nodes if "mesh" in node]
    # A mesh that no node shows is parsed all the same.
    return Expanded(*map(max, _total(placed, len(nodes)), _total(meshes, 0)))


def collada_expanded(data: bytes) -> Expanded:
    """pycollada keeps an instance as a reference, and it is trimesh that copies it."""
    import collada

    known: dict[int, Expanded] = {}

    def of(node: Any) -> Expanded:
        if isinstance(node, collada.scene.GeometryNode):
            return once(node.geometry, lambda: [Expanded(_triangles(each), 1) for each in node.geometry.primitives])
        return once(node, lambda: [of(child) for child in getattr(node, "children", None) or ()])

    def once(shared: Any, inside: Callable[[], list[Expanded]]) -> Expanded:
        if id(shared) not in known:
            known[id(shared)] = _total(inside(), 1)
        return known[id(shared)]

    scene = collada.Collada(io.BytesIO(data), ignore=[collada.common.DaeError]).scene
    return _total([of(node) for node in (scene.nodes if scene else ())], 0)


def _triangles(primitive: Any) -> int:
    corners = getattr(primitive, "vcounts", None)  # of each polygon
    return getattr(primitive, "ntriangles", 0) if corners is None else int((corners.astype(int) - 2).clip(0).sum())


def _total(each: list[Expanded], nodes: int) -> Expanded:
    return Expanded(sum(one.faces for one in each), nodes + sum(one.parts for one in each))
