import numpy as np
import pytest

from simgen.tasks.build import complete
from simgen.tasks.language import parse_sentence
from simgen.tasks.library import built_in_tasks, load_task
from simgen.tasks.refinement import Card, Lessons, as_stated, has_evidence, refine
from simgen.tasks.refinement.editor import Draft, describe
from simgen.tasks.refinement.mends import mends_for
from simgen.tasks.refinement.trials import CAUSES, Failure
from simgen.tasks.spec import Task


def with_object(task, name, **fields):
    objects = [item.replace(**fields) if item.id == name else item for item in task.scene.objects]
    return task.replace(scene=task.scene.replace(objects=objects))


@pytest.fixture(scope="module")
def mended():
    task = parse_sentence("put the can in the mug")
    return task, refine(task)


def test_a_failed_round_leads_to_an_edit_that_works_on_new_seeds(mended, make_worlds, solve):
    task, result = mended
    first = result.rounds[0]
    assert not first.passed and "does not fit" in first.diagnosis and "resized" in first.changes[0]
    assert result.accepted and has_evidence(result.task)
    assert result.task.goal == task.goal and result.task.scene.size_spread == 0.15
    worlds = make_worlds(result.task)
    for seed in range(900, 906):
        worlds.reset(0, seed)
        assert solve(worlds) == "success"


def test_a_stated_size_is_locked():
    task = with_object(parse_sentence("put the bottle in the bowl"), "bowl", size=(0.09, 0.09, 0.06))
    result = refine(task)
    assert result.accepted and result.task.scene.object("bowl").size == (0.09, 0.09, 0.06)
    assert result.task.scene.object("bottle").size[0] < 0.05


@pytest.mark.parametrize(
    ("task", "cause"),
    [
        (parse_sentence("put the basket in the mug"), "does not fit"),
        pytest.param(parse_sentence("put the bowl in the mug"), "does not fit", marks=pytest.mark.slow),
        (with_object(parse_sentence("lift the box"), "box", size=(0.12, 0.12, 0.12)), "no way to hold it"),
        (with_object(parse_sentence("lift the box"), "box", region={"x": (0.9, 1), "y": (0, 0.2)}), "no layout"),
    ],
)
def test_an_impossible_task_is_not_accepted_and_the_verdict_says_why(task, cause):
    result = refine(task)
    assert not result.accepted and result.task.evidence is None and cause in result.verdict


def test_without_edits_there_is_one_round():
    result = refine(parse_sentence("put the can in the mug"), edit=False)
    assert len(result.rounds) == 1 and not result.accepted


@pytest.mark.parametrize("cause", CAUSES)
def test_no_edit_narrows_a_spread_or_touches_the_goal_or_what_was_stated(cause):
    stated = with_object(parse_sentence("put the mug in the microwave with one distractor"), "mug", size=(0.08,) * 3)
    task = complete(stated)
    starts = {item.id: (item.region.x[1], item.region.y[0], item.region.yaw[0]) for item in task.scene.objects}
    others = ["table", *starts]
    drafts = [d for other in others for d in mends_for(Draft(task, stated), [Failure(cause, "mug", other, 1, starts)])]
    assert drafts or cause == "no_grasp"
    for draft in drafts:
        scene = draft.task.scene
        assert (draft.task.goal, scene.size_spread, scene.object("mug").size) == (task.goal, 0.15, (0.08,) * 3)
        for old, new in zip(task.scene.objects, scene.objects, strict=True):
            for axis in ("x", "y", "yaw"):
                assert np.ptp(getattr(new.region, axis)) >= np.ptp(getattr(old.region, axis)) - 0.002


