import pytest

from simgen.assets import FAMILIES
from simgen.tasks.build import complete
from simgen.tasks.language import parse_sentence
from simgen.tasks.language.recall import instruction_holds
from simgen.tasks.proposers import sense
from simgen.tasks.proposers.identity import duplicates, families_of, identity
from simgen.tasks.proposers.invention import invent
from simgen.tasks.skills import MATERIAL_SKILLS, SKILLS


@pytest.fixture(scope="module")
def tasks():
    return invent(50, seed=0)


def test_inventions_are_distinct_and_spread_over_skills_families_rooms_and_horizons(tasks):
    plans = [complete(task).plan for task in tasks]
    assert len(tasks) == 50 and duplicates(tasks) == 0
    one_armed = {name for name, skill in SKILLS.items() if not skill.two_handed}
    assert {step.skill for plan in plans for step in plan} == one_armed - set(MATERIAL_SKILLS)
    assert len({family for task in tasks for family in families_of(task)}) >= 45
    assert {task.scene.setting for task in tasks} == {"table", "kitchen", "office", "workshop"}
    assert set(range(1, 9)) <= set(map(len, plans)) and max(map(len, plans)) >= 12


def test_each_instruction_reads_back_to_its_task(tasks):
    assert all(parse_sentence(task.instruction) == task for task in tasks)


def test_the_seed_decides_and_a_shorter_list_is_the_start_of_a_longer(tasks):
    assert invent(4, seed=0) == tasks[:4] != invent(4, seed=1)


def test_a_given_scene_is_kept_and_gives_only_what_it_affords():
    given = parse_sentence("put the hammer next to the toaster and the bread in the bowl")
    tasks = invent(25, seed=0, within=given)
    assert duplicates(tasks) == 0 and all(task.scene == given.scene and instruction_holds(task) for task in tasks)
    assert {c.args[0] for task in tasks for c in task.goal if c.predicate == "inside" and "toaster" in c.args} == {
        "bread"
    }


def test_a_scene_that_affords_few_tasks_gives_those_and_ends():
    tasks = invent(2000, seed=0, within=parse_sentence("turn on the lamp"))
    assert sorted(task.instruction for task in tasks) == ["turn off the lamp", "turn on the lamp"]


def test_common_sense_names_only_real_families():
    tables = [*sense._KINDS.values(), *sense._TAKES, *sense._TAKES.values()]
    words = " ".join([*tables, *sense.PILED, *sense.KEPT_UPRIGHT, *sense.FRAGILE]).split()
    assert set(words) - set(sense._KINDS) <= set(FAMILIES)


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("put the red can in the basket", "place the blue can into the basket with two distractors", True),
        ("stack the red box on the blue box", "stack the blue box on the green box", True),
        ("put the can next to the mug", "put the mug next to the can", True),
        ("put the can and the mug on the tray", "put the mug on the tray, then put the can on the tray", True),
        ("open the microwave", "open the microwave door", True),
        ("put the can in the basket", "put the mug in the basket", False),
        ("put the can left of the mug", "put the mug left of the can", False),
        ("push the box left of the mug", "put the box left of the mug", False),
        ("stack three boxes", "stack the red box on the blue box and the green box on the yellow box", False),
    ],
)
def test_a_duplicate_is_the_same_goal_over_the_same_families(one, other, same):
    assert (identity(parse_sentence(one)) == identity(parse_sentence(other))) == same
