import shutil
from importlib.resources import files

import pytest

from simgen.core.errors import InputError
from simgen.tasks.build import complete
from simgen.tasks.library import load_task

BY_HAND = """\
format: simgen.task/1
instruction: put the red mug on the plate
robot: panda
scene:
  objects:
    - {id: plate, category: plate}
    - {id: mug, category: mug, color: red}
goal:
  - {predicate: on, args: [mug, plate]}
"""


@pytest.mark.parametrize(
    "saved",
    [
        BY_HAND.replace("\n", "\r\n").encode("utf-8-sig"),
        BY_HAND.encode("utf-16"),
        BY_HAND.replace("predicate: on", "predicate: true").encode(),
        BY_HAND.replace(": mug", ": Mug").replace(": red", ": RED").replace("panda", "Panda").encode(),
    ],
)
def test_a_file_as_people_save_it_is_the_same_task(tmp_path, saved):
    (tmp_path / "clean.yaml").write_text(BY_HAND)
    (tmp_path / "saved.yaml").write_bytes(saved)
    assert load_task(tmp_path / "saved.yaml") == load_task(str(tmp_path / "clean.yaml"))
    assert load_task(tmp_path / "saved.yaml").goal[0].predicate == "on"


def test_a_completed_task_survives_its_file(tmp_path):
    task = complete(load_task("take the red mug out of the bottom drawer, then close it"))
    task.save(tmp_path / "task.yaml")
    assert load_task(tmp_path / "task.yaml") == load_task(tmp_path) == task == complete(task)


def test_a_robot_file_is_found_beside_the_task_that_names_it(tmp_path):
    shutil.copy(str(files("simgen.configs") / "robot" / "panda.yaml"), tmp_path / "arm.yaml")
    (tmp_path / "task.yaml").write_text(BY_HAND.replace("robot: panda", "robot: arm.yaml"))
    assert load_task(tmp_path / "task.yaml").robot == str((tmp_path / "arm.yaml").resolve())


def test_a_built_in_name_may_be_spelt_as_its_environment():
    assert load_task("PickPlace") == load_task("pick-place") == load_task("pick_place")


@pytest.mark.parametrize(
    ("before", "after", "message"),
    [
        ("category: mug", "category: mugg", r"scene.objects\[1\].*Did you mean 'mug'"),
        ("color: red", "colour: red", "Did you mean 'color'"),
        ("color: red", "size: [8, 8, 9]", "in metres"),
        ("color: red", "mass: 1e-12", "mass.*0.001"),
        ("id: plate", "id: mug", "two objects"),
        ("[mug, plate]", "[mug, dish]", "Unknown object 'dish'"),
        ("id: mug", "id: 'a\"><b'", "pattern"),
        ("robot: panda", "robot: pand", "Did you mean 'panda'"),
    ],
)
def test_a_broken_file_names_its_fault(tmp_path, before, after, message):
    (tmp_path / "task.yaml").write_text(BY_HAND.replace(before, after))
    with pytest.raises(InputError, match=message):
        load_task(tmp_path / "task.yaml")


@pytest.mark.parametrize(
    ("source", "message"), [("pik_place", "Did you mean"), ("gone.yaml", "gone.yaml"), (3, "not 3")]
)
def test_what_is_no_task_is_named(source, message):
    with pytest.raises(InputError, match=message):
        load_task(source)
