import random

import pytest

from simgen.assets import COLORS, FAMILIES
from simgen.core.errors import InputError
from simgen.tasks.language import lexicon, parse_sentence
from simgen.tasks.spec import Task


def reading(sentence):
    """A task's conditions in one line, with `top` for `cabinet.top_drawer`."""
    task = parse_sentence(sentence)
    groups = {"": task.goal, "start ": task.scene.relations, "order ": task.order, "keep ": task.keep}
    text = "; ".join(label + " ".join(map(str, group)) for label, group in groups.items() if group)
    return text.replace("cabinet.", "").replace("_drawer", "")


# Model-written sentences, by the reading that they should have.
READINGS = {
    "inside(mug, top) closed(top)": [
        "put the mug in the drawer and close it",
        "  Could you PLEASE place the cup inside the upper drawer, and shut it? Thanks!",
        "Pick up the mug, drop it into the top drawer of the cabinet & push it closed.",
        "move a mug to the drawer; close the drawer",
        "put the mug in the cabinet and close it",
    ],
    "inside(mug, bottom) closed(bottom)": ["put the mug in the lower drawer and close the drawer"],
    "inside(mug, top) closed(top); order inside(mug, top) closed(top)": ["put the mug in the drawer, then close it"],
    "inside(mug, middle)": ["put the mug in the middle drawer", "set the mug down in the middle cabinet drawer"],
    "inside(mug, top) closed(top); order open(top) inside(mug, top) closed(top)": [
        "open the drawer, put the mug in and close it",
        "First open the drawer. Then pick up the mug and put it inside. Finally, close it again.",
        "pick up the mug, open the drawer, put it in it and close it",
    ],
    "open(top) inside(bowl, top)": ["open the top drawer and put the bowl inside"],
    "open(top)": ["open the drawer", "pull the drawer open", "pull open the upper drawer", "open the cabinet"],
    "open(top) open(bottom)": ["open the top and bottom drawers", "open the top drawer and the bottom drawer"],
    "closed(top); start open(top)": ["close the drawer", "push the drawer shut", "shut the top drawer of the cabinet"],
    "closed(top); order open(top) closed(top)": ["open the drawer and close it"],
    "open(top); start open(top); order closed(top) open(top)": ["close the drawer and open it again"],
    "closed(top) on(bowl, cabinet); start open(top)": [
        "close the top drawer of the cabinet and put the black bowl on top of it",
        "close the drawer and put the bowl on top of the white cabinet",
    ],
    "on(can, plate)": [
        "put the can on the plate",
        "can you move the tin onto the dish",
        "grab the can and then place it on top of the plate",
        "take the can to the plate",
        "pick the can from the table and put it on the plate",
    ],
    "on(red_box, blue_box)": ["stack the red cube on the blue block", "put the red box on top of the blue box"],
    "on(box_1, box_2)": ["stack the box on the other box", "stack one cube on another cube", "put a box on a box"],
    "on(small_box, large_box)": ["stack the little box on the big box"],
    "on(red_box, box)": ["put the red box on the box", "put the red box on the other box"],
    "on(red_box, blue_box) on(can, red_box)": ["stack the red box on the blue box and the can on it"],
    "inside(box_1, bowl) on(box_2, plate)": ["put the box in the bowl and the other box on the plate"],
    "inside(can, basket) inside(mug, basket)": [
        "put the can and the mug in the basket",
        "pick up the can and the mug and put them in the basket",
        "put the can in the basket and put the mug in it too",
    ],
    "inside(mug, basket) inside(can, basket)": ["put the mug in the basket and put the can in it"],
    "on(red_box, tray) on(blue_box, tray)": ["put the red and blue boxes on the tray"],
    "on(can, tray) on(mug, tray) on(box, tray)": ["put the can, the mug, and the box on the tray"],
    "on(bowl, plate) inside(box, bowl)": ["put the bowl on the plate and put the box in it"],
    "inside(can, top) inside(box, bottom) closed(top) closed(bottom)": [
        "put the can in the top drawer and the box in the bottom drawer and close them"
    ],
    "left_of(mug, plate)": ["put the mug left of the plate", "move the mug to the left of the plate"],
    "right_of(mug, plate)": ["place the mug on the right side of the plate"],
    "in_front_of(mug, plate)": ["put the mug in front of the plate"],
    "behind(mug, plate)": ["put the mug behind the plate"],
    "next_to(mug, cabinet)": ["put the mug next to the cabinet", "put the mug beside the drawer"],
    "lifted(bottle)": ["lift the bottle", "pick the bottle up", "Take the small, green bottle."],
    "lifted(mug); start on(mug, plate)": ["pick up the mug from the plate", "pick up the mug on the plate"],
    "on(mug, table); start inside(mug, top)": [
        "take the mug out of the drawer",
        "take the mug from the drawer and put it on the table",
        "remove the mug from the drawer",
    ],
    "on(mug, table) closed(top); start inside(mug, top)": ["take the mug out of the drawer and close it"],
    "open(top) on(mug, table); start inside(mug, top)": ["open the drawer and take out the mug"],
    "on(box, plate); start inside(box, bowl)": [
        "take the box out of the bowl and put it on the plate",
        "move the box from the bowl to the plate",
    ],
    "inside(box, bowl); start on(box, plate)": ["take the box off the plate and drop it in the bowl"],
    "on(can, table); order lifted(can) on(can, table)": ["lift the can and put it down"],
    "on(can, plate); start on(can, plate); order lifted(can) on(can, plate)": [
        "lift the can from the plate and put it back"
    ],
    "inside(can, bowl); order on(can, plate) inside(can, bowl)": ["put the can on the plate, then put it in the bowl"],
    "lifted(can); order on(can, plate) lifted(can)": ["put the can on the plate and lift it"],
    "on(can, tray); start inside(can, tray); order on(can, table) on(can, tray)": [
        "take the can out of the tray and put it back on the tray"
    ],
    "reached(box)": ["reach the box", "move the gripper to the cube", "reach for the block"],
    "reached(can); order reached(box) reached(can)": ["reach the box, then the can"],
    "on(can, plate) inside(mug, bowl); order on(can, plate) inside(mug, bowl)": [
        "first put the can on the plate and put the mug in the bowl",
        "put the can on the plate first and the mug in the bowl next",
        "put the can on the plate and put the mug in the bowl afterwards",
    ],
    "inside(can, basket) inside(mug, basket); order inside(can, basket) inside(mug, basket)": [
        "put the can in the basket and then the mug"
    ],
    "lifted(can)": ["lift the can off the table", "take the can off the table", "remove the can from the table"],
    "lifted(box); start inside(box, bowl)": [
        "lift the box out of the bowl",
        "take the box out of the bowl and hold it",
    ],
    "inside(mug, bottom) inside(can, top) closed(top) closed(bottom)": [
        "put the mug in the bottom drawer and the can in the top one, and close the cabinet"
    ],
    "inside(can, red_bowl) inside(mug, blue_bowl)": ["put the can in the red bowl and the mug in the blue one"],
    "inside(red_can, basket) on(blue_can, plate)": ["put the red can in the basket and the blue one on the plate"],
    "on(small_box, box)": ["put the small box on the other one"],
    "open(bottom)": ["pull out the bottom drawer", "open the white cabinet's bottom drawer"],
    "closed(bottom); start open(bottom)": ["push in the bottom drawer", "push the bottom drawer back in"],
    "on(can, table); start inside(can, top)": ["pull the can out of the drawer"],
    "inside(can, top)": ["put the can away in the drawer", "store the can in the drawer"],
    "on(can, tray) on(mug, tray)": ["put both the can and the mug on the tray"],
    "next_to(can, plate)": ["put the can on the table next to the plate", "pick and place the can beside the plate"],
    "on(can, plate); keep still(bottle)": [
        "put the can on the plate and don't move the bottle",
        "put the can on the plate without moving the bottle",
        "Without moving the bottle, put the can on the plate",
    ],
    "next_to(can, mug); keep still(mug) still(box)": ["put the can next to the mug without moving it or the box"],
}

