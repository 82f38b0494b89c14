"""The docs' commands and Python are run as they stand, but for smaller budgets."""

import os
import re
import textwrap
from pathlib import Path

import pytest

import simgen
from simgen import CheckFailed
from simgen.tasks.suites import built_in_suites

ROOT = Path(__file__).parents[2]
SMALL_MARKET = {"base": "marketplace", "warm_up_weeks": 4, "shoppers": {"count": 2000}}

# What a line asks for is cut down to these, and where it leaves a key out, that is set to them.
MOST = {
    "generate": {"episodes": 1, "resolution": 64, "workers": 1},
    "design": {"workers": 1},
    "replay": {"resolution": 64},
    "fork": {"replicates": 1, "horizon": 2, "resolution": 64, "workers": 1},
    "train": {"steps": 1, "check_episodes": 1, "videos": 0, "threads": 1},
    "evaluate": {"episodes": 1, "videos": 0, "workers": 1},
    "company run": {"worlds": 1, "workers": 1},
    "company fidelity": {"worlds": 1, "workers": 1},
    "company bench": {"worlds": 1, "workers": 1},
    "company compare": {"worlds": 2, "weeks": 2, "workers": 1},
    "asset generate": {"count": 1, "workers": 1},
    "asset edit": {"steps": 2},
    "flywheel": {"rounds": 1, "workers": 1},
}
TINY_ROUNDS = {"steps": 1, "trained": 1, "proposals": 1, "episodes": 2, "held_out_episodes": 1, "final_episodes": 1}
# A server, a cluster, a screen, a user's own code, a model from the hub or a 3 GB extra.
ELSEWHERE = re.compile(
    r"://|^ray$|^view$|\w:\w|shap-e|depth-anything|^liquid|^pour |^warp$|^(bench|gallery|asset bench)$"
)


def shrunk(command, keys):
    keys = dict(keys)
    for key, most in MOST.get(command.name, {}).items():
        keys[key] = min(keys.get(key, most), most)
    keys |= {key: 1 for key in ("count", "trials", "resets", "test_episodes") if keys.get(key)}
    keys.pop("minutes", None)
    if command.name == "fork" and "arms" in keys:
        del keys["horizon"]  # An intervention may come late.
    if keys.get("task") in built_in_suites():
        keys["task"] = f"{keys['task']}/{min((ROOT / 'configs/task' / keys['task']).iterdir()).stem}"
    if command.name in ("company run", "company bench", "company compare"):
        keys.setdefault("market", SMALL_MARKET)
    if command.name == "train" and not Path(keys["task"]).is_dir():
        keys["settings"] = keys.get("settings", {}) | {"worlds": 2, "rollout": 8}
    if command.name == "flywheel":
        keys["settings"] = keys.get("settings", {}) | TINY_ROUNDS
    return keys


def files_in(command, keys):
    """The files and folders that it reads, as far as their names tell."""
    values = [each for key, value in keys.items() if key not in ("out", "lessons") for each in _listed(value)]
    found = [str(each) for each in values if re.search(r"^(runs/|my_|examples/)|\.[a-z0-9]+$", str(each))]
    found = [name for name in found if not re.fullmatch(r"[\d.]+", name) and "@" not in name]
    return found + [str(keys[key]) for key in ("path", "file", "folder", "meshes") if key in keys]


def _listed(value):
    return value if isinstance(value, list) else [value]


@pytest.fixture
def run(pages, tmp_path, monkeypatch):
    """Run a line, after any line of the docs that writes what it reads. Returns whether that could be done here."""
    monkeypatch.chdir(tmp_path)
    os.symlink(ROOT / "examples", "examples")
    makers = [each for page in pages.values() for each in page.commands() if "out" in each[1]]

    def provide(name):
        maker = next((each for each in makers if Path(name).is_relative_to(each[1]["out"])), None)
        return Path(name).exists() or bool(
            maker and not Path(maker[1]["out"]).exists() and line(*maker) and Path(name).exists()
        )

    def line(command, keys):
        words = [command.name, *(str(each) for value in keys.values() for each in _listed(value))]
        if any(map(ELSEWHERE.search, words)) or not all(map(provide, files_in(command, keys))):
            return False
        if "out" in keys and Path(keys["out"]).exists():
            keys = keys | {"out": f"{keys['out']}-again"}
        summary = command(**shrunk(command, keys))
        assert not summary.get("out") or Path(summary["out"], "report.html").is_file()
        return True

    line.provide = provide
    return line


def run_python(page, **names):
    """Its blocks in order, less those that need another library or are no statement."""
    names |= {"gym": pytest.importorskip("gymnasium"), "simgen": simgen}
    blocks = [code for code in page.blocks("python") if not re.search("from lerobot|^pose_position", code)]
    assert blocks
    for code in blocks:
        exec(textwrap.dedent(code), names)  # noqa: S102
    return names


def test_the_readmes_main_commands_run(pages, run):
    """The first line of each that needs nothing from elsewhere. The slow test runs them all."""
    waiting = {"generate", "train", "evaluate", "company run"}
    for command, keys in pages["README.md"].commands():
        if command.name in waiting and run(command, keys):
            waiting.remove(command.name)
    assert "generate" not in waiting


@pytest.mark.slow
def test_a_pages_commands_run(page, run):
    for command, keys in [] if {"reference", "extending.md"} & set(page.path.parts) else page.commands():
        try:
            run(command, keys)
        except CheckFailed as failure:
            pytest.fail(f"simgen {command.name} {keys}: {failure}")


@pytest.mark.parametrize(
    "name", ["environments", "firm", "firm_agents", "jobs", "language", "market", "randomization", "stress"]
)
def test_a_pages_python_runs(name, pages, run):
    run_python(pages[f"docs/{name}.md"])


def test_the_readmes_python_runs(pages, run):
    assert "env" in run_python(pages["README.md"])


def test_the_python_that_furnishes_a_scene_runs(pages):
    scene = simgen.scenes.Scene.parse({"setting": "kitchen", "objects": [{"id": "mug", "category": "mug"}]})
    assert len(run_python(pages["docs/objects.md"], scene=scene)["scene"].objects) == 50


@pytest.mark.slow
def test_the_python_that_uses_a_trained_policy_runs(pages, run):
    assert run.provide("runs/reach")
    assert run_python(pages["docs/training.md"])["obs"].any()


@pytest.mark.slow
def test_the_python_that_reads_datasets_runs(pages, run):
    simgen.generate("lift", episodes=4, cameras=[], out="runs/demo")
    simgen.generate("lift", episodes=1, cameras=[], format="minari", out="runs/states")
    assert run_python(pages["docs/dataset_formats.md"])["recorded"].success
