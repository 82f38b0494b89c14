import gymnasium as gym
import numpy as np
import pyarrow.parquet as pq
import pytest
import torch

import simgen
from simgen.cli import main
from simgen.datasets.video import read_frames
from simgen.physics import gl
from simgen.robostress import BENCHMARK

STIFF = {"name": "stiff <b>", "faults": [{"kind": "friction", "rated_effort": 87, "coulomb": 4.0}]}
QUICK = {"videos": 0, "workers": 1, "severity_curve": [], "refine": False}


class Reacher(torch.nn.Module):
    """A linear policy that friction stops short of its goal."""

    def __init__(self, offset):
        super().__init__()
        self.offset, self.layer = offset, torch.nn.Linear(3, 7).requires_grad_(False)
        self.layer.weight[:], self.layer.bias[:] = 5 * torch.eye(7, 3), torch.tensor([0, 0, 0.2, 0, 0, 0, -1])

    def forward(self, observation):
        return self.layer(torch.as_tensor(observation[self.offset])).numpy()


@pytest.fixture(scope="module")
def reach(tmp_path_factory):
    env = gym.make("simgen/Reach-v0", max_steps=100).unwrapped
    env.task.save(file := tmp_path_factory.mktemp("task") / "reach.yaml")
    return file, Reacher(env.observation_layout["box.offset"])


def rows(out, **wanted):
    found = pq.read_table(out / "episodes.parquet").to_pylist()
    return [row for row in found if all(row[key] == value for key, value in wanted.items())]


def test_each_of_two_arms_is_compensated_by_itself(tmp_path):
    def raise_the_right_hand(observation):
        return np.array([0, 0, 0, 0, 0, 0, -1, 0, 0, 0.5, 0, 0, 0, -1])

    env = gym.make("simgen/Reach-v0", robot="aloha", max_steps=20).unwrapped
    env.task.save(file := tmp_path / "reach.yaml")
    stress = {"faults": [{"kind": "friction", "joints": "right", "coulomb": 0.8}]}
    keys = QUICK | {"episodes": 1, "stress": stress, "compensate": ["none", "observer"], "out": tmp_path / "out"}
    none, observer = simgen.evaluate(file, policy=raise_the_right_hand, **keys)["benchmark"]
    assert observer["stressed"]["tracking_error"] < 0.7 * none["stressed"]["tracking_error"]


def test_compensation_wins_back_what_friction_costs_and_leaves_a_healthy_arm_alone(reach, tmp_path):
    methods = ["none", "observer", "lora", "lora_zero"]
    keys = QUICK | {"episodes": 5, "deployment_episodes": 1, "severity_curve": [0.1]}
    summary = simgen.evaluate(reach[0], policy=reach[1], stress=STIFF, compensate=methods, out=tmp_path, **keys)
    results = [(each["stress"], each["method"], each["successes"]) for each in summary["results"]]
    assert results == [(STIFF["name"], method, won) for method, won in zip(methods, (0, 5, 5, 0), strict=True)]
    none, observer, *_ = summary["benchmark"]
    assert none["loss"]["effect"] == observer["won_back"]["effect"] == observer["won_back"]["low"] == 1
    assert observer["stressed"]["tracking_error"] < 0.6 * none["stressed"]["tracking_error"]
    curve = [(each["severity"], each["successes"]) for each in summary["severity_curves"] if each["method"] == "none"]
    assert curve == [(0, 1), (0.1, 1), (1, 0)]

    def returns(**wanted):
        return [row["return"] for row in rows(tmp_path, **wanted)]

    assert returns(stress="none", method="lora") == returns(stress="none", method="none")
    assert returns(method="lora_zero") == returns(method="none")
    page = (tmp_path / "report.html").read_text()
    assert "stiff <b>" not in page and page.count("<svg") == 1 + 2 + len(methods)
    assert not reach[1].layer._forward_pre_hooks


