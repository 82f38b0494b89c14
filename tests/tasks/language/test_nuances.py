"""Sentences in which one word decides the goal. They are model-written and model-labelled."""

import pytest

from simgen.core.errors import InputError
from simgen.tasks.language import edit_task, paraphrase, parse_sentence

PRONOUNS = {
    "put the pen and the key in the jar and put the lid back on": "inside(pen, jar) inside(key, jar) closed(jar)",
    "put the pot on the stove and put the lid on it": "on(pot, stove) closed(pot)",
    "put the pen in the box and put the lid on": "inside(pen, box) closed(box)",
    "put the book on the tray, the pen left of the tray, the mug right of it": "on(book, tray) left_of(pen, tray) "
    "right_of(mug, tray)",
    "put the bowl on the plate, the cup left of it and the can behind it": "on(bowl, plate) left_of(cup, bowl) "
    "behind(can, bowl)",
    "put the cup left of the bowl and the can left of it": "left_of(cup, bowl) left_of(can, cup)",
    "put the pen in the mug and the can beside it": "inside(pen, mug) next_to(can, mug)",
    "put the red cube on the tray and the blue cube on top of it": "on(red_box, tray) on(blue_box, red_box)",
    "take the cup off the plate and put the pear there": "on(cup, table) on(pear, plate)",
    "put the pen in the top drawer and open the bottom one": "inside(pen, top) open(bottom)",
    "put the lid on the jar and take it off again": "open(jar)",
    "close the pot and put the lid of the jar on the tray": "closed(pot) on(jar_lid, tray)",
    "put the lid on the jar and then put it on the tray": "on(lid, tray)",
}
STACKS = {
    "stack the bowls with the green one on top": "on(green_bowl, bowl)",
    "stack the red and blue cubes with the red one on top": "on(red_box, blue_box)",
    "stack the red and blue cubes so that the blue one is at the bottom": "on(red_box, blue_box)",
    "stack the cubes: blue on top, red in the middle, green at the bottom": "on(red_box, green_box) "
    "on(blue_box, red_box)",
    "stack three bowls from biggest to smallest": "on(medium_bowl, large_bowl) on(small_bowl, medium_bowl)",
    "stack the cubes by size, largest on top": "on(large_box, small_box)",
}
PLACES = {
    "put the pen in the bottom of the cabinet": "inside(pen, bottom)",
    "put the pen in the back of the caddy": "inside(pen, caddy.back_compartment)",
    "put the pen at the back of the middle drawer": "inside(pen, middle)",
    "open the first drawer from the bottom": "open(bottom)",
    "put the cup and the can on either side of the tray": "left_of(cup, tray) right_of(can, tray)",
    "put the pen and the can in the mug and the bin respectively": "inside(pen, mug) inside(can, bin)",
    "put the red and blue cubes in the matching bowls": "inside(red_box, red_bowl) inside(blue_box, blue_bowl)",
    "put the pen in the mug but the can on the tray": "inside(pen, mug) on(can, tray)",
    "put the pen in the bin, and the can as well": "inside(pen, bin) inside(can, bin)",
    "lay the bottle on the tray": "on(bottle, tray) lying(bottle)",
    "move the pen to the far left corner of the table": "on(pen, table.back_left)",
    "put the cup on the saucer, next to the jar": "on(cup, saucer)",
    "take the cup to the coaster": "on(cup, coaster)",
    "put the pen in the three-drawer cabinet": "inside(pen, top)",
    "put the pen in the right-most mug": "inside(pen, mug)",
    "put the taller of the two cups in the shorter one": "inside(tall_cup, short_cup)",
    "lay the spoon on the tray": "on(spoon, tray)",
}
STEPS = {
    "flip the cup and put it on the tray. Do the same with the bowl": "upside_down(cup) on(cup, tray) "
    "upside_down(bowl) on(bowl, tray)",
    "put the pen in the drawer and make sure it's closed": "inside(pen, top) closed(top)",
    "make sure the lamp is on and the fridge is shut": "turned_on(lamp) closed(fridge)",
    "make sure the lamp is on. The fridge is shut.": "turned_on(lamp)",
    "clear the jar out of the way and open the fridge": "clear_of(jar, fridge) open(fridge)",
    "step 1: press the button. STEP 2: open the fridge": "turned_on(button) open(fridge)",
    "with the fridge open, put the jar inside": "inside(jar, fridge)",
    "I want the jar placed on the tray": "on(jar, tray)",
    "lift whichever cup is behind the jar": "lifted(cup)",
    "move the contents of the bin to the tray": "on(can, tray) on(box, tray) on(apple, tray)",
    "make sure the pen is out of the mug": "on(pen, table)",
    "the lid should be off the jar": "open(jar)",
    "Lay the table: put the cup on the plate": "on(cup, plate)",
    "Clear the table: put the pen in the bin": "inside(pen, bin)",
    "STUDY_SCENE7_put_the_pen_in_the_mug_demo.hdf5": "inside(pen, mug)",
}
GOALS = PRONOUNS | STACKS | PLACES | STEPS
REFUSALS = {
    "hold the cup over the plate": "'over the plate'.*Nothing hovers",
    "push the cup off the table": "'off the table' is no goal",
    "lift the second smallest bowl": "counts by size",
    "put -2 cups on the tray": "'-2'",
    "put three of the two cups on the tray": "more than there are",
    "stack the red and blue cubes with the green one on top": "'the green one'",
    "stack five bowls from largest to smallest": "three sizes",
    "put three cups on either side of the tray": "needs two things",
    "put the pen, the can and the cup in the mug and the bin respectively": "as many places as things",
    "lift the matching cup": "can only say where a thing goes",
    "Make the opposite true: put the pen in the mug": "'opposite'",
    "with the spoon, push the can left": "names a tool",
    "lift the cup and keep the pen out of the bin": "'out of the bin' says where it should not be",
    "boil the egg in the pot": "'boil'",
    "close the pot and take the lid off the jar": "could be that of the pot or of the jar",
}


