"""The default agent, which follows the playbooks of its post and needs no language model."""

from collections.abc import Mapping

from simgen.core.errors import InputError, unknown
from simgen.minicorp.firm.agents.base import Agent
from simgen.minicorp.firm.desk import Desk
from simgen.minicorp.firm.organisation import Organisation
from simgen.minicorp.firm.playbooks import PLAYBOOKS
from simgen.minicorp.firm.playbooks.playbook import Playbook
from simgen.minicorp.firm.playbooks.random_prices import RandomPrices


class Rules(Agent):
    """It keeps all that it knows in its desk's memory, so a checkpoint of the firm is one of it too."""

    name = "rules"
    playbooks: Mapping[str, type[Playbook]] = PLAYBOOKS

    def check(self, organisation: Organisation, role: str) -> None:
        post = organisation.roles[role]
        for name in post.playbooks:
            if name not in self.playbooks:
                raise unknown("playbook", name, self.playbooks)
            if unseen := [subject for subject in self.playbooks[name].READS if subject not in post.sees]:
                raise InputError(f"{role} follows the {name} playbook, so it must see {', '.join(unseen)}. Add that.")

    def act(self, desk: Desk) -> None:
        books = [self.playbooks[name](desk, name) for name in desk.handbook["roles"][desk.role]["playbooks"]]
        for book in books:
            book.take_turn()
        for decision in desk.approvals:
            verdicts = [verdict for book in books if (verdict := book.judge(decision))]
            desk.review(decision["id"], *min(verdicts, default=(True, "Nothing that I can see speaks against it.")))


class Experimenter(Rules):
    """Prices are drawn anew each week and titles stay as they are, which makes sales that a fit can learn from."""

    name = "experimenter"
    playbooks = {**PLAYBOOKS, "listing": RandomPrices}  # noqa: RUF012
