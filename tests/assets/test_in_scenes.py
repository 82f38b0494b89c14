import shutil
import subprocess
import sys

import gymnasium as gym
import numpy as np
import pytest

import simgen
from simgen.assets import FAMILIES
from simgen.assets.asset import Asset
from simgen.assets.shelf import load_assets, offering
from simgen.core.errors import InputError
from simgen.robots import load_robot
from simgen.scenes.compile import compile_scene, load_model
from simgen.scenes.layout import Arranger
from simgen.scenes.layout.foresight import HANDLE_MARGIN
from simgen.scenes.spec import Condition, Scene
from simgen.scenes.sweeps import handle_arc
from simgen.tasks.language import edit_task, paraphrase, parse_sentence
from simgen.tasks.library import load_task
from simgen.tasks.refinement import refine
from simgen.tasks.spec import Task


def kinds(task):
    return {item.id: item.category.partition("@")[0] for item in task.scene.objects}


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("put the tea box in the camp mug", {"tea_box": "tea_box", "camp_mug": "camp_mug"}),
        ("put the tea next to the mug", {"tea_box": "tea_box", "camp_mug": "camp_mug"}),
        ("put the box on the tea box", {"box": "box", "tea_box": "tea_box"}),
        ("put two tea boxes on the tray", {"tea_box_1": "tea_box", "tea_box_2": "tea_box", "tray": "tray"}),
        ("open the drawer of the side board", {"side_board": "side_board"}),
    ],
)
def test_a_sentence_names_an_asset_in_full_or_for_short(shelf, sentence, expected):
    with offering(shelf["root"]):
        assert kinds(parse_sentence(sentence)) == expected


def test_an_offer_leaves_no_trace(shelf):
    before = parse_sentence("lift the mug"), list(FAMILIES)
    with offering(shelf["root"]):
        assert parse_sentence("lift the mug").scene.assets
    assert (parse_sentence("lift the mug"), list(FAMILIES)) == before


def test_a_task_that_carries_an_asset_can_be_reworded_and_edited_without_the_folder(shelf):
    with offering(shelf["root"]):
        task = parse_sentence("put the tea box on the plate")
    assert len(paraphrase(task, 3)) == 3
    edited = edit_task(task, "make the tea box green")
    assert edited.scene.object("tea_box").color == "green" and edited.scene.assets == task.scene.assets
    assert "assets" not in edit_task(task, "replace the tea box with a can").to_yaml()


def test_an_asset_that_is_too_large_for_a_small_robot_is_refused_with_a_size_to_try(shelf):
    with offering(shelf["root"]):
        refined = refine(load_task("put the tea box in the basket", "so101"), edit=False)
    assert not refined.accepted and "tea_box stays 12.0 cm long" in refined.verdict
    assert f"size={0.12 * load_robot('so101').object_scale:.2g} " in refined.verdict


def test_a_task_file_names_an_asset_by_its_category(shelf, tmp_path):
    text = "instruction: up\nscene: {objects: [{id: a, category: %s}]}\ngoal: [{predicate: lifted, args: [a]}]"
    with offering(shelf["root"]):
        assert kinds(Task.from_yaml(text % "tea_box")) == kinds(Task.from_yaml(text % "'asset:tea_box'"))
        with pytest.raises(InputError, match="An asset has one size"):
            Task.from_yaml(text % "tea_box, size: [0.1, 0.1, 0.1]")
    with pytest.raises(InputError, match="offered with assets=DIR"):
        Task.from_yaml(text % "'asset:tea_box'")


@pytest.mark.parametrize("sentence", ["put the tea box on the plate", "put the can in the side board's drawer"])
def test_the_expert_solves_a_task_and_the_asset_keeps_its_size_and_texture(shelf, sentence):
    env = gym.make("simgen/Task-v0", task=sentence, assets=shelf["root"], refine=False)
    (observation, _), expert, ended = env.reset(seed=1), simgen.expert(env), False
    while not ended:
        observation, _, terminated, truncated, info = env.step(expert(observation))
        ended = terminated or truncated
    assert info["is_success"]
    (asset,) = env.unwrapped.task.scene.assets
    assert env.unwrapped.model.body(asset.name).mass == pytest.approx(asset.body.mass)
    if asset.body.skin:
        shown = load_model(env.unwrapped.blueprint.scene.mjcf, True).texture("tea_box/skin").data
        assert np.array_equal(shown, asset.body.painted().texture)


