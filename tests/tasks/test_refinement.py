import pytest

from simgen.scenes.regions import MIN_SPAN
from simgen.tasks.build import complete
from simgen.tasks.language import parse_sentence
from simgen.tasks.library import built_in_tasks, load_task
from simgen.tasks.refinement import has_evidence, refine
from simgen.tasks.refinement.edits import edit_for
from simgen.tasks.refinement.trials import Failure


def with_object(task, name, **fields):
    objects = [item.replace(**fields) if item.id == name else item for item in task.scene.objects]
    return task.replace(scene=task.scene.replace(objects=objects))


def test_a_failed_round_leads_to_an_edit_that_works_on_new_seeds(make_worlds, solve):
    task = parse_sentence("put the can in the mug")
    result = refine(task)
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
        (parse_sentence("put the bowl in the mug"), "does not fit"),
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


def test_moving_a_region_into_reach_never_shrinks_it_below_the_least_span():
    stated = parse_sentence("lift the can")
    task = complete(stated)
    for _ in range(12):
        failure = Failure("out_of_reach", "can", "table", 0, {"can": (0.7, 0.3, 0)})
        task = task.replace(scene=edit_for(task, stated.scene, [failure]).scene)
    region = task.scene.object("can").region
    assert region.x[1] < 0.5
    assert min(region.x[1] - region.x[0], region.y[1] - region.y[0]) >= MIN_SPAN - 1e-9


def test_what_is_out_of_reach_on_furniture_is_mended_by_moving_the_furniture():
    stated = parse_sentence("put the mug in the basket and put the basket on the cabinet")
    starts = {"mug": (0.5, -0.2, 0), "basket": (0.4, -0.3, 0), "cabinet": (0.58, 0.6, 0)}
    edit = edit_for(complete(stated), stated.scene, [Failure("out_of_reach", "mug", "table", 2, starts)])
    assert len(edit.changes) == 2 and all("cabinet" in change for change in edit.changes)


@pytest.mark.parametrize("name", built_in_tasks())
def test_evidence_belongs_to_the_task_that_was_tried(name):
    task = load_task(name)
    assert has_evidence(task) and has_evidence(task.replace(instruction="in other words"))
    assert not has_evidence(task.replace(scene=task.scene.replace(size_spread=0.3)))
