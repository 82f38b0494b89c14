"""Pipelines whose real weights are not at hand, as tiny random ones of the same classes."""

import shutil
from dataclasses import replace
from itertools import product

import diffusers
import numpy as np
import pytest
import torch
import transformers
from diffusers.pipelines.shap_e import ShapERenderer
from PIL import Image
from skimage.measure import marching_cubes

from simgen.assets.editing.adapters import load_adapter
from simgen.assets.geometry.camera import Pinhole
from simgen.assets.geometry.painted import Painted
from simgen.assets.meshes import span
from simgen.assets.reconstruction.captures import read_captures
from simgen.assets.reconstruction.monocular import with_depth
from simgen.commands import asset_edit, asset_generate, asset_reconstruct, asset_reconstruct_job
from simgen.core.errors import InputError
from simgen.studies.assets.photographing import photograph

TINY = {"hidden_size": 8, "intermediate_size": 8, "num_hidden_layers": 1, "num_attention_heads": 2}
BLOCKS = {"block_out_channels": (8, 8), "norm_num_groups": 4}


def text_parts(kind):
    words = {"<|startoftext|>": 0, "<|endoftext|>": 1, "a</w>": 2, "b</w>": 3}
    config = transformers.CLIPTextConfig(vocab_size=4, projection_dim=8, bos_token_id=0, eos_token_id=1, **TINY)
    return {"tokenizer": transformers.CLIPTokenizer(words, [], model_max_length=8), "text_encoder": kind(config)}


def latent_pipeline(worded):
    torch.manual_seed(0)
    coder = {"down_block_types": ("DownEncoderBlock2D",) * 2, "up_block_types": ("UpDecoderBlock2D",) * 2, **BLOCKS}
    network = {
        "sample_size": 8,
        "down_block_types": ("DownBlock2D",) * 2,
        "up_block_types": ("UpBlock2D",) * 2,
        **BLOCKS,
    }
    scheduler = diffusers.DDIMScheduler(steps_offset=1, clip_sample=False)
    if not worded:
        return diffusers.LDMPipeline(diffusers.VQModel(**coder), diffusers.UNet2DModel(**network), scheduler)
    unet = diffusers.UNet2DConditionModel(cross_attention_dim=8, attention_head_dim=2, **network)
    rest = {"safety_checker": None, "feature_extractor": None, "requires_safety_checker": False}
    parts = text_parts(transformers.CLIPTextModel)
    return diffusers.StableDiffusionPipeline(
        diffusers.AutoencoderKL(**coder), unet=unet, scheduler=scheduler, **parts, **rest
    )


@pytest.mark.parametrize("prompts", [[None], ["a", "b"]], ids=["LDM", "Stable Diffusion"])
def test_a_latent_pipeline_edits_and_keeps_strength_0_though_its_code_is_lossy(tmp_path, prompts):
    latent_pipeline(worded=bool(prompts[0])).save_pretrained(model := tmp_path / "model")
    picture, edits = np.random.default_rng(0).integers(256, size=(20, 30, 3), dtype=np.uint8), set()
    Image.fromarray(picture).save(tmp_path / "a.png")
    for prompt in prompts:
        out = tmp_path / f"out_{prompt}"
        asset_edit(tmp_path / "a.png", mask="right", prompt=prompt, model=model, steps=3, out=out)
        edited = np.asarray(Image.open(out / "a.png"))
        assert np.array_equal(edited[:, :15], picture[:, :15]) and (edited[:, 20:] != picture[:, 20:]).mean() > 0.9
        edits.add(edited.tobytes())
    assert len(edits) == len(prompts)
    with pytest.raises(InputError, match="makes pictures"):
        asset_generate("a mug", model=model, out=tmp_path / "mug")


def test_a_model_that_is_written_anew_is_not_taken_for_the_one_that_was_in_its_folder(tmp_path):
    (pipeline := latent_pipeline(worded=False)).save_pretrained(tmp_path)
    first, codes = load_adapter(str(tmp_path)), np.ones((1, 3, 8, 8))
    before = first.denoise(codes, 1.0)
    assert load_adapter(str(tmp_path)) is first
    pipeline.unet.conv_out.bias.data += 0.5
    shutil.rmtree(tmp_path)
    pipeline.save_pretrained(tmp_path)
    assert load_adapter(str(tmp_path)).denoise(codes, 1.0) == pytest.approx(before - 0.5, abs=1e-4)


