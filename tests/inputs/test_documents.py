"""Whatever is done to a real file of any kind, it loads and survives a round trip, or raises `InputError`."""

import copy
import random
from pathlib import Path

import pytest

from simgen.core.errors import InputError
from simgen.core.yaml_text import read_yaml
from simgen.minicorp.firm.organisation import Organisation
from simgen.minicorp.market.spec import MarketSpec
from simgen.policies.card import Card
from simgen.robostress.spec import Stress
from simgen.robots.spec import Robot
from simgen.studies.firm.comparing import Comparison
from simgen.studies.fork.arms import Arms
from simgen.tasks.spec import Task
from simgen.tasks.suites import Suite

ROOT = Path(__file__).parents[2]
SAMPLES = {
    "examples/tidy_up.yaml": Task,
    "configs/task/tabletop/heat_pan.yaml": Task,
    "configs/task/liquid/pour_into_mug.yaml": Task,
    "configs/suite/mobile.yaml": Suite,
    "configs/robot/so101.yaml": Robot,
    "configs/stress/thermal_backlash.yaml": Stress,
    "configs/market/grocer.yaml": MarketSpec,
    "configs/organisation/standard.yaml": Organisation,
    "configs/comparison/guidance.yaml": Comparison,
    "examples/arms/company.yaml": Arms,
    "tests/samples/0.1/policy-ppo/policy.yaml": Card,
}
GARBAGE = [None, True, 0, -1, 10**400, 1e308, 1e-320, float("nan"), "", "é\0", "a.b.c", "x" * 300]
GARBAGE += [[], [[]], [None], [0, 0, 0], {}, {1: 2}, {"kind": []}]
SIGNS = [*"\t\n\r:-#&*!|>'\"%@`[]{},?\\\0\x85\xa0\ufeff", "<<: ", "---\n", "\\U99999999", ": "]
ROUNDS = 150

each_sample = pytest.mark.parametrize("name", SAMPLES)


def places(data):
    """Each container, with each of its keys."""
    for key in list(data) if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from places(data[key])


def spoiled(data, draw):
    found = list(places(data := copy.deepcopy(data)))
    (container, key), (other, at) = draw.choice(found), draw.choice(found)
    if (chance := draw.random()) < 0.15:
        del container[key]
    else:
        container[key] = copy.deepcopy(other[at] if chance < 0.4 else draw.choice(GARBAGE))
    return data


@each_sample
def test_a_spoiled_value_is_refused_or_survives_a_round_trip(name):
    kind, data, draw, accepted = SAMPLES[name], read_yaml(ROOT / name), random.Random(name), []
    for _ in range(ROUNDS):
        try:
            accepted.append(kind.parse(spoiled(data, draw)))
        except InputError as error:
            assert len(str(error)) < 10_000  # noqa: PT017 - either outcome is right
    assert len(accepted) < ROUNDS
    for document in [kind.parse(data), *accepted[:5]]:
        text = document.to_yaml()
        assert kind.from_yaml(text).to_yaml() == text
        assert kind.from_yaml(text) == document or ".nan" in text


def test_spoiled_text_loads_or_is_refused_by_name():
    text, draw, refusals = (ROOT / "examples/tidy_up.yaml").read_text("utf-8"), random.Random(0), []
    for _ in range(ROUNDS):
        at = draw.randrange(len(text))
        try:
            Task.from_yaml(text[:at] + draw.choice(SIGNS) + text[at + draw.choice([0, 1, 20, len(text)]) :], "my.yaml")
        except InputError as error:
            refusals.append(str(error))
    assert refusals and all(message.startswith("my.yaml") for message in refusals)


@each_sample
def test_a_file_from_windows_is_the_same_file(name, tmp_path):
    text = (ROOT / name).read_text("utf-8").replace("\n", "\r\n")
    (tmp_path / "Été.YML").write_bytes(text.encode("utf-16"))
    assert SAMPLES[name].load(tmp_path / "Été.YML") == SAMPLES[name].load(ROOT / name)
