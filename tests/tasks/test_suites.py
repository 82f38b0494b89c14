import pytest

from simgen.core.errors import InputError
from simgen.tasks.library import load_task, members
from simgen.tasks.refinement import Lessons
from simgen.tasks.suites import built_in_suite


def test_a_built_in_suite_gives_its_sentences_and_each_task_loads_by_its_name():
    sentences = members("Tabletop")
    assert sentences == built_in_suite("tabletop").tasks
    name = next(iter(sentences))
    assert load_task(f"tabletop/{name}").instruction == sentences[name]
    with pytest.raises(InputError, match=f"Did you mean '{name}'"):
        load_task(f"tabletop/{name}x")
    with pytest.raises(InputError, match=f"holds {len(sentences)} tasks.*'tabletop/{name}'.*{list(sentences)[-1]}"):
        load_task("tabletop")


def test_a_suites_paths_count_from_its_file(tmp_path):
    load_task("lift").save(tmp_path / "own" / "a.yaml")
    (tmp_path / "suite.yaml").write_text("tasks: {1: own/a.yaml, built-in: lift, said: lift the can}")
    found = members(tmp_path / "suite.yaml")
    assert list(found) == ["1", "built-in", "said"] and load_task(found["1"]) == load_task(found["built-in"])


def test_a_folder_gives_its_task_files_broken_or_not_and_no_other_kind(tmp_path):
    load_task("lift").save(tmp_path / "a.yaml")
    load_task("lift").save(tmp_path / "a.yml")
    (tmp_path / "broken.yaml").write_text("{")
    Lessons().save(tmp_path / "lessons.yaml")
    assert list(members(tmp_path)) == ["a.yaml", "a.yml", "broken"]
    with pytest.raises(InputError, match="holds 3 tasks, and one is needed"):
        load_task(tmp_path)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("tasks: {../up: lift}", "names a file"),
        ("tasks: {Lift: lift, lift: lift}", "one file on some systems"),
        ("tasks: {}", "at least 1"),
        ("tasks: [lift]", "keys and values"),
        ("format: simgen.suite/2\ntasks: {a: lift}", "Upgrade"),
        ("tasks: {" + ", ".join(f"t{n}: x" for n in range(2001)) + "}", "at most 2000"),
    ],
    ids=range(6),
)
def test_a_broken_suite_names_its_fault(tmp_path, text, message):
    (tmp_path / "suite.yaml").write_text(text)
    with pytest.raises(InputError, match=message):
        members(tmp_path / "suite.yaml")


def test_a_suite_that_lists_itself_is_no_endless_loop(tmp_path):
    (tmp_path / "suite.yaml").write_text("format: simgen.suite/1\ntasks: {me: suite.yaml}")
    with pytest.raises(InputError, match="is a suite file"):
        load_task(tmp_path / "suite.yaml")
