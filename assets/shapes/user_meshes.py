"""A user's meshes as a model's sources. Each one's path is its caption."""

import re
from pathlib import Path

from simgen.assets.asset import ASSET_FILE, Asset
from simgen.assets.importing.assembly import bounding, origin_of
from simgen.assets.importing.files import read_object
from simgen.assets.importing.frame import Corrections
from simgen.assets.importing.names import name_of, name_of_file
from simgen.assets.importing.single import stood_up
from simgen.assets.meshes import join
from simgen.assets.shapes.corpus import Source
from simgen.core.errors import InputError


def source_of(file: Path, root: Path) -> Source:
    """In a subfolder, it is what that folder is called, as in wine_glass/tall_01.obj. Otherwise it is its last word."""
    if file.name == ASSET_FILE:
        asset = Asset.load(file)
        name, mesh, file = asset.name, join(each.mesh for each in asset.surfaces()), file.parent
        kind = []
    else:
        (links, surfaces, up), name = read_object(file, []), name_of_file(file)
        surfaces = [each for link in links for each in link.seen] or surfaces
        try:
            mesh, _ = stood_up(name, surfaces, Corrections(), [], up, metric=up is not None)
        except InputError as error:
            raise InputError(f"{file}: {error}") from None
        kind = _words(name_of(file.relative_to(root).parts[0])) if root in file.parent.parents else []
    words = _words(name)
    kind = kind or words[-1:] or ["object"]
    mesh.apply_translation(-origin_of(mesh))
    return Source(" ".join(kind), tuple(word for word in words if word not in kind), mesh, bounding(mesh).round)


def _words(name: str) -> list[str]:
    return re.findall("[a-z]{2,}", name)
