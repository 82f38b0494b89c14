"""Every other kind of file that an earlier simgen wrote must keep opening, and keep its use. See make.py."""

import json
import re
import runpy
import shutil
import zipfile
from pathlib import Path

import gymnasium as gym
import numpy as np
import pyarrow.parquet as pq
import pytest

import simgen
from simgen.assets.shapes.model import load_shape_model
from simgen.assets.shelf import load_assets, offering
from simgen.commands.lessons_file import read_lessons
from simgen.core.llm import Endpoint, LanguageModel
from simgen.physics import sph
from simgen.robostress import load_stress
from simgen.studies.firm.comparing import load_arms as load_comparison
from simgen.studies.fork import arms
from simgen.studies.fork.company.interventions import INTERVENTIONS as OF_A_COMPANY
from simgen.studies.fork.intervention import parse_intervention
from simgen.studies.fork.robot.interventions import INTERVENTIONS as OF_A_ROBOT
from simgen.tasks.library import load_task, members
from simgen.tasks.refinement import has_evidence
from simgen.tasks.refinement.cards import Card

HERE = Path(__file__).parent
SETS = sorted(path.parent for path in HERE.glob("*/observations.json"))

pytestmark = pytest.mark.filterwarnings("ignore:This run may drift")


@pytest.fixture(params=SETS, ids=lambda path: path.name)
def samples(request):
    return request.param


def stored(path):
    return json.loads(path.read_text())


def test_every_format_and_every_kind_of_checkpoint_has_a_sample():
    sources = (file for folder in ("engine", "assets", "policies") for file in (HERE.parents[1] / folder).rglob("*.py"))
    source = "".join(file.read_text("utf-8") for file in sources)
    wanted = {*re.findall(r'"(simgen\.\w+/\d+)"', source), *re.findall(r'\bKIND(?:: \S+)? = "(\w+)"', source)}
    found = set()
    for file in (file for samples in SETS for file in samples.rglob("*") if file.is_file()):
        data = file.read_bytes()
        if file.suffix == ".simgen":
            data = zipfile.ZipFile(file).read("checkpoint.json")
            found.add(json.loads(data)["kind"])
        found.update(stamp.decode() for stamp in re.findall(rb"simgen\.\w+/\d+", data))
    assert len(wanted) > 30 and wanted - found == set(), "Add a part to make.py, and a test here."


def test_no_command_key_public_name_or_field_has_gone_and_no_default_of_a_file_has_changed(samples):
    then, now = stored(samples / "interface.json"), runpy.run_path(str(HERE / "make.py"))["present_interface"]()
    assert set(then["names"]) - set(now["names"]) == set()
    for field, default in then["defaults"].items():
        assert field in now["defaults"], field
        assert _holds(now["defaults"][field], default), field


def _holds(now, then):
    """Whether they are equal, but for keys that were added."""
    if isinstance(now, dict) and isinstance(then, dict):
        return all(key in now and _holds(now[key], value) for key, value in then.items())
    if isinstance(now, list) and isinstance(then, list):
        return len(now) == len(then) and all(map(_holds, now, then))
    return now == then


@pytest.mark.parametrize("name", ["vector", "many_tasks", "markets", "worn", "two_arms", "wheeled", "hand", "rope"])
def test_a_checkpoint_of_any_environment_resumes_where_it_was_and_steps(samples, name):
    env = simgen.resume(samples / f"checkpoints/{name}.simgen")
    before = env.observe()
    np.testing.assert_allclose(before, stored(samples / "checkpoints/observations.json")[name], rtol=1e-5, atol=1e-6)
    after, _, terminated, truncated, _ = env.step(simgen.expert(env)(before))
    assert not np.any(terminated | truncated) and not np.array_equal(after, before)


@pytest.mark.parametrize("name", ["liquid", pytest.param("warp", marks=pytest.mark.slow)])
def test_a_checkpoint_that_needs_an_extra_to_step_resumes_where_it_was(samples, name, monkeypatch):
    monkeypatch.setattr(sph, "require_genesis", lambda: None)
    seen = simgen.resume(samples / f"checkpoints/{name}.simgen").observe()
    expected = stored(samples / "checkpoints/observations.json")[name]
    np.testing.assert_allclose(seen.tolist(), expected, rtol=1e-5, atol=1e-6)


def test_a_bare_market_and_a_firm_in_mid_turn_go_on(samples):
    market = simgen.resume(samples / "checkpoints/bare_market.simgen")
    assert market.week == 1 and market.step().rows("sales")
    env = simgen.resume(samples / "checkpoints/firm_env.simgen")
    for _ in env.agent_iter():
        env.step(None if env.last()[2] else [{"tool": "done"}])
    assert env.firm.market.week == 3


