import json
import os
import subprocess
import sys

import pytest

from simgen.commands import doctor
from simgen.core.errors import CheckFailed
from simgen.datasets import video


@pytest.mark.parametrize(("require_gl", "status"), [("false", 0), ("true", 1)])
def test_missing_gl_is_explained_and_fails_only_on_request(require_gl, status):
    run = subprocess.run(
        [sys.executable, "-m", "simgen.cli", "doctor", f"require_gl={require_gl}", "--json"],
        env=os.environ | {"MUJOCO_GL": "no-such-back-end"},
        capture_output=True,
        text=True,
    )
    checks = {check["name"]: check for check in json.loads(run.stdout)["checks"]}
    assert run.returncode == status
    assert {name: check["ok"] for name, check in checks.items()} == {"physics": True, "video": True, "gl": False}
    assert "apt-get install" in checks["gl"]["detail"]


def test_a_missing_encoder_fails_with_its_mend(monkeypatch):
    monkeypatch.setattr(video, "CODEC", "no-such-codec")
    with pytest.raises(CheckFailed, match="video") as caught:
        doctor()
    assert "pip install" in doctor.text(caught.value.summary)
