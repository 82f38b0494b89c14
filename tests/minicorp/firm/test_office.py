import json
import queue

import numpy as np
import pytest

import simgen
from simgen.core.errors import InputError
from simgen.minicorp.firm.agents.rules import Rules
from simgen.minicorp.firm.calls import NotCalls, calls_in
from simgen.minicorp.firm.firm import Firm
from simgen.minicorp.firm.memo import load_memo
from simgen.minicorp.firm.organisation import load_organisation


def price(cents, product="desk-lamp"):
    return {"kind": "set_price", "product": product, "price_cents": cents}


def list_price(firm, product="desk-lamp"):
    view = firm.market.view()
    return view.list_price[view.products.index(product)]


def statuses(week):
    return [outcome["status"] for outcome in week.rows("outcomes")]


def approver(answer):
    def act(desk):
        for decision in desk.approvals:
            desk.review(decision["id"], answer, "Because.")

    return act


def test_a_small_decision_is_taken_and_one_beyond_a_roles_authority_is_refused(quiet, as_role):
    result, week = as_role(quiet, "support", lambda desk: desk.decide(price(3500)))
    assert result == {"refused": "support has no authority to set_price. Ask listing."}
    assert list_price(quiet) == 3600 and week.rows("refusals")[0]["call"]["action"] == price(3500)
    result, week = as_role(quiet, "listing", lambda desk: desk.decide(price(np.int64(3500))))
    assert result["waits_for"] == [] and list_price(quiet) == 3500 and statuses(week) == ["applied"]


@pytest.mark.parametrize(("answer", "status", "after"), [(True, "applied", 4500), (False, "rejected", 3600)])
def test_a_large_decision_needs_its_approver(quiet, as_role, answer, status, after):
    quiet.assign({"ceo": approver(answer)})
    result, week = as_role(quiet, "listing", lambda desk: desk.decide(price(4500)))
    assert result["waits_for"] == ["ceo"] and statuses(week) == [status] and list_price(quiet) == after


@pytest.mark.parametrize("ceo", [approver(True), "idle"])
def test_a_later_decision_stands_over_one_that_waited_for_approval(quiet, as_role, ceo):
    quiet.assign({"ceo": ceo})
    _, week = as_role(quiet, "listing", lambda desk: (desk.decide(price(4500)), desk.decide(price(3500))))
    assert statuses(week) == ["superseded", "applied"] and list_price(quiet) == 3500 and not quiet.office.pending


def test_a_price_cut_and_a_promotion_add_up(quiet, as_role):
    promote = {"kind": "promote", "product": "desk-lamp", "discount": 0.1}
    both, _ = as_role(
        quiet, "listing", lambda desk: [desk.decide(each)["waits_for"] for each in (price(3300), promote)]
    )
    assert both == [[], ["ceo"]]


@pytest.mark.parametrize(
    ("reply", "count"),
    [
        ('```json\n[{"tool": "done"}, {"tool": "done"}]\n```', 2),
        ('See [1]... {"calls": []}', None),
        ('[{"tool": "done"}, {"to', None),
    ],
)
def test_a_reply_is_read_whole_or_not_at_all(reply, count):
    if count is None:
        with pytest.raises(NotCalls):
            calls_in(reply)
    else:
        assert len(calls_in(reply)) == count


def test_a_subclass_of_the_default_agent_is_the_users_code(quiet):
    class Mine(Rules):
        def act(self, desk):
            raise KeyError

    quiet.assign({"ceo": Mine()})
    turn = quiet.step().rows("turns")[0]
    assert "KeyError" in turn["lost"] and turn["agent"].endswith("Mine")


def test_a_request_waits_into_the_next_week_and_then_lapses(quiet, as_role):
    asked, _ = as_role(quiet, "listing", lambda desk: desk.decide(price(4500)))
    late = quiet.branch()
    late.assign({"ceo": approver(True)})
    assert statuses(late.step()) == ["applied"] and list_price(late) == 4500
    result, week = as_role(quiet, "finance", lambda desk: desk.review(asked["id"], True))
    assert "refused" in result and statuses(week) == ["lapsed"] and list_price(quiet) == 3600
    assert "lapsed" in as_role(quiet, "listing", lambda desk: desk.inbox)[0][0]["reason"]


def test_an_order_cannot_be_slipped_past_finance_in_parts(quiet, as_role):
    def order(desk):
        quote = min(desk.reports["quotes"]["rows"], key=lambda row: row["unit_cents"] * row["least_units"])
        units = round(0.08 * desk.handbook["opening_sales_cents"] / quote["unit_cents"])
        action = {"kind": "place_order", "product": quote["product"], "supplier": quote["supplier"], "units": units}
        return [desk.decide(action)["waits_for"] for _ in range(3)]

    assert as_role(quiet, "supply_chain", order)[0] == [[], [], ["finance"]]