@pytest.mark.parametrize("name", ["robot_fork", "company_fork"])
def test_a_branch_of_a_fork_is_forked_again(samples, name, tmp_path):
    keys = {"arms": {"nothing": []}, "replicates": 1, "horizon": 1, "cameras": [], "workers": 1}
    summary = simgen.fork(samples / name, episode=1, out=tmp_path, **keys)
    assert summary["arms"][0]["effect"] == 0
    assert len(summary["lineage"]) == len(stored(samples / name / "summary.json")["lineage"]) + 1


def test_finished_jobs_are_found_done_and_a_training_run_goes_on(samples, tmp_path):
    world = {"market": samples / "company_run/market.yaml", "env": {"weeks": 2}}
    out = shutil.copytree(samples / "evaluation", tmp_path / "evaluation")
    summary = simgen.evaluate("minicorp", policy="idle", episodes=2, out=out, **world)
    assert summary == stored(samples / "evaluation/summary.json") | {"out": str(out)}
    assert pq.read_table(out / summary["table"]).num_rows == 2

    before = stored(samples / "training/summary.json")
    keys = {"settings": before["settings"], "check_episodes": 1, "device": "cpu", "extend": samples / "training"}
    longer = simgen.train("minicorp", steps=2 * before["steps"], out=tmp_path / "longer", **keys, **world)
    assert longer["steps"] >= 2 * before["steps"] and longer["curve"][: len(before["curve"])] == before["curve"]


def test_an_imitation_run_goes_on(samples, tmp_path):
    before = stored(samples / "imitation/summary.json")
    keys = {"settings": before["settings"], "check_episodes": 1, "videos": 0, "threads": 1, "device": "cpu"}
    longer = simgen.train(
        samples / "lerobot", steps=before["steps"] + 1, extend=samples / "imitation", out=tmp_path, **keys
    )
    assert longer["steps"] > before["steps"] and longer["curve"][: len(before["curve"])] == before["curve"]


def test_a_design_its_evidence_card_and_its_lessons_open(samples):
    assert has_evidence(load_task(samples / "design"))
    (file,) = (samples / "design/cards").glob("*.yaml")
    card = Card.load(file)
    assert card.task.instruction == "put the can in the mug" and card.cause
    assert simgen.resume(file.with_suffix(".simgen")).task.instruction == card.task.instruction
    assert any(lesson.changes for lesson in read_lessons(samples / "lessons.yaml").lessons)


def test_a_cached_reply_is_found_again_and_calls_nothing(samples, monkeypatch):
    monkeypatch.delattr(LanguageModel, "_ask")
    model = LanguageModel(Endpoint("http://127.0.0.1:1/v1", "scripted", 1), samples / "replies")
    assert model.reply([{"role": "user", "content": "Hello?"}]) == "Hello."


def test_an_imported_robot_and_imported_assets_are_still_worked(samples, make_worlds, solve):
    assert [asset.name for asset in load_assets(samples / "assets")] == ["side_board", "spool"]
    with offering(samples / "assets"):
        drawer = load_task("open the drawer of the side board")
    for task in (load_task("lift", str(samples / "robot.yaml")), load_task(samples / "task_with_asset.yaml")):
        worlds = make_worlds(task)
        worlds.reset(0, 0)
        assert solve(worlds) == "success"
    assert drawer.scene.assets[0].parts


def test_a_shape_model_gives_the_answer_that_it_gave(samples):
    expected = np.array(stored(samples / "shape_model/answer.json"))
    answer = load_shape_model(samples / "shape_model").denoise(np.ones_like(expected), 0.5, ["puck"])
    np.testing.assert_allclose(answer, expected, atol=1e-4)


def test_the_files_that_people_write_load(samples):
    assert {fault.kind for fault in load_stress(samples / "stress.yaml").faults} >= {"friction", "backlash", "gravity"}
    assert list(members(samples / "suite.yaml")) == ["sentence", "file", "built_in"]
    assert len(load_comparison(samples / "comparison.yaml")) > 1
    for world, kinds in (("robot", OF_A_ROBOT), ("company", OF_A_COMPANY)):
        changes = [each for arm in arms.load_arms(samples / f"{world}_arms.yaml").arms.values() for each in arm]
        assert len({parse_intervention(each, kinds, world).kind for each in changes}) == 6


def test_a_flywheels_folder_is_a_policy_and_its_library_holds_tasks(samples):
    library = stored(samples / "flywheel/summary.json")["library"]
    assert len(members(samples / "flywheel/library")) == len(library) > 1
    env = gym.make("simgen/Task-v0", task=samples / "flywheel" / library[-1]["file"], refine=False)
    assert env.action_space.contains(simgen.load_policy(samples / "flywheel", env)(env.reset(seed=0)[0]))
