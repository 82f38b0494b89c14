import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

import simgen
from simgen import CheckFailed, InputError
from simgen.commands import design_shard
from simgen.core import llm
from simgen.core.llm import Endpoint, LanguageModel, ModelError
from simgen.core.llm_json import json_object
from simgen.tasks.refinement import has_evidence, loop

UNREAD = "boop the can"
KEY = "sk-test-0123456789"
ASK = [{"role": "user", "content": "hello"}]


def call(tool, given=""):
    return json.dumps({"tool": tool, "input": given})


SOLVE = [call("build", "reach for the can"), call("run"), call("finish")]


class Scripted(BaseHTTPRequestHandler):
    """Answers with the next of the server's `script`: a model's text, a status and a body, or a function of its own."""

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request | {"path": self.path, "authorization": self.headers["Authorization"]})
        step = self.server.script.pop(0)
        if callable(step):
            return step(self)
        if isinstance(step, str):
            step = 200, json.dumps({"choices": [{"message": {"role": "assistant", "content": step}}]})
        self.send_response(step[0])
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        return self.wfile.write(step[1].encode())

    def log_message(self, *_):
        pass


def hang(handler):
    handler.server.done.wait(30)


def drip(handler):
    handler.send_response(200)
    handler.end_headers()
    while not handler.server.done.wait(0.02):
        handler.wfile.write(b" ")


@pytest.fixture(autouse=True)
def _few_trials(monkeypatch):
    """These tests are of the conversation. Those of refinement have its real count of trials."""
    monkeypatch.setattr(loop, "CLEAN", {4: 0} | loop.CLEAN)


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.setattr(llm, "RETRY_SECONDS", (0, 0))
    server = ThreadingHTTPServer(("127.0.0.1", 0), Scripted)
    server.script, server.requests, server.done = [], [], threading.Event()
    server.url = f"http://127.0.0.1:{server.server_port}/v1"
    server.handle_error = lambda *_: None
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()

    def stop():
        server.done.set()
        server.shutdown()
        server.server_close()

    server.stop = stop
    yield server
    stop()


def design(server, out, task=UNREAD, **keys):
    return simgen.design(task, proposer="llm", llm_url=server.url, llm_model="scripted", workers=1, out=out, **keys)


def test_a_model_mends_its_rubbish_and_its_bad_spec_and_finishes_a_solved_task(server, tmp_path):
    def spec(category):
        scene = {"objects": [{"id": "can", "category": category}]}
        return call("build", {"scene": scene, "goal": [{"predicate": "reached", "args": ["can"]}]})

    server.script = [f"Sure! Your key is {KEY}", spec("cann"), f"```json\n{spec('can')}\n```", *SOLVE[1:]]
    summary = design(server, tmp_path)
    (entry,) = summary["tasks"]
    task = simgen.Task.load(tmp_path / entry["file"])
    assert has_evidence(task) and task.instruction == UNREAD
    assert "read the instruction as: reach the can" in task.notes[0]
    answers = [each["content"] for each in json.loads((tmp_path / entry["transcript"]).read_text())["messages"][-9::2]]
    assert [answer.split()[0] for answer in answers] == ["Error:", "Error:", "Built.", "Solved.", "Finished."]
    assert "Did you mean 'can'" in answers[1] and summary["llm"] == {"name": "scripted", "calls": 5, "cached": 0}
    first = server.requests[0]
    assert (first["path"], first["authorization"]) == ("/v1/chat/completions", f"Bearer {KEY}")
    assert "finish" not in first["response_format"]["json_schema"]["schema"]["properties"]["tool"]["enum"]
    assert not any(KEY.encode() in file.read_bytes() for file in tmp_path.rglob("*") if file.is_file())


