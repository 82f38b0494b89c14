import pytest

from simgen.core.errors import InputError
from simgen.tasks.language import lexicon, parse_sentence

REFUSALS = {
    "": "nothing to do",
    "please!": "nothing to do",
    "put the mgu in the drawer": "'mgu'",
    "put the mug in the drawr": "Did you mean 'drawer'",
    "put the gren mug on the plate": "Did you mean 'green'",
    "put the lfet mug on the plate": "Did you mean 'left'",
    "put the cleanest mug on the plate": "'cleanest' picks the object out",
    "juggle the mug": "'juggle'",
    "stir the milk in the cup": "'stir'.*No skill does that",
    "rotate the block to the left": "No goal is a heading",
    "put the mug on the plate 🙃": "'🙃'",
    "do not open the drawer": "not what to do",
    "put the mug not in the bowl": "'not in the bowl' says where it should not go",
    "lift the mug without dropping it": "'without dropping' cannot be checked",
    "put 10,000 cubes in the basket": "10,000 objects.*at most 100",
    "put a million cubes in the basket": "1,000,000 objects",
    "put 0 cubes in the basket": "no number of objects",
    "lift the can in a kitchen with 500 objects": "500 objects",
    "put the can in the bowl or the basket": "'or'.*one goal",
    "open the drawer halfway": "'halfway'",
    "press the button twice": "'twice'",
    "put the mug 5 cm left of the plate": "'5 cm'",
    "put the mug": "breaks off after 'put the mug'",
    "open the drawer and": "breaks off",
    "put the red blue green box on the plate": "'green' is one too many",
    "close it": "'it'",
    "lift the can and put them in the bowl": "'them'",
    "open the mug": "does not open",
    "turn on the mug": "nothing to press or switch",
    "take the lid of the mug": "has no lid",
    "hang the mug on the plate": "no hook",
    "put the pen in the top compartment": "left compartment, right compartment",
    "put the fridge into the mug": "fridge cannot be picked up or carried",
    "push the box": "Say where",
    "move the can out of the way": "in the way of",
    "put the mug left of and right of the plate": r"left_of\(mug, plate\) and right_of\(mug, plate\) cannot hold",
    "put the mug left of the plate and right of it": "cannot hold at once",
    "lift the can and the mug": "one thing at a time",
    "stack the red box on the blue box and lift the box": "could mean several",
    "put the can in the bowl and take it off the plate": "inside the bowl by then",
    "lift the can without moving the can": "both moves",
    "lay the bottle down, keeping it upright": "cannot both stay upright",
    "put the red box on the blue box and the blue box on the red box": "cannot",
    "put the can on the plate and the bowl": "needs a place",
    "put three cans on two plates": "2 places for 3 things",
    "lift the blue one": "what kind of thing",
    "open the top drawer and then the other one": "does not say which",
    "move the can from the tray into the tray": "already",
    "The drawer is open. Open the drawer.": "from the start",
    "reach the table": "only a place",
    "in the kitchen, put the can on the office desk": "one room",
    "lift the can and " * 10_000: "the most is 1,000",
}


@pytest.mark.parametrize(("sentence", "message"), REFUSALS.items(), ids=lambda text: text[:50])
def test_what_is_not_understood_is_named(sentence, message):
    with pytest.raises(InputError, match=message):
        parse_sentence(sentence)


def test_the_example_in_error_messages_works_and_keeps_its_words():
    with pytest.raises(InputError, match=lexicon.EXAMPLE):
        parse_sentence("dance")
    task = parse_sentence(lexicon.EXAMPLE, robot="mine.yaml")
    assert (task.instruction, task.robot) == (lexicon.EXAMPLE, "mine.yaml")
