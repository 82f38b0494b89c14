"""The kinds of fault. Each is a spec that adds itself to a world's `WEAR` record."""

from simgen.robostress.faults.backlash import Backlash
from simgen.robostress.faults.base import Fault
from simgen.robostress.faults.compliance import Compliance
from simgen.robostress.faults.friction import Friction
from simgen.robostress.faults.gravity import Gravity

KINDS = (Friction, Backlash, Compliance, Gravity)
FAULTS: dict[str, type[Fault]] = {kind.model_fields["kind"].default: kind for kind in KINDS}
