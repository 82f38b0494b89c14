import math

import numpy as np
import pytest

from simgen import InputError, commands
from simgen.robostress import BENCHMARK, Stress, built_in_scenarios, load_stress
from simgen.robostress.records import WEAR
from simgen.robots import load_robot

PANDA = load_robot("panda")
REAL_FRICTION = np.array([0.546, 0.872, 0.641, 1.279, 0.839, 0.303, 0.565])  # N m (Gaz and others, 2019)
HOME_LOADS = np.array([0, 45, 10, 25, 2, 3, 0])  # N m, which the weight on each joint seldom passes over a table


def wear_of(source, robot=PANDA):
    wear = np.zeros(1, WEAR)[0]
    load_stress(source).add_to(wear, robot, np.random.default_rng(0))
    return wear


def amounts(source, field, robot=PANDA):
    return wear_of(source, robot)["joints"][field].sum(axis=1)[: len(robot.arm_joints)]


@pytest.mark.parametrize("name", built_in_scenarios())
def test_a_built_in_scenario_keeps_to_plausible_ranges_and_survives_its_file(name):
    stress, wear = load_stress(name), wear_of(name)
    at_rest = (
        sum(amounts(name, part) for part in ("coulomb", "stiction", "bearing")) + amounts(name, "load") * HOME_LOADS
    )
    assert (at_rest <= 6 * REAL_FRICTION).all()
    assert amounts(name, "play").max() <= math.radians(1.5) and amounts(name, "compliance").max() <= 1 / 1400
    assert wear["payload"] + wear["held_payload"] <= 2 and wear["active"]
    assert stress.name == name and Stress.from_yaml(stress.to_yaml()) == stress == load_stress(stress.plain())


def test_the_listing_has_the_benchmark_first():
    assert [row["name"] for row in commands.list("stress")["stresses"]][:7] == list(BENCHMARK)


def test_shoulder_and_elbow_are_the_pandas_first_three_joints_and_its_fourth():
    assert np.flatnonzero(amounts("aged_shoulder", "coulomb")).tolist() == [0, 1, 2]
    assert np.flatnonzero(amounts("aged_elbow", "play")).tolist() == [3]


@pytest.mark.parametrize("field", ["coulomb", "stiction", "viscous", "load", "play", "compliance"])
def test_scenarios_add_up_each_at_its_own_severity(field):
    expected = amounts("aged_uniform", field) + 0.5 * amounts("aged_elbow", field)
    for source in ("aged_uniform + aged_elbow@0.5", ["aged_uniform", "none", load_stress("aged_elbow", 0.5)]):
        assert amounts(source, field) == pytest.approx(expected)
    assert amounts(load_stress(source, 2), field) == pytest.approx(2 * expected)


def test_torques_follow_a_joints_strength_only_if_a_rated_effort_is_given():
    fault = {"kind": "friction", "joints": [1, "joint7"], "coulomb": 2.0}
    assert amounts({"faults": [fault]}, "coulomb")[[0, 6]] == pytest.approx([2, 2])
    assert amounts({"faults": [fault | {"rated_effort": 87}]}, "coulomb")[[0, 6]] == pytest.approx([2, 2 * 12 / 87])


def test_a_file_is_named_by_its_stem_whatever_its_path_holds(tmp_path):
    path = tmp_path / "a+b@2" / "mine.yaml"
    path.parent.mkdir()
    path.write_text("faults:\n  - {kind: backlash, joints: wrist, play: 0.01}\n")
    assert load_stress(path).label == "mine" and load_stress(f"{path}@0.5").label == "mine@0.5"


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("aged_elbo", "Did you mean 'aged_elbow'"),
        ("all", "is for `evaluate`"),
        ("aged_elbow@-1", "from 0 to 10"),
        ("aged_elbow@1.2.3", "is no severity"),
        ("aged_elbow+", "Unknown stress"),
        ("missing.yaml", "missing.yaml"),
        (3, "not 3"),
        ({"faults": []}, "faults"),
        ({"faults": [{"kind": "frictoin"}]}, "Did you mean 'friction'"),
        ({"faults": [{"play": 0.1}]}, "needs a `kind`"),
        ({"faults": [{"kind": "backlash", "play": 1.5}]}, "For 1.5°, write 0.0262"),
        ({"faults": [{"kind": "friction", "coulomb": -1}]}, r"faults\[0\].coulomb"),
        ({"faults": [{"kind": "friction", "joints": [0]}]}, "joints 1 to 7, and no joint 0"),
        ({"faults": [{"kind": "friction", "joints": "knee"}]}, "Unknown joint of the panda 'knee'"),
    ],
)
def test_a_bad_scenario_is_refused_with_its_cause(source, message):
    with pytest.raises(InputError, match=message):
        wear_of(source)
