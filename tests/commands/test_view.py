"""Each test with a window runs in a process of its own, on a virtual X server of its own."""

import json
import os
import shutil
import subprocess
import sys

import gymnasium as gym
import pytest

import simgen
from simgen.commands import view
from simgen.core.errors import InputError, SimgenError
from simgen.physics.window import check_display

NO_DISPLAY = {key: value for key, value in os.environ.items() if key not in ("DISPLAY", "WAYLAND_DISPLAY")}
NO_DISPLAY["LP_NUM_THREADS"] = "0"  # Or the window, which is redrawn without pause, takes every core.
HUNG = 300  # s. It only keeps a hang from stalling the suite.
VIEW = ("-m", "simgen.cli", "view")


def python(*arguments, before=(), env=NO_DISPLAY):
    return subprocess.run([*before, sys.executable, *arguments], env=env, capture_output=True, text=True, timeout=HUNG)


@pytest.fixture(scope="module")
def on_screen():
    if not shutil.which("xvfb-run"):
        pytest.skip("needs xvfb-run: apt-get install xvfb")

    def run(*arguments, server=""):
        return python(*arguments, before=["xvfb-run", "-a", "-s", f"-screen 0 320x240x24 {server}"])

    plain = "import glfw; assert glfw.init() and glfw.create_window(8, 8, '', None, None)"
    if run("-c", plain).returncode:
        pytest.skip("Xvfb has no OpenGL: apt-get install libglx-mesa0 libgl1-mesa-dri")
    return run


def summary_of(run):
    assert run.returncode == 0, run.stdout + run.stderr
    return json.loads(run.stdout[run.stdout.index("{") :])  # some versions of xvfb-run join stderr to stdout


@pytest.mark.parametrize("episodes", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_the_expert_goes_on_from_a_checkpoint_and_into_the_next_episode(on_screen, tmp_path, episodes):
    env = gym.make("simgen/Reach-v0", refine=False)
    env.reset(seed=0)
    for _ in range(20):  # which the window need not then show in real time
        assert not any(env.step(simgen.expert(env)())[2:4])
    env.unwrapped.checkpoint().save(tmp_path / "moment")
    summary = summary_of(on_screen(*VIEW, str(tmp_path / "moment"), f"episodes={episodes}", "--json"))
    assert (summary["outcomes"], summary["stopped_by"]) == (["success"] * episodes, "episodes")


STOPPED = """
import gc, signal, sys
import numpy as np
from simgen.cli import main
from simgen.physics.window import Window

def policy(observation):
    if sys.argv[1] == "interrupt":
        signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts with it ignored
        signal.raise_signal(signal.SIGINT)
    next(each for each in gc.get_objects() if type(each) is Window)._viewer.close()
    return np.zeros(7)

sys.exit(main(["view", "reach", "policy=__main__:policy", "refine=false", "--json"]))
"""


@pytest.mark.parametrize("how", ["window", "interrupt"])
def test_closing_the_window_or_ctrl_c_ends_it_cleanly(on_screen, how):
    summary = summary_of(on_screen("-c", STOPPED, how))
    assert (summary["episodes"], summary["stopped_by"]) == (0, how)


HUMAN = """
import json, threading
import gymnasium as gym, numpy as np, simgen

envs = [gym.make("simgen/Lift-v0", render_mode=mode, refine=False) for mode in ("human", None)]
def run(env):
    env.reset(seed=1)
    return [env.step(np.full(7, 0.3))[0] for _ in range(5)]
seen, unseen = map(run, envs)
window = envs[0].unwrapped.window
was_open = window.is_open
threading.Timer(0.5, window._viewer.close).start()
while window.is_open:  # nearly all of which is spent waiting for an upload
    window.upload_meshes([0] * 100)
print(json.dumps({"open": was_open, "same": np.array_equal(seen, unseen), "after": np.array_equal(run(envs[0]), seen)}))
"""


def test_a_human_env_steps_as_any_other_and_outlives_a_window_closed_during_an_upload(on_screen):
    assert summary_of(on_screen("-c", HUMAN)) == {"open": True, "same": True, "after": True}


def test_a_display_without_opengl_says_what_to_install(on_screen):
    run = on_screen(*VIEW, "reach", server="-extension GLX")
    assert run.returncode == 1 and "apt-get install" in run.stdout + run.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="DISPLAY is X11's")
def test_no_display_or_a_dead_one_is_an_error_and_no_hang(monkeypatch):
    run = python(*VIEW, "reach", env=NO_DISPLAY | {"DISPLAY": "not-a-display"})
    assert run.returncode == 1 and "does not answer" in run.stderr and "Traceback" not in run.stderr
    monkeypatch.setenv("DISPLAY", "")
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    with pytest.raises(SimgenError, match="no display"):
        view("reach")


def test_macos_is_told_to_use_mjpython(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.delenv("MJPYTHON_BIN", raising=False)
    with pytest.raises(SimgenError, match="mjpython -m simgen view"):
        check_display()


def test_bad_input_is_named_before_any_window_opens(tmp_path):
    envs = gym.make_vec("simgen/Reach-v0", num_envs=2, refine=False)
    envs.reset(seed=0)
    envs.checkpoint().save(saved := tmp_path / "many.simgen")
    for task, keys, words in [
        ("reach", {"policy": "exprt"}, "Did you mean 'expert'"),
        ("raech", {}, "Did you mean 'reach'"),
        (saved, {}, "one world"),
        (saved, {"robot": "panda"}, "its own robot"),
        (tmp_path / "missing.simgen", {}, "missing.simgen"),
    ]:
        with pytest.raises(InputError, match=words):
            view(task, **keys)
