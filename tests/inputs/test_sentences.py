"""Any text is a task or an `InputError`, and how a sentence is typed does not change what it means."""

import random

from hypothesis import given, settings
from hypothesis import strategies as st

from simgen.core.errors import InputError
from simgen.tasks.language import parse_sentence
from simgen.tasks.spec import Task
from simgen.tasks.suites import built_in_suite, built_in_suites

SENTENCES = [sentence for name in built_in_suites() for sentence in built_in_suite(name).tasks.values()]
WORDS = sorted({word for sentence in SENTENCES for word in sentence.split()})
WORDS += [*"0 2 1e9 -3 ½ ² ٣ 99th ( ) , . ; ' \" not or it them other each then without except".split(), "9" * 400]  # noqa: SIM905
ROUNDS = 400


def read(text):
    try:
        return parse_sentence(text)
    except InputError:
        return None


def garbled(draw):
    words = draw.choice(SENTENCES).split()
    for _ in range(draw.randint(1, 3)):
        at, other = draw.randrange(len(words) + 1), draw.choice(SENTENCES).split()
        put = draw.choice([[], [draw.choice(WORDS)], other[draw.randrange(len(other)) :], words[at : at + 3] * 2])
        words[at : at + draw.randint(0, 2)] = put
    return " ".join(words)


def test_a_garbled_sentence_is_refused_or_gives_a_task_that_can_be_stored():
    draw = random.Random(0)
    tasks = [task for _ in range(ROUNDS) if (task := read(garbled(draw)))]
    assert 0 < len(tasks) < ROUNDS
    for task in tasks:
        assert Task.parse(task.model_dump(mode="json")) == task


@settings(derandomize=True, database=None, deadline=None, max_examples=100)
@given(st.text(st.characters(), max_size=20))
def test_any_characters_are_refused_or_kept_as_text(text):
    if task := read(f"lift the mug {text}"):
        assert Task.from_yaml(task.to_yaml()) == task


def test_letter_case_spacing_wrapping_and_a_pasted_mark_change_nothing():
    draw = random.Random(0)
    for sentence in draw.sample(SENTENCES, 25):
        typed = "".join(draw.choice([" ", "  ", "\t", "\xa0", "\r\n"]) if each == " " else each for each in sentence)
        clean, other = (
            parse_sentence(sentence),
            parse_sentence(f"\ufeff {draw.choice([str.upper, str.title])(typed)}\n"),
        )
        assert (other.scene, other.goal, other.order, other.keep) == (clean.scene, clean.goal, clean.order, clean.keep)


def test_a_line_break_ends_a_step_only_where_the_next_begins():
    assert parse_sentence("take the lid off\nthe pot").goal == parse_sentence("take the lid off the pot").goal
    steps = ["the can is on the plate", "the mug is on the tray", "open the top drawer", "put the mug in it"]
    lines, stops = parse_sentence("\n".join(steps)), parse_sentence(". ".join(steps))
    assert lines.replace(instruction=stops.instruction) == stops
