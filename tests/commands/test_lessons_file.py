from concurrent.futures import ThreadPoolExecutor

import pytest

from simgen import InputError
from simgen.commands import lessons_file
from simgen.commands.lessons_file import add_lessons, read_lessons
from simgen.tasks.refinement.lessons import Lesson


def lesson(step, times=1):
    return Lesson(robot="panda", step=step, because="it does not fit", changes=(), times=times)


def test_jobs_that_end_together_all_keep_their_lessons(tmp_path):
    path = tmp_path / "new" / "lessons.yaml"
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda n: add_lessons(path, [lesson(f"own {n}"), lesson("shared")]), range(8)))
    times = {each.step: each.times for each in read_lessons(path).lessons}
    assert times == {"shared": 8} | {f"own {n}": 1 for n in range(8)}


def test_a_full_file_loses_its_rarest_lessons_and_stays_readable(tmp_path, monkeypatch):
    monkeypatch.setattr(lessons_file, "MAX_BYTES", 1000)
    add_lessons(tmp_path / "lessons.yaml", [*(lesson(f"rare {n}") for n in range(50)), lesson("common", times=9)])
    assert (tmp_path / "lessons.yaml").stat().st_size <= 1000
    assert read_lessons(tmp_path / "lessons.yaml").lessons[0].step == "common"


def test_an_empty_file_has_no_lessons_and_another_kind_is_never_overwritten(tmp_path):
    path = tmp_path / "lessons.yaml"
    path.touch()
    assert read_lessons(path).lessons == ()
    path.write_text("format: simgen.task/1\n")
    with pytest.raises(InputError, match="a lessons file is needed"):
        add_lessons(path, [lesson("any")])
    assert path.read_text() == "format: simgen.task/1\n"
