import itertools

import mujoco
import numpy as np
import pytest

from simgen.assets import COLORS, FAMILIES
from simgen.assets.colors import confusable
from simgen.assets.materials import MATERIALS
from simgen.scenes.instances import instances
from simgen.scenes.looks import add_looks
from simgen.scenes.spec import Scene

VARIANTS = range(24)


def made(*objects, variant=0):
    return instances(Scene.parse({"objects": [{"id": f"o{n}", **each} for n, each in enumerate(objects)]}), variant)


def shown(**description):
    """The colour and material of each geom that an object is drawn with, and its area."""
    (instance, *_), spec = made(description), mujoco.MjSpec()
    for index, piece in enumerate((instance.piece, *instance.piece.parts.values())):
        add_looks(spec, spec.worldbody.add_body(name=f"b{index}"), piece, instance)
    model = spec.compile()
    rows = []
    for geom in map(model.geom, range(model.ngeom)):
        mesh = model.mesh(geom.dataid[0])
        a, b, c = model.mesh_vert[mesh.vertadr[0] + model.mesh_face[mesh.faceadr[0] :][: mesh.facenum[0]].T]
        material = model.material(geom.matid[0]).name if geom.matid[0] >= 0 else None
        rows.append((geom.rgba.copy(), material, np.linalg.norm(np.cross(b - a, c - a), axis=1).sum()))
    return rows


@pytest.mark.parametrize("category", [name for name, family in FAMILIES.items() if not family.soft])
def test_a_stated_colour_accent_and_material_all_show(category):
    rows = shown(category=category, color="green", accent="pink", material="stone")
    whole = sum(area for *_, area in rows)
    made_of = [(rgba[:3] / rgba[:3].max(), area) for rgba, material, area in rows if material == "material/stone"]
    for name in ("green", "pink"):
        hue = np.divide(COLORS[name][:3], max(COLORS[name][:3]))
        assert sum(area for own, area in made_of if np.allclose(own, hue, atol=0.01)) > 0.03 * whole, name


def test_no_two_materials_look_the_same_in_one_colour():
    def look(name):
        return *MATERIALS[name].finished(COLORS["red"]), MATERIALS[name].grain, MATERIALS[name].specular

    assert len({look(name) for name in MATERIALS}) == len(MATERIALS)
    assert shown(category="bowl", material="glass")[0][0][3] < 0.7


def test_a_stated_material_brings_its_own_colour_and_weight():
    plastic, metal, painted = (
        made({"category": "tray", **keys})[0]
        for keys in ({}, {"material": "metal"}, {"material": "metal", "color": "red"})
    )
    assert (metal.color, painted.color) == ("silver", "red")
    assert metal.mass == pytest.approx(1.35 * plastic.mass)


@pytest.mark.parametrize("stated", [{}, {"color": "black"}, {"material": "wood"}])
def test_twins_are_alike_in_every_variant(stated):
    for variant in VARIANTS:
        a, b = made({"category": "bowl", **stated}, {"category": "bowl", **stated}, variant=variant)
        assert (a.size, a.color, a.material, a.mass) == (b.size, b.color, b.material, b.mass)


def test_what_tells_two_objects_apart_holds_in_every_variant():
    bowls = [{"color": "white"}, {"material": "wood"}, {"color": "yellow", "accent": "blue"}, {}]
    for variant in VARIANTS:
        white, wooden, striped, plain = made(*({"category": "bowl", **each} for each in bowls), variant=variant)
        assert [each.material == "wood" for each in (white, wooden, striped, plain)] == [False, True, False, False]
        colors = [white.color, wooden.color, striped.color, "blue", plain.color]
        assert not any(confusable(a, b) for a, b in itertools.combinations(colors, 2))


def test_the_small_one_is_the_smaller_in_every_variant_and_otherwise_alike():
    for variant in VARIANTS:
        small, large = made(*({"category": "box", "size": [side] * 3} for side in (0.045, 0.048)), variant=variant)
        assert (np.array(small.size) < large.size).all()
        assert (small.color, small.material) == (large.color, large.material)


def test_variants_differ_in_colour_material_and_proportions():
    bowls = [made({"category": "bowl"}, variant=variant)[0] for variant in VARIANTS]
    assert min(len({getattr(each, name) for each in bowls}) for name in ("color", "material", "size")) >= 3


def test_a_lid_is_as_wide_as_what_it_fits_and_neither_is_squashed():
    pot = {"category": "pot", "size": [0.2, 0.2, 0.1]}
    for variant in (0, 3):
        host, lid, peg = made(pot, *({"category": name, "fits": "o0"} for name in ("lid", "peg")), variant=variant)
        assert host.size == (0.2, 0.2, 0.1)
        assert lid.size == (0.2, 0.2, FAMILIES["lid"].size[2])
        assert peg.size == FAMILIES["peg"].size
