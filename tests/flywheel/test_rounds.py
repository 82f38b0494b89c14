"""The command, on runs that are too short to learn anything."""

import json
import os
import shlex
import subprocess
import sys
import time
from pathlib import Path

import pytest

from simgen.commands import evaluate, flywheel
from simgen.core.errors import InputError
from simgen.flywheel.loop import Flywheel
from simgen.minicorp.market.presets import load_market
from simgen.tasks.library import members


def costless(summary):
    rounds = [{key: value for key, value in each.items() if key != "cpu_seconds"} for each in summary["rounds"]]
    return rounds, summary["library"]


def test_a_run_that_is_stopped_resumes_to_the_same_policy_and_library(tiny, tmp_path, monkeypatch):
    whole = flywheel(rounds=2, **tiny | {"out": tmp_path / "whole"})
    grow = Flywheel._grow

    def stopping(self, number):
        if number == 2:
            raise KeyboardInterrupt
        return grow(self, number)

    with monkeypatch.context() as patch:
        patch.setattr(Flywheel, "_grow", stopping)
        with pytest.raises(KeyboardInterrupt):
            flywheel(rounds=2, **tiny)
    assert costless(flywheel(rounds=2, **tiny)) == costless(whole)
    assert (tiny["out"] / "policy.safetensors").read_bytes() == (tmp_path / "whole/policy.safetensors").read_bytes()
    assert [each["proposed"] for each in whole["rounds"]] == [3, 3] and whole["rounds"][1]["steps"] > 1000
    assert len(members(tiny["out"] / "library")) == 1 + whole["valid"] > 4
    told = json.loads((tiny["out"] / "workspaces/02/last_round.json").read_text())
    assert sum(each["status"] != "invalid" for each in told) == whole["rounds"][0]["valid"] and len(told) == 3
    names = {row["name"] for row in whole["library"]}
    assert all(row["parent"] in names for row in whole["library"][1:])
    assert evaluate("lift", policy=tiny["out"], episodes=1, videos=0, workers=1, out=tmp_path / "e")["results"]


PROPOSER = """
import json, os, pathlib, random, subprocess, sys, time
here = pathlib.Path()
seen = " ".join(path.read_text(errors="replace") for path in here.rglob("*") if path.is_file())
print("leak" if "wrench" in seen else "no leak", len(json.loads((here / "diagnoses.json").read_text())), flush=True)
def task(name, category, more=""):
    text = f"instruction: lift the {category}\\nscene: {{objects: [{{id: it, category: {category}}}]}}\\n"
    (here / "proposals" / name).write_text(text + "goal: [{predicate: lifted, args: [it]}]\\n" + more)
task("a_good.yaml", "can", "robot: /no/such/robot.yaml\\nmax_steps: 99999")
task("b_again.yaml", "can")
task("c_held_out.yaml", "wrench")
(here / "proposals/d_rubbish.yaml").write_bytes(random.Random(0).randbytes(300))
(here / "proposals/e_code.yaml").write_text("!!python/object/apply:os.system [exit 1]")
os.mkfifo(here / "proposals/f_pipe.yaml")
os.symlink(sys.argv[1], here / "proposals/g_link.yaml")
child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
pathlib.Path(sys.argv[2]).write_text(str(child.pid))
time.sleep(600)
"""


def eventually(condition):
    deadline = time.monotonic() + 120
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.01)
    return condition()


def has_ended(pid):
    try:
        return "zombie" in Path(f"/proc/{pid}/status").read_text()
    except (FileNotFoundError, ProcessLookupError):
        return True


def test_a_command_that_hangs_and_writes_rubbish_costs_only_its_own_proposals(tiny, tmp_path, monkeypatch):
    class Settled(subprocess.Popen):
        """The proposer's time begins once it hangs, however long a busy machine takes to get it there."""

        def __init__(self, words, **options):
            super().__init__(words, **options)
            assert str(script) not in words or eventually(pid.read_text)

    monkeypatch.setattr(subprocess, "Popen", Settled)
    (pid := tmp_path / "pid").touch()
    (script := tmp_path / "my proposer.py").write_text(PROPOSER)
    command = shlex.join([sys.executable, str(script), str(tiny["held_out_tasks"]), str(pid)])
    tiny["settings"] = tiny["settings"] | {"proposals": 10}
    summary = flywheel(rounds=1, proposer=command, proposer_timeout=0.1, **tiny)
    (first,) = summary["rounds"]
    assert (first["proposed"], first["valid"], first["trouble"]) == (7, 1, "The proposer was stopped after 0.1 s.")
    assert first["faults"][:2] == ["It is a duplicate of 01-00.", "It is a duplicate."]
    assert first["faults"][-2:] == ["f_pipe.yaml is no plain file.", "g_link.yaml is no plain file."]
    workspace = tiny["out"] / "workspaces/01"
    assert (workspace / "proposer.log").read_text() == "no leak 1\n"
    assert sorted(os.listdir(workspace / "proposals"))[::4] == ["a_good.yaml", "e_code.yaml"]
    assert {"brief.md", "schema.json", "rollouts.jsonl", "pool", "policy"} <= set(os.listdir(workspace))
    assert json.loads((workspace / "rollouts.jsonl").read_text().splitlines()[0])["cause"]
    kept = (tiny["out"] / summary["library"][1]["file"]).read_text()
    assert "category: can" in kept and "robot.yaml" not in kept and "99999" not in kept
    assert eventually(lambda: has_ended(pid.read_text()))


def test_a_command_that_crashes_is_reported_and_the_run_goes_on(tiny):
    summary = flywheel(rounds=1, proposer=shlex.join([sys.executable, "-c", "raise SystemExit(3)"]), **tiny)
    assert summary["rounds"][0]["trouble"] == "The proposer ended with status 3." and summary["proposed"] == 0
    assert "ended with status 3" in (tiny["out"] / "report.html").read_text()


def test_one_loop_serves_a_company(tmp_path):
    (market := tmp_path / "market.yaml").write_text(small_market())
    settings = {"steps": 1, "proposals": 2, "episodes": 2, "held_out_episodes": 1, "final_episodes": 1}
    summary = flywheel("minicorp", rounds=1, market=market, settings=settings, out=tmp_path / "run")
    assert summary["proposed"] == 2 and summary["final"]["episodes"] == 6
    assert summary["library"][0]["title"] == "the usual market" != summary["library"][-1]["title"]


def small_market():
    return load_market({"base": "marketplace", "shoppers": {"count": 3000}, "warm_up_weeks": 4}).to_yaml()


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"proposer": "adaptiv"}, "no program here, nor one of: adaptive, random, none, llm"),
        ({"proposer": "python 'open"}, "is no command"),
        ({"proposer": "llm"}, "needs its server's address"),
        ({"settings": {"proposal": 3}}, "Did you mean 'proposals'"),
        ({"task": "lift the wrench"}, "among the held-out tasks"),
        ({"market": "grocer"}, "market is for"),
    ],
)
def test_bad_keys_are_refused_before_anything_is_written(tiny, monkeypatch, keys, message):
    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)
    with pytest.raises(InputError, match=message):
        flywheel(**tiny | keys)
    assert not tiny["out"].exists()