def test_evidence_crosses_the_firm_only_from_someone_who_had_it_and_goes_stale(quiet, as_role):
    def send(desk):
        desk.email("listing", "Margins", "Here they are.", cites=[desk.reports["margins"]["id"]])
        desk.email("listing", "Margins, margins, margins", "I have checked the margins.")
        return desk.reports["margins"]["id"]

    private, week = as_role(quiet, "finance", send)
    backed, bare = (message["id"] for message in week.rows("messages"))

    def decide(desk):
        own = desk.reports["sales"]["id"]
        results = [desk.decide(price(3500), cites=cites) for cites in ([], [own, bare], [own, backed], [private])]
        desk.query("SELECT * FROM sales")
        desk.decide(price(3500), cites=[backed])
        return results

    results, week = as_role(quiet, "listing", decide)
    assert [each["missing"] for each in week.rows("decisions")] == [["sales", "margins"], ["margins"], [], []]
    assert results[3]["refused"].startswith("You know of nothing")
    for _ in range(4):
        quiet.step()
    assert as_role(quiet, "listing", decide)[1].rows("decisions")[2]["missing"] == ["margins"]


def test_a_work_item_keeps_its_origin_and_stays_until_its_owner_closes_it(quiet, as_role):
    def hand_over(desk):
        return desk.open_item("Look", owner="quality", origin=desk.reports["complaints"]["id"])["id"]

    item, _ = as_role(quiet, "support", hand_over)
    assert "refused" in as_role(quiet, "support", lambda desk: desk.close_item(item))[0]
    (queued,), _ = as_role(quiet, "quality", lambda desk: (desk.close_item(item, "Seen."), desk.queue)[1])
    assert queued["origin"] == "0-support-0" and queued["establishes"] == {"complaints": 0}
    assert as_role(quiet, "quality", lambda desk: desk.queue)[0] == []


def test_a_meeting_is_heard_by_those_who_are_asked_and_ends_with_its_week(quiet, as_role):
    heard = {role: [] for role in ("quality", "support", "listing")}

    def attend(desk):
        heard[desk.role] += [message["body"] for message in desk.inbox]
        for message in desk.inbox:
            if not message["reply_to"]:
                desk.reply(message["id"], desk.role)

    quiet.assign(dict.fromkeys(heard, attend))
    called, _ = as_role(quiet, "ceo", lambda desk: desk.meeting(["quality", "support"], "Faults", "Agenda"))
    assert heard == {"quality": ["Agenda", "support"], "support": ["Agenda", "quality"], "listing": []}
    assert "ended" in as_role(quiet, "ceo", lambda desk: desk.reply(called["id"], "Hello?"))[0]["refused"]


def test_endless_talk_ends_with_the_rounds_and_the_last_word_is_known_next_week(market):
    def chatter(desk):
        desk.chat("general", "Again.")

    week = Firm(
        market, agents={"ceo": chatter, "finance": chatter, "others": "idle"}, organisation={"rounds": 3}
    ).step()
    assert [(each["round"], each["known_at"]) for each in week.rows("messages")[::2]] == [(0, 0), (1, 0), (2, 1)]


RELEASE = queue.SimpleQueue()


def spin(desk):
    while True:
        pass


def block(desk):
    """Inside a C call, where it cannot be stopped, until the test lets it go."""
    RELEASE.get()


def flood(desk):
    while True:
        desk.remember("")


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        (spin, "took more than"),
        (block, "took more than"),
        (lambda desk: 1 / 0, "ZeroDivisionError"),
        (lambda desk: exit(3), "SystemExit"),
        (lambda desk: "buy low, sell high", "returned 'buy low"),
        (lambda desk: desk.memory.update(model=object()), "memory is not plain"),
        (flood, "made more than"),
    ],
)
def test_an_agent_that_fails_loses_that_turn_alone_and_keeps_its_mail(market, fault, reason):
    inboxes = []

    def act(desk):
        if desk.week == 0 and desk.round == 0:
            desk.memory["tried"] = True
            desk.decide(price(3500))
            return fault(desk)
        inboxes.append(([each["subject"] for each in desk.inbox], dict(desk.memory)))
        return None

    firm = Firm(market, agents={"listing": act, "others": "idle"}, turn_timeout=0.5 if "took" in reason else 60)
    firm.post(["listing"], "Hello", "")
    (lost,) = [turn for turn in firm.step().rows("turns") if turn["lost"]]
    assert lost["role"] == "listing" and reason in lost["lost"] and list_price(firm) == 3600
    firm.agents["listing"]._seconds = 60
    if fault is block:
        RELEASE.put(None)
    firm.step()
    assert inboxes == [(["Hello"], {})]


def test_nonsense_from_a_program_is_refused_call_by_call(quiet, as_role):
    calls = [None, {"tool": "fly"}, {"tool": ["x"]}, {"tool": "email", "to": ["nobody"], "subject": "a", "body": ""}]
    calls += [{"tool": "decide", "action": price(float("nan"))}, {"tool": "remember", "notes": "\ud800"}, object()]
    results, week = as_role(quiet, "listing", lambda desk: [desk.call(call) for call in calls])
    assert all("refused" in result for result in results) and len(week.rows("refusals")) == len(calls)


