import json
import pickle
import shutil
from pathlib import Path
from xml.etree import ElementTree

import gymnasium as gym
import numpy as np
import pyarrow.parquet as pq
import pytest
import torch
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

import simgen
from simgen.cli import main
from simgen.core.seeding import derive
from simgen.datasets.actors import CarriedPolicy
from simgen.datasets.episodes import Dataset
from simgen.minicorp.market.market import Market
from simgen.minicorp.market.presets import load_market
from simgen.physics import gl
from simgen.policies.demonstrations import observations_in
from simgen.policies.trained import TrainedPolicy
from simgen.reports.curves import curves_picture
from simgen.studies.training import loop

TINY_MARKET = {"weeks": 2, "market": {"base": "marketplace", "warm_up_weeks": 4, "shoppers": {"count": 2000}}}
SMALL = {"worlds": 4, "rollout": 16, "width": 16, "epochs": 1}
TAUGHT = SMALL | {"modes": 2, "reviews": 2, "twist": 0.1, "outlines": True}
QUICK = {"check_episodes": 1, "videos": 0, "threads": 1, "device": "cpu"}
NEEDS_GL = pytest.mark.skipif(gl.backend() is None, reason="there is no working OpenGL")
SAMPLES = Path(__file__).parents[1] / "samples/0.1"


def weights(folder):
    return (Path(folder) / "policy.safetensors").read_bytes()


@pytest.fixture(scope="module")
def demos(tmp_path_factory):
    return Path(simgen.generate("reach", episodes=40, cameras=[], workers=1, out=tmp_path_factory.mktemp("d"))["out"])


@pytest.fixture(scope="module")
def trained(demos, tmp_path_factory):
    keys = QUICK | {"videos": 1, "check_episodes": 8, "settings": {"width": 64, "depth": 1, "batch": 64}}
    return Path(simgen.train(demos, steps=600, out=tmp_path_factory.mktemp("p"), **keys)["out"])


@pytest.fixture(params=["robots", "company", "imitation"])
def course(request, demos):
    """A task, its keys, and a number of steps that takes a few rounds."""
    return {
        "robots": (["reach", "lift"], {"teacher": "expert", "settings": TAUGHT, "env": {"max_steps": 70}}, 500),
        "company": ("minicorp", {"teacher": "expert", "settings": {"worlds": 1, "rollout": 3}, "env": TINY_MARKET}, 9),
        "imitation": (demos, {"settings": {"width": 8, "depth": 1, "batch": 4}}, 300),
    }[request.param]


def test_a_killed_or_an_extended_run_ends_with_the_same_weights(course, tmp_path, monkeypatch, capsys):
    task, keys, steps = course
    whole = simgen.train(task, steps=steps, out=tmp_path / "whole", **QUICK, **keys)
    short = simgen.train(task, steps=1, out=tmp_path / "short", **QUICK, **keys)
    longer = simgen.train(task, steps=steps, extend=tmp_path / "short", out=tmp_path / "longer", **QUICK, **keys)
    assert longer["checks"][0] == short["checks"][0]  # which a run from the start would not have made
    assert weights(tmp_path / "longer") == weights(tmp_path / "whole") != weights(tmp_path / "short")

    def record_then_die(self, *arguments, record=loop.Training._record):
        record(self, *arguments)
        if len(self.curve) == 2:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):  # noqa: PT012
        patch.setattr(loop, "SAVE_EVERY", -1)
        patch.setattr(loop.Training, "_record", record_then_die)
        simgen.train(task, steps=steps, out=tmp_path / "killed", **QUICK, **keys)
    resumed = simgen.train(task, steps=steps, out=tmp_path / "killed", **QUICK, **keys)
    assert weights(tmp_path / "killed") == weights(tmp_path / "whole") and resumed["curve"] == whole["curve"]
    assert f"from step {whole['curve'][0]['steps']:,}." in capsys.readouterr().err and short["steps"] > 0
    logged = EventAccumulator(str(tmp_path / "killed/tensorboard")).Reload().Scalars("train/learning_rate")
    assert [each.step for each in logged] == [point["steps"] for point in whole["curve"]]


