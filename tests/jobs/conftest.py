"""A real Ray cluster that can reach nothing, small jobs of each kind, and a way to compare what two wrote."""

import functools
import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest

from simgen.cli import main
from simgen.physics import gl
from simgen.physics.jit import cache_folder
from simgen.robots import load_robot
from simgen.tasks.library import load_task

ISOLATED = Path(__file__).with_name("isolated.py")
AS_ROOT = ["--user", "--map-root-user"] if hasattr(os, "geteuid") and os.geteuid() else []
OWN_PROCESSES = ["--pid", "--fork", "--kill-child", "--mount-proc"]  # All of them end when `unshare` does.
SWEEP = ["replicates=2", "sweep_every=10", "noise=0.1"]
TINY_ROUNDS = "settings={steps: 500, proposals: 3, episodes: 2, held_out_episodes: 1, final_episodes: 1}"
# What a run cost and where it lies. The report shows those too.
NOT_DATA = {"report.html", "summary.json", ".job/job.json"}


@pytest.fixture(scope="session")
def unshare():
    """The start of a command line that gets namespaces of its own. The test is skipped where there are none."""

    def command(*options):
        words = ["unshare", *AS_ROOT, *options]
        if not shutil.which("unshare") or subprocess.run([*words, "true"], capture_output=True).returncode:
            pytest.skip(f"`{' '.join(words)}` is not possible here")
        return words

    return command


