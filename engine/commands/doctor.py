"""``simgen doctor``: try each thing that simgen needs from this machine."""

import tempfile
from collections.abc import Callable
from pathlib import Path

from simgen.commands.definition import DEFAULT, Summary, command
from simgen.core.cpus import usable_cpus
from simgen.core.errors import CheckFailed, SimgenError
from simgen.core.versions import versions


def _text(summary: Summary) -> str:
    lines = [", ".join(f"{name} {version}" for name, version in summary["versions"].items())]
    lines.append(f"Usable CPUs: {summary['cpus']}")
    for check in summary["checks"]:
        verdict = "ok" if check["ok"] else "FAILED" if check["required"] else "missing"
        lines.append(f"{verdict:<8} {check['name']:<8} {check['detail']}")
    return "\n".join(lines)


@command(text=_text)
def doctor(*, require_gl: bool = DEFAULT) -> Summary:
    """Check that physics, video and rendering work on this machine.

    The summary has `versions`, `cpus`, `ok` and `checks: [{name, ok, required, detail}]`.

    Args:
        require_gl: Fail if nothing can render. Without OpenGL, simgen still simulates and records states.

    Example:
        simgen doctor require_gl=true
    """
    checks = [
        _attempt("physics", _drop_a_ball, required=True),
        _attempt("video", _encode_a_clip, required=True),
        _attempt("gl", _open_a_context, required=require_gl),
    ]
    failed = [check["name"] for check in checks if check["required"] and not check["ok"]]
    summary = {"versions": versions(), "cpus": usable_cpus(), "ok": not failed, "checks": checks}
    if failed:
        raise CheckFailed(f"These checks did not pass: {', '.join(failed)}.", summary)
    return summary


def _attempt(name: str, check: Callable[[], str], *, required: bool) -> Summary:
    try:
        ok, detail = True, check()
    except SimgenError as error:
        ok, detail = False, str(error)
    except Exception as error:  # noqa: BLE001 - a broken install can fail in any way, and that is the finding
        ok, detail = False, f"{type(error).__name__}: {error}. Reinstall simgen's dependencies in a new environment."
    return {"name": name, "ok": ok, "required": required, "detail": detail}


def _drop_a_ball() -> str:
    from simgen.physics import gl

    gl.survive_bad_setting()
    import mujoco

    model = mujoco.MjModel.from_xml_string(
        '<mujoco><worldbody><body><freejoint/><geom size="0.1"/></body></worldbody></mujoco>'
    )
    data = mujoco.MjData(model)
    mujoco.mj_step(model, data, nstep=100)
    speed, expected = -data.qvel[2], -model.opt.gravity[2] * data.time
    if not abs(speed - expected) < 1e-6 * expected:
        raise SimgenError(f"A ball fell at {speed:.3f} m/s, not {expected:.3f}. Reinstall mujoco.")
    return "MuJoCo steps, and a dropped ball falls as it should."


def _encode_a_clip() -> str:
    import av
    import numpy as np

    from simgen.datasets.video import CODEC, VideoEncoder, read_frames

    if CODEC not in av.codecs_available:
        raise SimgenError(f"This PyAV has no {CODEC} encoder. Its wheels do: pip install --force-reinstall av")
    image = np.full((32, 32, 3), (200, 90, 30), dtype=np.uint8)
    with tempfile.TemporaryDirectory() as folder:
        with VideoEncoder(Path(folder, "clip.mp4"), width=32, height=32, fps=20) as encoder:
            encoder.add(image)
        (decoded,) = read_frames(encoder.path)
    if not np.allclose(decoded, image.astype(int), atol=8):
        raise SimgenError("A frame came back from H.264 in the wrong colour: pip install --force-reinstall av")
    return f"PyAV {av.__version__} encodes and decodes H.264."


def _open_a_context() -> str:
    from simgen.physics import gl

    gl.open_context(height=8, width=8).free()
    return f"OpenGL draws through {gl.backend()}."