def test_a_run_by_the_clock_records_the_steps_that_repeat_it_on_any_threads(tmp_path):
    keys = QUICK | {"settings": SMALL, "env": {"max_steps": 20}}
    timed = simgen.train("reach", minutes=0.003, check_every=50, out=tmp_path / "timed", **keys)
    simgen.train("reach", steps=timed["steps"], out=tmp_path / "counted", **keys | {"threads": 2})
    simgen.train("reach", steps=timed["steps"], seed=1, out=tmp_path / "other", **keys)
    assert timed["stopped_by"] == "minutes" and len(timed["checks"]) >= 1
    assert weights(tmp_path / "timed") == weights(tmp_path / "counted") != weights(tmp_path / "other")
    picture = ElementTree.fromstring(curves_picture([tmp_path / "timed", tmp_path / "other"]))
    assert len(picture.findall(".//{*}polyline")) == 2


def test_no_tensor_is_made_without_naming_its_device(course, tmp_path):
    """With no GPU at hand, the default device is made one that cannot mix with the device in use."""
    task, keys, _ = course
    with torch.device("meta"):
        first = simgen.train(task, steps=1, out=tmp_path / "first", **QUICK, **keys)
        simgen.train(
            task, steps=first["steps"] + 1, extend=tmp_path / "first", out=tmp_path / "second", **QUICK, **keys
        )
    assert weights(tmp_path / "first") != weights(tmp_path / "second")


@pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no GPU")
def test_auto_trains_on_cuda_and_the_policy_acts_alike_on_the_cpu(course, tmp_path):
    task, keys, steps = course
    keys = QUICK | keys | {"device": "auto"}
    simgen.train(task, steps=1, out=tmp_path / "first", **keys)
    summary = simgen.train(task, steps=steps, extend=tmp_path / "first", out=tmp_path / "second", **keys)
    actions = []
    for device in ("cpu", "cuda"):
        env = gym.make("simgen/MiniCorp-v0" if task == "minicorp" else "simgen/Reach-v0")
        actions.append(simgen.load_policy(tmp_path / "second", env, device)(env.reset(seed=0)[0]))
    assert summary["device"] == "cuda" and np.allclose(*actions, atol=1e-3)


def test_imitation_learns_and_its_folder_is_a_policy_everywhere(trained, tmp_path):
    summary, page = json.loads((trained / "summary.json").read_text()), (trained / "report.html").read_text()
    assert summary["checks"][-1]["successes"] >= 6 and "<polyline" in page and ("<video" in page or not gl.backend())
    found = simgen.evaluate("reach", policy=["idle", str(trained)], episodes=4, videos=0, workers=1, out=tmp_path / "e")
    assert [each["successes"] >= 3 for each in found["results"]] == [False, True]

    simgen.generate("reach", policy=str(trained), episodes=2, cameras=[], workers=1, out=tmp_path / "data")
    stored, trace = Dataset(tmp_path / "data").read(0)
    sent = pickle.loads(pickle.dumps(CarriedPolicy(str(trained)))).load()  # as to a worker
    assert sent.fingerprint == TrainedPolicy.load(trained).fingerprint
    env = gym.make("simgen/Reach-v0")
    policy, (seen, _) = simgen.load_policy(trained, env), env.reset(seed=trace.seed)
    for step, recorded in enumerate(stored.columns["action"]):
        if step == 13:  # in the middle of a chunk
            env = simgen.resume(env.unwrapped.checkpoint())
            policy = simgen.load_policy(trained, env)
        assert np.array_equal(policy(seen), recorded)
        seen, *_ = env.step(recorded)
    keys = {"episode": 0, "at": 13, "arms": {"same": []}, "workers": 1}
    forked = simgen.fork(tmp_path / "data", out=tmp_path / "f", **keys)
    assert forked["arms"][0]["effect"] == 0


