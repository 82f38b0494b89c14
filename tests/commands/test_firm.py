import csv
import email
import email.policy
import json
import mailbox
import shutil
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from simgen import commands
from simgen.cli import main
from simgen.core.errors import InputError
from simgen.core.llm import ModelError
from simgen.core.llm_budget import BudgetSpent
from simgen.minicorp.firm.calls import calls_in
from simgen.studies.firm.stored import StoredRun

SMALL = {"base": "marketplace", "warm_up_weeks": 4, "shoppers": {"count": 3000}, "search": {"queries": 40}}
SUBJECT = "=1+1 <script>alert(1)</script> =?utf-8?q?x?=\r\nBcc: x@y.example é"
BODY = "@SUM(A1) {{ 7 * 7 }} <img src=x onerror=alert(2)>\nFrom me to you\n\nFrom: ceo\n日本語\0"


def mischief(desk):
    if desk.round == 0:
        sent = desk.email(["ceo", "finance"], SUBJECT, BODY)["id"]
        desk.open_item(SUBJECT, BODY)
        desk.decide({"kind": "edit_listing", "product": "desk-lamp", "title": SUBJECT}, BODY, cites=[sent])
        desk.call({"tool": BODY, "x": "\ud800"})
        desk.call("\ud83d<img src=x>")
        desk.memory["last"] = desk.memory.pop("last", 0) + 1
        desk.memory["count"] = desk.memory.get("count", 0) + 1
        desk.query("SELECT '<script>alert(3)</script>', title FROM items")
    if desk.week == 1:
        raise ValueError(BODY + "\ud800")


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    out = tmp_path_factory.mktemp("firm") / "run"
    keys = {"agents": {"listing": mischief}, "memo": BODY, "export": ["mail", "conversations", "csv", "checkpoints"]}
    return out, commands.company_run(weeks=8, worlds=2, market=SMALL, workers=1, out=out, **keys)


def test_every_row_has_its_two_times_and_every_decision_an_outcome(run):
    out, summary = run
    tables = {name: pq.read_table(out / file).to_pylist() for name, file in summary["tables"].items()}
    assert all(row["occurred_at"] <= row["known_at"] for rows in tables.values() for row in rows)
    ids = {(row["world"], row["id"]): row for name, rows in tables.items() for row in rows if "id" in row}
    concluded = {(row["world"], row["decision"]) for row in tables["outcomes"]}
    for decision in tables["decisions"]:
        assert (decision["world"], decision["id"]) in concluded
        assert all(ids[decision["world"], name]["known_at"] <= decision["occurred_at"] for name in decision["evidence"])
    applied = [row for row in tables["outcomes"] if row["status"] == "applied"]
    assert len(applied) == sum(row["accepted"] for row in tables["actions"]) > 20
    assert summary["flagged"] == 14 and summary["lost_turns"] >= 2 and summary["decisions"] == len(tables["decisions"])


def test_mail_opens_with_its_threads_and_its_exact_text(run):
    out, _ = run
    box = mailbox.mbox(
        out / "mail" / "world-0001.mbox", lambda file: email.message_from_binary_file(file, policy=email.policy.default)
    )
    letters, messages = list(box), StoredRun(out).entries("messages", 1)
    box.close()
    assert [each.get_content().rstrip("\n") for each in letters] == [each["body"] for each in messages]
    odd = next(each for each in letters if each["From"].startswith("listing"))
    assert (
        odd["Subject"] == " ".join(SUBJECT.split()) and "Bcc" not in odd and not any(each.defects for each in letters)
    )
    parents = {each["In-Reply-To"] for each in letters} - {None}
    assert parents and parents <= {each["Message-ID"] for each in letters}


def test_text_stays_text_in_the_report_and_in_csv(run):
    page = (run[0] / "report.html").read_text()
    assert (
        "<script>alert" not in page
        and "<img" not in page
        and "&lt;script&gt;alert(1)" in page
        and "{{ 7 * 7 }}" in page
    )
    assert (
        all(f"<h4>{part}</h4>" in page for part in ("Thread", "Evidence", "Result")) and "no evidence on sales" in page
    )
    cells = [
        cell
        for file in (run[0] / "csv").iterdir()
        for row in csv.reader(file.open(encoding="utf-8-sig", newline=""))
        for cell in row
    ]
    assert f"'{BODY}" in cells and not [cell for cell in cells if cell.startswith(("=", "@", "+"))]


