"""Logs come from a pendulum written here, with its own integrator, so the fit is checked against known values."""

import math
import shutil

import gymnasium as gym
import numpy as np
import pytest

from simgen import CheckFailed, InputError
from simgen.commands import robot_fit
from simgen.robostress import load_stress
from simgen.studies.servo.logs import Folder, Reading

TRUE = {"stall_torque": 6.0, "coulomb": 0.2, "viscous": 0.08, "load": 0.15}
HEADER = "time,goal,position,enabled"
RUNS = {"a": (1.0, 0.3, 2.0), "b": (2.0, 0.2, 4.0), "c": (0.5, 0.3, 8.0)}  # mass, length, duty a radian


def swing(mass, length, gain):
    rows, angle, speed, step = [], 0.0, 0.0, 0.0005
    for n in range(8000):
        time = n * step
        if n % 10 == 0:
            goal, on = (1.2 * math.sin(time * time) if time < 2 else -1.3), time < 2.8
            rows.append((time, goal, angle, on))
        motor = on * (TRUE["stall_torque"] * max(-1, min(1, gain * (goal - angle))) - 0.5 * speed)
        weight = mass * 9.81 * length * math.sin(angle)
        friction = (TRUE["coulomb"] + TRUE["load"] * abs(motor + weight) / 2) * math.tanh(speed / 0.01)
        speed += step * (motor - weight - friction - TRUE["viscous"] * speed) / (mass * length**2 + 0.02)
        angle += step * speed
    return np.array(rows)


def write(path, rows, header=HEADER, **keys):
    np.savetxt(path, rows, "%.10g", header=header, comments="", **{"delimiter": ","} | keys)


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bench")
    for name, run in RUNS.items():
        write(folder / f"{name}.csv", swing(*run))
    rows = "".join(f"{name}.csv,{mass},{length},{gain}\n" for name, (mass, length, gain) in RUNS.items())
    (folder / "runs.csv").write_text("file,mass_kg,length_m,kp\n" + rows)
    return folder


@pytest.fixture
def logs(clean, tmp_path):
    return shutil.copytree(clean, tmp_path / "logs")


def read(folder, **keys):
    return Folder(
        folder, Reading(**{"columns": {}, "angles": "auto", "decimal": "auto", "mass": None, "length": None} | keys)
    )


def rows_of(folder):
    return np.loadtxt(folder / "a.csv", delimiter=",", skiprows=1)


def test_the_fit_finds_the_true_friction_through_a_gap_and_an_environment_takes_it(logs, tmp_path):
    write(logs / "a.csv", np.delete(rows_of(logs), range(200, 300), axis=0))
    summary = robot_fit(logs, joints=["elbow"], out=tmp_path / "fit")
    assert {name: summary["parameters"][name] for name in TRUE} == pytest.approx(TRUE, rel=0.15)
    assert summary["held_out_error"] < 0.02 and summary["notes"][0].startswith("a.csv: gaps in time: 1")
    assert load_stress(tmp_path / "fit") == load_stress(tmp_path / "fit" / summary["file"])
    env = gym.make("simgen/Reach-v0", stress=tmp_path / "fit")
    env.reset(seed=0)
    frictions = env.unwrapped.worlds.wear.table["joints"]["coulomb"][0, :7, 0]
    assert frictions == pytest.approx([0, 0, 0, 87 * 0.2 / 6.0, 0, 0, 0], rel=0.2)
    assert "b.csv" in (tmp_path / "fit/report.html").read_text()


@pytest.mark.parametrize(
    ("header", "units", "keys"),
    [
        ("Time (ms),Target Position [deg],presentPosition_deg,Torque Enable", (1e3, 180 / math.pi), {}),
        ("t,cmd,angle,on", (1e6, 180 / math.pi), {}),
        ("stamp,setpoint,q,powered", (1, 180 / math.pi), {"angles": "degrees"}),
        ("Zeit,Soll,Ist,enabled", (1, 1), {"columns": {"time": "Zeit", "goal": "soll", "position": "Ist"}}),
        ("Zeit [ms],cmd_deg,Ist (°),on", (1e3, 180 / math.pi), {"columns": {"time": "Zeit", "position": "Ist"}}),
    ],
)
def test_other_names_and_units_read_the_same(clean, logs, header, units, keys):
    write(logs / "a.csv", rows_of(logs) * (units[0], units[1], units[1], 1), header)
    found, expected = (each.logs[0].stretches[0][:4] for each in (read(logs, **keys), read(clean)))
    assert np.array(found) == pytest.approx(np.array(expected), abs=1e-8)


