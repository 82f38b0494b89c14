import random

import pytest

from simgen.core.errors import InputError
from simgen.tasks.build import complete
from simgen.tasks.language import edit_task, lexicon, parse_sentence
from simgen.tasks.spec import Evidence, Task

BOWL = "put the red bowl on the plate"
DRAWER = "put the mug in the drawer"
BESIDE = "put the black cup next to the plate in the tray"


def edited(sentence, request):
    return edit_task(parse_sentence(sentence), request)


def test_a_recolouring_reaches_the_instruction_and_distractors_are_added():
    task = edited(BOWL, "make the bowl blue and add three distractors")
    assert task.instruction == "put the blue bowl on the plate"
    assert task.scene.object("bowl").color == "blue" != task.scene.object("other_bowl").color
    assert len(task.scene.objects) == 6
    assert task.notes[-2] == "Changed bowl: color blue." and task.notes[-1].startswith("Added")


@pytest.mark.parametrize(
    ("request_", "field", "value"),
    [
        ("make the bowl orange", "color", "orange"),
        ("change the colour of the bowl to green", "color", "green"),
        ("the red bowl should be black and white", "accent", "white"),
        ("make it glass", "material", "glass"),
        ("make the bowl out of wood", "material", "wood"),
        ("make the bowl bigger", "size", (0.168, 0.168, 0.072)),
        ("shrink the bowl by 10%", "size", (0.126, 0.126, 0.054)),
        ("make the bowl 10 cm tall", "size", (0.14, 0.14, 0.1)),
        ("make the bowl weigh 500 g", "mass", 0.5),
        ("make the bowl 1kg, then make it half as heavy", "mass", 0.5),
    ],
)
def test_a_quality_is_changed(request_, field, value):
    assert getattr(edited(BOWL, request_).scene.object("bowl"), field) == value


# Each row is the task, the edit, the conditions after it, and the instruction after it.
EDITS = [
    (BOWL, "add a can next to the plate", "on(bowl, plate); start next_to(can, plate)", BOWL),
    (BOWL, "replace the plate with a tray", "on(bowl, tray)", "put the red bowl on the tray"),
    (BOWL, "use a mug instead of the bowl", "on(mug, plate)", "put the red mug on the plate"),
    (BOWL, "replace the bowl with an apple", "on(apple, plate)", "put the apple on the plate"),
    (BOWL, "start the bowl on a tray", "on(bowl, plate); start on(bowl, tray)", BOWL),
    (BOWL, "move the plate to the left of the table", "on(bowl, plate); start on(plate, table.left)", BOWL),
    (BOWL, "without moving the glass", "on(bowl, plate); keep still(glass)", f"{BOWL} without moving the glass"),
    (BOWL, "put the bowl in the basket instead", "inside(bowl, basket)", "put the red bowl in the basket"),
    (BOWL, "add another plate", "on(bowl, plate)", "put the red bowl on the white plate"),
    (DRAWER, "also close the drawer", "inside(mug, top) closed(top)", f"{DRAWER} and close the drawer"),
    (
        DRAWER,
        "then close it",
        "inside(mug, top) closed(top); order inside(mug, top) closed(top)",
        f"{DRAWER}, then close it",
    ),
    (
        DRAWER,
        "but first turn on the lamp",
        "turned_on(lamp) inside(mug, top); order turned_on(lamp) inside(mug, top)",
        f"{DRAWER}, but first turn on the lamp",
    ),
    (DRAWER, "start with the drawer open", "inside(mug, top); start open(top)", DRAWER),
    (DRAWER, "replace the cabinet with a microwave", "inside(mug, microwave)", "put the mug in the microwave"),
    (
        "put the red can on the blue can",
        "make the red can green",
        "on(green_can, blue_can)",
        "put the green can on the blue can",
    ),
    ("lift a red can", "make the can orange", "lifted(can)", "lift an orange can"),
    (BESIDE, "remove the plate", "inside(cup, tray)", "put the black cup in the tray"),
    ("in a kitchen, lift the can", "change the room to an office", "lifted(can)", "lift the can"),
]


