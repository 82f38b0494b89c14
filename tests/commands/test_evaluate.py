import sys
import threading

import gymnasium as gym
import msgpack
import numpy as np
import pyarrow.parquet as pq
import pytest
from scipy.spatial.transform import Rotation
from scipy.stats import binomtest
from websockets.sync.server import serve

import simgen
from simgen.cli import main
from simgen.datasets.video import read_frames
from simgen.physics import gl
from simgen.policies.remote import RemotePolicy, ServerError
from simgen.tasks.library import load_task

needs_gl = pytest.mark.skipif(gl.backend() is None, reason="there is no working OpenGL")
STATES = {"state": "state", "proprio": "proprio", "prompt": "instruction"}


@pytest.fixture(scope="module")
def layout():
    return gym.make("simgen/Reach-v0").unwrapped.observation_layout


@pytest.fixture(scope="module")
def reacher(layout):
    offset = next(part for name, part in layout.items() if name.endswith(".offset"))
    return lambda observation: np.array([*np.clip(10 * (observation[offset] + [0, 0, 0.02]), -1, 1), 0, 0, 0, -1])


def rows(out, policy):
    return [row for row in pq.read_table(out / "episodes.parquet").to_pylist() if row["policy"] == policy]


def test_episodes_are_paired_and_are_those_of_the_environment(tmp_path, reacher):
    class Moody:
        """Tries in about half of its episodes."""

        def reset(self, mask):
            self.tries = np.random.random() < 0.5  # noqa: NPY002

        def __call__(self, observation):
            return reacher(observation) * self.tries

    summary = simgen.evaluate("reach", policy=[reacher, Moody(), "idle"], episodes=12, videos=0, out=tmp_path / "a")
    good, moody, idle = (rows(tmp_path / "a", each["policy"]) for each in summary["results"])
    assert [row["seed"] for row in good] == [row["seed"] for row in idle] and len({row["seed"] for row in good}) == 12
    counts = [each["successes"] for each in summary["results"]]
    assert counts == [sum(row["success"] for row in each) for each in (good, moody, idle)]
    assert counts[0] > counts[1] > counts[2] == 0
    gap, rate = summary["comparisons"][0], summary["results"][1]
    assert (gap["gained"], gap["lost"]) == (0, counts[0] - counts[1]) and gap["low"] < gap["effect"] < gap["high"]
    assert gap["p"] == pytest.approx(binomtest(0, gap["lost"]).pvalue)
    assert (rate["low"], rate["high"]) == pytest.approx(
        binomtest(counts[1], 12).proportion_ci(method="wilson"), abs=1e-4
    )

    row = good[3]
    env = gym.make("simgen/Reach-v0", variant=row["variant"])
    (observation, _), steps, ended = env.reset(seed=row["seed"]), 0, [False]
    while not any(ended):
        (observation, _, *ended, info), steps = env.step(reacher(observation)), steps + 1
    assert (steps, info["is_success"]) == (row["steps"], row["success"])

    again = simgen.evaluate("reach", policy=Moody(), episodes=4, videos=0, workers=2, out=tmp_path / "b")
    assert rows(tmp_path / "b", again["results"][0]["policy"]) == moody[:4]


@needs_gl
def test_a_folder_of_tasks_shows_progress_and_films_failures(tmp_path):
    (tasks := tmp_path / "tasks").mkdir()
    for name in ("lift", "pick_place"):
        gym.make("simgen/Task-v0", task=name).unwrapped.task.replace(max_steps=None).save(tasks / f"{name}.yaml")
    summary = simgen.evaluate(tasks, policy=["expert", "idle"], episodes=2, videos=1, workers=1, out=tmp_path / "out")
    reached = {
        (each["task"], each["policy"]): [step["reached"] for step in each["subgoals"]] for each in summary["results"]
    }
    assert reached["pick_place", "expert"] == [2, 2] and reached["pick_place", "idle"] == [0, 0]
    assert summary["overall"][1]["difference"]["lost"] == 4 and summary["overall"][1]["failures"] == {"timeout": 4}
    (video,) = summary["videos"]
    assert len(list(read_frames(tmp_path / "out" / video["file"]))) == rows(tmp_path / "out", "idle")[0]["steps"]
    assert "<video" in (tmp_path / "out" / "report.html").read_text()


