import contextlib
import random

import pytest

from simgen.core.errors import CheckFailed, InputError
from simgen.tasks.build import complete
from simgen.tasks.language import parse_sentence
from simgen.tasks.planner import plan
from simgen.tasks.skills import SKILLS
from simgen.tasks.spec import Task
from simgen.world.predicates import PREDICATES, SYNONYMS


def steps(task):
    words = (" ".join([step.skill, *step.args]) for step in complete(task).plan)
    return "; ".join(words).replace("cabinet.", "").replace("_drawer", "")


def written(*goal, relations=()):
    def conditions(texts):
        return [{"predicate": predicate, "args": args} for predicate, *args in map(str.split, texts)]

    names = dict.fromkeys(name.split(".")[0] for text in (*goal, *relations) for name in text.split()[1:])
    objects = [{"id": name, "category": name.rstrip("123")} for name in names if name != "table"]
    scene = {"objects": objects, "relations": conditions(relations)}
    return Task.parse({"instruction": "a task", "scene": scene, "goal": conditions(goal)})


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("put the mug in the drawer and close it", "open top; pick mug; place mug top; close top"),
        ("put the mug and the can in the drawer", "open top; pick can; place can top; pick mug; place mug top"),
        ("take the can out of the bottom drawer", "open bottom; pick can; place can table"),
        (
            "move the can from the top drawer to the bottom drawer",
            "open top; pick can; place can table; close top; open bottom; pick can; place can bottom",
        ),
        ("lift the can, then open the drawer", "pick can; lift can; place can table; open top"),
        ("open the drawer and then close it", "open top; close top"),
    ],
)
def test_the_plan_has_the_steps_that_the_sentence_leaves_out(sentence, expected):
    assert steps(parse_sentence(sentence)) == expected


@pytest.mark.parametrize(
    ("task", "expected"),
    [
        (
            written("closed cabinet.top_drawer", "inside mug cabinet.top_drawer"),
            "open top; pick mug; place mug top; close top",
        ),
        (written("on box1 box2", "on box2 plate"), "pick box2; place box2 plate; pick box1; stack box1 box2"),
        (written("open cabinet.top_drawer", "open cabinet.bottom_drawer"), "open bottom; open top"),
        (written("closed cabinet.middle_drawer"), "close middle"),
        (written("lifted box", relations=["on can box"]), "pick can; clear can table; pick box; lift box"),
        (
            written("inside bowl microwave", "inside apple bowl", relations=["open microwave"]),
            "pick apple; place apple bowl; pick bowl; place bowl microwave.interior",
        ),
        (written("upright can"), "pick can; reorient can"),
        (written("upside_down box"), "pick box; reorient box; pick box; reorient box"),
        (written("under plate bowl"), "pick bowl; place bowl plate"),
        (written("under pan shelf"), "pick pan; place pan shelf.bottom_shelf"),
        (written("on mug mug_tree"), "pick mug; hang mug mug_tree"),
        (written("turned_on stove", "on pan stove"), "pick pan; place pan stove; turn stove.knob"),
        (written("on pan stove", relations=["on pot stove"]), "pick pot; clear pot table; pick pan; place pan stove"),
        (
            written("open cabinet.top_drawer", relations=["blocking can cabinet"]),
            "pick can; clear can cabinet; open top",
        ),
        (
            written("turned_on microwave", "closed microwave", "inside mug microwave"),
            "open_door microwave.door; pick mug; place mug microwave.interior; close_door microwave.door; "
            "press microwave.button",
        ),
        (
            written("inside can lidded_box"),
            "pick lidded_box_lid; take_lid_off lidded_box_lid lidded_box; pick can; place can lidded_box",
        ),
        (
            written("inside can fridge", "inside carton fridge", relations=["open fridge"]),
            "pick carton; place carton fridge.interior; pick can; place can fridge.interior",
        ),
    ],
)
def test_the_order_in_which_a_goal_is_written_does_not_matter(task, expected):
    assert steps(task) == expected


