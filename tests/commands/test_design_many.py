import pytest

import simgen
from simgen import CheckFailed
from simgen.commands import design_shard
from simgen.commands.design_text import design_text
from simgen.tasks.library import load_task, members
from simgen.tasks.refinement import has_evidence

SUITE = """\
format: simgen.suite/1
tasks:
  sauce: reach for the ketchup
  nonsense: juggle the <script>alert(1)</script>
  from_file: own/lift.yaml
  gone: own/gone.yaml
"""


def designed(folder, name, **keys):
    with pytest.raises(CheckFailed, match="2 of 4 tasks were refused") as failure:
        simgen.design(folder / "suite.yaml", trials=4, resets=3, out=folder / name, **keys)
    return failure.value.summary


def without_costs(summary):
    return [{key: value for key, value in entry.items() if key != "cpu_seconds"} for entry in summary["tasks"]]


@pytest.fixture(scope="module")
def suite(tmp_path_factory):
    folder = tmp_path_factory.mktemp("suite")
    (folder / "suite.yaml").write_text(SUITE)
    load_task("lift the can").save(folder / "own" / "lift.yaml")
    return folder, designed(folder, "out", workers=1)


def test_a_bad_task_costs_only_itself(suite):
    folder, summary = suite
    sauce, nonsense, from_file, gone = summary["tasks"]
    assert "'juggle'" in nonsense["verdict"] and "gone.yaml" in gone["verdict"] and gone["file"] is None
    assert [sauce["file"], from_file["file"]] == ["tasks/sauce.yaml", "tasks/from_file.yaml"]
    assert all(has_evidence(load_task(file)) for file in members(folder / "out").values())
    assert (summary["proposed"], summary["valid"], summary["coverage"]["horizons"]) == (4, 2, {"1": 1, "2": 1})
    assert (summary["unseen"]["trials"], summary["unseen_long"]["trials"], summary["starts"]["resets"]) == (8, 0, 6)


def test_the_output_says_what_stands_in_for_a_product_and_a_users_text_stays_text(suite):
    folder, summary = suite
    assert "'ketchup' is modelled as a squeeze_bottle" in design_text(summary)
    page = (folder / "out" / "report.html").read_text()
    assert "is modelled as a squeeze_bottle" in page and "&lt;script&gt;alert" in page and "<script>alert" not in page


def test_the_tasks_do_not_depend_on_the_workers(suite):
    folder, summary = suite
    assert without_costs(designed(folder, "two", workers=2)) == without_costs(summary)
    for name in ("sauce.yaml", "from_file.yaml"):
        assert (folder / "two" / "tasks" / name).read_bytes() == (folder / "out" / "tasks" / name).read_bytes()


def test_a_stopped_job_designs_only_what_is_left(suite, monkeypatch):
    folder, summary = suite
    refine, tried = design_shard.refine, []

    def stopping(task, *args, **keys):
        tried.append(task.instruction)
        if len(tried) == 2:
            raise KeyboardInterrupt
        return refine(task, *args, **keys)

    monkeypatch.setattr(design_shard, "refine", stopping)
    with pytest.raises(KeyboardInterrupt):
        designed(folder, "stopped", workers=1)
    assert without_costs(designed(folder, "stopped", workers=1)) == without_costs(summary)
    assert tried == ["reach for the ketchup", "lift the can", "lift the can"]


def test_invented_tasks_that_fail_count_against_the_rate_and_not_the_exit_status(tmp_path, monkeypatch):
    refine, tried = design_shard.refine, []

    def failing_once(task, *args, **keys):
        tried.append(task)
        if len(tried) == 1:
            raise ZeroDivisionError
        return refine(task, *args, **keys)

    monkeypatch.setattr(design_shard, "refine", failing_once)
    summary = simgen.design("lift the can", count=2, workers=1, out=tmp_path)
    assert (summary["proposed"], summary["valid"], summary["duplicates"]) == (2, 1, 0)
    assert "ZeroDivisionError" in summary["tasks"][0]["verdict"]
    assert [item.id for item in load_task(tmp_path).scene.objects] == ["can"]


def test_with_no_task_one_is_invented(tmp_path):
    (entry,) = simgen.design(out=tmp_path)["tasks"]
    assert entry["file"] == "task.yaml" and load_task(tmp_path).instruction == entry["instruction"]
