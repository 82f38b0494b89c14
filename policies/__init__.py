"""Policies that come from outside the simulator.

A policy is called with an environment's observation, and returns an action, or in ``evaluate`` a chunk of them. It may
also have ``reset(mask)``, which is called before each episode, and ``instruct(text)``, which then gets the instruction.
"""

from typing import TYPE_CHECKING

from simgen.core.lazy import lazy

if TYPE_CHECKING:
    from simgen.policies.remote import RemotePolicy

__all__ = ["RemotePolicy"]

__getattr__, __dir__ = lazy(__name__, {"RemotePolicy": "remote"})
