"""Try a task with the expert, diagnose what goes wrong, edit the scene and try again."""

from simgen.tasks.refinement.loop import Refinement, Round, has_evidence, refine

__all__ = ["Refinement", "Round", "has_evidence", "refine"]
