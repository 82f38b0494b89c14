"""The scene that a sentence builds: its objects, their look-alikes, and the room."""

import mujoco
import numpy as np
import pytest

from simgen.assets import COLORS, FAMILIES
from simgen.assets.colors import confusable
from simgen.scenes.instances import instances
from simgen.tasks.language import parse_sentence
from simgen.tasks.language.nouns import CLASSES, NOUNS
from simgen.tasks.language.rooms import FURNISHED
from simgen.tasks.language.sizes import GREATER


def looks(sentence):
    scene = parse_sentence(sentence).scene
    return {each.item.id: (each.color, each.material, each.size) for each in instances(scene, variant=3)}


@pytest.mark.parametrize("color", [*COLORS, "grey"])
def test_a_colour_reaches_the_scene_with_a_look_alike_of_another(color):
    named, other = parse_sentence(f"lift the {color} can").scene.objects
    assert (named.id, named.color) == ("can", color.replace("grey", "gray"))
    assert other.category == "can" and not confusable(other.color, named.color)


def test_two_colours_are_a_colour_and_an_accent_and_a_shade_is_reported():
    task = parse_sentence("lift the navy and white mug")
    assert (task.scene.object("mug").color, task.scene.object("mug").accent) == ("blue", "white")
    assert "The colour 'navy' is shown as blue." in task.notes


def test_only_its_place_tells_a_thing_from_its_double():
    shown = looks("pick up the wooden bowl next to the plate")
    assert shown["bowl"] == shown["other_bowl"]


def test_a_material_gets_a_double_of_another():
    shown = looks("pick up the porcelain cup")
    assert shown["cup"][1] == "ceramic" != shown["other_cup"][1]


@pytest.mark.parametrize(
    "sentence", ["put the red can on the blue can", "put the can in the white basket", "put the can on the black shelf"]
)
def test_no_double_is_added_where_one_is_named_or_would_only_crowd(sentence):
    assert len(parse_sentence(sentence).scene.objects) == 2


@pytest.mark.parametrize("word", ["small", "large", "tall", "short", "wide", "thin", "long", "thick", "narrow"])
@pytest.mark.parametrize("noun", ["box", "can", "bottle", "bowl", "book", "apple", "mug", "pen"])
def test_sizes_keep_their_order_in_every_episode(word, noun):
    scene = parse_sentence(f"lift the {word} {noun}").scene
    greater, lesser = (np.array(item.size) for item in scene.objects[:: 1 if word in GREATER else -1])
    assert (greater >= lesser).all()
    assert (greater * (1 - scene.size_spread) > lesser * (1 + scene.size_spread)).any()


def test_a_medium_one_lies_between_the_others_in_every_episode():
    scene = parse_sentence("lift the medium cube").scene
    medium, small, large = (item.size[0] for item in scene.objects)
    assert min(large / medium, medium / small) > (1 + scene.size_spread) / (1 - scene.size_spread)


def test_a_stated_length_and_mass_reach_the_scene():
    box = parse_sentence("lift the 4 cm 200 g cube").scene.object("box")
    assert (box.size, box.mass) == ((0.04, 0.04, 0.04), 0.2)


def test_every_noun_names_a_thing_that_can_be_made():
    assert len(NOUNS) > 600
    for name, noun in NOUNS.items():
        task = parse_sentence(f"reach the {name}")
        assert noun.family in [item.category for item in task.scene.objects], name
        assert any("modelled as" in note for note in task.notes) == noun.stands_in, name
    assert all(kind in NOUNS for kinds in CLASSES.values() for kind in kinds)


def test_a_product_is_named_by_its_id_and_the_notes_say_what_stands_in():
    task = parse_sentence("put the hot sauce in the basket")
    assert task.scene.object("hot_sauce").category == "squeeze_bottle"
    assert "'hot sauce' is modelled as a squeeze_bottle." in task.notes


@pytest.mark.parametrize(
    "pair",
    ["soda and the tomato sauce", "acme ketchup and the zenith ketchup", "cheese and the butter", "soup and the can"],
)
def test_two_products_of_one_family_look_different(pair):
    first, second, _ = looks(f"put the {pair} in the basket").values()
    assert not confusable(first[0], second[0])


def test_nothing_is_stated_that_the_sentence_did_not_state():
    scene = parse_sentence("put the can in the basket").scene
    assert scene.model_fields_set == {"objects"}
    assert all(item.model_fields_set == {"id", "category"} for item in scene.objects)


@pytest.mark.parametrize(
    ("sentence", "setting", "count"),
    [
        ("in a kitchen, put the can in the bowl", "kitchen", FURNISHED),
        ("put the can in the bowl on a cluttered office desk with 50 objects", "office", 50),
        ("put the can in the bowl in an empty workshop", "workshop", 2),
        ("put the can in the bowl with three distractors", "table", 5),
        ("take the can from the kitchen counter and put it in the bowl", "kitchen", FURNISHED),
        ("put the kitchen knife in the bowl", "table", 2),
    ],
)
def test_the_room_is_furnished_as_said(sentence, setting, count):
    task = parse_sentence(sentence)
    assert (task.scene.setting, len(task.scene.objects)) == (setting, count)
    assert [each.args[1] for each in task.goal] == ["bowl"]


def test_anything_else_is_every_other_loose_thing():
    task = parse_sentence("put the can in the bowl without touching anything else")
    others = {item.id for item in task.scene.objects if not FAMILIES[item.category].fixed} - {"can", "bowl"}
    assert others and {each.args[0] for each in task.keep} == others


def test_a_reference_by_place_is_true_at_every_reset(make_worlds):
    worlds = make_worlds("put the middle can in the bowl next to the mug")
    model = worlds.batch.models[0]
    data = mujoco.MjData(model)
    for seed in range(10):
        data.qpos = worlds.reset(0, seed).state[1 : 1 + model.nq]
        mujoco.mj_kinematics(model, data)
        at = {model.body(index).name: data.xpos[index] for index in range(model.nbody)}
        assert at["other_can_1"][1] > at["can"][1] > at["other_can_2"][1]
        assert np.linalg.norm(at["bowl"] - at["mug"]) < np.linalg.norm(at["other_bowl"] - at["mug"])