def test_conversations_hold_replies_that_the_firm_would_take(run):
    lines = [json.loads(line)["messages"] for line in (run[0] / "conversations" / "world-0000.jsonl").open()]
    for messages in lines:
        assert [each["role"] for each in messages] == ["system", *["user", "assistant"] * (len(messages) // 2)]
    defaults = [messages for messages in lines if "You are listing" not in messages[0]["content"]]
    assert len(defaults) > 20 and all(calls_in(each[-1]["content"])[-1] == {"tool": "done"} for each in defaults)


def test_a_run_replays_without_its_code_and_an_altered_one_does_not(run, tmp_path):
    stored = StoredRun(shutil.copytree(run[0], tmp_path / "copy"))
    assert stored.first_difference(0) is None and stored.first_difference(1) is None
    with pytest.raises(InputError, match="listing was taken by"):
        stored.open(0, 4)
    firm = stored.open(1, 4, agents={"listing": mischief})
    for _ in range(4):
        firm.step()
    assert firm.profit(closed=True) / 100 == run[1]["results"][1]["profit"]
    table = pq.read_table(path := stored.root / "tables" / "messages.parquet")
    bodies = ["Edited." if row["occurred_at"] == 4 else row["body"] for row in table.to_pylist()]
    pq.write_table(table.set_column(table.column_names.index("body"), "body", pa.array(bodies)), path)
    assert stored.first_difference(0) == "messages differs in week 4"
    with pytest.raises(InputError, match=r"messages\.parquet .*was altered"):
        StoredRun(stored.root)


class Pricer:
    def __init__(self, cents):
        self.cents = cents

    def act(self, desk):
        desk.decide({"kind": "set_price", "product": "desk-lamp", "price_cents": self.cents})


def test_another_agent_of_the_same_name_never_gets_the_first_ones_result(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    outs = [
        commands.company_run(weeks=1, market=SMALL, agents={"listing": Pricer(n)})["out"] for n in (3500, 3700, 3500)
    ]
    assert outs[0] == outs[2] != outs[1]
    with pytest.raises(InputError, match="Give its class"):
        commands.company_run(weeks=1, market=SMALL, agents={"listing": Pricer(threading.Lock())})


def test_an_agent_that_raises_is_told_why_and_where(tmp_path, monkeypatch, capsys):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "faulty.py").write_text("def act(desk):\n    if desk.week:\n        desk.reports['{nothing}']\n")
    keys = ["weeks=3", f"market={json.dumps(SMALL)}", 'agents={listing: "faulty:act"}', f"out={tmp_path / 'run'}"]
    assert main(["company", "run", "workers=1", *keys]) == 0
    shown = capsys.readouterr().out
    assert "Agents: faulty:act as listing, rules in the other roles." in shown
    assert "listing in week 1. It raised KeyError: '{nothing}' (faulty.py, line 3)" in shown
    assert "faulty.py, line 3" in (tmp_path / "run" / "report.html").read_text()


def test_a_situation_is_graded_and_replays(tmp_path):
    keys = {"situation": "stale_pause", "market": SMALL, "weeks": 20}
    idle = commands.company_run(agents={"listing": "idle"}, out=tmp_path / "idle", **keys)
    default = commands.company_run(out=tmp_path / "default", **keys)
    assert (idle["grade"]["answered"], default["grade"]["answered"], idle["grade"]["right_wins"]) == (0, 1, 1)
    assert idle["grade"]["effects"][0] == default["grade"]["effects"][0]
    assert StoredRun(tmp_path / "idle").first_difference(0) is None


def test_the_benchmark_tells_a_good_answer_from_none(tmp_path):
    keys = {"situations": ["ads_after_sell_out"], "worlds": 2, "market": SMALL, "workers": 1}
    assert commands.company_bench(out=tmp_path / "a", **keys)["score"] == 1
    assert commands.company_bench(agents={"advertising": "idle"}, out=tmp_path / "b", **keys)["score"] == 0
    assert "answered 0 of 2" in (tmp_path / "b" / "report.html").read_text()


def test_a_comparison_is_paired(tmp_path):
    arms = {"a": {}, "the same": {}, "idle": {"agents": "idle"}}
    _, same, idle = commands.company_compare(arms, weeks=24, worlds=2, market=SMALL, workers=1, out=tmp_path)["arms"]
    assert (same["effect"], same["low"], same["high"]) == (0, 0, 0) and idle["effect"] < 0 and idle["ahead"] == 0


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["run", "agents=rulez"], "Did you mean 'rules'"),
        (["run", "agents={cfo: idle}"], "Unknown role 'cfo'"),
        (["run", "agents=no_such_module:Agent"], "Cannot load the agent"),
        (["run", "agents=math:pi"], "has act(desk)"),
        (["run", "agents=llm"], "server's address"),
        (["run", "llm_url=http://127.0.0.1:9/v1"], "no use without a model"),
        (["run", "situation=all"], "company bench"),
        (["run", "situation=seasonal_dip", "weeks=5"], "shows in week 12"),
        (["run", "organisation={rounds: 0}"], "rounds"),
        (["bench", "situations=[dip]"], "Unknown situation"),
        (["compare", "guidanc"], "Did you mean 'guidance'"),
        (["compare", "arms={one: {}}"], "at least 2"),
    ],
)
def test_bad_input_is_named_and_writes_nothing(words, message, tmp_path, capsys, monkeypatch):
    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)
    monkeypatch.setattr(sys, "path", list(sys.path))
    assert main(["company", *words, f"out={tmp_path / 'out'}"]) == 2
    assert message in " ".join(capsys.readouterr().err.split()) and not list(tmp_path.iterdir())


