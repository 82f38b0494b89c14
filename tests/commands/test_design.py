import html
import json

import pytest

import simgen
from simgen import CheckFailed, InputError
from simgen.cli import main
from simgen.physics import gl
from simgen.tasks.refinement import has_evidence


def test_a_task_that_needs_an_edit_is_accepted_after_it_and_the_report_shows_each_round(tmp_path):
    summary = simgen.design("put the can in the mug", out=tmp_path)
    (entry,) = summary["tasks"]
    assert entry["accepted"] and entry["rounds"] == len(entry["history"]) > 1
    assert entry["low"] <= entry["success_rate"] == entry["successes"] / entry["trials"] <= entry["high"]
    assert has_evidence(simgen.Task.load(tmp_path / entry["file"]))
    page = html.unescape((tmp_path / "report.html").read_text())
    assert entry["changes"] and all(change[1:] in page for change in entry["changes"])
    assert entry["history"][0]["diagnosis"][1:] in page
    assert page.count("<img ") == (entry["rounds"] if gl.backend() else 0)


def test_without_refinement_the_same_task_is_refused_after_one_round(tmp_path):
    with pytest.raises(CheckFailed) as failure:
        simgen.design("put the can in the mug", refine=False, out=tmp_path)
    (entry,) = failure.value.summary["tasks"]
    assert (entry["accepted"], entry["rounds"], entry["changes"]) == (False, 1, [])


def test_a_refusal_exits_1_with_its_reason_and_a_report_every_time(tmp_path, capsys):
    for _ in ("made", "found done"):
        assert main(["design", "put the basket in the mug", f"out={tmp_path}", "--json"]) == 1
        printed = capsys.readouterr()
        (entry,) = json.loads(printed.out)["tasks"]
        assert not entry["accepted"] and entry["history"][entry["chosen"]]["diagnosis"] in printed.err
    assert "Refused" in (tmp_path / "report.html").read_text()
    assert not has_evidence(simgen.Task.load(tmp_path / entry["file"]))


def test_a_sentence_that_is_not_understood_writes_nothing(tmp_path):
    with pytest.raises(InputError, match="juggle"):
        simgen.design("juggle the moon", out=tmp_path / "out")
    assert not any(tmp_path.iterdir())
