"""The scripted expert: it plans with the true state, and acts through the same actions as a learner."""

from simgen.tasks.expert.expert import Expert

__all__ = ["Expert"]