class Model(BaseHTTPRequestHandler):
    """Queries and then decides, but talks nonsense in week 1 and hangs in week 2."""

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if "response_format" in request or "max_tokens" in request:
            self.send_error(400)
            return
        assert request["max_completion_tokens"]
        self.server.requests.append(json.dumps(request))
        messages = request["messages"]
        week = int(messages[1]["content"].split()[1])
        cut = {"kind": "set_price", "product": "desk-lamp", "price_cents": 3500 - week}
        calls = (
            [{"tool": "decide", "action": cut}, {"tool": "done"}]
            if messages[2:]
            else [{"tool": "query", "sql": "FROM sales"}]
        )
        if week == 2:
            self.server.done.wait(30)
        text = "Synergy!" if week == 1 else json.dumps({"calls": calls})
        self.send_response(200)
        self.end_headers()
        self.wfile.write(
            json.dumps({"choices": [{"message": {"content": text}}], "usage": {"total_tokens": 3000}}).encode()
        )

    def log_message(self, *_):
        pass


def test_a_model_is_capped_pays_once_and_replays_with_the_server_off(tmp_path):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Model)
    server.requests, server.done, server.handle_error = [], threading.Event(), lambda *_: None
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    keys = {
        "weeks": 5,
        "market": SMALL,
        "agents": {"listing": "llm", "others": "idle"},
        "llm_timeout": 4,
        "memo": "Be bold.",
    }
    keys["llm_url"] = f"http://127.0.0.1:{server.server_port}/v1"
    try:
        with pytest.raises(BudgetSpent, match="higher llm_budget"):
            commands.company_run(llm_budget=30_000, out=tmp_path / "run", **keys)
        assert 5 <= len(server.requests) < 9
        assert json.loads((tmp_path / "run" / "replies" / "spent.json").read_text())["tokens"] <= 30_000
        summary = commands.company_run(out=tmp_path / "run", **keys)
    finally:
        server.done.set()
        server.shutdown()
        server.server_close()
    assert len(server.requests) == len(set(server.requests)) == 9 and "Be bold." in server.requests[0]
    stored = StoredRun(tmp_path / "run")
    lost = {turn["occurred_at"]: turn["lost"] for turn in stored.entries("turns", 0) if turn["lost"]}
    assert lost.keys() == {1, 2} and "nonsense" in lost[1] and "more than 4 s" in lost[2]
    assert [each["action"]["price_cents"] for each in stored.entries("decisions", 0)] == [3500, 3497, 3496]
    assert summary["llm_tokens"] > 8 * 3000 and stored.first_difference(0) is None
    with pytest.raises(ModelError, match="Is it running"):
        commands.company_run(out=tmp_path / "dead", **keys)
    assert not (tmp_path / "dead" / "summary.json").exists()
