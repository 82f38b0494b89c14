import os
import re
import shlex
import subprocess
from pathlib import Path

import numpy as np
import pytest

from simgen.cli import main

HERE = Path(__file__).parent
PYTHONS = {"lerobot": "SIMGEN_LEROBOT_PYTHON", "lerobot-v2.1": "SIMGEN_LEROBOT_V21_PYTHON"}


@pytest.fixture
def load_with_lerobot(tmp_path_factory):
    """A function ``(root, format)`` that returns what that format's real library reads. See load_with_lerobot.py."""

    def load(root, format="lerobot"):
        python, environment = os.environ.get(PYTHONS[format]), HERE.parents[1] / "build" / format
        if not python and not (environment / ".installed").exists():
            pytest.skip(f"needs the real LeRobot: run `make setup-{format}`, or set {PYTHONS[format]}")
        scratch = tmp_path_factory.mktemp("lerobot")
        offline = {"HF_HUB_OFFLINE": "1", "HF_DATASETS_OFFLINE": "1", "HF_HOME": str(scratch)}
        arguments = [python or environment / "bin/python", "-I", HERE / "load_with_lerobot.py", root, scratch / "seen"]
        run = subprocess.run(arguments, env=os.environ | offline, capture_output=True, text=True)
        assert run.returncode == 0, run.stderr
        with np.load(scratch / "seen.npz") as seen:
            return dict(seen)

    return load


@pytest.fixture(scope="session")
def checksums():
    """A function that gives a dataset's list of checksums, which is the same exactly when all its files are."""
    return lambda root: (root / "replay/checksums.txt").read_text().splitlines()


@pytest.fixture
def run_card(monkeypatch):
    """A function that runs the command in a dataset's card as a shell would split it, and returns where it wrote."""

    def run(root):
        (line,) = re.findall("```sh\n(.*)\n```", (root / "README.md").read_text())
        monkeypatch.chdir(root)
        assert main([*shlex.split(line)[1:], "workers=1"]) == 0
        return root.parent / "again"

    return run


@pytest.fixture(scope="session")
def card():
    """A function that draws a 48 x 64 test card: red, green and blue along the top, and a number as the grey below."""

    def draw(number):
        image = np.full((48, 64, 3), number * 37 % 256, dtype=np.uint8)
        image[:16, :16], image[:16, 16:32], image[:16, 32:] = (220, 30, 30), (30, 200, 60), (30, 60, 220)
        return image

    return draw


@pytest.fixture(scope="session")
def is_card(card):
    """Whether a decoded image is that card, judged away from the edges that compression blurs."""
    middles = np.s_[8::16, 8::16]
    return lambda image, number: np.allclose(image[middles], card(number)[middles].astype(int), rtol=0, atol=8)
