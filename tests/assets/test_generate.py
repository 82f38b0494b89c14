import numpy as np
import pytest
import torch
import trimesh

import simgen
from simgen.assets import fitting
from simgen.assets.asset import Asset
from simgen.assets.geometry.grid import Grid
from simgen.assets.geometry.voxels import enclosed, signed_distance
from simgen.assets.importing.frame import Corrections
from simgen.assets.importing.grasps import crossings
from simgen.assets.shapes import generation
from simgen.assets.shapes.fields import fields_of, mesh_of
from simgen.assets.shapes.model import BUILT_IN, load_shape_model
from simgen.commands import asset_generate, asset_train
from simgen.commands.asset_generate_orders import Maker
from simgen.commands.design_assets import misfits
from simgen.core.errors import InputError
from simgen.studies.assets.distances import chamfer
from simgen.tasks.language.shape_words import describe


def described(text):
    card = load_shape_model().card
    return describe(text, card.names, card.words)


def test_voxels_and_distances_are_a_sphere_s():
    ball = trimesh.creation.icosphere(4, 0.8)
    fine = Grid(np.array([-1, -1.1, -1.2]), np.ones(3), (80, 70, 90))
    solid, coarse = enclosed(ball, fine), Grid(fine.low, fine.high, (9, 10, 11))
    assert solid.sum() * fine.pitch.prod() == pytest.approx(ball.volume, rel=0.005)
    assert signed_distance(solid, fine, coarse) == pytest.approx(
        np.linalg.norm(coarse.centers(), axis=3) - 0.8, abs=0.025
    )


def test_fields_keep_a_wall_that_is_thinner_than_a_cell():
    bowl = trimesh.creation.revolve(
        [(0, 0), (0.1, 0), (0.1, 0.05), (0.096, 0.05), (0.096, 0.005), (0, 0.005)], sections=48
    )
    again = mesh_of(fields_of(bowl), bowl.bounds)
    assert again.is_watertight and again.euler_number == 2 and chamfer(bowl, again) < 0.0005


def test_a_prompt_becomes_a_mug_that_holds_with_thin_walls(tmp_path):
    summary = asset_generate("a tall blue mug", seed=3, draws=1, out=tmp_path)
    for entry in summary["assets"]:
        assert entry["watertight"] and entry["stable"] and entry["trials"]["holds"] and entry["color"] == "blue"
        asset = Asset.load(tmp_path / entry["file"])
        inner, outer = crossings(asset.body.painted().mesh, np.array([0, 0, 0.05]), np.array([0, 1.0, 0]))[0]
        assert 0.003 < outer - inner < 0.007 and entry["size"][2] > 0.09 and asset.affordances.eye


def test_an_asset_depends_on_its_seed_and_not_on_what_else_is_made(tmp_path):
    first, second = asset_generate("a book", count=2, workers=1, out=tmp_path / "two")["assets"]
    assert (first["name"], second["name"]) == ("book", "book_2") and first["size"] != second["size"]
    asset_generate("a book", out=tmp_path / "one")
    assert len({(tmp_path / each / "book/asset.yaml").read_text() for each in ("one", "two")}) == 1


@pytest.mark.parametrize(
    ("kind", "more", "less", "axis"), [("bottle", "tall", "short", 2), ("plate", "wide", "narrow", 1)]
)
def test_words_of_size_are_followed(kind, more, less, axis):
    model, random = load_shape_model(), np.random.default_rng(0)
    sizes = {
        word: [model.codec.decode(model.draw(kind, [word], random))[1][axis] for _ in range(3)] for word in (more, less)
    }
    assert min(sizes[more]) > max(sizes[less])


def test_a_prompt_is_read_with_synonyms_and_says_what_it_ignored():
    assert described("A big, conical navy teacup")[:3] == ("cup", ("large", "tapered"), ("blue",))
    assert described("a tomato")[:3] == ("apple", (), ("red",))
    assert described("a glass jar, 12 cm tall")[:6] == ("jar", (), (), "glass", 1.0, {"tall": 0.12})
    assert described("a cup of coffee").kind == "cup" and described("a wine bottle").kind == "wine bottle"
    assert described("a dented pot without a lid").notes == ("The model has no use for: dented, without a lid.",)
    with pytest.raises(InputError, match="Did you mean 'vase'.*It can make: apple"):
        described("a vsae")


