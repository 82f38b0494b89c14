"""The firm as a PettingZoo environment, in which a step is one role's calls."""

import json
import string
from collections.abc import Sequence
from typing import Any, ClassVar, Self

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded

from simgen.core.checkpoint import Checkpoint
from simgen.core.errors import InputError, quoted
from simgen.core.extras import require
from simgen.core.seeding import derive
from simgen.envs.seeds import checked_count, checked_seed
from simgen.minicorp.firm import prompts
from simgen.minicorp.firm.agents import staff
from simgen.minicorp.firm.calls import NotCalls, calls_in
from simgen.minicorp.firm.firm import Firm
from simgen.minicorp.firm.memo import MemoSource, load_memo
from simgen.minicorp.firm.organisation import STANDARD, OrganisationSource, load_organisation
from simgen.minicorp.firm.situations.situation import START
from simgen.minicorp.firm.turn import Turn, TurnLost
from simgen.minicorp.market.presets import MarketSource, load_market

require("agents", "The firm's PettingZoo environment", "pettingzoo")
from pettingzoo import AECEnv  # noqa: E402 - only once it is known to be there

_LONGEST_OBSERVATION, _LONGEST_ACTION = 2**26, 2**16  # characters


class _Text(str):
    """PettingZoo's checks ask any observation for its dtype."""

    dtype = np.dtype(str)


