"""An agent that does again what the record says was done, so that a run replays without its model or its code."""

from collections.abc import Iterable
from typing import Any

from simgen.minicorp.firm import sql
from simgen.minicorp.firm.agents.base import Agent
from simgen.minicorp.firm.entries import Entry
from simgen.minicorp.firm.turn import Turn, TurnLost


class Recorded(Agent):
    """Takes every role's turns from a world's `turns` and `queries`. A turn that is not among them is idle."""

    name = "recorded"

    def __init__(self, turns: Iterable[Entry], queries: Iterable[Entry]) -> None:
        self._turns = {(turn["occurred_at"], turn["round"], turn["role"]): turn for turn in turns}
        self._overran = {query["id"] for query in queries if query["error"] == sql.OVERRAN}

    def take(self, turn: Turn, handbook: dict[str, Any], seed: int) -> None:
        if (recorded := self._turns.get((turn.briefing["week"], turn.briefing["round"], turn.role))) is None:
            return
        turn.agent, turn.overran = recorded["agent"], self._overran
        if recorded["lost"] is not None:
            turn.calls = recorded["calls"]
            raise TurnLost(recorded["lost"])
        for call in recorded["calls"]:
            turn.call(call)
        turn.memory |= recorded["memory"]["set"]
        for key in recorded["memory"]["deleted"]:
            turn.memory.pop(key, None)
