import pytest

from simgen.tasks.language import parse_sentence
from simgen.tasks.proposers.identity import identity
from simgen.tasks.proposers.workbench import Workbench
from simgen.tasks.refinement import refine

CAN = {"id": "can", "category": "can"}
SPEC = {"scene": {"objects": [CAN]}, "goal": [{"predicate": "lifted", "args": ["can"]}]}


@pytest.mark.parametrize(
    ("tool", "given", "message"),
    [
        ("delete", "", "Unknown tool"),
        (["run"], "", "Unknown tool"),
        ("run", "", "no task yet"),
        ("build", 3, "text or a task spec"),
        ("build", "pick_place", "Error"),
        ("build", "lift the mug", "An earlier task"),
        ("build", SPEC | {"robot": "arm.yaml"}, "Unknown key 'robot'"),
        ("build", SPEC | {"evidence": {}}, "Unknown key 'evidence'"),
        ("build", SPEC | {"scene": {"objects": [CAN], "size_spread": 0}}, "less randomisation"),
        ("build", SPEC | {"scene": {"objects": [CAN | {"size": [9, 9, 9]}]}}, "out of range"),
        ("inspect", "mugg", "Did you mean 'mug'"),
    ],
)
def test_a_models_mistake_is_answered_with_its_cause(tool, given, message):
    answer = Workbench("panda", refine, {identity(parse_sentence("lift the red mug"))}).use(tool, given)
    assert answer.startswith("Error") and message in answer


def test_only_the_very_task_that_was_solved_can_be_finished_and_its_goal_is_locked():
    bench = Workbench("panda", lambda task: refine(task, edit=False))
    assert "top_drawer" in bench.use("inspect", "cabinet")
    assert bench.use("build", "put the can in the mug").startswith("Built")
    assert "Only a task that the expert has solved" in bench.use("finish", "")
    assert bench.use("run", "").startswith("Not solved")
    assert "Only a task that the expert has solved" in bench.use("finish", "")
    for tool, easier in (("build", SPEC), ("revise", SPEC), ("revise", "replace the mug with a basket")):
        assert "locked" in bench.use(tool, easier)
    assert bench.use("revise", "make the can 35% smaller and make the mug 25% bigger").startswith("Built")
    assert bench.use("run", "").startswith("Solved")
    bench.use("revise", "make the can blue")
    assert "Only a task that the expert has solved" in bench.use("finish", "") and bench.finished is None
