"""A language model in a role. It gets the briefing as text, and answers with calls as JSON."""

from simgen.core.llm import LanguageModel, NoAnswer
from simgen.minicorp.firm import prompts
from simgen.minicorp.firm.agents.base import Agent
from simgen.minicorp.firm.calls import NotCalls, calls_in
from simgen.minicorp.firm.desk import Desk
from simgen.minicorp.firm.turn import TurnLost

MAX_REPLIES = 6  # in a turn
_MAX_RESULTS = 20_000  # characters of one reply's results


class ModelAgent(Agent):
    """It may mend one reply that is no list of calls. A second in a row, or a slow one, loses the turn.

    A server that is dead or refuses, or a spent budget, stops the run instead, since that is no fault of the agent.
    """

    name = "llm"

    def __init__(self, model: LanguageModel) -> None:
        self._model = model

    def act(self, desk: Desk) -> None:
        schema = prompts.reply_schema(tuple(desk.handbook["roles"][desk.role]["actions"]))
        messages = [
            {"role": "system", "content": prompts.system_text(desk.handbook, desk.role)},
            {"role": "user", "content": prompts.briefing_text(desk.briefing)},
        ]
        warned = False
        for _ in range(MAX_REPLIES):
            try:
                text = self._model.reply(messages, schema, desk.seed)
                calls = calls_in(text)
            except NoAnswer as fault:
                raise TurnLost(f"{fault} Only a run in a new folder asks again.") from None
            except NotCalls as fault:
                if warned:
                    raise TurnLost(f"It talked nonsense twice. {fault}") from None
                warned, answer = True, f"Nothing was done. {fault}"
            else:
                tools = [call["tool"] for call in calls]
                results = [desk.call(call) for call in calls[: tools.index("done") if "done" in tools else None]]
                if not calls or ("done" in tools and not any("refused" in result for result in results)):
                    return
                warned, answer = False, prompts.results_text(results)
                if len(answer) > _MAX_RESULTS:
                    answer = f"{answer[:_MAX_RESULTS]}... The rest is cut off. Ask for less."
            messages += [{"role": "assistant", "content": text}, {"role": "user", "content": answer}]