def test_what_is_stored_needs_neither_the_folder_nor_the_extra(shelf, tmp_path):
    shutil.copytree(shelf["root"] / "camp_mug", folder := tmp_path / "mine")
    simgen.generate(
        "lift the mug", assets=folder, episodes=1, cameras=[], refine=False, workers=1, out=tmp_path / "data"
    )
    env = gym.make("simgen/Task-v0", task="lift the mug", assets=folder, refine=False)
    env.reset(seed=0)
    env.unwrapped.checkpoint().save(tmp_path / "moment.simgen")
    shutil.rmtree(folder)
    script = f"""
import sys
sys.modules.update(dict.fromkeys("torch diffusers open3d coacd manifold3d skimage xatlas networkx".split()))
import simgen
from simgen.tasks.library import load_task
assert simgen.replay("data")["identical"] == 1
assert simgen.resume("moment.simgen").unwrapped.task.scene.assets == load_task("data/task.yaml").scene.assets != ()
keys = dict(assets={str(shelf["root"])!r}, episodes=1, videos=0, refine=False, workers=1, out="scores")
assert simgen.evaluate("lift the tea box", **keys)["results"][0]["successes"] == 1
from simgen.cli import main
sys.exit(main(["asset", "import", "a.obj"]))
"""
    ran = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True, check=False)
    assert ran.returncode == 2 and ran.stderr.endswith("pip install 'simgen[assets]'\n"), ran.stderr


def test_two_assets_of_one_name_are_never_confused(shelf, tmp_path):
    light = Asset.load(shelf["root"] / "tea_box/asset.yaml")
    light.save(tmp_path / "a/asset.yaml")
    light.replace(body=light.body.replace(mass=2.0)).save(tmp_path / "b/asset.yaml")
    masses = []
    for folder in "ab":
        with offering(tmp_path / folder):
            masses.append(FAMILIES[load_task("lift the tea box").scene.objects[0].category].mass)
    assert masses == [light.mass, 2.0]
    with pytest.raises(InputError, match="both named tea_box"):
        load_assets(tmp_path)


def test_a_task_carries_its_own_assets_notes_whatever_was_loaded_before(shelf, tmp_path):
    asset, texts = Asset.load(shelf["root"] / "tea_box/asset.yaml"), {}
    for note in ("first", "second"):
        asset.replace(notes=[note]).save(tmp_path / note / "asset.yaml")
        with offering(tmp_path / note):
            texts[note] = load_task("lift the tea box").to_yaml()
    for note, text in texts.items():
        assert Task.from_yaml(text).scene.assets[0].notes == (note,)


def test_a_layout_keeps_both_doors_of_one_piece_in_reach(shelf):
    board = Asset.load(shelf["root"] / "side_board/asset.yaml")
    (door,) = (part for part in board.parts if part.name == "door")

    def leaf(name, side):
        """Half as wide as that door, and hinged at one side."""
        own, mirror = door.affordances, np.array([1, side, 1])
        grasp = own.grasps[0].replace(point=(mirror * (1, 0.5, 1) * own.grasps[0].point).tolist())
        changes = {"origin": (mirror * own.origin).tolist(), "joint": own.joint.replace(axis=(0, 0, side))}
        return door.replace(name=name, affordances=own.replace(grasps=[grasp], **changes))

    board = board.replace(parts=[leaf("left_door", 1), leaf("right_door", -1)])
    scene = Scene.parse({"objects": [{"id": "board", "category": board.category}]})
    planned = [Condition.of("open", f"board.{part.name}") for part in board.parts]
    arranger = Arranger(compile_scene(scene, robot := load_robot("panda"), planned=planned))
    handles = np.array([complex(*at) for part in board.parts for at in handle_arc(part.affordances)])
    for seed in range(20):
        pose = arranger.draw({"board": 1.0}, np.random.default_rng(seed)).poses["board"]
        away = abs(complex(pose.x, pose.y) + np.exp(1j * pose.yaw) * handles)
        assert robot.reach[0] + HANDLE_MARGIN <= away.min() and away.max() <= robot.reach[1]


def test_a_damaged_or_missing_asset_is_named(shelf, tmp_path):
    with pytest.raises(InputError, match="holds no asset.yaml"):
        load_assets(tmp_path)
    asset = Asset.load(shelf["root"] / "tea_box/asset.yaml")
    for whole in (asset.body.faces, asset.body.hulls[0], asset.body.skin.picture):
        (tmp_path / "asset.yaml").write_text(asset.to_yaml().replace(whole, whole[:24]))
        with pytest.raises(InputError, match="asset.yaml: body.*damaged"):
            load_assets(tmp_path)
