import pytest

from simgen.core.errors import InputError
from simgen.tasks.language import edit_task, paraphrase, parse_sentence
from simgen.tasks.spec import Task

SENTENCE = "pick up the green cup next to the plate, put it in the drawer, then close it without moving the glass"


def test_the_wordings_differ_and_depend_on_the_seed_alone():
    task = parse_sentence(SENTENCE)
    wordings = paraphrase(task, count=8, seed=1)
    assert len({text.lower() for text in (*wordings, SENTENCE)}) == 9
    assert wordings == paraphrase(task, count=8, seed=1) != paraphrase(task, count=8, seed=2)


def test_the_room_is_said_again():
    task = parse_sentence("put the can in the bowl in a kitchen with 12 objects")
    assert [parse_sentence(text).scene for text in paraphrase(task, count=3)] == [task.scene] * 3


def test_an_instruction_that_cannot_be_read_is_said_from_its_conditions():
    task = Task.from_yaml("""
        instruction: Breakfast is over!
        scene:
          objects:
            - {id: a, category: mug, color: red}
            - {id: b, category: mug, color: blue}
            - {id: chest, category: cabinet}
        goal:
          - {predicate: inside, args: [b, chest.bottom_drawer]}
          - {predicate: closed, args: [chest.bottom_drawer]}
        keep:
          - {predicate: still, args: [a]}
    """)
    wordings = paraphrase(task)
    assert len(wordings) == 8
    for other in map(parse_sentence, wordings):
        said = " ".join(map(str, (*other.goal, *other.keep)))
        assert said == "inside(blue_mug, cabinet.bottom_drawer) closed(cabinet.bottom_drawer) still(red_mug)"


def test_an_instruction_that_disagrees_with_the_goal_is_not_followed():
    task = parse_sentence("put the can in the bowl").replace(instruction="lift the can")
    assert {parse_sentence(text).goal for text in paraphrase(task)} == {task.goal}


def test_things_that_no_words_tell_apart_get_no_wording():
    task = parse_sentence("put both cans in the bowl")
    assert (
        paraphrase(
            task.replace(instruction="Do it.", goal=task.goal[1:], keep=[{"predicate": "still", "args": ["can_1"]}])
        )
        == ()
    )


def test_an_edited_task_is_worded_as_it_now_is():
    task = edit_task(parse_sentence("put the red can in the bowl"), "make the can green")
    wordings = paraphrase(task)
    assert wordings and all("green can" in text for text in wordings)


@pytest.mark.parametrize("count", [-1, 65, 2.5, True])
def test_a_bad_count_is_refused(count):
    with pytest.raises(InputError, match="paraphrases"):
        paraphrase(parse_sentence("lift the can"), count)
