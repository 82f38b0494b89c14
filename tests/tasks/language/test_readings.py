import random
import re
import time

import pytest

from simgen.core.errors import InputError
from simgen.tasks.language import lexicon, paraphrase, parse_sentence
from simgen.tasks.spec import Task

# Model-written sentences, by the reading that they should have.
READINGS = {
    "inside(mug, top) closed(top)": [
        "put the mug in the drawer and close it",
        "  Could you PLEASE place the coffee mug inside the upper drawer, and shut it? Thanks!",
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
        "shut the upper drawer of the dresser and set the green bowl on top of it",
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
    "lifted(mug); start on(mug, plate)": ["pick up the mug from the plate", "get the mug that is on the plate"],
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
    "lifted(can)": ["lift the can off the table", "take the can off the table"],
    "lifted(box); start inside(box, bowl)": [
        "lift the box out of the bowl",
    ],
    "inside(mug, bottom) inside(can, top) closed(top) closed(bottom)": [
        "put the mug in the bottom drawer and the can in the top one, and close the cabinet"
    ],
    "inside(can, red_bowl) inside(mug, blue_bowl)": ["put the can in the red bowl and the mug in the blue one"],
    "inside(red_can, basket) on(blue_can, plate)": ["put the red can in the basket and the blue one on the plate"],
    "inside(box, bowl)": ["put the small box in the big bowl"],
    "on(small_box, large_box) lifted(can)": ["put the small box on the other one and lift the can"],
    "open(bottom)": ["pull out the bottom drawer", "open the white cabinet's bottom drawer"],
    "closed(bottom); start open(bottom)": ["push in the bottom drawer", "push the bottom drawer back in"],
    "on(can, table); start inside(can, top)": ["pull the can out of the drawer"],
    "inside(can, top)": ["put the can away in the drawer", "store the can in the drawer"],
    "on(can, tray) on(mug, tray)": [
        "put both the can and the mug on the tray",
        "put the can and the mug both on the tray",
    ],
    "next_to(can, plate)": ["put the can on the table next to the plate", "pick and place the can beside the plate"],
    "on(can, plate); keep still(bottle)": [
        "put the can on the plate and don't move the bottle",
        "put the can on the plate without moving the bottle",
        "Without moving the bottle, put the can on the plate",
    ],
    "next_to(can, mug); keep still(mug) still(box)": ["put the can next to the mug without moving it or the box"],
    # References by place.
    "inside(mug, basket); start between(mug, plate, can); not between(other_mug, plate, can)": [
        "pick up the mug between the plate and the can and drop it in the basket",
        "put the mug that is between the plate and the can in the basket",
    ],
    "lifted(mug); start next_to(other_mug, plate); not next_to(mug, plate)": [
        "lift the mug that is not next to the plate",
        "pick up the mug farthest from the plate",
    ],
    "inside(mug, tray); start next_to(mug, plate); not next_to(other_mug, plate)": [
        "put the mug next to the plate in the tray",
        "put the mug closest to the plate into the tray",
    ],
    "on(mug, plate); start next_to(plate, can); not next_to(other_plate, can)": [
        "put the mug on the plate next to the can"
    ],
    "on(mug, plate); start left_of(mug, other_mug)": [
        "put the left mug on the plate",
        "put the mug on the left on the plate",
        "take the leftmost mug and set it on the plate",
    ],
    "on(mug, plate); start left_of(plate, other_plate)": ["put the mug on the plate on the left"],
    "on(can, tray); start left_of(other_can_1, can) right_of(other_can_2, can)": [
        "put the can in the middle on the tray"
    ],
    "inside(lemon, bottom) closed(bottom); start behind(lemon, other_lemon)": [
        "put the lemon at the back in the bottom drawer of the dresser and shut it"
    ],
    "on(cup, plate); start on(cup, table.center); not on(other_cup, table.center)": [
        "take the cup from table center and put it on the plate",
        "move the cup in the middle of the table onto the plate",
    ],
    "on(cup, plate); start inside(cup, middle)": ["put the cup in the middle drawer of the oak cabinet on the plate"],
    "inside(can, bowl); start on(bowl, tray)": ["put the can in the bowl on the tray"],
    "on(left_cup, right_cup) on(right_cup, tray); start left_of(left_cup, right_cup)": [
        "stack the left cup on the right one and put them on the tray"
    ],
    "on(left_bowl, plate); start left_of(left_bowl, bowl)": [
        "There are two bowls. Put the one on the left on the plate."
    ],
    "on(box, table); start on(box, other_box)": [
        "put the top block on the table",
        "take the top block off the stack and put it on the table",
    ],
    "lifted(small_box)": ["pick up the smallest of the three cubes"],
    # Places.
    "on(spoon, table.back_left)": ["move the spoon to the upper left corner of the table"],
    "between(can, mug, bowl)": ["put the can between the mug and the bowl"],
    "left_of(can, bowl) behind(can, mug)": ["put the can to the left of the bowl and behind the mug"],
    "right_of(spoon, plate) left_of(fork, plate)": [
        "put the spoon to the right of the plate and the fork to the left",
        "put the spoon right of the plate and the fork left of the plate",
    ],
    "inside(pen, caddy.left_compartment)": [
        "put the pen in the left compartment of the desk caddy",
        "put the pen in the caddy's left compartment",
        "put the pen into the compartment on the left",
    ],
    "inside(can, shelf.top_shelf)": ["put the can on the shelf", "put the can on the upper shelf"],
    "on(can, shelf)": ["put the can on top of the shelf"],
    "under(can, shelf)": ["put the can underneath the shelf"],
    "on(can, cabinet)": ["put the can on top of the drawer"],
    "inside(can, bottom)": ["put the can in the cabinet in the bottom drawer", "put the can in the third drawer"],
    "inside(can, bin)": ["throw away the can", "toss the can in the trash"],
    # The other skills.
    "in_front_of(can, stove); keep grounded(can) ungrasped(can)": ["push the can to the front of the stove"],
    "on(box, table.right); start on(box, table.center); keep grounded(box)": ["slide the block right"],
    "inside(peg, hole)": ["insert the peg into the hole", "insert the peg"],
    "on(mug, mug_tree)": ["hang the mug on the mug tree", "hang up the mug"],
    "on(mug, rack)": ["hang the mug on the rack"],
    "turned_on(button)": ["press the button", "push the button down"],
    "on(pot, stove) turned_on(stove)": [
        "put the pot on the stove and turn it on",
        "put the saucepan on the burner and turn the knob",
    ],
    "turned_off(lamp); start turned_on(lamp)": [
        "switch the lamp off",
        "use the switch to turn off the lamp",
        "turn off the lamp by pressing the switch",
    ],
    "inside(cup, microwave) closed(microwave) turned_on(microwave)": [
        "put the cup in the microwave, close the door and press start"
    ],
    "open(fridge)": ["open the refrigerator door", "grasp the handle of the fridge and pull it open"],
    "open(pot); start closed(pot)": ["take the lid off the pot", "uncover the pot", "remove the pot's lid"],
    "closed(pot); start open(pot)": ["cover the pot", "put the lid on the pot", "cover the pot with the lid"],
    "on(lid, plate)": ["take the lid off the jar and put it on the plate"],
    "inside(ball, box) closed(box)": ["put the ball in the box and close the lid"],
    "upright(bottle); start lying(bottle)": [
        "stand the bottle up",
        "set the fallen bottle upright",
        "make the bottle stand up",
    ],
    "lying(bottle)": ["lay the bottle down", "put the bottle on its side", "knock the bottle over"],
    "upside_down(cup)": ["flip the cup", "turn the cup over", "turn the cup upside down"],
    "on(cup, plate) upside_down(cup)": ["put the cup on the plate upside down"],
    "clear_of(can, microwave) open(microwave); start blocking(can, microwave)": [
        "move the can out of the way and open the microwave"
    ],
    "on(can, tray) on(mug, plate); start on(can, plate) on(mug, tray)": [
        "The can is on the plate and the mug is on the tray. Swap them."
    ],
    "on(can, table) on(mug, table); start inside(can, basket) inside(mug, basket)": [
        "There are a can and a mug in the basket. Empty it.",
        "There is a can and a mug in the basket. Take everything out of the basket.",
    ],
    "on(green_box, red_box) on(blue_box, green_box)": ["make a tower with the red, green and blue blocks"],
    "inside(can, basket)": ["make sure the can is in the basket", "put the can away", "the can goes in the basket"],
    "inside(pan, shelf.top_shelf) under(bowl, shelf)": ["put the pan on the shelf and the bowl underneath it"],
    "on(phone, book)": ["put my phone on the book"],
    "next_to(cup, plate)": ["move the cup so that it is next to the plate"],
    "closed(jar); start closed(jar); order open(jar) closed(jar)": ["uncover the jar and cover it again"],
    "on(middle_cup, tray); start left_of(cup_1, middle_cup) right_of(cup_2, middle_cup)": [
        "put the second cup from the left on the tray"
    ],
    "on(sponge, table); start inside(sponge, middle)": ["pick sponge from middle drawer and place on counter"],
    "inside(sponge, basket)": [
        "grab the sponge and move to the basket",
        "pick up the sponge and set down in the basket",
    ],
    "upright(mug); start upside_down(mug)": ["flip the upside-down mug back over"],
    "right_of(box_2, box_1)": ["put the blocks in a row", "line up two cubes"],
    "lifted(bowl); start right_of(bowl, other_bowl)": ["lift the bowl that's farthest to the right"],
    "under(mug, coffee_machine)": ["put the mug under the coffee machine's spout"],
    "turned_off(stove); start turned_on(stove)": ["turn the stove knob to off", "turn off the heat"],
    # Counts.
    "inside(can_1, basket) inside(can_2, basket)": [
        "put both cans in the basket",
        "put 2 cans in the basket",
        "put a pair of cans in the basket one by one",
    ],
    "on(cup_1, plate_1) on(cup_2, plate_2) on(cup_3, plate_3)": ["put each cup on a plate", "put a cup on each plate"],
    "inside(can, basket) inside(box, basket); keep still(mug)": [
        "There is a can, a mug and a box. Put everything but the mug in the basket.",
        "There is a can, a mug and a box. Put everything in the basket except the mug.",
    ],
    # Sequences and constraints.
    "turned_on(lamp) on(can, plate); order turned_on(lamp) on(can, plate)": [
        "put the can on the plate after turning on the lamp",
        "after you have turned on the lamp, put the can on the plate",
        "before putting the can on the plate, turn on the lamp",
        "turn on the lamp before you put the can on the plate",
        "once the lamp is on, put the can on the plate",
        "put the can on the plate, but first turn on the lamp",
        "put the can on the plate, and turn on the lamp first",
        "1. turn on the lamp 2. put the can on the plate",
    ],
    "on(glass, tray); keep upright(glass)": [
        "move the glass to the tray, keeping it upright",
        "without tipping it over, put the glass on the tray",
    ],
    "open(top); keep untouched(vase)": ["open the drawer without touching the vase"],
    "inside(can, top) open(top)": ["put the can in the drawer and leave it open"],
    "inside(can, top) closed(top); start open(top) inside(can, bowl)": [
        "The drawer is open. There is a can in the bowl. Put the can in the drawer and close it."
    ],
}
SENTENCES = [sentence for group in READINGS.values() for sentence in group]


@pytest.mark.parametrize(("sentence", "expected"), [(s, r) for r, sentences in READINGS.items() for s in sentences])
def test_a_sentence_is_read_as(reading, sentence, expected):
    assert reading(sentence) == expected


THOROUGH = pytest.mark.parametrize("stride", [4, pytest.param(1, marks=pytest.mark.slow)])


def with_a_word_inserted(word, stride):
    """Each first sentence with the word at each `stride`-th place, and its task if it is accepted."""
    for number, (sentence, *_) in enumerate(READINGS.values()):
        words = sentence.split()
        for index in range((number + len(word)) % stride, len(words) + 1, stride):
            text = " ".join([*words[:index], word, *words[index:]])
            try:
                yield sentence, parse_sentence(text)
            except InputError:
                continue


@THOROUGH
def test_an_unknown_word_is_refused_or_reported(stride):
    accepted = [task for _, task in with_a_word_inserted("zorp", stride)]
    assert accepted
    assert [task.instruction for task in accepted if not any("zorp" in note for note in task.notes)] == []


@pytest.mark.parametrize("word", ["not", "never", "or", "twice", "halfway", "except", "no", "10 cm", "upside down"])
@THOROUGH
def test_a_word_that_changes_the_goal_is_never_dropped(word, stride):
    inserted = with_a_word_inserted(word, stride)
    unchanged = [task for said, task in inserted if task.replace(instruction=said) == parse_sentence(said)]
    # "flip it upside down" and "everything but not the mug" only say a thing twice.
    unchanged = [
        task for task in unchanged if "upside_down" not in task.to_yaml() and "but not" not in task.instruction
    ]
    assert [task.instruction for task in unchanged] == []


def test_every_paraphrase_reads_back_to_the_same_task():
    lacking = []
    for sentence, *_ in READINGS.values():
        task = parse_sentence(sentence)
        wordings = paraphrase(task, count=2)
        lacking += [] if wordings else [sentence]
        for other in map(parse_sentence, wordings):
            assert (other.goal, other.order, other.keep) == (task.goal, task.order, task.keep)
            assert set(other.scene.objects) == set(task.scene.objects)
    assert len(lacking) <= len(READINGS) // 20, lacking


def test_word_soup_gives_a_task_that_survives_its_file_or_an_input_error():
    rng = random.Random(0)
    spare = [*lexicon.VOCABULARY[::8], *sorted(lexicon.RESERVED), *sorted(lexicon.PARTS), *sorted(lexicon.POSITIONS)]
    spare += ["\0", "\ud800", "İ", "²", "${x}", "'", "'s", "\x85", "0", "1.5", "table", "the", "one"]
    accepted = 0
    for _ in range(1500):
        words = rng.choice([" and ", " then ", ", "]).join(rng.sample(SENTENCES, rng.randint(1, 3))).split()
        for _ in range(rng.randint(0, 3)):
            at = rng.randrange(len(words) + 1)
            words[at : at + rng.randint(0, 2)] = rng.sample(spare, rng.randint(0, 2))
        try:
            task = parse_sentence(" ".join(words))
        except InputError:
            continue
        accepted += 1
        if accepted % 10 == 0:
            assert Task.from_yaml(task.to_yaml()) == task
    assert 150 < accepted < 1350


@pytest.mark.parametrize(
    "unit", ["the can and ", "the can on ", "the lid of ", "red and ", "zorp ", "the can between the mug and ", "it, "]
)
def test_the_longest_sentence_takes_no_time(unit):
    text = ("put " + unit * 300)[:980].rsplit(" ", 1)[0] + " can in the bowl"
    start = time.process_time()
    try:
        parse_sentence(text)
    except InputError as error:
        assert not re.search("characters", str(error))  # noqa: PT017
    assert time.process_time() - start < 1