class FirmEnv(AECEnv):
    """An observation is JSON text: the role's ``briefing``, and the ``results`` of its last calls in this turn.

    An action is a call or a list of calls, as JSON text or plain data. A role keeps the turn until it calls ``done``,
    and anything that is no call loses it. Every role is paid each week's profit, in weeks of opening sales.

    Args:
        roles: Those that are the environment's agents. By default all.
        agents: Who takes the others, as for `Firm`.
        situation: With one, a reset runs the default agents up to the week in which it shows.

    Attributes:
        firm: The running one. Its `handbook` is for every role to read.
    """

    KIND = "firm_env"
    metadata: ClassVar[dict[str, Any]] = {
        "name": "minicorp_firm_v0",
        "render_modes": ["ansi"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        market: MarketSource = "marketplace",
        weeks: int = 52,
        *,
        roles: Sequence[str] | None = None,
        agents: Any = "rules",
        organisation: OrganisationSource = STANDARD,
        memo: MemoSource = None,
        situation: str | None = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        self._spec, self._weeks, chart = (
            load_market(market),
            checked_count("weeks", weeks),
            load_organisation(organisation),
        )
        ours = staff.by_role(dict.fromkeys(chart.roles if roles is None else roles, "idle"), chart, rest=None)
        if not ours or (situation and self._weeks <= START):
            raise InputError(f"The environment needs a role, and with a situation more than {START} weeks.")
        self._others = staff.by_role(agents, chart) | ours
        self._keywords: dict[str, Any] = {"organisation": chart, "memo": load_memo(memo), "situation": situation}
        self.possible_agents, self.agents, self.render_mode = list(ours), list[str](), render_mode
        self._observations = {role: spaces.Text(_LONGEST_OBSERVATION, charset=string.printable) for role in ours}
        self._actions = {role: spaces.Text(_LONGEST_ACTION, charset=string.printable) for role in ours}
        self._key: tuple[int, int] | None = None
        self._turn: Turn | None = None
        self._answered = self._paid = 0

    def observation_space(self, agent: str) -> spaces.Text:
        return self._observations[agent]

    def action_space(self, agent: str) -> spaces.Text:
        return self._actions[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """With no seed, it goes on to the next world of the last one, or of seed 0."""
        seed = checked_seed(seed)
        self._key = (self._key[0], self._key[1] + 1) if seed is None and self._key else (seed or 0, 0)
        leading = self._keywords["situation"] is not None
        world = derive(self._key[0], "firm", self._key[1])
        self.firm = Firm(self._spec, world, agents="rules" if leading else self._others, **self._keywords)
        while leading and self.firm.week < START:
            self.firm.step()
        self.firm.assign(self._others if leading else {})
        self._begin()

    def _begin(self) -> None:
        self.agents, self._paid = list(self.possible_agents), self.firm.profit()
        self.rewards, self._cumulative_rewards = dict.fromkeys(self.agents, 0.0), dict.fromkeys(self.agents, 0.0)
        self.terminations, self.truncations = dict.fromkeys(self.agents, False), dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {role: {} for role in self.agents}
        self.agent_selection = self.agents[0]
        self._advance()

    def observe(self, agent: str) -> str:
        """A role whose turn it is not is shown only the week."""
        if self._turn is None or agent != self._turn.role:
            return _Text(json.dumps({"briefing": {"role": agent, "week": self.firm.week}, "results": []}))
        return _Text(json.dumps({"briefing": self._turn.briefing, "results": self._turn.results[self._answered :]}))

    def step(self, action: Any) -> None:
        if not self.agents:
            raise ResetNeeded("Call reset or restore.")
        if (turn := self._turn) is None:
            self._was_dead_step(action)
            return
        self._cumulative_rewards[turn.role], self.infos[turn.role] = 0.0, {}
        self._clear_rewards()
        self._answered, lost = len(turn.results), None
        try:
            for call in calls_in(action) or [{"tool": "done"}]:
                if not turn.over:
                    turn.call(call)
        except (NotCalls, TurnLost) as fault:
            lost = self.infos[turn.role]["lost"] = str(fault)
        if lost is not None or turn.over:
            self.firm.end_turn(turn, lost)
            self._advance()
        self._accumulate_rewards()

    def _advance(self) -> None:
        """Run the other roles and the market until one of ours is due, or all is over."""
        firm, self._turn, self._answered = self.firm, None, 0
        while firm.week < self._weeks and not firm.insolvent:
            if (turn := firm.next_turn()) is None:
                firm.end_week()
            elif turn.role in self.possible_agents:
                self._turn, self.agent_selection, turn.agent = turn, turn.role, "environment"
                break
            else:
                firm.play(turn)
        profit = firm.profit(closed=self._turn is None)
        self.rewards = dict.fromkeys(self.agents, (profit - self._paid) / firm.handbook["opening_sales_cents"])
        self._paid = profit
        if self._turn is None:
            self.terminations = dict.fromkeys(self.agents, True)
            for info in self.infos.values():
                info |= {"profit": profit / 100, "is_success": profit > 0 and not firm.insolvent}

    def render(self) -> str:
        """The briefing, as a language model would get it."""
        return prompts.briefing_text(self._turn.briefing) if self._turn else "The run is over."

    def close(self) -> None:
        pass

    def checkpoint(self) -> Checkpoint:
        """At any step, in the middle of a turn too."""
        if self._turn is None:
            raise ResetNeeded("There is no run under way to save. Call reset.")
        saved = self.firm.checkpoint()
        own = {"weeks": self._weeks, "roles": self.possible_agents, "key": self._key, "calls": self._turn.calls}
        own |= {
            "answered": self._answered,
            "owed": self._cumulative_rewards,
            "spec": self._spec.model_dump(mode="json"),
        }
        return Checkpoint(self.KIND, saved.meta | {"env": json.loads(json.dumps(own))}, saved.arrays)

    def restore(self, saved: Checkpoint) -> None:
        if saved.kind != self.KIND or saved.meta["env"]["roles"] != self.possible_agents:
            raise InputError(f"That is a checkpoint of a {quoted(saved.kind)}, or of other roles. Use simgen.resume.")
        own = saved.meta["env"]
        self.firm = Firm.from_checkpoint(Checkpoint(Firm.KIND, saved.meta, saved.arrays), self._others)
        self._weeks, self._key = own["weeks"], (own["key"][0], own["key"][1])
        self._begin()
        assert self._turn is not None
        for call in own["calls"]:
            self._turn.call(call)
        self._answered, self._cumulative_rewards = own["answered"], dict(own["owed"])

    @classmethod
    def resume(cls, saved: Checkpoint, agents: Any = None) -> Self:
        meta, own = saved.meta, saved.meta["env"]
        given = staff.by_role(agents or {}, load_organisation(meta["organisation"]), rest=None)
        staff.check_can_go_on(meta["agents"], given)
        keywords = {key: meta[key] for key in ("organisation", "memo", "situation")}
        env = cls(own["spec"], own["weeks"], roles=own["roles"], agents=meta["agents"] | given, **keywords)
        env.restore(saved)
        return env
