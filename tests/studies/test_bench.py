"""No test here asserts a speed: only that the figures agree with one another and with what a mock peer said."""

import contextlib
import json
import mmap
import os
import statistics
import sys

import gymnasium as gym
import numpy as np
import pytest

from simgen.commands import bench
from simgen.core.errors import InputError
from simgen.physics import gl
from simgen.studies.bench import filming, peers
from simgen.studies.bench.figures import cells, summarize
from simgen.studies.bench.resets import resident_megabytes
from simgen.studies.bench.stepping import Stepper

pytestmark = pytest.mark.skipif(os.name == "nt", reason="a mock peer's Python is a shell script")

HELLO = """echo '{"versions": {"mock": "1"}, "step_seconds": 0.04}'\n"""
ANSWER = """echo '{"steps": 50, "cpu_seconds": 2}'"""
STEADY = f"{HELLO}while read line; do {ANSWER}; done"
BRIEF = {"seconds": 0.01, "rounds": 2, "worlds": 2, "resets": 5}


def mock_peer(folder, name, script):
    python = folder / name / "bin/python"
    python.parent.mkdir(parents=True)
    python.write_text(f"#!/bin/sh\n{script}\n")
    python.chmod(0o755)


def by_name(summary):
    return {figure["name"]: figure for figure in summary["figures"]}


@pytest.fixture(scope="module")
def measured(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bench")
    for name in peers.PEERS:
        mock_peer(folder, name, STEADY)
    return folder, bench("reach", peers=folder, out=folder / "out", **BRIEF)


def test_each_ratio_is_of_the_two_figures_of_its_own_round(measured):
    samples = {name: np.array(figure["samples"]) for name, figure in by_name(measured[1]).items()}
    assert samples["robosuite_steps"].tolist() == [25, 25]
    assert samples["fetch_sim_seconds"].tolist() == [1, 1]
    for side in ("single", "vector"):
        assert samples[f"{side}_sim_seconds"] == pytest.approx(samples[f"{side}_steps"] * 0.05)
        assert samples[f"{side}_over_robosuite"] == pytest.approx(samples[f"{side}_steps"] / 25)
        assert samples[f"{side}_over_fetch"] == pytest.approx(samples[f"{side}_sim_seconds"])


def test_every_figure_is_the_median_of_a_sample_from_each_round(measured):
    for name, figure in by_name(measured[1]).items():
        if name != "video" or gl.backend():
            assert len(figure["samples"]) == (1 if name == "memory_growth" else 2), name
            assert figure["low"] <= figure["median"] == statistics.median(figure["samples"]) <= figure["high"]


def test_the_folder_has_the_summary_and_a_report_with_the_same_figures(measured):
    folder, summary = measured
    assert json.loads((folder / "out/summary.json").read_text()) == summary
    for shown in ((folder / "out/report.html").read_text(), bench.text(summary)):
        assert all(cells(figure)["range"] in shown and figure["label"] in shown for figure in summary["figures"])
    assert bench("reach", peers=folder, out=folder / "out", **BRIEF) == summary


def test_a_folder_with_other_work_is_left_alone(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(InputError):
        bench(out=tmp_path)
    assert os.listdir(tmp_path) == ["notes.txt"]


def test_what_cannot_be_measured_has_a_reason_and_no_figure(tmp_path, monkeypatch):
    mock_peer(tmp_path, "fetch", f"{HELLO}read line; {ANSWER}; echo 'MemoryError: in round two' >&2; exit 3")
    monkeypatch.setattr(filming, "why_no_gl", lambda: "No OpenGL.")
    summary = bench("reach", peers=tmp_path, **BRIEF)
    figures, text = by_name(summary), bench.text(summary)
    assert [peer["status"] for peer in summary["peers"]] == ["absent", "failed"]
    for name, words in [
        ("vector_over_robosuite", "make bench"),
        ("single_over_fetch", "round two"),
        ("video", "OpenGL"),
    ]:
        assert (figures[name]["median"], figures[name]["met"], figures[name]["samples"]) == (None, None, [])
        assert words in figures[name]["not_measured"] and words in text
    assert figures["single_steps"]["median"] > 0


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("echo banner; exec sleep 600", "makes no sense: 'banner'"),
        (f"""{HELLO}read line; echo '{{"steps": 5, "cpu_seconds": 0}}'""", "makes no sense"),
        ("exec sleep 600", "no answer"),
        (f'exec "{sys.executable}" "$@"', "No module named 'robosuite'"),  # the real script, without its peer
    ],
)
def test_a_broken_peer_is_reported_by_its_fault(tmp_path, monkeypatch, script, words):
    if words == "no answer":
        monkeypatch.setattr(peers, "PATIENCE", 0.1)
    mock_peer(tmp_path, "robosuite", script)
    with contextlib.closing(peers.Peer("robosuite", tmp_path)) as peer:
        peer.wait_until_ready()
        assert peer.steps_per_cpu_second(0.1) is None
    assert peer.status == "failed" and words in peer.problem


def test_a_peer_whose_python_is_gone_has_failed(tmp_path):
    (tmp_path / "fetch/bin").mkdir(parents=True)
    (tmp_path / "fetch/bin/python").symlink_to(tmp_path / "gone")
    assert "does not start" in peers.Peer("fetch", tmp_path).problem


@pytest.mark.parametrize(
    ("name", "samples", "verdict"),
    [
        ("two_threads", [1.0, 1.8, 1.9], "met"),
        ("two_threads", [1.7, 1.7, 9.0], "MISSED"),
        ("reset", [0.1, 2.1, 2.2], "MISSED"),
        ("reset", [1.0], "met"),
        ("reset", [], "not measured"),
        ("single_steps", [1.0], ""),
    ],
)
def test_the_median_is_what_meets_or_misses_a_target(name, samples, verdict):
    assert cells(summarize(name, samples))["verdict"] == verdict


def short_episodes(worlds):
    keys = {"max_steps": 3, "refine": False}
    return gym.make_vec("simgen/Lift-v0", worlds, **keys) if worlds else gym.make("simgen/Lift-v0", **keys).unwrapped


@pytest.mark.parametrize(("worlds", "steps"), [(None, 8), (2, 12)])
def test_a_call_that_only_resets_is_not_counted_as_a_step(worlds, steps):
    assert Stepper(short_episodes(worlds), 0).run(8).steps == steps


def test_the_bare_side_starts_where_each_step_does_and_leaves_no_trace(monkeypatch):
    compared, plain = Stepper(short_episodes(None), 0), Stepper(short_episodes(None), 0)
    worlds, starts = compared.env.worlds, {"bare": [], "whole": []}

    def spy(owner, side):
        step = owner.step
        monkeypatch.setattr(owner, "step", lambda x: (starts[side].append(worlds.batch.state.copy()), step(x)))

    spy(worlds.batch, "bare")
    spy(worlds, "whole")
    assert compared.share_of_bare(5) > 0
    plain.run(len(starts["whole"]))
    assert len(starts["bare"]) >= 5 and np.array_equal(starts["bare"], starts["whole"])
    assert np.array_equal(worlds.batch.state, plain.env.worlds.batch.state)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere only the peak is known")
def test_memory_that_is_kept_shows_as_growth():
    before = resident_megabytes()
    with mmap.mmap(-1, 100_000_000) as kept:  # fresh pages, where an array might reuse what other tests freed
        kept[:: mmap.PAGESIZE] = b"x" * len(range(0, len(kept), mmap.PAGESIZE))
        assert resident_megabytes() - before == pytest.approx(100, rel=0.3)
