"""LIBERO's instructions against its own goals. The file is not part of the repository, so this may be skipped."""

import csv
import os
import re
from pathlib import Path

import pytest

from simgen.core.errors import InputError
from simgen.tasks.language import parse_sentence

FILE = Path(os.environ.get("SIMGEN_INSTRUCTIONS", Path(__file__).parents[4] / "shared/data/instructions.tsv"))
PREDICATES = {
    "Open": "open",
    "Close": "closed",
    "Turnon": "turned_on",
    "Turnoff": "turned_off",
    "On": "on",
    "In": "inside",
}
# What LIBERO's regions are here: a predicate in place of its own, and a part.
REGIONS = {
    r"cabinet_\d_(top|middle|bottom)_region": (None, r"\1_drawer"),
    r"caddy_\d_(\w+)_contain_region": (None, r"\1_compartment"),
    r"shelf_\d_top_region": (None, "top_shelf"),
    r"shelf_\d_bottom_region": ("under", ""),
    r"table_\w+_left_region": ("left_of", ""),
    r"table_\w+_right_region": ("right_of", ""),
}


def expected(goal):
    for predicate, *names in (term.split() for term in re.findall(r"\((.*?)\)", goal)):
        predicate, part = PREDICATES[predicate], ""
        for pattern, (other, template) in REGIONS.items():
            if match := re.search(pattern, names[-1]):
                predicate, part = other or predicate, match.expand(template)
        yield predicate, names, part


def is_named(item, name):
    """Whether an object's id, less its place and colours, is in LIBERO's name for it."""
    words = set(item.id.split("_")) - {"left", "right", "front", "middle", "back", "1", "2", item.color, item.accent}
    return all(word in name for word in words)


def is_met(task, goal):
    """Each of LIBERO's conditions has one of its own here. An extra one may only be an opening that was asked for."""
    left = list(task.goal)
    for predicate, names, part in expected(goal):
        for each in left:
            same = each.predicate == predicate and each.args[-1].partition(".")[2] == part
            if same and all(is_named(task.scene.object(arg), name) for arg, name in zip(each.args, names, strict=True)):
                left.remove(each)
                break
        else:
            return False
    return all(each.predicate == "open" and "open" in task.instruction.lower() for each in left)


@pytest.mark.skipif(not FILE.exists(), reason="set SIMGEN_INSTRUCTIONS to a file of instructions and goals")
def test_instructions_get_their_goals_unless_the_goal_has_more_than_they_say():
    with FILE.open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    missed = []
    for row in rows:
        try:
            missed += [] if is_met(parse_sentence(row["instruction"]), row["goal"]) else [row]
        except InputError:
            missed.append(row)
    print(f"{len(rows) - len(missed)} of {len(rows)} have the right goal")
    assert [row for row in missed if "Turnon" not in row["goal"] or "turn" in row["instruction"]] == []