@pytest.mark.parametrize(
    ("goal", "message"),
    [
        (["still can"], "nothing to do"),
        (["inside fridge mug"], "fridge cannot be carried"),
        (["upright pen"], "lies flat"),
        (["on mug1 mug_tree", "on mug2 mug_tree"], "has one hook"),
        (["open pot"], "has no lid"),
        (["turned_on can"], "no knob, switch or button"),
        (["turned_off button"], "stays down"),
        (["hanging can mug_tree"], "no handle or eye"),
        (["under can stove"], "no space under"),
        (["upright can", "lying can"], "cannot hold at once"),
        (["on can table.middle"], "Unknown place"),
        (["next_to can table"], "only a surface"),
        (["on can table"], "nothing to do"),
        (["left_of can mug", "right_of can mug"], "cannot hold at once"),
        (["lifted can", "lifted mug"], "cannot hold at once"),
        (["on box1 box2", "on box2 box3", "on box3 box1"], "cannot each rest on the next"),
        (["inside can cabinet"], "name one of its parts: cabinet.bottom_drawer"),
        (["inside mug can"], "nothing can go inside can"),
        (["on can bottle"], "no surface"),
        (["lifted cabinet"], "cannot be carried"),
        (["open cabinet.top"], "Did you mean 'cabinet.top_drawer'"),
        (["insid can mug"], "Did you mean 'inside'"),
        (["on can"], "takes 2"),
        (["on can can"], "to itself"),
    ],
)
def test_a_goal_that_makes_no_sense_is_refused_with_the_reason(goal, message):
    with pytest.raises(InputError, match=message):
        steps(written(*goal))


def test_on_is_a_rim_for_what_is_wider_and_a_floor_for_what_is_shallow():
    assert steps(written("on plate mug")) == "pick plate; place plate mug"
    assert steps(written("on can bowl", "on box tray")).count("place") == 2


@pytest.mark.parametrize(
    ("goal", "relations"),
    [("inside box tray", ["inside box bowl", "on bowl tray"]), ("on can tray", ["inside can tray"])],
)
def test_a_goal_that_the_start_implies_never_becomes_an_episode(make_worlds, goal, relations):
    task = written(goal, relations=relations)
    worlds = make_worlds(task.replace(scene=task.scene.replace(size_spread=0)))
    with pytest.raises(CheckFailed, match="nothing to do"):
        worlds.reset(0, 0)


def test_what_is_to_be_kept_holds_at_the_start_or_is_refused():
    task = written("inside can cabinet.top_drawer")

    def keeping(predicate, name):
        return task.replace(keep=[{"predicate": predicate, "args": [name]}])

    assert steps(keeping("open", "cabinet.top_drawer")) == "pick can; place can top"
    with pytest.raises(InputError, match="would have to be moved"):
        keeping("still", "can")
    with pytest.raises(InputError, match="hand starts empty"):
        keeping("grasped", "can")


def test_any_conditions_give_a_plan_or_a_reason():
    draw = random.Random(0)
    things = ["box1", "box2", "mug", "bowl", "pot", "lid", "lidded_box", "plate", "pen"]
    hosts = [*things, "microwave", "stove", "shelf", "cabinet.top_drawer", "cabinet.bottom_drawer", "mug_tree", "table"]

    def condition():
        name = draw.choice([*PREDICATES, *SYNONYMS, *["on", "inside"] * 8])
        count = len(PREDICATES[name].roles) if name in PREDICATES else 1 + (name == "under")
        first = draw.choice(hosts if name in ("open", "closed", "turned_on") else things)
        return " ".join([name, first, *draw.sample([*hosts, "table.left"], count - 1)])

    planned = 0
    for _ in range(1500):
        goal, start = ([condition() for _ in range(draw.randint(least, 3))] for least in (1, 0))
        with contextlib.suppress(InputError):
            task = written(*goal, relations=start)
            if draw.random() < 0.3:
                task = task.replace(order=task.goal)
            milestones = plan(complete(task))
            assert all(step.skill in SKILLS and (step.until or index) >= index for index, step in enumerate(milestones))
            planned += 1
    assert planned > 100