def test_a_stressed_episode_is_the_environments_and_is_paired_with_a_plain_evaluations(reach, tmp_path):
    keys = QUICK | {"policy": reach[1], "episodes": 2}
    simgen.evaluate(reach[0], stress="random_wear", severity=0.5, out=tmp_path / "worn", **keys)
    simgen.evaluate(reach[0], out=tmp_path / "plain", **keys)
    for healthy, plain in zip(rows(tmp_path / "worn", stress="none"), rows(tmp_path / "plain"), strict=True):
        assert plain.items() <= healthy.items()
    row = rows(tmp_path / "worn", stress="random_wear")[1]
    env = gym.make("simgen/Task-v0", task=reach[0], variant=row["variant"], stress="random_wear@0.5", refine=False)
    observation, total = env.reset(seed=row["seed"])[0], 0.0
    for _ in range(row["steps"]):
        observation, reward, *ended, _ = env.step(reach[1](observation))
        total += reward
    assert any(ended) and round(total, 4) == row["return"]


def test_heat_and_learning_last_through_a_deployment_and_no_further(reach, tmp_path):
    warm = STIFF["faults"][0] | {"heat": {"work": 30, "cooling": 1000}}
    arms = [{"name": name, "persist": name == "kept", "faults": [warm]} for name in ("kept", "fresh")]
    keys = QUICK | {"policy": reach[1], "episodes": 3, "stress": arms, "compensate": ["none", "lora"]}
    for length in (1, 2):
        simgen.evaluate(reach[0], deployment_episodes=length, out=tmp_path / str(length), **keys)

    def same(**wanted):
        return [a == b for a, b in zip(rows(tmp_path / "1", **wanted), rows(tmp_path / "2", **wanted), strict=True)]

    assert same(stress="fresh", method="none") == [True] * 3
    assert same(stress="kept", method="none") == same(stress="fresh", method="lora") == [True, False, True]


def test_what_is_learned_first_is_then_frozen(reach, tmp_path):
    keys = QUICK | {"policy": reach[1], "stress": STIFF, "compensate": "observer", "hold_out": ["assets"]}
    summary = simgen.evaluate(reach[0], episodes=2, adapt_episodes=1, split="test", out=tmp_path, **keys)
    assert summary["results"][0]["successes"] == 2 and len(rows(tmp_path)) == 4


def test_the_command_line_runs_all_seven_on_two_workers(reach, tmp_path, capsys):
    words = [
        "stress=none,all",
        "compensate=none,integral",
        "policy=idle",
        "episodes=1",
        "severity_curve=[]",
        "refine=false",
    ]
    assert main(["evaluate", str(reach[0]), *words, "videos=0", "workers=2", f"out={tmp_path}"]) == 0
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()[2:9]] == list(BENCHMARK)


@pytest.mark.skipif(gl.backend() is None, reason="there is no working OpenGL")
def test_a_failure_is_filmed_on_its_worn_arm(reach, tmp_path):
    locked = {"faults": [{"kind": "friction", "coulomb": 500}]}
    summary = simgen.evaluate(
        reach[0], policy=reach[1], stress=locked, episodes=1, out=tmp_path, **QUICK | {"videos": 3}
    )
    (video,) = summary["videos"]
    first, *_, last = (np.asarray(frame, float) for frame in read_frames(tmp_path / video["file"]))
    assert np.abs(first - last).mean() < 1


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"compensate": ["lora"]}, "the policy expert shows none"),
        ({"compensate": ["observr"]}, "Did you mean 'observer'"),
        ({"compensate": []}, "names no method"),
        ({"stress": [STIFF, STIFF | {"severity": 1.0, "about": "other"}]}, "Two of the scenarios are named"),
        ({"stress": {"faults": [{"kind": "backlash", "play": 0.01, "joints": 9}]}}, "no joint 9"),
        ({"stress": "all", "severity": -1}, "from 0 to 10"),
        ({"stress": "all", "task": "minicorp"}, "MiniCorp has no robot"),
    ],
)
def test_bad_keys_are_refused_before_anything_is_written(tmp_path, keys, message):
    with pytest.raises(simgen.InputError, match=message):
        simgen.evaluate(**{"task": "reach", "out": tmp_path / "out"} | keys)
    assert not (tmp_path / "out").exists()
