import json
import subprocess
import sys
from pathlib import Path
from typing import Literal

import pytest
from pydantic import PositiveInt

from simgen import commands
from simgen.cli import main
from simgen.commands import defaults
from simgen.commands.definition import DEFAULT, command
from simgen.core.errors import CheckFailed, InputError


def echo(
    task: str,
    *,
    episodes: PositiveInt = DEFAULT,
    edit: str | None = DEFAULT,
    cameras: tuple[str, ...] = DEFAULT,
    resolution: int | tuple[int, int] = DEFAULT,
    mode: Literal["fast", "slow"] = DEFAULT,
    noisy: bool = DEFAULT,
    roles: str | dict[str, str] = DEFAULT,
    out: Path = DEFAULT,
):
    """Return the keys.

    Args:
        task: A sentence.
        episodes: How many
            to keep.

    Example:
        simgen echo "lift the can" episodes=3
    """
    summary = locals() | {"out": str(out)}
    print("a stray line")
    if task == "fly":
        raise CheckFailed("It cannot be done.", {"accepted": False})
    if task == "stop":
        raise KeyboardInterrupt
    return summary


def company_run():
    """Run a company."""
    return {"weeks": 2, "products": [{"name": "tea", "profit": 1.23456}]}


DEFAULTS = """
episodes: 10
edit: null
cameras: [front, wrist]
resolution: 256
mode: fast
noisy: true
roles: rules
out: runs
"""


@pytest.fixture
def echo_command(tmp_path, monkeypatch):
    (tmp_path / "command").mkdir()
    (tmp_path / "command" / "echo.yaml").write_text(DEFAULTS)
    (tmp_path / "command" / "company_run.yaml").write_text("# No keys.\n")
    monkeypatch.setattr(defaults, "CONFIGS", tmp_path)
    monkeypatch.setattr(commands, "COMMANDS", (command()(echo), command()(company_run)))
    return commands.COMMANDS[0]


@pytest.fixture
def simgen(echo_command, capsys):
    return lambda *words: (main(words), *capsys.readouterr())


def test_python_and_the_shell_get_the_same_defaults_and_json_is_alone_on_stdout(simgen, echo_command):
    status, out, _ = simgen("echo", "lift", "episodes=3", "--json")
    assert status == 0
    assert json.loads(out) == json.loads(json.dumps(echo_command("lift", episodes=3)))
    assert json.loads(out)["cameras"] == ["front", "wrist"]


@pytest.mark.parametrize(
    ("word", "value"),
    [
        ("edit=it's ${oc.env:HOME}, [a]: b=c", "it's ${oc.env:HOME}, [a]: b=c"),
        ("edit=007", "007"),
        ("edit=none", "none"),
        ("edit=null", None),
        ("cameras=[]", []),
        ("cameras=front", ["front"]),
        ("cameras=on,1", ["on", "1"]),
        ("cameras=[front, 'a,b']", ["front", "a,b"]),
        ("resolution=64", 64),
        ("resolution=[48,64]", [48, 64]),
        ("noisy=no", False),
        ("roles={buyer: llm}", {"buyer": "llm"}),
        ("out=~/données", str(Path.home() / "données")),
    ],
)
def test_a_value_is_read_by_its_declared_type(simgen, word, value):
    _, out, _ = simgen("echo", "set x=1", word, "--json")
    assert json.loads(out)[word.partition("=")[0]] == value
    assert json.loads(out)["task"] == "set x=1"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("ecko", "Did you mean 'echo'?"),
        ("company", "Choose from: company run."),
        ("echo", 'needs a task, as in: simgen echo "lift the can"'),
        ("echo lift the can", "Put quotes around"),
        ("echo lift epsodes=3", "Did you mean 'episodes'?"),
        ("echo lift --episodes=3", "Write episodes=3"),
        ("echo lift --jsn", "Did you mean '--json'?"),
        ("echo lift episodes=0", "episodes: Should be greater than 0"),
        ("echo lift episodes=ten", "not 'ten'"),
        ("echo lift episodes=1 episodes=2", "given twice"),
        ("echo lift mode=quick", "'fast' or 'slow'"),
        ("echo lift cameras=[front,", "lacks a bracket"),
        ("echo lift out=", "out is empty"),
    ],
)
def test_bad_input_exits_2_with_its_cause_and_runs_nothing(simgen, words, message):
    status, out, err = simgen(*words.split())
    assert (status, out) == (2, "")
    assert message in err
    assert "stray" not in err


def test_python_callers_get_the_same_checks(echo_command):
    with pytest.raises(InputError, match="episodes: Should be greater than 0"):
        echo_command("lift", episodes=0)
    with pytest.raises(InputError, match="Did you mean 'episodes'"):
        echo_command("lift", epsodes=3)
    with pytest.raises(InputError, match="only task without a keyword"):
        echo_command("lift", 3)


def test_a_caller_that_is_a_hydra_application_keeps_its_own_config(echo_command, tmp_path):
    from hydra import compose, initialize_config_dir

    (tmp_path / "theirs").mkdir()
    (tmp_path / "theirs" / "train.yaml").write_text("rate: 3")
    with initialize_config_dir(str(tmp_path / "theirs"), version_base="1.3"):
        assert echo_command("lift")["episodes"] == 10
        assert compose("train").rate == 3


def test_a_failed_check_exits_1_and_still_prints_its_summary(simgen):
    status, out, err = simgen("echo", "fly", "--json")
    assert (status, json.loads(out)) == (1, {"accepted": False})
    assert "It cannot be done." in err


def test_ctrl_c_says_how_to_resume(simgen):
    status, _, err = simgen("echo", "stop")
    assert status == 130
    assert "resume" in err


def test_help_shows_each_default_and_an_example(simgen):
    status, out, _ = simgen("echo", "--help")
    assert status == 0
    for text in ("simgen echo TASK", "episodes=10", "How many to keep.", "cameras=[front,wrist]", '"lift the can"'):
        assert text in out
    assert "company run  Run a company." in simgen()[1]


def test_a_command_may_have_two_words_and_its_summary_is_listed(simgen):
    assert simgen("company", "run") == (0, "weeks: 2\nproducts:\n  name  profit\n  tea   1.235\n", "")


def test_the_overview_loads_no_heavy_library():
    code = "import sys, simgen.cli; simgen.cli.main(['--help']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "doctor" in loaded
    assert not {"av", "hydra", "mujoco", "numba", "pyarrow", "scipy", "torch", "trimesh"} & set(loaded)