def test_what_is_out_of_reach_on_furniture_is_mended_by_moving_the_furniture_away_from_the_failures():
    stated = parse_sentence("put the mug on the cabinet")
    task, starts = complete(stated), {"mug": (0.47, -0.25, 0), "cabinet": (0.58, 0.62, -1.57)}
    lower, nearer, *_ = mends_for(Draft(task, stated), [Failure("out_of_reach", "mug", "table", 1, starts)])
    assert describe(task, lower.task) == ["resized cabinet from 30 x 34 x 42 to 30 x 34 x 37 cm"]
    old, new = (each.scene.object("cabinet").region for each in (task, nearer.task))
    assert new.x[0] < old.x[0] and new.y[0] < old.y[0]


def test_an_obstacle_that_may_not_be_moved_in_the_scene_is_cleared_by_the_plan():
    def fixed(name, category, size, x, y):
        return {"id": name, "category": category, "size": size, "region": {"x": [x, x], "y": [y, y], "yaw": [0, 0]}}

    objects = [fixed("pen", "pen", None, 0.5, 0), fixed("wall", "box", [0.16, 0.04, 0.12], 0.5, 0.034)]
    scene = {"objects": objects, "clearance": 0.005, "size_spread": 0}
    result = refine(
        Task.parse({"instruction": "lift", "scene": scene, "goal": [{"predicate": "lifted", "args": ["pen"]}]})
    )
    assert result.accepted and result.rounds[0].failures.keys() == {"blocked"}
    assert result.task.detours and [step.skill for step in result.task.plan][-3:] == ["clear", "pick", "lift"]
    assert [item.region for item in result.task.scene.objects] == [
        item.region for item in result.rounds[0].task.scene.objects
    ]


def test_each_failure_is_a_card_that_fails_again_and_says_whether_its_edit_mended_it(mended):
    first = mended[1].rounds[0]
    assert len(first.cards) >= first.trials - first.successes > 0
    for card in first.cards:
        stored = Card.from_yaml(card.to_yaml())
        failure = stored.replay()[0]
        assert stored.matches(failure) and not stored.replace(step=card.step + 1).matches(failure)
    assert any(card.edit == first.changes and card.mended for card in first.cards)


def test_a_lesson_survives_its_file_and_changes_only_what_was_not_stated(mended):
    task, result = mended
    lessons = Lessons.from_yaml(Lessons().merged(result.learned).to_yaml())
    assert describe(complete(task), lessons.applied(Draft(complete(task), task)).task)
    stated = with_object(with_object(task, "can", size=(0.06, 0.06, 0.1)), "mug", size=(0.08,) * 3)
    taught = lessons.applied(Draft(complete(stated), stated))
    assert (taught.item("can").size, taught.item("mug").size) == ((0.06, 0.06, 0.1), (0.08,) * 3)


@pytest.mark.slow
def test_a_lesson_starts_a_later_task_at_the_mend_and_yields_to_what_is_stated():
    lessons = Lessons.from_yaml(
        Lessons().merged(refine(parse_sentence("put the plate in the basket")).learned).to_yaml()
    )
    later = parse_sentence("put a plate in the basket and lift the box")
    taught = refine(later, seed=1, lessons=lessons)
    assert taught.recalled and taught.accepted and len(taught.rounds) < len(refine(later, seed=1).rounds)
    stated = with_object(later, "basket", size=(0.3, 0.3, 0.09))
    assert lessons.applied(Draft(complete(stated), stated)).item("basket").size == (0.3, 0.3, 0.09)


def test_what_design_chose_is_open_again_unless_the_file_was_edited():
    designed = refine(with_object(parse_sentence("put the can in the basket"), "can", size=(0.05, 0.05, 0.08))).task
    can, basket = as_stated(designed).scene.objects
    assert can.size == (0.05, 0.05, 0.08) and (basket.size, basket.region, can.region) == (None, None, None)
    edited = with_object(designed, "basket", size=(0.3, 0.2, 0.1))
    assert as_stated(edited) == edited


@pytest.mark.parametrize("name", built_in_tasks())
def test_evidence_belongs_to_the_task_that_was_tried(name):
    task = load_task(name)
    assert has_evidence(task) and has_evidence(task.replace(instruction="in other words"))
    assert not has_evidence(task.replace(scene=task.scene.replace(size_spread=0.3)))