@pytest.mark.parametrize(
    ("text", "sides"),
    [
        ("a tall glass 6 cm wide", {0: 0.06}),
        ("a bowl 5 cm high", {2: 0.05}),
        ("a can, 10 cm tall and 60 mm in diameter", {0: 0.06, 2: 0.1}),
        ("a jar with a height of 4 inches", {2: 0.1016}),
    ],
)
def test_a_length_in_a_prompt_is_that_of_the_side_that_it_names(text, sides, monkeypatch):
    monkeypatch.setattr(generation, "assemble", lambda name, mesh, *_: mesh)
    prompt = generation.Prompt(*described(text))
    mesh = generation.generate("it", load_shape_model(), prompt, Corrections(), np.random.default_rng(0))
    assert mesh.extents[list(sides)] == pytest.approx(list(sides.values()), rel=0.03) and not prompt.notes


def test_an_asset_is_named_up_to_its_noun_and_without_its_lengths():
    texts = ["a red and white bowl, 14 cm across and 4 cm high", "a 4 inch tall and 8cm wide mug", "a tall jar of jam"]
    orders = Maker.of(None, Corrections(), 0, None, 1, "cpu").orders(texts, 1, None)
    assert [order.name for order in orders] == ["red_and_white_bowl", "mug", "tall_jar"]


def test_training_on_a_folder_with_nothing_usable_says_why(tmp_path):
    (tmp_path / "bad.obj").write_text("v 0 0 0")
    with pytest.raises(InputError, match="None of the 1 files could be used. The first: .*bad.obj has no faces"):
        asset_train(tmp_path, out=tmp_path / "model")


def test_design_generates_only_what_the_library_has_no_fit_for(tmp_path):
    card = load_shape_model().card
    assert misfits("put the tall can in the square bowl", card.names, card.words) == ["square bowl"]
    assert misfits("put the garden gnome in the top drawer of the cabinet", None, ()) == ["garden gnome"]
    summary = simgen.design("reach the tapered box", asset_model="builtin", workers=1, out=tmp_path)
    assert summary["tasks"][0]["accepted"] and "category: tapered_box@" in (tmp_path / "task.yaml").read_text()


def trained_on_own_meshes(tmp_path, **keys):
    (tmp_path / "meshes/traffic_cone").mkdir(parents=True)
    trimesh.creation.cone(0.04, 0.12).export(tmp_path / "meshes/traffic_cone/01.stl")
    trimesh.creation.cylinder(0.04, 0.025).export(tmp_path / "meshes/plain_puck.obj")
    (tmp_path / "meshes/bad.glb").write_text("no")
    trained = asset_train(tmp_path / "meshes", workers=1, out=tmp_path / "model", **keys)
    assert trained["names"] == ["puck", "traffic cone"] and len(trained["skipped"]) == 1


def test_a_model_of_a_user_s_meshes_knows_their_names(tmp_path):
    trained_on_own_meshes(tmp_path, steps=2, examples=16)
    model = load_shape_model(tmp_path / "model")
    assert np.isfinite(model.draw("puck", [], np.random.default_rng(0))).all()


@pytest.mark.slow
def test_a_model_learns_a_user_s_meshes_by_their_names(tmp_path):
    trained_on_own_meshes(tmp_path, steps=120, examples=40)
    made = asset_generate(["a traffic cone", "a puck"], model=tmp_path / "model", workers=1, out=tmp_path / "made")
    cone, puck = (trimesh.load_mesh(tmp_path / "made" / entry["mesh"]) for entry in made["assets"])
    assert cone.extents[2] > 2 * puck.extents[2]
    assert cone.volume / cone.extents.prod() < 0.45 < puck.volume / puck.extents.prod()


def test_training_that_is_killed_resumes_to_the_same_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(fitting, "SAVE_EVERY", 4)

    def trained(file, dies_after=None):
        torch.manual_seed(0)
        network, calls = torch.nn.Linear(3, 2), iter(range(dies_after or 99))
        fitting.fit(
            network,
            lambda draw: network(torch.randn(5, 3, generator=draw)).square().mean() + 0 * next(calls),
            10,
            0.1,
            0,
            file,
        )
        return network.weight

    with pytest.raises(StopIteration):
        trained(tmp_path / "killed", 6)
    assert torch.equal(trained(tmp_path / "killed", 6), trained(tmp_path / "whole"))


def test_the_built_in_models_are_under_15_megabytes():
    assert 1e6 < sum(file.stat().st_size for file in BUILT_IN.parent.rglob("*") if file.is_file()) < 15e6
