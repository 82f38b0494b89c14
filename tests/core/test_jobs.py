import os
import signal
import subprocess
import sys
import tracemalloc

import pytest

from simgen.core import jobs
from simgen.core.errors import CheckFailed, DiskFull, InputError
from simgen.core.jobs import Job
from simgen.core.workers import WorkerDied, map_unordered, start_early

SQUARES = {"squares": [0, 1, 4, 9, 16]}


def squares(out, before=lambda n: None, workers=1, settings=None):
    def work(n, folder):
        (folder / "square").write_text("unfinished")
        before(n)
        (folder / "square").write_text(str(n * n))

    job = Job(out, "squares", settings or {"n": 5})
    if (summary := job.finished()) is not None:
        return summary
    with job:
        values = [int((folder / "square").read_text()) for folder in job.run(work, range(5), workers=workers)]
        with job.publishing() as folder:
            (folder / "data").mkdir()
            (folder / "data" / "all").write_text(str(values))
        return job.finish({"squares": tuple(values)})


def failing_at(shard, error):
    def before(n):
        if n == shard:
            raise error

    return before


def snapshot(folder):
    return {str(path.relative_to(folder)): path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def test_any_number_of_workers_writes_the_same_folder(tmp_path, capfd):
    assert squares(tmp_path / "one") == squares(tmp_path / "two", print, workers=2) == SQUARES
    assert snapshot(tmp_path / "one") == snapshot(tmp_path / "two")
    assert capfd.readouterr().out == ""


@pytest.mark.parametrize("error", [KeyboardInterrupt(), OSError(28, "No space left on device")])
def test_an_interrupted_job_does_only_what_is_left(tmp_path, error):
    with pytest.raises(type(error)):
        squares(tmp_path, failing_at(3, error))
    assert squares(tmp_path, (ran := []).append) == SQUARES
    assert ran == [3, 4]


def test_a_full_disk_is_named_whichever_error_a_writer_makes_of_it(tmp_path):
    with pytest.raises(DiskFull, match="disk that holds .* is full.*resume"):
        squares(tmp_path, failing_at(3, InputError("Cannot write x: No space left on device.")))


def test_a_job_stopped_after_publishing_replaces_its_own_output(tmp_path):
    with Job(tmp_path, "squares", {"n": 5}) as job, job.publishing() as folder:
        (folder / "data").mkdir()
        (folder / "data" / "stale").touch()
    assert squares(tmp_path) == SQUARES
    assert os.listdir(tmp_path / "data") == ["all"]


def test_a_finished_job_says_so_and_does_nothing(tmp_path, capsys):
    squares(tmp_path)
    before = snapshot(tmp_path)
    assert squares(tmp_path, failing_at(0, AssertionError())) == SQUARES
    assert "done already" in capsys.readouterr().err
    assert snapshot(tmp_path) == before


def test_a_job_that_achieved_nothing_leaves_nothing(tmp_path):
    Job(tmp_path / "a" / "b", "squares", {})
    assert snapshot(tmp_path) == {}
    with pytest.raises(InputError):
        squares(tmp_path / "a" / "b", failing_at(0, InputError("bad")))
    assert snapshot(tmp_path) == {}


def test_a_folder_with_other_work_is_refused_untouched(tmp_path):
    squares(tmp_path / "job")
    (tmp_path / "thesis.tex").write_text("years")
    before = snapshot(tmp_path)
    with pytest.raises(InputError, match="already holds other files"):
        squares(tmp_path)
    with pytest.raises(InputError, match="is a file"):
        squares(tmp_path / "thesis.tex")
    with pytest.raises(InputError, match="n was 5, now 6"):
        squares(tmp_path / "job", settings={"n": 6})
    with pytest.raises(InputError, match="work of `squares`"):
        Job(tmp_path / "job", "cubes", {"n": 5})
    assert snapshot(tmp_path) == before


def test_shards_from_other_library_versions_are_not_mixed(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(jobs, "versions", lambda: {"mujoco": "1.0"})
        with pytest.raises(KeyboardInterrupt):
            squares(tmp_path, failing_at(3, KeyboardInterrupt()))
    with pytest.raises(InputError, match="mujoco 1.0, now"):
        squares(tmp_path)


def test_a_second_job_on_a_folder_is_refused_and_the_first_goes_on(tmp_path):
    def intrude(n):
        with pytest.raises(InputError, match="Another job is running"):
            squares(tmp_path)

    assert squares(tmp_path, intrude) == SQUARES


def test_a_workers_error_arrives_as_itself(tmp_path):
    with pytest.raises(CheckFailed, match="infeasible") as caught:
        squares(tmp_path, failing_at(2, CheckFailed("infeasible", {"attempts": 3})), workers=2)
    assert caught.value.summary == {"attempts": 3}


def test_a_dead_worker_leaves_a_state_that_resumes(tmp_path):
    with pytest.raises(WorkerDied, match="signal 9.*resume"):
        squares(tmp_path, lambda n: n == 4 and os.kill(os.getpid(), signal.SIGKILL), workers=2)
    assert squares(tmp_path, (ran := []).append) == SQUARES
    assert 4 in ran
    assert len(ran) <= 2


def test_a_worker_that_dies_once_is_replaced(tmp_path, capfd):
    def die_once(n):
        if n == 2 and not (tmp_path / "died").exists():
            (tmp_path / "died").touch()
            os.kill(os.getpid(), signal.SIGKILL)

    assert squares(tmp_path / "out", die_once, workers=2) == SQUARES
    assert "killed by signal 9. A new one takes over" in capfd.readouterr().err


def test_workers_that_were_started_early_are_the_ones_that_work():
    with start_early(3, "tabnanny"):
        found = list(map_unordered(lambda: "tabnanny" in sys.modules, [(), ()], workers=2))
    assert sorted(found) == [(0, True), (1, True)]
    assert not any(loaded for _, loaded in map_unordered(lambda: "tabnanny" in sys.modules, [(), ()], workers=2))


def test_many_shards_cost_a_few_bytes_each(tmp_path):
    tracemalloc.start()
    try:
        with pytest.raises(KeyboardInterrupt), Job(tmp_path, "many", {}) as job:
            job.run(lambda n, _: failing_at(3, KeyboardInterrupt())(n), range(300_000))
        assert tracemalloc.get_traced_memory()[1] < 4_000_000
    finally:
        tracemalloc.stop()


EVERY_CRASH = """
import itertools, os, signal, sys
from simgen.core.jobs import Job

def run(out):
    job = Job(out, "squares", {"n": 5})
    if job.finished() is None:
        with job:
            folders = job.run(lambda n, folder: (folder / "square").write_text(str(n * n)), range(5))
            values = [int((folder / "square").read_text()) for folder in folders]
            with job.publishing() as folder:
                (folder / "data").mkdir()
                (folder / "data" / "all").write_text(str(values))
            job.finish({"squares": values})

from simgen.core.versions import versions
versions()  # Read once, so that only the job's own files count.
for fatal in itertools.count():
    out, calls = os.path.join(sys.argv[1], str(fatal)), itertools.count()
    if not os.fork():
        def hook(event, _):
            if event in ("open", "os.mkdir", "os.rename", "os.remove", "os.rmdir") and next(calls) == fatal:
                os.kill(os.getpid(), signal.SIGKILL)
        sys.addaudithook(hook)
        run(out)
        os._exit(0)
    if not os.WIFSIGNALED(os.wait()[1]):
        break
    run(out)
"""


def test_killed_before_any_one_of_its_file_operations_a_job_ends_the_same(tmp_path):
    subprocess.run([sys.executable, "-c", EVERY_CRASH, tmp_path / "killed"], check=True, capture_output=True)
    squares(tmp_path / "undisturbed")
    outs = list((tmp_path / "killed").iterdir())
    assert len(outs) > 50
    assert [out.name for out in outs if snapshot(out) != snapshot(tmp_path / "undisturbed")] == []


UNGUARDED_SCRIPT = """
import sys, threading
from simgen.core.jobs import Job

def work(n, folder):
    (folder / "square").write_text(str(n * n))
    if n >= 3:
        sys.stderr.write("stuck\\n")
        threading.Event().wait(120)
        sys.stderr.write("outlived\\n")

with Job(sys.argv[1], "squares", {"n": 5}) as job:
    job.run(work, range(5), workers=2)
"""


@pytest.mark.parametrize(("how", "stop"), [("script", signal.SIGKILL), ("-c", signal.SIGINT)])
def test_workers_end_with_their_parent_and_the_job_resumes(tmp_path, how, stop):
    (tmp_path / "script.py").write_text(UNGUARDED_SCRIPT)
    program = [tmp_path / "script.py"] if how == "script" else ["-c", UNGUARDED_SCRIPT]
    with subprocess.Popen(
        [sys.executable, *program, tmp_path / "out"],
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # A background shell job ignores it.
    ) as parent:
        for _ in range(2):
            assert any(line == "stuck\n" for line in parent.stderr)
        parent.send_signal(stop)
        # The workers share this pipe, so it ends only when they have gone too.
        assert "outlived" not in parent.stderr.read()

    assert squares(tmp_path / "out", (ran := []).append) == SQUARES
    assert {3, 4} <= set(ran)
    assert len(ran) < 5
    squares(tmp_path / "undisturbed")
    assert snapshot(tmp_path / "out") == snapshot(tmp_path / "undisturbed")


@pytest.mark.parametrize("damage", [lambda path: path.unlink(), lambda path: path.write_text("cut")])
def test_a_finished_job_that_has_lost_a_file_is_not_called_done(tmp_path, damage):
    with Job(tmp_path / "out", "test", {}) as job:
        with job.publishing() as folder:
            (folder / "data").mkdir()
            (folder / "data" / "rows").write_text("all of the rows")
        job.finish({"rows": 4})
    assert Job(tmp_path / "out", "test", {}).finished() == {"rows": 4}
    damage(tmp_path / "out" / "data" / "rows")
    with pytest.raises(InputError, match="data/rows is now missing or changed"):
        Job(tmp_path / "out", "test", {}).finished()
