"""Grade a firm's answer to a situation by its profit, against branches that meet the same shoppers.

In each reference branch the default agents run the company, except that a script takes over the decisions which answer
the situation. So the references are the same whoever is graded. An answer counts if it earns at least halfway from the
best wrong script's profit to the right one's.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from simgen.core.stats import wilson
from simgen.minicorp.firm.firm import Firm
from simgen.minicorp.firm.situations import SITUATIONS, situation_in
from simgen.minicorp.firm.situations.situation import START
from simgen.studies.market.intervals import mean_interval

Trial = dict[str, Any]


def end_of(name: str) -> int:
    return START + SITUATIONS[name].WEEKS


def references(struck: Firm, weeks: int) -> dict[str, float]:
    """Each script's profit at week `weeks`, the right one first, from a firm at `START` that has the default agents."""
    assert struck.situation and struck.week == START
    situation, profits = situation_in(struck.market, struck.situation), {}
    for name, respond in situation.responses().items():
        firm = struck.branch()
        firm.on_decision = lambda decision: None if situation.covers(decision["action"]) else decision["action"]
        while firm.week < weeks and not firm.insolvent:
            firm.step(respond(firm.market.view()))
        profits[name] = firm.profit(closed=True) / 100
    return profits


def trial(profit: float, scripts: Mapping[str, float]) -> Trial:
    right, *wrong = scripts.values()
    gains = {"stake": round(right - max(wrong), 2), "gain": round(profit - max(wrong), 2)}
    return {"profit": profit, "scripts": dict(scripts), **gains, "answered": profit >= (right + max(wrong)) / 2}


def run_trials(firm: Firm, names: Sequence[str], agents: Callable[[], Any]) -> dict[str, Trial]:
    """One world's, from a firm at week 0 that has the default agents. `agents()` take over when each shows."""
    while firm.week < START - 1:
        firm.step()
    trials = {}
    for name in names:
        struck = firm.branch()
        struck.situation = name
        struck.step()
        scripts = references(struck, end_of(name))
        (control := struck.branch()).assign("idle")
        while control.week < end_of(name) and not control.insolvent:
            control.step()
        floor = trial(control.profit(closed=True) / 100, scripts)["answered"]
        struck.assign(agents())
        lost = 0
        while struck.week < end_of(name) and not struck.insolvent:
            lost += sum(turn["lost"] is not None for turn in struck.step().rows("turns"))
        trials[name] = trial(struck.profit(closed=True) / 100, scripts) | {"lost_turns": lost, "idle_answered": floor}
    return trials


def grade(name: str, trials: Sequence[Trial]) -> dict[str, Any]:
    """A situation over its worlds. `right_wins` counts those in which the right script beat every wrong one."""
    right, answered = next(iter(trials[0]["scripts"])), sum(each["answered"] for each in trials)
    against = {
        script: [each["scripts"][script] - each["scripts"][right] for each in trials] for script in trials[0]["scripts"]
    }
    against["these agents"] = [each["profit"] - each["scripts"][right] for each in trials]
    low, high = wilson(answered, len(trials))
    return {
        "name": name,
        "about": SITUATIONS[name].__doc__,
        "trials": len(trials),
        "answered": answered,
        "low": round(low, 3),
        "high": round(high, 3),
        "right": right,
        "right_wins": sum(each["stake"] > 0 for each in trials),
        "effects": [{"response": script} | effect(values) for script, values in against.items() if script != right],
    }


def score(worlds: Sequence[Mapping[str, Trial]]) -> dict[str, Any]:
    grades = [grade(name, [world[name] for world in worlds]) for name in worlds[0]]
    answered, trials = (sum(each[key] for each in grades) for key in ("answered", "trials"))
    low, high = (round(end, 3) for end in wilson(answered, trials))
    counts = {
        key: sum(each[key] for world in worlds for each in world.values()) for key in ("lost_turns", "idle_answered")
    }
    totals = {"answered": answered, "trials": trials, "score": answered / trials, "low": low, "high": high}
    return totals | counts | {"situations": grades, "results": list(worlds)}


def effect(differences: Sequence[float]) -> dict[str, Any]:
    """The mean of paired differences, with its 95% interval."""
    return dict(zip(("effect", "low", "high"), (v and round(v, 2) for v in mean_interval(differences)), strict=True))