@pytest.mark.parametrize(("sentence", "request_", "conditions", "instruction"), EDITS)
def test_the_instruction_stays_true(reading, sentence, request_, conditions, instruction):
    task = edited(sentence, request_)
    assert (reading(task), task.instruction) == (conditions, instruction)


def test_a_double_that_only_its_place_tells_apart_changes_too_or_goes():
    assert [item.color for item in edited(BESIDE, "make the cup blue").scene.objects if item.category == "cup"] == [
        "blue"
    ] * 2
    assert [item.id for item in edited(BESIDE, "remove the plate").scene.objects] == ["cup", "tray"]
    moved = edited(BESIDE, "start the cup on the left side of the table")
    assert "on(other_cup, table.left)" in map(str, moved.scene.ruled_out) and "next to" not in moved.instruction


def test_a_room_is_furnished_and_distractors_come_and_go():
    task = edited(BOWL, "make it a cluttered office with 50 objects")
    assert (task.scene.setting, len(task.scene.objects)) == ("office", 50)
    assert (
        edit_task(edited(BOWL, "add 4 distractors"), "remove the distractors").scene.objects
        == parse_sentence(BOWL).scene.objects
    )


def test_an_object_may_be_called_by_its_id():
    assert edited("put both cans in the basket", "make can_2 heavier").scene.object("can_2").mass


def test_what_design_chose_is_open_again_and_what_was_stated_stays():
    task = complete(parse_sentence("put the small can in the basket"))
    record = {"trials": 20, "successes": 20, "low": 0.8, "high": 1, "rounds": 1, "seed": 0, "fingerprint": "0"}
    task = task.replace(evidence=Evidence(**record, chosen=("basket.size", "basket.region")))
    after = edit_task(task, "make the basket green")
    assert (after.evidence, after.plan) == (None, ())
    assert after.scene.object("basket").size is after.scene.object("basket").region is None
    assert after.scene.object("can") == task.scene.object("can")


def test_an_instruction_that_the_grammar_cannot_read_is_still_mended():
    task = parse_sentence(BOWL).replace(instruction="Dinner time: the red bowl wants its plate!")
    assert edit_task(task, "make the bowl pink").instruction == "Dinner time: the pink bowl wants its plate!"


@pytest.mark.parametrize(
    ("request_", "message"),
    {
        "": "nothing to change",
        "make the bowl blu": "Did you mean 'blue'",
        "frobnicate the bowl": "'frobnicate'",
        "make the cup blue": "nothing like 'the cup'.*bowl, plate",
        "remove the plate": "the goal needs it",
        "remove the distractors": "no distractors",
        "add a red bowl": "could not tell them apart",
        "add 10000 cubes": "at most 100",
        "make the bowl 3 m tall": "from 4 to 11 cm",
        "start the bowl on the plate": "before the robot had moved",
        "make the bowl blue or green": "'or'",
        "without moving the bowl": "both moves",
    }.items(),
)
def test_an_edit_that_cannot_be_made_says_why(request_, message):
    with pytest.raises(InputError, match=message):
        edited(BOWL, request_)


def test_word_soup_gives_a_task_or_an_input_error():
    rng = random.Random(0)
    tasks = [parse_sentence(sentence) for sentence in (BOWL, DRAWER, BESIDE, "cover the pot and open the fridge")]
    requests = [row[1] for row in EDITS] + ["make it 20% bigger", "add two distractors", "make the lid red"]
    spare = [*sorted(lexicon.RESERVED), "table", "bowl", "lid", "0", "make", "add", "start", "instead", "kitchen", "%"]
    accepted = 0
    for _ in range(500):
        words = " and ".join(rng.sample(requests, rng.randint(1, 2))).split()
        for _ in range(rng.randint(0, 2)):
            at = rng.randrange(len(words) + 1)
            words[at : at + rng.randint(0, 2)] = rng.sample(spare, rng.randint(0, 1))
        try:
            accepted += isinstance(edit_task(rng.choice(tasks), " ".join(words)), Task)
        except InputError:
            continue
    assert 40 < accepted < 450
