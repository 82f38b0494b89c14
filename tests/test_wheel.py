"""The built wheel, away from the checkout, in a folder whose own modules have the names of the project's."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
FOLDERS = {"engine": "simgen", "assets": "simgen/assets", "configs": "simgen/configs", "policies": "simgen/policies"}


def files_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """A copy of the source, since a build writes beside it, and the folder into which its wheel was unpacked."""
    top = tmp_path_factory.mktemp("wheel")
    source, site = top / "source", top / "bibliothèque (1)"
    for name in FOLDERS:
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    build = "import setuptools.build_meta as backend; backend.build_wheel('dist')"
    subprocess.run([sys.executable, "-P", "-c", build], cwd=source, check=True, capture_output=True)
    (wheel,) = (source / "dist").glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site)
    return source, site


@pytest.fixture
def python(built, tmp_path):
    """Runs Python on the wheel's files, and checks that nothing was written among them."""
    site, folder = built[1], tmp_path / "mes données"
    for name in ("engine.py", "assets/__init__.py", "configs/__init__.py", "policies/__init__.py"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("raise SystemExit('The user has a module of that name.')")
    settings = {"PYTHONPATH": str(site), "PYTHONDONTWRITEBYTECODE": "1", "SIMGEN_CACHE": str(tmp_path), "LC_ALL": "C"}

    def run(*words):
        before = files_in(site)
        done = subprocess.run([sys.executable, *words], cwd=folder, env=os.environ | settings, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()
        assert files_in(site) == before
        return done.stdout.decode()

    return run


def test_the_wheel_holds_every_file_of_the_source_under_one_name(built):
    source, site = built
    expected = {f"{target}/{name}" for folder, target in FOLDERS.items() for name in files_in(source / folder)}
    assert {name for name in files_in(site) if ".dist-info/" not in name} == expected


WITH_WORKERS = """
import simgen, simgen.commands
def work(n, folder):
    import simgen
    (folder / "from").write_text(simgen.__file__, "utf-8")
with simgen.Job("été:2", "test", {}) as job:
    print(*((folder / "from").read_text("utf-8") for folder in job.run(work, range(2), workers=2)), sep="|")
print(len(simgen.commands.list("markets")["markets"]))
"""


def test_workers_and_the_built_in_files_come_from_it(built, python):
    own = built[1] / "simgen/__init__.py"
    assert python("-c", WITH_WORKERS) == f"{own}|{own}\n2\n"


@pytest.mark.slow
def test_a_job_runs_from_it_with_workers(built, python):
    job = "simgen.commands.company_run(weeks=2, worlds=2, workers=2, out='été:2')"
    printed = python("-c", f"import simgen.commands; print(simgen.__file__, {job}['worlds'])")
    assert printed == f"{built[1] / 'simgen/__init__.py'} 2\n"


@pytest.mark.slow
def test_the_main_job_runs_from_it_and_replays(python):
    keys = ["episodes=2", "workers=2", "resolution=64", "out=été:2", "--json"]
    assert json.loads(python("-m", "simgen", "generate", "put the mug in the drawer", *keys))["episodes"] == 2
    assert json.loads(python("-m", "simgen", "replay", "été:2", "--json"))["identical"]
