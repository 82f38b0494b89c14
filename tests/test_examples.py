"""Every example runs."""

import re
import runpy
from pathlib import Path

import pytest

import simgen
from simgen.physics import gl

ROOT = Path(__file__).parents[1]
PRINTS = {
    "expert_rollouts.py": r"1[5-9] of 1\d episodes succeeded",
    "film_strip.py": "1600 by 400",
    "gallery.py": r"3 rooms and \d\d families",
    "own_agent.py": r"(?s)support to quality: \S+ leads, with \d+.*Against the default firm: [+-]\d",
    "price_experiment.py": r"changes profit by -?[\d,]+, give or take",
    "save_and_branch.py": r"1 times the friction: success\n0.002 times the friction: (?!success)",
}


@pytest.mark.parametrize("path", sorted((ROOT / "examples").glob("*.py")), ids=lambda path: path.name)
def test_an_example_does_what_it_says(path, tmp_path, monkeypatch, capsys):
    if "render" in path.read_text() and gl.backend() is None:
        pytest.skip("there is no working OpenGL")
    monkeypatch.chdir(tmp_path)
    runpy.run_path(str(path), run_name="__main__")
    assert re.search(PRINTS[path.name], capsys.readouterr().out)


every_task = pytest.mark.parametrize("path", sorted((ROOT / "examples").glob("*.yaml")), ids=lambda path: path.name)


@every_task
def test_an_example_task_is_solved(path, make_worlds, solve):
    worlds = make_worlds(path)
    assert any(worlds.reset(0, seed) and solve(worlds) == "success" for seed in (0, 1))


@pytest.mark.slow
@every_task
def test_an_example_task_is_accepted(path, tmp_path):
    assert simgen.design(path, out=tmp_path / "design")["tasks"][0]["accepted"]
