import os
import subprocess
from pathlib import Path

import numpy as np
import pytest

HERE = Path(__file__).parent


@pytest.fixture
def load_with_lerobot(tmp_path_factory):
    """A function ``(root, stride=1)`` that returns what the real library reads. See load_with_lerobot.py."""
    python = os.environ.get("SIMGEN_LEROBOT_PYTHON")
    if not python:
        environment = HERE.parents[1] / "build" / "lerobot"
        if not (environment / ".installed").exists():
            pytest.skip("needs the real LeRobot: run `make setup-lerobot`, or set SIMGEN_LEROBOT_PYTHON")
        python = environment / "bin" / "python"

    def load(root, stride=1):
        scratch = tmp_path_factory.mktemp("lerobot")
        offline = {"HF_HUB_OFFLINE": "1", "HF_DATASETS_OFFLINE": "1", "HF_HOME": str(scratch)}
        arguments = [python, "-I", HERE / "load_with_lerobot.py", root, scratch / "seen.npz", str(stride)]
        run = subprocess.run(arguments, env=os.environ | offline, capture_output=True, text=True)
        assert run.returncode == 0, run.stderr
        with np.load(scratch / "seen.npz") as seen:
            return dict(seen)

    return load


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
