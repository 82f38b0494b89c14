import json

import gymnasium as gym
import pytest

from simgen import commands
from simgen.cli import main
from simgen.core.errors import InputError
from simgen.tasks.library import load_task


def test_the_text_shows_every_entry_that_the_json_has(capsys):
    assert main(["list", "--json"]) == 0
    summary = json.loads(capsys.readouterr().out)
    assert summary == commands.list()
    assert main(["list"]) == 0
    sections = capsys.readouterr().out.strip().split("\n\n")
    shown = [[line.split()[0] for line in section.splitlines()[2:]] for section in sections]
    assert shown == [[entry["name"] for entry in entries] for entries in summary.values()]
    assert len(shown) == 13 and all(shown)


def test_each_task_is_listed_with_the_id_that_makes_it():
    for task in commands.list("tasks")["tasks"]:
        assert load_task(gym.spec(task["environment"]).kwargs["task"]).instruction == task["instruction"]


def test_the_listed_cameras_and_actions_are_an_environments_own():
    mode = commands.list("action_modes")["action_modes"][-1]
    env = gym.make("simgen/Reach-v0", action_mode=mode["name"], robot=mode["robot"], refine=False).unwrapped
    assert env.action_names == mode["action"]
    cameras = map(env.model.camera, range(env.model.ncam))
    listed = {camera["name"]: camera["field_of_view"] for camera in commands.list("cameras")["cameras"]}
    assert listed == {camera.name: camera.fovy[0] for camera in cameras}


@pytest.mark.parametrize(
    ("typed", "kind"), [("robot", "robots"), ("Colours", "colors"), ("action-modes", "action_modes")]
)
def test_a_kind_narrows_it_however_it_is_spelt(typed, kind):
    assert list(commands.list(typed)) == [kind]


def test_an_unknown_kind_lists_the_known_ones():
    with pytest.raises(InputError, match="Did you mean 'skills'.*cameras"):
        commands.list("skils")