@pytest.mark.parametrize(("sentence", "goal"), GOALS.items())
def test_the_deciding_word_reaches_the_goal(reading, sentence, goal):
    assert reading(sentence).split(";")[0] == goal


@pytest.mark.parametrize(("sentence", "message"), REFUSALS.items())
def test_a_word_that_cannot_reach_the_goal_is_named(sentence, message):
    with pytest.raises(InputError, match=message):
        parse_sentence(sentence)


@pytest.mark.parametrize("sentence", [*STACKS, *PLACES])
def test_paraphrases_keep_the_deciding_word(sentence):
    task = parse_sentence(sentence)
    assert {parse_sentence(text).goal for text in paraphrase(task, count=2)} == {task.goal}


@pytest.mark.parametrize("sentence", ["open and close the drawer", "turn the lamp on and off"])
def test_steps_that_share_an_object_are_both_in_the_order(sentence):
    task = parse_sentence(sentence)
    first, second = task.order
    assert (first.args, task.goal) == (second.args, (second,))
    assert first.predicate in ("open", "turned_on")


def test_a_title_is_reported_and_builds_no_room():
    task = parse_sentence("KITCHEN_SCENE2_open_the_fridge")
    assert len(task.scene.objects) == 1
    assert any("'KITCHEN_SCENE2'" in note for note in task.notes)


def test_what_is_said_to_be_off_or_out_does_not_start_on_or_in(reading):
    assert reading("The lid is off the jar. Close the jar.") == "closed(jar); start open(jar)"
    assert reading("The pen is out of the mug. Put it in the mug.") == "inside(pen, mug)"


def test_only_keeps_the_rest_still(reading):
    assert reading("put only the red cup on the tray") == "on(cup, tray); keep still(other_cup)"


def test_some_of_a_number_leaves_the_rest_in_the_scene():
    task = parse_sentence("put two of the four cups on the tray")
    assert (len(task.goal), sum(item.category == "cup" for item in task.scene.objects)) == (2, 4)


def test_a_thing_told_by_what_it_holds_has_an_empty_double(reading):
    task = parse_sentence("put the mug with the pen in it on the tray")
    assert reading(task) == "on(mug, tray); start inside(pen, mug)"
    assert task.scene.object("other_mug").category == "mug"


def test_an_edit_that_forbids_a_step_takes_it_back():
    task = edit_task(parse_sentence("put the pen in the drawer and close it"), "don't close the drawer")
    assert "closed" not in {each.predicate for each in (*task.goal, *task.order)}
    assert parse_sentence(task.instruction).goal == task.goal


def test_an_edit_drops_no_count():
    task = parse_sentence("put the pen in the bin")
    assert edit_task(task, "turn the pen into a spoon").instruction == "put the spoon in the bin"
    with pytest.raises(InputError, match="'two spoons'"):
        edit_task(task, "replace the pen with two spoons")
