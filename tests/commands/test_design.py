import html
import json
import re
import shutil

import pytest

import simgen
from simgen import CheckFailed, InputError
from simgen.cli import main
from simgen.physics import gl
from simgen.tasks.refinement import Card, Lessons, has_evidence


@pytest.fixture(scope="module")
def mended(tmp_path_factory):
    """The folder and the entry of a task that is solved only after an edit. Its lessons are beside the folder."""
    out = tmp_path_factory.mktemp("design") / "out"
    (entry,) = simgen.design("put the can in the mug", lessons=out.with_name("lessons.yaml"), out=out)["tasks"]
    return out, entry


def test_a_task_that_needs_an_edit_is_accepted_after_it_and_the_report_shows_each_round(mended):
    out, entry = mended
    assert entry["accepted"] and entry["rounds"] == len(entry["history"]) > 1
    assert entry["low"] <= entry["success_rate"] == entry["successes"] / entry["trials"] <= entry["high"]
    assert has_evidence(simgen.Task.load(out / entry["file"]))
    page = html.unescape((out / "report.html").read_text())
    assert entry["changes"] and all(change[1:] in page for change in entry["changes"])
    assert entry["history"][0]["diagnosis"][1:] in page
    for caption in ("Where it failed", "Before the edit", "After it, from the same seed"):
        assert (f'alt="{caption}"' in page) == bool(gl.backend())
    pictures = re.findall('<img src="([^"]*)"', page)
    assert len(set(pictures)) == len(pictures)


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
    with pytest.raises(InputError, match="juggle.*proposer=llm"):
        simgen.design("juggle the moon", out=tmp_path / "out")
    assert not any(tmp_path.iterdir())


def test_every_failure_has_a_card_whose_checkpoint_resumes_at_its_last_step(mended):
    out, entry = mended
    assert all(len(each["cards"]) >= each["trials"] - each["successes"] for each in entry["history"])
    cards = entry["history"][0]["cards"]
    assert any(card["mended"] and card["edit"] == entry["history"][0]["changes"] for card in cards)
    for card in cards:
        env = simgen.resume(out / card["checkpoint"])
        assert env.worlds.episodes["steps"][0] == card["step"] == Card.load(out / card["file"]).step
        env.step(simgen.expert(env)(env.observe()))
        assert f'href="./{card["file"]}"' in (out / "report.html").read_text()


def test_cards_replay_identically_and_an_altered_one_does_not(mended, tmp_path):
    out, entry = mended
    cards = [card for each in entry["history"] for card in each["cards"]]
    summary = simgen.replay(out, out=tmp_path / "replayed")
    assert summary["checked"] == summary["identical"] == len(cards) > 1
    assert "identical" in (tmp_path / "replayed" / "report.html").read_text()
    card = Card.load(out / cards[0]["file"])
    card.replace(task=simgen.Task.load(out / entry["file"])).save(tmp_path / "mended.yaml")
    with pytest.raises(CheckFailed, match="now succeeds") as failure:
        simgen.replay(tmp_path / "mended.yaml")
    assert (failure.value.summary["checked"], failure.value.summary["identical"]) == (1, 0)
    card.save(tmp_path / "swapped.yaml")
    shutil.copy(out / cards[1]["checkpoint"], tmp_path / "swapped.simgen")
    with pytest.raises(CheckFailed, match="another state"):
        simgen.replay(tmp_path / "swapped.yaml")
    with pytest.raises(InputError, match="an evidence card file is needed"):
        simgen.replay(out / entry["file"])


def test_a_lesson_spares_the_next_task_its_edit_and_a_repeat_is_not_tripped_by_its_own(mended, tmp_path):
    out, entry = mended
    lessons = out.with_name("lessons.yaml")
    learned = Lessons.load(lessons)
    assert learned.lessons and not Lessons.load(out / "lessons_read.yaml").lessons
    assert simgen.design("put the can in the mug", lessons=lessons, out=out)["tasks"] == [entry]
    assert Lessons.load(lessons) == learned
    (later,) = simgen.design("put the can into the mug", lessons=lessons, out=tmp_path)["tasks"]
    assert later["recalled"] and later["rounds"] < entry["rounds"]


def test_an_edit_of_a_designed_file_is_made_and_verified_anew(mended, tmp_path):
    out, entry = mended
    summary = simgen.design(out / entry["file"], edit="make the mug blue and add three distractors", out=tmp_path)
    task = simgen.Task.load(tmp_path / summary["tasks"][0]["file"])
    assert task.scene.object("mug").color == "blue" and len(task.scene.objects) == 5
    assert has_evidence(task) and task.paraphrases


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["lift", "edit=make the moon cheesy"], "moon"),
        (["count=0"], "count"),
        (["count=1000000"], "2000"),
        (["lift", "trials=-1"], "trials"),
        (["lift", "lessons=."], "is a folder"),
        (["lift", "lessons=out/lessons.yaml"], "outside"),
        (["tabletop", "robot=pand"], "Did you mean 'panda'"),
        (["lift", "llm_url=http://127.0.0.1:1/v1"], "Add proposer=llm"),
        (["tidy up", "proposer=llm"], "no default"),
    ],
)
def test_bad_input_is_named_and_writes_nothing(words, message, tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)
    assert main(["design", *words, "out=out"]) == 2
    assert message in capsys.readouterr().err and not any(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("sentence", "reason"),
    [
        ("put the fridge in the mug", "fixed in place"),
        ("put the can left of and right of the plate", "cannot hold at once"),
        ("stack 10,000 cubes", "at most 100"),
    ],
)
def test_an_impossible_request_gets_its_reason_and_is_not_passed_to_a_model(tmp_path, sentence, reason):
    with pytest.raises(InputError, match=reason) as refusal:
        simgen.design(sentence, out=tmp_path / "out")
    assert "proposer=llm" not in str(refusal.value)