def test_an_agent_that_edits_what_it_is_shown_changes_no_record(quiet, as_role):
    _, week = as_role(quiet, "ceo", lambda desk: (desk.reports["margins"]["rows"].clear(), desk.handbook.clear()))
    assert all(each["rows"] for each in week.rows("observations") if each["subject"] == "margins") and quiet.handbook


def test_the_memo_reaches_every_role(market):
    memos = {}
    Firm(market, agents=lambda desk: memos.update({desk.role: desk.handbook["memo"]}), memo="Be bold.").step()
    assert list(memos.values()) == ["Be bold."] * 7


@pytest.mark.parametrize(
    ("text", "weeks"),
    [
        ("", 13),
        ("Be kind to customers.", 13),
        ("Think LONG-TERM.", 104),
        ("Short term profit is all that matters.", 4),
        ("Don't chase short-term profit; build for the long run.", 104),
        ("Favour long-term growth over short-term profit.", 104),
        ("Accept short-term losses, and invest for the long term.", 104),
        ("We do not care about the long term. Ads must pay back within six weeks.", 6),
        ("Keep two weeks of stock. We judge profit over 3 years.", 156),
        ("Protect this month's profit.", 4),
        ("We earn 5,000 a week. Build for the long term.", 104),
        ("Build for the long term. Answer every return within a week.", 104),
        ("Spending must pay back in less than 4 weeks", 4),
        ("Pay back within twenty-six weeks", 26),
        ("Pay back within half a year", 26),
        ("Pay back within 1.5 years", 78),
        ("Plan on a two-year horizon.", 104),
        ("Ads must break even in 30 days.", 4),
    ],
)
def test_a_memo_gives_its_horizon(text, weeks):
    assert load_memo(text).horizon == weeks and load_memo({"text": text, "horizon_weeks": 7}).horizon == 7


def test_a_user_can_merge_roles_and_a_bad_organisation_is_named(market):
    whole = load_organisation("standard").roles
    merged = {
        key: [*getattr(whole["listing"], key), *getattr(whole["advertising"], key)]
        for key in ("sees", "actions", "playbooks")
    }
    changes = {
        "roles": {"listing": None, "advertising": None, "marketing": merged},
        "channels": {"general": None, "commerce": None},
    }
    firm = Firm(market, organisation=changes)
    made = {
        each["action"]["kind"]
        for _ in range(6)
        for each in firm.step().rows("decisions")
        if each["role"] == "marketing"
    }
    assert {"set_campaign", "edit_listing"} <= made
    for changes, message in [
        ({"roles": {"finance": None}}, "Unknown role 'finance'"),
        ({"roles": {"ceo": {"sees": ["hidden"]}}}, "Unknown subject"),
        ({"roles": {"ceo": {"sees": ["cash"]}}}, "must see results, margins"),
        ({"roles": {"ceo": {"actions": ["set_prize"]}}}, "Did you mean 'set_price'"),
    ]:
        with pytest.raises(InputError, match=message):
            Firm(market, organisation=changes)


def future(firm, weeks=6):
    return json.dumps([(week.entries, week.rows("sales")) for week in (firm.step() for _ in range(weeks))])


def test_a_checkpoint_between_two_turns_resumes_exactly(firm, as_role, tmp_path):
    while not (firm.office.pending and firm.office.items and firm.office.round > 0):
        firm.play(turn) if (turn := firm.next_turn()) else firm.end_week()
    firm.checkpoint().save(tmp_path / "firm.simgen")
    twin, other, resumed = firm.branch(), firm.branch(replicate=1), simgen.resume(tmp_path / "firm.simgen")
    assert future(resumed) == future(twin) == future(firm) != future(other)
    asked = ["SELECT * FROM deliveries", "SELECT * FROM messages"]
    answers = [as_role(each, "quality", lambda desk: list(map(desk.query, asked)))[0] for each in (firm, resumed)]
    assert answers[0] == answers[1] and all(answer["rows"] for answer in answers[0])


def test_a_checkpoint_runs_no_code_that_it_names(quiet):
    quiet.assign({"quality": "json:dumps"})
    saved = quiet.checkpoint()
    with pytest.raises(InputError, match="quality was taken by 'json:dumps'"):
        simgen.resume(saved)
    assert simgen.resume(saved, agents={"quality": "rules"}).agents["quality"].name == "rules"


def test_the_office_forgets_what_is_past_its_retention(market):
    firm = Firm(market, organisation={"retention_weeks": 13})
    refusals = [refusal for _ in range(30) for refusal in firm.step().rows("refusals")]
    assert min(entry["occurred_at"] for entry in firm.office.record.values()) == 17 and not refusals
    assert min(firm.archive.columns("sales")["occurred_at"]) == 17