REFUSALS = {
    "": "nothing to do",
    "please!": "nothing to do",
    "put the mgu in the drawer": "'mgu'",
    "put the mug in the drawr": "Did you mean 'drawer'",
    "juggle the mug": "'juggle'",
    "put the wooden bowl on the plate": "'wooden'",
    "put the mug on the plate upside down": "'upside'",
    "put the mug on the plate 🙃": "'🙃'",
    "do not open the drawer": "'do'",
    "don't open the drawer": "ruled out",
    "put the mug not in the bowl": "'not'",
    "open the drawer without touching the mug": "'without'",
    "put two cans in the basket": "'two'.*Counts",
    "put 10000 cubes in the basket": "'10000'.*Counts",
    "put the cans in the basket": "'cans'.*Counts",
    "put the can in the bowl or the basket": "'or'",
    "close the drawer after you lift the can": "'after'",
    "open the drawer halfway": "'halfway'",
    "put the mug": "breaks off after 'put the mug'",
    "open the drawer and": "breaks off",
    "put the red blue box on the plate": "'blue' comes after 'red'",
    "lift the red and white mug": "one colour",
    "lift the top box": "'top' can only",
    "lift the mug next to the plate": "'next to' cannot pick out",
    "put the mug on the red table": "one table",
    "close it": "'it'",
    "put the mug inside": "'inside'",
    "lift the can and put them in the bowl": "'them'",
    "open the mug": "does not open",
    "lift the cabinet": "cannot be picked up",
    "push the box": "only for drawers",
    "put the mug in the mug": "named twice",
    "put the can in the box": "nothing can go inside box",
    "put the mug on the table": "already on the table",
    "put the mug on top of the drawer": "on top of the cabinet",
    "lift the can and the mug": "one thing at a time",
    "stack the red box on the blue box and lift the box": "could mean several",
    "put the can in the bowl and take it off the plate": "inside the bowl by then",
    "lift the can without moving the can": "both moves",
    "without moving the can": "not what to do",
    "put the red box on the blue box and the blue box on the red box": "cannot",
    "touch the box": "'touch'.*contact",
    "put the can in the basket and open the drawer first": "'first' can only",
    "put the can in the basket, first open the drawer": "'first' can only",
    "put the can on the plate and the bowl": "needs a place",
    "put the can in a bowl and then the mug": "needs a place",
    "put the can away": "needs a place",
    "get the can in the basket": "where a thing is or where it goes",
    "lift the blue one": "what kind of thing",
    "put the red can in the white bowl and lift the blue one": "what kind of thing",
    "open the top drawer and then the other one": "what kind of thing",
    "move the can from the tray into the tray": "already",
    "reach the table": "only a place",
    "lift the can and " * 10_000: "the most is 1,000",
}