def test_a_policy_follows_autoreset_and_reads_a_shared_layout(trained):
    plain = gym.make_vec("simgen/Reach-v0", 1, max_steps=13, threads=1)
    many = gym.make_vec("simgen/MultiTask-v0", 2, task=["reach", "open_drawer"], max_steps=13, threads=1)
    fresh = gym.make("simgen/Reach-v0")
    policies = [simgen.load_policy(trained, envs) for envs in (plain, many)]
    seen = [envs.reset(seed=0)[0] for envs in (plain, many)]
    for _ in range(14):
        seen = [envs.step(policy(each))[0] for envs, policy, each in zip((plain, many), policies, seen, strict=True)]
    fresh.reset(seed=0)
    second_episode = simgen.load_policy(trained, fresh)(fresh.reset()[0])
    assert all(np.array_equal(policy(each)[0], second_episode) for policy, each in zip(policies, seen, strict=True))


def test_two_policies_in_one_environment_each_answer_what_they_are_shown(trained):
    env = gym.make("simgen/Lift-v0")
    (seen, _), (one, other) = (
        env.reset(seed=0),
        (simgen.load_policy(each, env) for each in (trained, SAMPLES / "policy-bc")),
    )
    answers = [one(seen), other(seen), one(0.5 * seen), one(seen)]
    assert [np.array_equal(answers[0], each) for each in answers] == [True, False, False, True]


def test_the_instruction_decides_between_two_tasks_that_look_alike(tmp_path):
    (tmp_path / "two.yaml").write_text("format: simgen.suite/1\ntasks: {a: reach, b: lift}")
    simgen.generate(tmp_path / "two.yaml", episodes=12, cameras=[], workers=1, out=tmp_path / "data")
    settings = {"width": 64, "depth": 1, "batch": 64}
    simgen.train(tmp_path / "data", steps=400, settings=settings, out=tmp_path / "p", **QUICK)
    dataset, policy = Dataset(tmp_path / "data"), TrainedPolicy.load(tmp_path / "p")
    pilot, episode = policy.driving(gym.make("simgen/Lift-v0").unwrapped.blueprint), dataset.read(12)[0].columns
    pilot.sources = np.arange(len(pilot.sources))  # A suite's dataset is padded already.
    seen, shut = observations_in(episode)[: np.argmax(episode["action"][:, -1] > 0.95)], []
    for text in ("reach the red box", "lift the red box"):
        pilot.instruct(text)
        shut.append((pilot(seen)[:, -1, -1] > 0.5).sum())
    assert policy.card.body.vocabulary == ("lift", "lift red", "reach", "reach red") and shut[1] >= shut[0] + 3


@NEEDS_GL
def test_an_image_policy_sees_its_cameras_and_no_object_state(tmp_path):
    simgen.generate("reach", episodes=1, resolution=32, workers=1, out=tmp_path / "data")
    settings = {"width": 8, "depth": 1, "image_batch": 2, "side": 16}
    simgen.train(tmp_path / "data", steps=1, cameras=["wrist"], settings=settings, out=tmp_path / "p", **QUICK)
    env = gym.make("simgen/Reach-v0", cameras=["wrist"], resolution=32)
    seen, pilot = env.reset(seed=0)[0], TrainedPolicy.load(tmp_path / "p").driving(env.unwrapped.blueprint)
    assert np.array_equal(pilot(seen), pilot(seen | {"state": seen["state"] + 1}))
    assert not np.array_equal(pilot(seen), pilot(seen | {"wrist": seen["wrist"][::-1]}))
    found = simgen.evaluate("reach", policy=tmp_path / "p", episodes=1, videos=0, workers=1, out=tmp_path / "e")
    assert found["results"][0]["episodes"] == 1
    with pytest.raises(simgen.InputError, match="needs the wrist image"):
        pilot(np.concatenate([seen["proprio"], seen["state"]]))


