from fractions import Fraction

import minari
import numpy as np
import pytest
import torch
from diffusers import DDPMPipeline, DDPMScheduler, UNet2DModel
from PIL import Image
from scipy import ndimage

import simgen
from simgen.assets.asset import Asset
from simgen.assets.editing import videos
from simgen.assets.editing.adapters import Adapter, load_adapter
from simgen.assets.editing.masks import Mask
from simgen.assets.editing.retouching import Retoucher
from simgen.commands import asset_edit, asset_train
from simgen.core.errors import InputError
from simgen.datasets.filming import why_no_gl
from simgen.studies.assets.distances import distances, sampled


def scenery(height, width):
    blurred = ndimage.gaussian_filter(np.random.default_rng(0).standard_normal((height, width, 3)), (2, 2, 1))
    return (128 + 40 * blurred / blurred.std()).clip(0, 255).astype(np.uint8)


def test_a_picture_keeps_what_is_black_in_the_mask_and_its_transparency(tmp_path):
    picture = np.dstack([scenery(45, 70), np.tile(np.arange(70, dtype=np.uint8), (45, 1))])
    Image.fromarray(picture).save(tmp_path / "a.png")
    Image.fromarray(np.tile(np.repeat([0, 255], [31, 39]), (45, 1)).astype(np.uint8)).save(tmp_path / "mask.png")
    summary = asset_edit(tmp_path / "a.png", mask=tmp_path / "mask.png", steps=6, out=tmp_path / "out")
    edited = np.asarray(Image.open(tmp_path / "out" / summary["file"]))
    assert np.array_equal(edited[:, :31], picture[:, :31]) and np.array_equal(edited[..., 3], picture[..., 3])
    assert [(band["up_to"], band["mean"] > 10) for band in summary["change"]] == [(0, False), (1, True)]


def test_a_picture_changes_more_as_the_strength_rises():
    picture, retoucher = scenery(32, 32), Retoucher(load_adapter(None), 10)
    edits = [retoucher.edit(picture, np.full((32, 32), s), np.random.default_rng(0)) for s in (0, 0.05, 0.2, 0.5, 1)]
    changes = [np.abs(each - picture.astype(int)).mean() for each in edits]
    assert changes[0] == 0 and (np.diff(changes) > 0).all()


@pytest.mark.parametrize("predicts", ["epsilon", "v_prediction", "sample"])
def test_an_adapter_gives_the_clean_picture_that_diffusers_own_scheduler_does(predicts):
    torch.manual_seed(0)
    blocks = {"down_block_types": ("DownBlock2D",), "up_block_types": ("UpBlock2D",), "block_out_channels": (8,)}
    network, scheduler = UNet2DModel(8, norm_num_groups=4, **blocks).eval(), DDPMScheduler(prediction_type=predicts)
    noisy, kept = torch.randn(1, 3, 8, 8), scheduler.alphas_cumprod[100].item()
    expected = scheduler.step(network(noisy, 100).sample, 100, noisy).pred_original_sample.detach().numpy()
    found = Adapter(DDPMPipeline(network, scheduler)).denoise(noisy.numpy() / kept**0.5, (1 / kept - 1) ** 0.5)
    assert found == pytest.approx(expected, abs=1e-3)


def test_a_video_s_change_follows_the_motion(tmp_path):
    frames = [scenery(32, 70)[:, 2 * n : 2 * n + 48] for n in range(6)]
    videos.write_lossless(map(np.ascontiguousarray, frames), Fraction(10), tmp_path / "pan.mkv")
    np.save(tmp_path / "mask.npy", np.repeat([0, 0.8], [8, 24])[:, None] * np.ones(48))
    summary = asset_edit(tmp_path / "pan.mkv", mask=tmp_path / "mask.npy", steps=5, out=tmp_path / "out")
    edited = np.array([*videos.frames_of(tmp_path / "out" / summary["file"])], int)
    assert np.array_equal(edited[:, :8], np.array(frames)[:, :8])
    change, flicker = np.abs(edited - frames)[:, 8:].mean(), np.abs(edited[1:, 8:, :-2] - edited[:-1, 8:, 2:]).mean()
    assert change > 15 and flicker < change / 8


def test_a_shape_changes_only_where_it_is_told_to_and_still_holds(shelf, tmp_path):
    summary = asset_edit(shelf["root"] / "camp_mug", mask="top", strength=0.9, prompt="tapered", out=tmp_path)
    before, after = (
        Asset.load(file).body.painted().mesh
        for file in (shelf["root"] / "camp_mug/asset.yaml", tmp_path / summary["file"])
    )
    points = sampled(after.copy().apply_translation(before.bounds[0] - after.bounds[0]))
    moved = distances(points, before)
    assert np.quantile(moved[points[:, 2] < 0.04], 0.95) < 0.001 and moved[points[:, 2] > 0.075].mean() > 0.002
    assert summary["assets"][0]["trials"]["holds"]


