import json
import subprocess
import sys

import pytest

from simgen.core.errors import InputError
from simgen.core.runners import check_runner

JOB = """
import json, os, sys, time
from pathlib import Path
import numpy as np
from simgen.core import cluster
from simgen.core.errors import SimgenError
from simgen.core.jobs import Job
from simgen.core.seeding import rng

out, signals, scenario, *address = sys.argv[1:]

def work(n, folder):
    if node := os.environ.get("NODE"):
        assert not Path(out).exists(), "the nodes share the job's files"
        Path(signals, f"{node}-{n}").touch()
        if node == "doomed" and len(list(Path(signals).glob("doomed-*"))) > 1:
            Path(signals, "stuck").write_text(str(n))
            time.sleep(600)
        while scenario == "kill" and node == "head" and not Path(signals, "stuck").exists():
            time.sleep(0.05)
        if scenario == "error" and n == 7:
            raise SimgenError("seven is wrong")
    (folder / "a" / "empty").mkdir(parents=True)
    np.save(folder / "a" / "numbers.npy", rng(0, n).random(50_000))  # Too large for Ray to pass inline.

if scenario == "versions":
    here = cluster.versions()
    cluster.versions = lambda: here | {"mujoco": "1.0"}
where = {"runner": "ray", "address": address[0], "workers": None} if address else {}
try:
    with Job(out, "numbers", {}) as job:
        folders = job.run(work, range(12), **where)
        with job.publishing() as root:
            np.save(root / "all.npy", [np.load(folder / "a" / "numbers.npy") for folder in folders])
        job.finish({"empty": sum((folder / "a" / "empty").is_dir() for folder in folders)})
except SimgenError as error:
    sys.exit(f"{type(error).__name__}: {error}")
"""


@pytest.fixture
def job(cluster, tmp_path):
    """The command line of a job on the cluster. What it does on which node shows as files in `tmp_path`."""
    out = cluster.files / tmp_path.name
    return lambda scenario, address=cluster.address: [sys.executable, "-c", JOB, out, tmp_path, scenario, address]


def test_a_cluster_that_loses_a_node_writes_the_same_data_as_one_process(cluster, job, tmp_path, wait_until, data_of):
    cluster.node("add", "doomed")
    with cluster.start(*job("kill")) as driver:
        wait_until((tmp_path / "stuck").exists, driver)
        cluster.node("kill", "doomed")
        assert driver.wait(600) == 0
    lost = (tmp_path / "stuck").read_text()
    assert (tmp_path / f"doomed-{lost}").exists() and (tmp_path / f"head-{lost}").exists()

    subprocess.run([sys.executable, "-c", JOB, tmp_path / "local", tmp_path, "plain"], check=True)
    assert data_of(cluster.files / tmp_path.name) == data_of(tmp_path / "local")
    assert json.loads((tmp_path / "local" / "summary.json").read_bytes()) == {"empty": 12}


@pytest.mark.slow
def test_a_shards_error_arrives_as_itself_and_the_job_resumes(cluster, job, tmp_path):
    assert cluster.run(*job("error")).stderr.endswith("SimgenError: seven is wrong\n")
    resumed = cluster.run(*job("plain"))
    assert resumed.returncode == 0 and "kept from the last run" in resumed.stderr


def test_a_node_with_other_libraries_is_refused(cluster, job):
    assert "other libraries than this machine (mujoco 1.0, now" in cluster.run(*job("versions")).stderr


def test_an_address_where_nothing_listens_is_refused_and_leaves_nothing(cluster, job, tmp_path):
    assert "InputError: No Ray cluster answers at 127.0.0.1:7000" in cluster.run(*job("plain", "127.0.0.1:7000")).stderr
    assert not (cluster.files / tmp_path.name).exists()


@pytest.mark.parametrize("address", [None, "", "local", "auto", "head", "head:0", "head:99999", "http://head:8265"])
def test_no_address_passes_for_which_ray_would_start_or_seek_a_cluster(address):
    pytest.importorskip("ray")
    with pytest.raises(InputError, match="HOST:PORT"):
        check_runner("ray", address)


def test_an_address_is_not_silently_ignored():
    with pytest.raises(InputError, match="Add runner=ray"):
        check_runner("local", "127.0.0.1:6379")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["generate", "design", "company run", "fork", "company fork", "evaluate", "flywheel"])
def test_a_command_writes_the_same_data_on_ray_though_a_node_is_killed(
    name, cluster, command_line, undisturbed, data_of, wait_until
):
    out = cluster.files / name
    words = [sys.executable, "-m", "simgen.cli", *command_line(name), "runner=ray", f"address={cluster.address}"]
    cluster.node("add", name.replace(" ", "-"))
    with cluster.start(*words, f"out={out}") as driver:
        wait_until(lambda: any(out.glob(".job/work/*/0*")), driver)
        cluster.node("kill", name.replace(" ", "-"))
        assert driver.wait(900) == 0
    assert data_of(out) == undisturbed(name)