@pytest.mark.parametrize(("sentence", "expected"), [(s, r) for r, sentences in READINGS.items() for s in sentences])
def test_a_sentence_is_read_as(sentence, expected):
    assert reading(sentence) == expected


@pytest.mark.parametrize(("sentence", "message"), REFUSALS.items(), ids=lambda text: text[:50])
def test_what_is_not_understood_is_named(sentence, message):
    with pytest.raises(InputError, match=message):
        parse_sentence(sentence)


def test_the_example_in_error_messages_works_and_keeps_its_words():
    with pytest.raises(InputError, match=lexicon.EXAMPLE):
        parse_sentence("dance")
    task = parse_sentence(lexicon.EXAMPLE, robot="mine.yaml")
    assert (task.instruction, task.robot) == (lexicon.EXAMPLE, "mine.yaml")
    assert [(item.id, item.color, item.size) for item in task.scene.objects] == [
        ("mug", "red", None),
        ("cabinet", None, None),
    ]


@pytest.mark.parametrize("color", [*COLORS, "grey"])
def test_every_colour_reaches_the_scene(color):
    assert parse_sentence(f"lift the {color} can").scene.object("can").color == color.replace("grey", "gray")


@pytest.mark.parametrize("category", FAMILIES)
def test_small_and_large_lie_either_side_of_the_typical_size(category):
    small, large = (parse_sentence(f"reach the {size} {category}").scene.objects[0].size for size in ("small", "large"))
    assert all(a < b < c for a, b, c in zip(small, FAMILIES[category].size, large, strict=True))


def test_a_look_alike_does_not_fit_the_description():
    scene = parse_sentence("stack the small box on the other box").scene
    described, other = scene.objects
    assert described.size[0] * (1 + scene.size_spread) < other.size[0] * (1 - scene.size_spread)


def test_an_unknown_word_anywhere_is_never_dropped():
    for sentences in READINGS.values():
        words = sentences[0].split()
        for index in range(len(words) + 1):
            with pytest.raises(InputError):
                parse_sentence(" ".join([*words[:index], "zorp", *words[index:]]))


def test_any_text_gives_a_task_that_survives_its_file_or_an_input_error():
    rng = random.Random(0)
    sentences = [sentence for group in READINGS.values() for sentence in group]
    spare = [*lexicon.VOCABULARY, *lexicon.PLURALS, ",", "back", "up", "\0", "\ud800", "İ", "²", "${x}", "'", "\x85"]
    accepted = 0
    for _ in range(3000):
        words = rng.choice([" and ", " then ", ", "]).join(rng.sample(sentences, rng.randint(1, 3))).split()
        for _ in range(rng.randint(0, 2)):
            at = rng.randrange(len(words) + 1)
            words[at : at + rng.randint(0, 2)] = rng.sample(spare, rng.randint(0, 2))
        try:
            task = parse_sentence(" ".join(words))
        except InputError:
            continue
        accepted += 1
        if accepted % 10 == 0:
            assert Task.from_yaml(task.to_yaml()) == task
    assert 300 < accepted < 2700
