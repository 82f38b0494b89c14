"""What can be changed in a company's run. To add one, write a `CompanyIntervention` and list it here."""

from simgen.minicorp.market.actions import ACTIONS
from simgen.studies.fork.company.interventions.act import Act
from simgen.studies.fork.company.interventions.agent import OtherAgent
from simgen.studies.fork.company.interventions.base import CompanyIntervention
from simgen.studies.fork.company.interventions.decisions import Replace, Veto
from simgen.studies.fork.company.interventions.messages import Mail, Withhold
from simgen.studies.fork.company.interventions.shock import AddShock
from simgen.studies.fork.intervention import table_of

INTERVENTIONS: dict[str, type[CompanyIntervention]] = {
    **table_of(Veto, Replace, Withhold, Mail, OtherAgent, AddShock),
    **dict.fromkeys(ACTIONS, Act),
}
