"""Make up for a worn or loaded arm, from its encoders and its commands alone. None of it needs a simulator.

::

    response = Response.fit([(poses, actions)])     # from the arm when it was healthy
    compensate = Observer(response)
    ...
    arm.send(compensate(arm.pose(), policy(observation)))
"""

from simgen.policies.compensation.base import Compensator
from simgen.policies.compensation.baselines import BlindLora, Integral
from simgen.policies.compensation.lora import Lora
from simgen.policies.compensation.methods import METHODS, check_methods, compensator_for
from simgen.policies.compensation.motion import Motion
from simgen.policies.compensation.observer import Observer
from simgen.policies.compensation.response import Response
from simgen.policies.compensation.tap import Tap

__all__ = [
    "METHODS",
    "BlindLora",
    "Compensator",
    "Integral",
    "Lora",
    "Motion",
    "Observer",
    "Response",
    "Tap",
    "check_methods",
    "compensator_for",
]