def test_a_texture_changes_only_where_it_is_told_to(shelf, tmp_path):
    summary = asset_edit(shelf["root"] / "tea_box", target="texture", mask="top", steps=4, resolution=32, out=tmp_path)
    before, after = (
        Asset.load(file).body.painted() for file in (shelf["root"] / "tea_box/asset.yaml", tmp_path / summary["file"])
    )
    faces, middles = np.arange(12), np.full((12, 3), 1 / 3)
    change, upper = (
        np.abs(after.at(faces, middles) - before.at(faces, middles)),
        before.mesh.triangles_center[:, 2] > 0.06,
    )
    assert change[~upper].max() < 0.02 and change[upper].mean() > 0.04


@pytest.mark.skipif(why_no_gl() is not None, reason="needs OpenGL")
def test_a_dataset_gets_new_backgrounds_and_keeps_its_robot_and_objects(tmp_path):
    keys = {"cameras": ["wrist"], "resolution": 48, "segmentation": True, "format": "minari", "workers": 1}
    simgen.generate("reach", episodes=1, out=tmp_path / "old", **keys)
    assert asset_edit(tmp_path / "old", strength=0.9, steps=4, out=tmp_path / "new")["identical"] == 1
    old, new = (minari.MinariDataset(tmp_path / name / "data")[0] for name in ("old", "new"))
    (segments,) = (values for key, values in old.infos.items() if "segmentation" in key)
    kept, change = segments > 1, np.abs(new.observations["wrist"] - old.observations["wrist"].astype(int))
    assert kept.any() and not change[kept].any() and change[~kept].mean() > 3
    assert np.array_equal(new.actions, old.actions)


def test_a_model_that_was_trained_on_pictures_edits(tmp_path):
    (tmp_path / "photos").mkdir()
    Image.fromarray(scenery(40, 20)).save(file := tmp_path / "photos/a.jpg")
    (tmp_path / "photos/b.png").write_text("not one")
    trained = asset_train(tmp_path / "photos", kind="pictures", steps=2, examples=16, out=tmp_path / "model")
    assert len(trained["skipped"]) == 1
    assert asset_edit(file, model=tmp_path / "model", steps=2, out=tmp_path / "out")["change"][0]["mean"] > 0


def test_masks_as_they_are_painted_mean_the_same(tmp_path):
    wanted = np.repeat([0, 255], 4).astype(np.uint8)[None].repeat(8, axis=0)
    black_on_clear = np.dstack([0 * wanted] * 3 + [wanted])
    red = np.dstack([wanted, 0 * wanted, 0 * wanted])
    for index, pixels in enumerate((wanted, wanted > 0, wanted.astype(np.uint16) * 257, black_on_clear, red)):
        Image.fromarray(pixels).save(file := tmp_path / f"{index}.png")
        assert np.array_equal(Mask.read(file, None).on_picture((8, 8)), wanted / 255)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"mask": "tpo"}, "Did you mean 'top'"),
        ({"mask": "front"}, "has no front"),
        ({"mask": "wide.png"}, "same proportions"),
        ({"mask": "nan.npy"}, "values from 0 to 1"),
        ({"mask": 1.5}, "mask"),
        ({"prompt": "marble"}, "takes no text"),
        ({"model": "no such"}, "is no folder"),
        ({"model": "."}, "cannot be loaded"),
        ({"model": "sly"}, "brings code of its own"),
        ({"target": "shape"}, "no shape"),
    ],
)
def test_bad_input_is_named(tmp_path, monkeypatch, keys, cause):
    monkeypatch.chdir(tmp_path)
    Image.new("RGB", (16, 16)).save("a.png"), Image.new("L", (32, 16)).save("wide.png")
    np.save("nan.npy", np.full((16, 16), np.nan))
    (tmp_path / "sly").mkdir()
    (tmp_path / "sly/model_index.json").write_text('{"_class_name": "DDPMPipeline", "unet": ["antigravity", "UNet"]}')
    with pytest.raises(InputError, match=cause):
        asset_edit("a.png", out="out", **keys)
    assert not (tmp_path / "out").exists()


@pytest.mark.slow
def test_a_pretrained_model_from_the_hub_edits_by_strength(tmp_path):
    Image.fromarray(scenery(32, 32)).save(tmp_path / "a.png")
    np.save(tmp_path / "mask.npy", np.repeat([0, 0.1, 0.4, 1], 8) * np.ones((32, 1)))
    keys = {"mask": tmp_path / "mask.npy", "model": "google/ddpm-cifar10-32", "steps": 12}
    changes = [band["mean"] for band in asset_edit(tmp_path / "a.png", out=tmp_path / "out", **keys)["change"]]
    assert changes[0] == 0 and (np.diff(changes) > 0).all()
