"""What the default agent does in each post. To add one, write its class and list it here."""

from simgen.minicorp.firm.playbooks.advertising import Advertising
from simgen.minicorp.firm.playbooks.ceo import ChiefExecutive
from simgen.minicorp.firm.playbooks.finance import Finance
from simgen.minicorp.firm.playbooks.listing import Listing
from simgen.minicorp.firm.playbooks.playbook import Playbook
from simgen.minicorp.firm.playbooks.quality import Quality
from simgen.minicorp.firm.playbooks.supply_chain import SupplyChain
from simgen.minicorp.firm.playbooks.support import Support

PLAYBOOKS: dict[str, type[Playbook]] = {
    "ceo": ChiefExecutive,
    "advertising": Advertising,
    "listing": Listing,
    "supply_chain": SupplyChain,
    "quality": Quality,
    "finance": Finance,
    "support": Support,
}
