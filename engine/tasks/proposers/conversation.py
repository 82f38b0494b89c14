"""A language model works the design loop: it calls a tool, reads the answer, and goes on until it finishes."""

from typing import NamedTuple

from simgen.core.llm import LanguageModel, Message
from simgen.core.llm_json import json_object
from simgen.tasks.proposers.prompts import opening, reply_schema
from simgen.tasks.proposers.workbench import MAX_RUNS, Workbench
from simgen.tasks.spec import Task

MAX_TURNS = 12  # Three runs with a revision before each take seven, which leaves room for mistakes.
MAX_GARBLED = 3  # replies in a row that are no tool call
MAX_ECHOED = 6000  # characters of a reply that go back to the model, whose context may be small


class Outcome(NamedTuple):
    """The task that the expert solved, or the `fault` for which there is none, and all that was said."""

    task: Task | None
    fault: str
    messages: list[Message]


def converse(model: LanguageModel, bench: Workbench, prompt: str, seed: int) -> Outcome:
    """Raises `ModelError` if the server fails. The model's own failure is an outcome."""
    messages = opening(prompt)
    garbled, answer = 0, ""
    for _ in range(MAX_TURNS):
        reply = model.reply(messages, reply_schema(bench.open_tools), seed)
        call = json_object(reply) or {}
        garbled = 0 if "tool" in call else garbled + 1
        if garbled:
            answer = 'Error: Reply with one JSON object, {"tool": TOOL, "input": INPUT}.'
        else:
            answer = bench.use(call["tool"], call.get("input") or "")
        following = "" if bench.finished else f" Next, call one of: {', '.join(bench.open_tools)}."
        messages += [
            {"role": "assistant", "content": reply[:MAX_ECHOED]},
            {"role": "user", "content": answer + following},
        ]
        if bench.finished:
            return Outcome(bench.finished, "", messages)
        if garbled == MAX_GARBLED:
            return Outcome(None, f"The language model's last {MAX_GARBLED} replies were no tool calls.", messages)
        if bench.spent:
            return Outcome(None, f"The language model's task failed all {MAX_RUNS} runs. {bench.verdict}", messages)
    return Outcome(
        None, f"The language model finished no task in {MAX_TURNS} turns. It was last told: {answer}", messages
    )