def test_results_are_not_kept_across_an_edit_of_the_policy(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    (file := tmp_path / "edited_policy.py").write_text("def act(observation):\n    return [[0] * 7] * 9\n")
    words = ["evaluate", "reach", "policy=edited_policy:act", "episodes=1", "videos=0", "out=out"]
    assert main(words) == 0 and "0 of 1" in capsys.readouterr().out
    file.write_text(file.read_text() + "# changed\n")
    assert main(words) == 2 and "other settings" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("policy", "message"),
    [
        ("exprt", "Did you mean 'expert'"),
        ([], "names no policy"),
        (3, "something to call"),
        ("ws://", "is no address"),
        (lambda observation: [0, 1], "shape \\(2,\\)"),
        (lambda observation: [np.nan] * 7, "NaN"),
        (lambda observation: 1 / 0, "ZeroDivisionError"),
    ],
)
def test_a_bad_policy_is_named_and_leaves_nothing(policy, message, tmp_path):
    with pytest.raises(simgen.InputError, match=message):
        simgen.evaluate("reach", policy=policy, episodes=1, out=tmp_path / "out")
    assert not list(tmp_path.iterdir())


def wire(array):
    array = np.asarray(array)
    return {b"__ndarray__": True, b"data": array.tobytes(), b"dtype": array.dtype.str, b"shape": array.shape}


@pytest.fixture
def server(reacher):
    """Answers as `reacher` does, except where its `script` has a fault for a request's number."""

    def handle(link):
        link.send(msgpack.packb({"name": "test"}))
        for data in link:
            request = {
                key: np.frombuffer(value[b"data"], value[b"dtype"]).reshape(value[b"shape"])
                if isinstance(value, dict)
                else value
                for key, value in msgpack.unpackb(data).items()
            }
            running.requests.append(request)
            if fault := running.script(len(running.requests)):
                fault(link)
            else:
                action = reacher(np.append(request["proprio"], request["state"])) if "state" in request else np.zeros(7)
                link.send(msgpack.packb({"actions": wire([action] * 10)}))

    with serve(handle, "127.0.0.1", 0, max_size=None, compression=None) as running:
        running.requests, running.script = [], lambda number: None
        running.address = f"ws://127.0.0.1:{running.socket.getsockname()[1]}"
        threading.Thread(target=running.serve_forever, daemon=True).start()
        yield running


