"""The real commands, killed, interrupted and starved of disk."""

import itertools
import json
import os
import random
import signal
import subprocess
import sys
import time

import pytest

from simgen.cli import main

KILLS = 20
COMMANDS = ["generate", "company run", "fork", "company fork"]


def start(words, out, workers=2, program=(sys.executable, "-m", "simgen.cli"), **options):
    command = [*program, *words, f"workers={workers}", f"out={out}"]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL, text=True, **options)


def is_at_work(out, since):
    """A job writes its manifest anew as it takes the folder."""
    try:
        return (out / ".job" / "job.json").stat().st_mtime_ns > since
    except FileNotFoundError:
        return False


@pytest.mark.slow
@pytest.mark.parametrize("name", COMMANDS)
def test_killed_at_20_random_moments_a_job_ends_with_the_same_data(
    name, command_line, undisturbed, data_of, wait_until, tmp_path
):
    """Each run writes for up to half of a whole job's time. A job that gets through is checked, and another begins."""
    words, chance, kills, span = command_line(name), random.Random(0), 0, None
    for number in itertools.count():
        out = tmp_path / str(number)
        while not (out / "summary.json").exists():
            since, fresh = time.time_ns(), not out.exists()
            with start(words, out, chance.choice([1, 1, 1, 2])) as job:
                wait_until(lambda: is_at_work(out, since), job)  # noqa: B023
                began = time.monotonic()
                try:
                    assert job.wait(chance.uniform(0, span / 2) if span and kills < KILLS else None) == 0
                    span = time.monotonic() - began if fresh else span  # The machine's load may have changed.
                except subprocess.TimeoutExpired:
                    job.kill()
                    kills += 1
        assert main([*words, f"out={out}"]) == 0
        assert data_of(out) == undisturbed(name)
        if kills == KILLS:
            print(f"{kills} kills in {number} jobs")
            return


GROWING_DISK = """
import contextlib, io, json, shutil, subprocess, sys
from simgen.cli import main

disk, copy, *words = sys.argv[1:]
size, endings = 4096, []
subprocess.run(["mount", "-t", "tmpfs", "-o", f"size={size}", "none", disk], check=True)
while not endings or endings[-1][0] == 1:
    subprocess.run(["mount", "-o", f"remount,size={size}", disk], check=True)
    with contextlib.redirect_stderr(io.StringIO()) as said, contextlib.redirect_stdout(io.StringIO()):
        status = main([*words, f"out={disk}/out"])
    endings.append([status, said.getvalue()])
    size = size * 2
shutil.copytree(f"{disk}/out", copy)
print(json.dumps(endings))
"""


@pytest.mark.slow
@pytest.mark.parametrize(("name", "workers"), [("states", 1), *((name, 2) for name in [*COMMANDS, "design"])])
def test_a_disk_that_fills_at_any_stage_is_named_and_the_job_resumes(
    name, workers, unshare, command_line, undisturbed, data_of, tmp_path
):
    (tmp_path / "disk").mkdir()
    script = [sys.executable, "-c", GROWING_DISK, tmp_path / "disk", tmp_path / "copy"]
    words = [*unshare("--mount"), *script, *command_line(name), f"workers={workers}"]
    done = subprocess.run(words, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    *failures, (status, said) = json.loads(done.stdout)
    assert status == 0, said
    assert len(failures) > 3 and any("kept from the last run" in text for _, text in failures)
    for _, text in failures:
        assert f"Error: The disk that holds {tmp_path / 'disk' / 'out'} is full." in text
    assert "Traceback" not in done.stderr
    assert data_of(tmp_path / "copy") == undisturbed(name)


def test_a_running_job_keeps_others_out_and_resumes_after_ctrl_c(
    command_line, undisturbed, data_of, halting, tmp_path, capsys
):
    words, out = command_line("states"), tmp_path / "out"
    listens = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}  # A background shell job does not.
    program = halting(signal.SIGSTOP, shards=3)
    with start(words, out, program=program, stderr=subprocess.PIPE, start_new_session=True, **listens) as job:
        assert os.WIFSTOPPED(os.waitpid(job.pid, os.WUNTRACED)[1]), job.stderr.read()
        try:
            assert main([*words, f"out={out}"]) == main([*words, "seed=1", f"out={out}"]) == 2
        finally:
            os.killpg(job.pid, signal.SIGINT)
            job.send_signal(signal.SIGCONT)
        said = job.stderr.read()
    refusals = capsys.readouterr().err
    assert "Another job is running" in refusals and "seed was 0, now 1" in refusals
    assert job.returncode == 130 and "run the same command again to resume" in said and "Traceback" not in said
    assert main([*words, "workers=1", f"out={out}"]) == 0
    assert "kept from the last run" in capsys.readouterr().err
    assert data_of(out) == undisturbed("states")