def test_evaluate_compares_managers_and_its_idle_is_the_idle_firm(tmp_path):
    keys = {"episodes": 2, "env": TINY_MARKET, "workers": 1}
    policies = ["idle", "expert", str(SAMPLES / "policy-company"), lambda seen: np.zeros((len(seen) - 7) // 14 * 5)]
    found = simgen.evaluate("MiniCorp", policy=policies, out=tmp_path / "e", **keys)
    assert len({each["profit"]["effect"] for each in found["results"]}) == 4 and len(found["comparisons"]) == 3
    row = pq.read_table(tmp_path / "e/episodes.parquet").to_pylist()[0]
    market = Market(load_market(TINY_MARKET["market"]), derive(row["seed"], "episode", 0))
    for _ in range(2):
        market.step([])
    assert row["profit"] == market.profit(closed=True) / 100


@pytest.mark.parametrize("name", ["policy-ppo", "policy-bc", "policy-company", "flywheel"])
def test_a_stored_policy_still_acts_as_it_did(name):
    stored, policy = json.loads((SAMPLES / name / "answer.json").read_text()), TrainedPolicy.load(SAMPLES / name)
    act = (
        policy.managing if name == "policy-company" else policy.driving(gym.make("simgen/Lift-v0").unwrapped.blueprint)
    )
    np.testing.assert_allclose(act(np.array(stored["observation"], np.float32)), stored["action"], atol=1e-4)


@pytest.mark.parametrize(
    ("file", "edit", "message"),
    [
        ("policy.safetensors", lambda data: data[:-9], "missing or damaged"),
        ("policy.safetensors", lambda data: data[:-2] + b"\1\1", "do not match their checksum"),
        ("policy.yaml", lambda data: data.replace(b"width: 64", b"width: 8000"), "not of the network"),
        ("policy.yaml", lambda data: data.replace(b"policy/1", b"policy/2"), "Upgrade simgen"),
        ("policy.yaml", lambda data: data.replace(b"tool_pos", b"hand_pos"), "tool_pos"),
    ],
)
def test_a_damaged_folder_is_named(trained, tmp_path, file, edit, message):
    shutil.copytree(trained, tmp_path / "p")
    (tmp_path / "p" / file).write_bytes(edit((trained / file).read_bytes()))
    with pytest.raises(simgen.InputError, match=message):
        TrainedPolicy.load(tmp_path / "p")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("train reach algo=bc", "learns from a dataset"),
        ("train {demos} algo=ppo", "is a dataset"),
        ("train {demos} teacher=expert", "teacher is for algo=ppo"),
        ("train {demos} cameras=[front]", "has no videos"),
        ("train reach cameras=[front]", "learns from states"),
        ("train reach env={{cameras:[front]}}", "cameras"),
        ("train reach device=gpu", "auto, cpu, cuda"),
        ("train reach device=cuda:99", "not there"),
        ("train reach settings={{word:3}}", "Unknown key"),
        ("train reach settings={{most_std:0}}", "most_std"),
        ("train reach settings={{modes:2}}", "Add teacher=expert"),
        ("train reach env={{variant:0}}", "Leave out variant"),
        (
            "train {demos} extend={trained} minutes=0.001 threads=1 settings={{width:64,depth:1,batch:64}}",
            "those count",
        ),
        ("train minicorp until=0.9", "robot's success rate"),
        ("train minicorp backend=warp", "no physics"),
        ("train reach extend={trained}", "made with other settings"),
        ("train reach extend={demos}", "does not hold the work of `train`"),
        ("evaluate reach policy={demos}", "no policy.yaml"),
        ("evaluate reach policy=runs/nowhere", "no such folder"),
        ("evaluate reach policy={trained} action_mode=joint_pos", "trained with action_mode=ee_delta"),
        ("evaluate minicorp policy={trained} workers=1", "cannot manage a company"),
        ("evaluate minicorp action_mode=joint_pos", "has no robot"),
        ("generate reach policy={samples}/policy-company cameras=[]", "cannot drive a robot"),
    ],
)
def test_bad_input_is_named_and_writes_nothing(words, message, demos, trained, tmp_path, capsys):
    arguments = [word.format(demos=demos, trained=trained, samples=SAMPLES) for word in words.split()]
    assert main([*arguments, f"out={tmp_path / 'out'}"]) == 2
    assert message in capsys.readouterr().err and not (tmp_path / "out").exists()