@needs_gl
def test_a_server_gets_what_openpis_libero_policies_take(server, tmp_path):
    summary = simgen.evaluate("reach", policy=server.address, episodes=1, chunk=10, videos=0, out=tmp_path)
    (row,), first = rows(tmp_path, server.address), server.requests[0]
    assert len(server.requests) == -(-row["steps"] // 10) and summary["results"][0]["latency"] > 0
    env = gym.make("simgen/Reach-v0", variant=row["variant"], cameras=["front", "wrist"], resolution=224)
    seen, info = env.reset(seed=row["seed"])
    assert first["prompt"] == info["instruction"] and first["observation/image"].dtype == np.uint8
    for key, camera in (("observation/image", "front"), ("observation/wrist_image", "wrist")):
        assert np.abs(first[key].astype(int) - seen[camera]).mean() < 0.5
    position, turn, fingers = np.split(first["observation/state"], [3, 6])
    w, *axis = seen["proprio"][-5:-1]
    np.testing.assert_allclose(
        Rotation.from_rotvec(turn).as_matrix(), Rotation.from_quat([*axis, w]).as_matrix(), atol=1e-4
    )
    assert (position == seen["proprio"][-8:-5]).all() and fingers[0] == -fingers[1] > 0.03
    env.close()


def test_a_server_is_recorded_as_any_policy_and_a_fault_only_stops_the_job(server, tmp_path):
    keys = {"policy": server.address, "policy_inputs": STATES, "episodes": 2, "cameras": [], "keep_failures": True}
    server.script = lambda number: FAULTS["hung up"] if number == 3 else None
    with pytest.raises(ServerError, match="hung up"):
        simgen.generate("reach", out=tmp_path, **keys)
    assert simgen.generate("reach", out=tmp_path, **keys)["successes"] > 0
    assert server.requests[0].keys() == STATES.keys() and simgen.replay(tmp_path)["identical"] == 2
    asked = len(server.requests)
    with pytest.raises(simgen.InputError, match="mode=hold"):
        simgen.fork(tmp_path, arms={"same": []}, allow=[server.address], cameras=[], out=tmp_path.with_name("fork"))
    assert len(server.requests) == asked


@needs_gl
def test_a_server_that_is_recorded_gets_its_own_cameras(server, tmp_path):
    task = load_task("reach").replace(max_steps=3)
    simgen.generate(task, policy=server.address, episodes=1, cameras=[], keep_failures=True, refine=False, out=tmp_path)
    assert server.requests[0]["observation/wrist_image"].shape == (224, 224, 3)


FAULTS = {
    "more than 1 s": lambda link: None,
    "hung up": lambda link: link.close(),
    "out of memory": lambda link: link.send("Traceback:\n  ...\nRuntimeError: out of memory\n"),
    "not openpi's msgpack": lambda link: link.send(b"\xc1"),
    "array of object": lambda link: link.send(msgpack.packb({"actions": wire([0.0]) | {b"dtype": "|O"}})),
    "no array of actions": lambda link: link.send(msgpack.packb([1])),
    "finite numbers": lambda link: link.send(msgpack.packb({"actions": wire([[np.nan] * 7])})),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_faulty_server_is_reported_as_what_it_is(server, fault):
    server.script = lambda number: FAULTS[fault]
    policy = RemotePolicy(server.address, {"proprio": "proprio"}, seconds=30)
    policy.connect()
    policy.seconds = 1 if "more than" in fault else 30
    with pytest.raises(ServerError, match=fault):
        policy({"proprio": np.zeros(22, np.float32)})


def test_a_servers_faults_are_never_the_robots_failures(server, tmp_path):
    def run(name):
        return simgen.evaluate(
            "reach", policy=server.address, policy_inputs=STATES, chunk=1, episodes=3, videos=0, out=tmp_path / name
        )

    def outcomes(name):
        return [(row["seed"], row["steps"], row["success"]) for row in rows(tmp_path / name, server.address)]

    assert run("sound")["results"][0]["successes"] > 0
    total = len(server.requests)
    server.script = lambda number: FAULTS["hung up"] if number == total + 4 else None
    assert run("flaky")["results"][0]["server_faults"] == 1 and outcomes("flaky") == outcomes("sound")

    dies_at = len(server.requests) + total - 1
    server.script = lambda number: FAULTS["out of memory"] if number >= dies_at else None
    with pytest.raises(ServerError, match="not counted against the policy"):
        run("resumed")
    assert not (tmp_path / "resumed" / "summary.json").exists()
    server.script, before = lambda number: None, len(server.requests)
    run("resumed")
    assert outcomes("resumed") == outcomes("sound") and len(server.requests) - before < total

    server.shutdown()
    with pytest.raises(ServerError, match="Is it running"):
        run("dead")
    assert not (tmp_path / "dead").exists()


def test_the_observer_wraps_a_server_and_keeps_nothing_of_an_attempt_that_failed(server, tmp_path):
    def returns(name):
        keys = {"stress": "aged_elbow", "compensate": "observer", "severity_curve": [], "episodes": 1, "videos": 0}
        summary = simgen.evaluate(
            "reach", policy=server.address, policy_inputs=STATES, chunk=1, out=tmp_path / name, **keys
        )
        return summary["results"][0]["server_faults"], [row["return"] for row in rows(tmp_path / name, server.address)]

    sound, total = returns("sound"), len(server.requests)
    server.script = lambda number: FAULTS["hung up"] if number == 2 * total - 1 else None
    assert returns("flaky") == (1, sound[1])