def test_angles_that_wrap_round_at_a_whole_turn_read_the_same(clean, logs):
    rows = rows_of(logs)
    rows[:, 1:3] %= math.tau
    write(logs / "a.csv", rows)
    found, expected = read(logs), read(clean)
    assert np.array(found.logs[0].stretches[0][:4]) == pytest.approx(np.array(expected.logs[0].stretches[0][:4]))
    assert "wrap round" in found.notes[0] and not expected.notes


def test_a_spreadsheets_copy_reads_the_same_and_blank_cells_are_noted(clean, logs):
    lines = (logs / "a.csv").read_text().replace(",", ";").replace(".", ",").splitlines()
    lines[5] = lines[5].rsplit(";", 2)[0] + ";;1"
    (logs / "a.csv").write_text("\r\n".join(["Bench 2", "", lines[0], *lines[:0:-1]]), encoding="utf-16")
    (logs / "runs.csv").write_text("Log;Mass (g);Length (mm);kp\nA.CSV;1000;300;2\nb;2 kg;200;4\nc;500;300;8\n")
    found, expected = read(logs), read(clean)
    assert [log[:4] for log in found.logs] == [log[:4] for log in expected.logs]
    assert np.array_equal(found.logs[0].stretches[0].position, np.delete(expected.logs[0].stretches[0].position, 4))
    assert "lack a number" in found.notes[0]


@pytest.mark.parametrize(
    ("header", "units", "message"),
    [
        ("time,Soll,position,enabled", (1, 1, 1), "no column that looks like the goal.*columns={goal: NAME}"),
        ("time,goal,position,angle", (1, 1, 1), "both 'position' and 'angle' may be the position"),
        (HEADER, (1, 652, 652), "Encoder counts"),
        (HEADER, (1, 57.3, 1), "If their units differ"),
        (HEADER, (1, 57.3, 57.3), "a.csv pass 6.28, so they are degrees, but those in b.csv do not"),
        (HEADER, (40, 1, 1), "at most 0.05 s apart"),
    ],
)
def test_a_log_that_cannot_be_read_is_refused_with_the_cause(logs, header, units, message):
    write(logs / "a.csv", rows_of(logs) * (*units, 1), header)
    with pytest.raises(InputError, match=message):
        read(logs)


def test_the_torque_may_be_on_or_off_in_words(clean, logs):
    text = (logs / "a.csv").read_text()
    (logs / "a.csv").write_text(text.replace(",1\n", ",ON\n").replace(",0\n", ",off\n"))
    assert np.array_equal(read(logs).logs[0].stretches[0].enabled, read(clean).logs[0].stretches[0].enabled)
    (logs / "a.csv").write_text(text.replace(",1\n", ",ein\n").replace(",0\n", ",aus\n"))
    with pytest.raises(InputError, match="'enabled' holds 'ein'"):
        read(logs)


def test_the_load_must_be_known_from_a_table_or_a_key(logs):
    (logs / "runs.csv").unlink()
    with pytest.raises(InputError, match="Give mass= in kilograms"):
        read(logs)
    assert read(logs, mass=1.0, length=0.3).logs[0][1:3] == (1.0, 0.3)


def test_logs_that_no_servo_explains_write_nothing(logs, tmp_path):
    write(logs / "a.csv", rows_of(logs) * (1, 1, -1, 1))
    for name in ("b", "c"):
        (logs / f"{name}.csv").unlink()
    with pytest.raises(CheckFailed, match="No servo explains"):
        robot_fit(logs, out=tmp_path / "fit")
    assert not (tmp_path / "fit").exists()