class Cluster:
    """Nodes of one CPU each, in a network namespace that has only loopback. They cannot see into `hidden`."""

    address = "127.0.0.1:6379"

    def __init__(self, unshare, root, inputs):
        self._root, self.files, self._nodes = root, root / "files", None
        self.files.mkdir()
        self.hidden = [self.files, inputs]
        # Without this file, Ray asks the clouds' metadata addresses where it is running.
        (root / "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
        self._env = {key: value for key, value in os.environ.items() if not key.startswith("RAY_")} | {
            "HOME": str(root),
            "SIMGEN_CACHE": str(cache_folder()),
            "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
            "RAY_USAGE_STATS_ENABLED": "0",
            "RAY_TMPDIR": str(root),
            "RAY_worker_niceness": "0",  # At its default they starve on a busy machine.
            "RAY_AUTH_MODE": "token",
            "RAY_AUTH_TOKEN": secrets.token_hex(32),
        }
        hold = [*unshare("--net", *OWN_PROCESSES), sys.executable, ISOLATED, "--up", "sh", "-c", "echo up; cat"]
        self._holder = subprocess.Popen(hold, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        if self._holder.stdout.readline() != b"up\n":
            self.close()
            pytest.skip("a new network namespace has more than loopback here")

    def start(self, *command, **options):
        """Run a command beside the nodes. It too refuses to start unless loopback is all that it has."""
        spaces = f"/proc/{self._holder.pid}/ns"
        user = [f"--user={spaces}/user", "--preserve-credentials"] if AS_ROOT else []
        enter = ["nsenter", *user, f"--net={spaces}/net", f"--mount={spaces}/mnt", f"--pid={spaces}/pid_for_children"]
        words = [*enter, f"--wd={self._root}", sys.executable, ISOLATED, *command]
        return subprocess.Popen(words, env=self._env, text=True, **options)

    def run(self, *command):
        with self.start(*command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            out, err = process.communicate(timeout=900)
        return subprocess.CompletedProcess(command, process.returncode, out, err)

    def start_head(self):
        hidden = [
            "unshare",
            "--mount",
            "sh",
            "-c",
            'mount -t tmpfs none "$0" && mount -t tmpfs none "$1" && shift && exec "$@"',
            *self.hidden,
        ]
        with (self._root / "nodes.log").open("w") as log:
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": log}
            self._nodes = self.start(*hidden, sys.executable, ISOLATED.with_name("ray_nodes.py"), **pipes)
        self.node("add", "head")

    def node(self, verb, name):
        """`add` or `kill` one. Its workers find its name in the variable NODE."""
        print(verb, name, file=self._nodes.stdin, flush=True)
        assert self._nodes.stdout.readline() == "done\n", (self._root / "nodes.log").read_text()

    def close(self):
        for process in filter(None, (self._holder, self._nodes)):
            process.communicate(timeout=60)


@pytest.fixture(scope="session")
def inputs(tmp_path_factory):
    return tmp_path_factory.mktemp("inputs")


@pytest.fixture(scope="session")
def cluster(unshare, inputs):
    pytest.importorskip("ray")
    if not shutil.which("nsenter"):
        pytest.skip("nsenter is not installed")
    with tempfile.TemporaryDirectory(prefix="ray") as root:  # Short, since Ray's sockets lie under it.
        cluster = Cluster(unshare, Path(root), inputs)
        try:
            cluster.start_head()
            yield cluster
        finally:
            cluster.close()


@pytest.fixture
def wait_until():
    def wait(condition, process):
        deadline = time.monotonic() + 600
        while not condition():
            assert process.poll() is None, "it ended first"
            assert time.monotonic() < deadline
            time.sleep(0.02)

    return wait


@pytest.fixture(scope="session")
def data_of():
    """Every file's bytes, and the summary without its costs."""

    def lasting(value):
        if isinstance(value, dict):
            return {k: lasting(v) for k, v in value.items() if "seconds" not in k and k not in ("out", "workers")}
        return [lasting(each) for each in value] if isinstance(value, list) else value

    def read(folder):
        files = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}
        data = {name: name in NOT_DATA or path.read_bytes() for name, path in files.items()}
        return data | {"summary.json": lasting(json.loads(files["summary.json"].read_bytes()))}

    return read


@pytest.fixture(scope="session")
def command_line(inputs):
    """The words of a small job of each kind, but for `out` and where it runs."""
    video = ["cameras=[front]", "resolution=32"] if gl.backend() else ["cameras=[]"]
    market = "market={base: marketplace, warm_up_weeks: 4, shoppers: {count: 3000}, search: {queries: 40}}"

    def made(name, *words):
        if not (inputs / name).exists():
            assert main([*words, "workers=1", f"out={inputs / name}"]) == 0
        return str(inputs / name)

    def robot_file():
        load_robot("panda").save(inputs / "arm.yaml")
        return inputs / "arm.yaml"

    def two_tasks():
        for name in ("reach", "lift"):
            load_task(name).save(inputs / "tasks" / f"{name}.yaml")
        return str(inputs / "tasks")

    commands = {
        "generate": lambda: ["generate", two_tasks(), "episodes=6", *video],
        "states": lambda: ["generate", "reach", "episodes=40", "cameras=[]", "randomize=[layout]"],
        "evaluate": lambda: ["evaluate", "reach", "policy=[expert,random]", "episodes=24", "videos=0"],
        "design": lambda: ["design", "count=3", f"robot={robot_file()}"],
        "flywheel": lambda: ["flywheel", "lift", "rounds=2", f"held_out_tasks={two_tasks()}/reach.yaml", TINY_ROUNDS],
        "company run": lambda: ["company", "run", market, "weeks=6", "worlds=6"],
        "fork": lambda: ["fork", made("reach", "generate", "reach", "episodes=1", "cameras=[]"), *SWEEP, *video],
        "company fork": lambda: ["fork", made("firm", "company", "run", market, "weeks=4"), "at=2", "horizon=2"],
    }
    return lambda name: commands[name]()


@pytest.fixture(scope="session")
def undisturbed(command_line, data_of, tmp_path_factory):
    """What such a job writes in one process that nothing disturbs."""

    @functools.cache
    def data(name):
        out = tmp_path_factory.mktemp("undisturbed")
        assert main([*command_line(name), "workers=1", f"out={out}"]) == 0
        return data_of(out)

    return data
