"""From what a user gives as ``agents`` to an agent for each role."""

from collections.abc import Callable, Mapping
from typing import Any, cast

from simgen.core import user_code
from simgen.core.errors import InputError, quoted, unknown
from simgen.minicorp.firm.agents.base import Agent, UsersAgent
from simgen.minicorp.firm.agents.rules import Experimenter, Rules
from simgen.minicorp.firm.agents.simple import Idle, Random
from simgen.minicorp.firm.organisation import OTHERS, Organisation

BUILT_IN: dict[str, Callable[[], Agent]] = {agent.name: agent for agent in (Rules, Idle, Random, Experimenter)}
LLM = "llm"
TURN_SECONDS = 60.0


def by_role(agents: Any, organisation: Organisation, rest: Any = Rules.name) -> dict[str, Any]:
    """What each role was given. Those that a mapping leaves out get `rest`, or are left out too if that is None."""
    given = dict(agents) if isinstance(agents, Mapping) else {OTHERS: agents}
    for role in given:
        if role != OTHERS and role not in organisation.roles:
            raise unknown("role", str(role), [*organisation.roles, OTHERS])
    chosen = {role: given.get(role, given.get(OTHERS, rest)) for role in organisation.roles}
    return {role: agent for role, agent in chosen.items() if agent is not None or rest is not None}


def hire(given: Any, role: str, organisation: Organisation, seconds: float = TURN_SECONDS) -> Agent:
    """A built-in's name, ``module:name``, or a class or object with ``act(desk)``, or a function of the desk."""
    if isinstance(given, str) and given in BUILT_IN:
        given = BUILT_IN[given]()
    if isinstance(given, Rules):
        given.check(organisation, role)
    if _is_ours(given):
        return cast(Agent, given)
    if isinstance(given, str) and given == LLM:
        raise InputError("From Python, a language model is simgen.minicorp.firm.agents.llm.ModelAgent(model).")
    name = name_of(given)
    found = user_code.imported(given, "agent", [*BUILT_IN, LLM]) if isinstance(given, str) else given
    if isinstance(found, type):
        try:
            found = found()
        except Exception as error:
            raise InputError(f"The agent {name} could not be made with no arguments: {error!r}.") from error
    if not callable(act := getattr(found, "act", found)):
        raise InputError(f"An agent is a name, a function of the desk, or has act(desk). {quoted(found)} is none.")
    return UsersAgent(name, act, seconds)


def check_can_go_on(names: Mapping[str, str], given: Mapping[str, Any]) -> None:
    """`names` come from a file, which must never make a model be called or code be imported."""
    for role, name in names.items():
        if role not in given and name not in BUILT_IN:
            raise InputError(f"{role} was taken by {quoted(name)}. Give it again, as agents={{{role}: ...}}.")


def name_of(given: Any) -> str:
    return str(given.name) if _is_ours(given) else user_code.name_of(given)


def _is_ours(given: Any) -> bool:
    """A user's subclass of one of simgen's agents is the user's code."""
    return isinstance(given, Agent) and type(given).__module__.startswith("simgen.")
