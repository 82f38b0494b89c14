"""Each case is a new process, since GL and MuJoCo's choice of back end are global."""

import os
import subprocess
import sys

import pytest

from simgen.physics import gl

needs_gl = pytest.mark.skipif(gl.backend() is None, reason="no working OpenGL")

MODEL = """
import mujoco
from simgen.physics.render import Renderer
model = mujoco.MjModel.from_xml_string(
    '<mujoco><worldbody><camera name="top" pos="0 0 3"/><body><freejoint/><geom size="1"/></body></worldbody></mujoco>')
data = mujoco.MjData(model)
mujoco.mj_step(model, data)
"""
WITHOUT_GL = f"""
from simgen.physics import gl
gl.survive_bad_setting()
{MODEL}
from simgen.core.errors import SimgenError
print(gl.backend(), data.time > 0)
try:
    Renderer(model, (8, 8))
except SimgenError as error:
    print(error)
"""


def run(code, cwd=None, **settings):
    inherited = {k: v for k, v in os.environ.items() if k not in ("MUJOCO_GL", "PYOPENGL_PLATFORM", "SIMGEN_GL_FOUND")}
    done = subprocess.run(
        [sys.executable, "-P", "-c", code],
        env=inherited | settings,
        cwd=cwd,
        capture_output=True,
        text=True,
        check=False,
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.mark.parametrize(
    ("setting", "cause"), [("disable", "switches rendering off"), ("eggl", "'eggl', which is not")]
)
def test_without_gl_physics_runs_and_a_renderer_says_why_and_how_to_mend_it(setting, cause):
    output = run(WITHOUT_GL, MUJOCO_GL=setting)
    assert output.startswith("None True")
    assert cause in output
    assert gl.HOW_TO_GET_GL in output


@pytest.mark.skipif(sys.platform != "linux", reason="hides the EGL drivers from glvnd")
def test_a_back_end_without_a_driver_is_found_out_by_the_probe():
    output = run(WITHOUT_GL, MUJOCO_GL="egl", __EGL_VENDOR_LIBRARY_FILENAMES=os.devnull)
    assert output.startswith("None True")
    assert "tried egl)" in output


@pytest.mark.skipif(sys.platform != "linux", reason="OSMesa is for Linux")
def test_asking_for_osmesa_gives_it_or_nothing_and_never_stops_physics():
    assert run(WITHOUT_GL, MUJOCO_GL="osmesa").startswith(("None True", "osmesa True"))


@needs_gl
def test_it_draws_after_mujoco_was_imported_and_exits_quietly_with_renderers_open(tmp_path):
    (tmp_path / "numpy.py").write_text("raise SystemExit(1)")
    code = f"""{MODEL}
import os
renderers = [Renderer(model, (8, 8)) for _ in range(2)]
print(renderers[0].render(data, "top").any(), os.environ.get("MUJOCO_GL"))
"""
    assert run(code, cwd=tmp_path).split() == ["True", "None"]


def test_a_worker_inherits_the_answer_unless_it_is_asked_for_another_back_end():
    name = gl.backend()
    code = "from simgen.physics import gl; gl.subprocess.run = None; print(gl.backend())"
    settings = {key: os.environ[key] for key in ("SIMGEN_GL_FOUND", "MUJOCO_GL") if key in os.environ}
    assert run(code, **settings).strip() == str(name)
    assert run(code, **settings | {"MUJOCO_GL": "off"}).strip() == "None"