def renderer():
    """Its field is a blob that the latent bends. The table for marching cubes comes with the real weights."""
    made = ShapERenderer(
        param_names=("nerstf.mlp.2.weight",),
        param_shapes=((12, 4),),
        d_latent=8,
        d_hidden=4,
        n_hidden_layers=2,
        insert_direction_at=None,
    )
    first, second, last = made.mlp.mlp
    for weight in (*made.mlp.parameters(), *made.params_proj.parameters()):
        weight.data *= 0.002
    first.weight.data[0, 48:51], second.weight.data[0, 0] = (
        torch.tensor([1.0, 2.0, 1.0]),
        1,
    )  # the cosines of x, y and z
    made.params_proj.projections["nerstf__mlp__2__weight"].norm.bias.data[0] = 1
    last.bias.data[0] = -3.3
    edges = [
        np.insert(np.array(rest[::-1], float), axis, 0.5).tolist()
        for axis in range(3)
        for rest in product((0, 1), repeat=2)
    ]
    for case in range(1, 255):
        corners = np.array([2.0 * (case >> bit & 1) - 1 for bit in range(8)]).reshape(2, 2, 2).T
        vertices, faces, *_ = marching_cubes(np.ascontiguousarray(corners), 0, method="lorensen")
        made.mesh_decoder.cases[case, : len(faces)] = torch.tensor([edges.index(each) for each in vertices.tolist()])[
            faces.tolist(),
        ]
        made.mesh_decoder.masks[case, : len(faces)] = True
    return made


@pytest.mark.slow
@pytest.mark.parametrize("pictured", [False, True], ids=["text", "picture"])
def test_shap_e_s_mesh_goes_through_the_same_import(tmp_path, pictured):
    torch.manual_seed(0)
    sizes = {
        "num_attention_heads": 2,
        "attention_head_dim": 4,
        "num_layers": 1,
        "embedding_dim": 8,
        "num_embeddings": 12,
    }
    layout = {"embedding_proj_dim": 8, "clip_embed_dim": 16, "additional_embeddings": 0, "time_embed_dim": 8}
    prior = diffusers.PriorTransformer(**sizes, **layout, encoder_hid_proj_type=None, added_emb_type=None)
    scheduler = diffusers.HeunDiscreteScheduler(beta_schedule="exp", prediction_type="sample", clip_sample=True)
    parts, text = {"prior": prior, "scheduler": scheduler, "shap_e_renderer": renderer()}, "a b gnome"
    if pictured:
        encoder = transformers.CLIPVisionModel(transformers.CLIPVisionConfig(image_size=16, patch_size=8, **TINY))
        processor = transformers.CLIPImageProcessorPil(size=16, crop_size=16)
        pipeline = diffusers.ShapEImg2ImgPipeline(image_encoder=encoder, image_processor=processor, **parts)
        Image.new("RGBA", (20, 20), "red").save(text := str(tmp_path / "gnome.png"))
    else:
        pipeline = diffusers.ShapEPipeline(**text_parts(transformers.CLIPTextModelWithProjection), **parts)
    pipeline.save_pretrained(tmp_path / "model")
    (entry,) = asset_generate(text, model=tmp_path / "model", size=0.08, steps=2, out=tmp_path / "out")["assets"]
    assert entry["name"].endswith("gnome") and entry["watertight"] and max(entry["size"]) == pytest.approx(0.08)


def test_a_depth_model_gives_each_photograph_a_depth(tmp_path):
    torch.manual_seed(0)
    backbone = transformers.Dinov2Config(
        hidden_size=8, num_hidden_layers=2, num_attention_heads=2, out_indices=[1, 2], reshape_hidden_states=False
    )
    widths = {"reassemble_hidden_size": 8, "neck_hidden_sizes": [8, 8], "fusion_hidden_size": 8, "head_hidden_size": 4}
    config = transformers.DepthAnythingConfig(backbone_config=backbone, reassemble_factors=[2, 1], **widths)
    network = transformers.DepthAnythingForDepthEstimation(config)
    network.head.conv3.bias.data += 1
    network.save_pretrained(model := tmp_path / "model")
    transformers.DPTImageProcessorPil(size={"height": 56, "width": 56}).save_pretrained(model)
    (tmp_path / "photos").mkdir()
    Image.new("RGB", (80, 60), "red").save(tmp_path / "photos/front.jpg")
    (capture,), metric = with_depth(read_captures(tmp_path / "photos", None, None, []), str(model), "cpu")
    assert not metric and capture.depth.shape == (60, 80) and np.median(capture.depth) == pytest.approx(0.5)
    with pytest.raises(InputError, match="Add size="):
        asset_reconstruct(tmp_path / "photos", depth_model=model, out=tmp_path / "out")


@pytest.mark.slow
def test_photographs_whose_depths_disagree_in_scale_give_the_stated_size(tmp_path, monkeypatch):
    folder, block = tmp_path / "block", Painted(span((-0.03, 0.03), (-0.03, 0.03), (0, 0.1)))
    photograph([block], folder, 2, np.random.default_rng(0), pinhole=Pinhole.of(240, 180, 40))
    true = read_captures(folder, None, None, [])
    guessed = [replace(each, depth=scale * each.depth) for each, scale in zip(true, (0.7, 1.2), strict=True)]
    monkeypatch.setattr(asset_reconstruct_job, "with_depth", lambda *_: (guessed, False))
    for file in folder.glob("*_depth.png"):
        file.unlink()
    (entry,) = asset_reconstruct(folder, depth_model="some/model", size=0.2, out=tmp_path / "out")["assets"]
    asset_volume = entry["mass"] / 700
    assert entry["size"][2] == pytest.approx(0.2) and asset_volume == pytest.approx(0.12 * 0.12 * 0.2, rel=0.15)