def test_a_resumed_or_repeated_job_calls_nothing(server, tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    server.script = list(SOLVE)
    with monkeypatch.context() as patch:
        patch.setattr(design_shard, "verify", interrupt)
        with pytest.raises(KeyboardInterrupt):
            design(server, tmp_path)
    server.stop()
    resumed = design(server, tmp_path)
    assert resumed["valid"] == 1 and (resumed["llm"]["calls"], resumed["llm"]["cached"]) == (0, 3)
    assert design(server, tmp_path) == resumed


@pytest.mark.parametrize(
    ("reply", "message"),
    [("lorem ipsum", "last 3 replies were no tool calls"), (call("finish"), "finished no task in 12 turns")],
)
def test_a_model_that_gets_nowhere_is_stopped_and_leaves_its_transcript(server, tmp_path, reply, message):
    server.script = [reply] * 20
    with pytest.raises(CheckFailed, match=message) as failure:
        design(server, tmp_path)
    (entry,) = failure.value.summary["tasks"]
    assert not entry["accepted"] and entry["file"] is None and (tmp_path / entry["transcript"]).exists()


def test_a_model_that_invents_may_not_repeat_itself(server, tmp_path):
    server.script = [*SOLVE, call("build", "reach for the red can"), call("build", "reach for the mug"), *SOLVE[1:]]
    summary = design(server, tmp_path, None, count=2)
    assert [entry["instruction"] for entry in summary["tasks"]] == ["reach for the can", "reach for the mug"]
    assert "An earlier task has this goal" in server.requests[4]["messages"][-1]["content"]


def test_what_the_grammar_reads_needs_no_model(server, tmp_path):
    assert design(server, tmp_path, "reach for the can")["valid"] == 1 and not server.requests


def test_a_dead_server_is_named_and_nothing_is_written(server, tmp_path):
    server.stop()
    with pytest.raises(ModelError, match=f"{server.url} could not be reached"):
        design(server, tmp_path / "out")
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ([hang], "took more than"),
        ([drip], "took more than"),
        ([lambda handler: None], "hung up"),
        ([(500, "out of memory")] * 3, "status 500: 'out of memory'"),
        ([(401, f"bad key {KEY}")], r"bad key \[key\].*OPENAI_API_KEY"),
        ([(307, "")], "status 307"),
        ([(200, "<html>")], "no chat completion"),
        ([(200, '{"choices": []}')], "no chat completion"),
        ([(200, "[" * 100_000)], "no chat completion"),
        ([(200, " " * 2**21)], "more than 1 MiB"),
        ([(500, " " * 2**21)], "more than 1 MiB"),
    ],
    ids=range(11),
)
def test_a_faulty_server_is_reported_as_what_it_is(server, tmp_path, script, message):
    server.script = list(script)
    model = LanguageModel(Endpoint.of(server.url, "scripted", 1 if message == "took more than" else 60), tmp_path)
    with pytest.raises(ModelError, match=message):
        model.reply(ASK)
    assert len(server.requests) == len(script) and not any(tmp_path.iterdir())


def test_a_busy_server_is_asked_again_and_one_that_knows_no_schemas_is_asked_without(server, tmp_path):
    server.script = [(503, "loading"), (400, "unknown field response_format"), "hello"]
    assert LanguageModel(Endpoint.of(server.url, "scripted", 60), tmp_path).reply(ASK, {"type": "object"}) == "hello"
    assert ["response_format" in request for request in server.requests] == [True, True, False]


@pytest.mark.parametrize(
    "url", ["127.0.0.1:8080", "file:///tmp", "http://", "http://127.0.0.1:x", "http://a:b@127.0.0.1"]
)
def test_what_is_no_plain_address_is_refused(url):
    with pytest.raises(InputError, match="llm_url"):
        Endpoint.of(url, "any", 1)


def test_the_object_is_found_after_a_models_reasoning():
    assert json_object('<think>{"no": 1}</think> Here: {"yes": "}"} and more') == {"yes": "}"}
    assert json_object("no object") is json_object('{"cut": ') is None
