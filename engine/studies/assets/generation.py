"""Measure generated assets: whether they are sound, follow their prompts, and are new."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import trimesh

from simgen.assets.colors import COLORS
from simgen.assets.importing.assembly import light_mesh
from simgen.assets.shapes import corpus
from simgen.assets.shapes.corpus import MEASURES, STYLES
from simgen.assets.shapes.fields import fields_of, mesh_of, standing
from simgen.assets.shapes.generation import largest_piece, typical_of
from simgen.assets.shapes.model import ShapeModel
from simgen.core.seeding import derive, rng
from simgen.studies.assets.distances import TrainingSet, outer


def prompts(model: ShapeModel, count: int, seed: int) -> list[str]:
    """For each kind, `count` with different words: of size and of style in turn, and each with a colour."""
    result = []
    for kind in model.card.names:
        random, typical = rng(seed, "prompts", kind), typical_of(kind)
        styles = [style for style in STYLES if style != "square" or (typical and typical.affordances.round)]
        words = [
            word
            for pair in zip(random.permutation([*MEASURES]), random.permutation(styles), strict=False)
            for word in pair
        ]
        colors = random.choice([name for name in COLORS if name != "orange"], count)
        result += [f"a {word} {color} {kind}" for word, color in zip(words, colors, strict=False)]
    return result


def judge(entry: Mapping[str, Any], mesh: trimesh.Trimesh, training: TrainingSet) -> dict[str, Any]:
    """Its kind is the nearest training shape's, and its style that of its kind's nearest once size is set aside.

    A word of size is judged by its kind's median.
    """
    nearest, distance = training.nearest(mesh)
    (word,), kin = entry["words"], training.sizes[training.names == entry["kind"]]
    if word in MEASURES:
        axes, greater = MEASURES[word]
        follows = (mesh.extents[list(axes)].prod() > np.median(kin[:, axes].prod(axis=1))) == greater
    else:
        follows = training.nearest_in_form(mesh, entry["kind"]).style == word
    return {
        "sound": entry["watertight"] and not entry["fault"] and entry["trials"]["carries"] is not False,
        "handled": entry["trials"]["grasped"] == entry["trials"]["grasps"],
        "kind": nearest.source.name == entry["kind"],
        "size" if word in MEASURES else "style": bool(follows),
        "color": entry["color"] in entry["source"].split(),
        "nearest": nearest.source.name,
        "distance": distance,
    }


def controls(model: ShapeModel, training: TrainingSet, seed: int) -> dict[str, list[float]]:
    """The distance to the nearest training shape of what a model that only copied would make, and of new real shapes.

    There is one of each for each kind, and both pass through the model's code and are meshed as its own draws are.
    """
    random = rng(seed, "controls")
    copies = [training.examples[random.choice(np.flatnonzero(training.names == kind))] for kind in model.card.names]
    sources = corpus.parametric_sources(derive(seed, "unseen"), 1)
    unseen = corpus.examples(
        [corpus.Source(s.name, (), outer(s.mesh), s.round) for s in sources], len(sources), derive(seed, "unseen")
    )

    def distance(example: corpus.Example) -> float:
        own = example.fields(fields_of(example.source.mesh, corpus.SOURCE_SIDE))
        drawn, size = model.codec.decode(model.codec.encode(own[None], np.diff(example.bounds, axis=0))[0])
        return training.nearest(light_mesh(largest_piece(mesh_of(drawn, standing(size)))))[1]

    return {"copies": [*map(distance, copies)], "unseen": [*map(distance, unseen)]}
