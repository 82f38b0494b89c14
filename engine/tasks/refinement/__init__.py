"""Try a task with the expert, diagnose what goes wrong, edit the scene or the plan, and try again."""

from simgen.tasks.refinement.cards import Card
from simgen.tasks.refinement.evidence import as_stated, has_evidence
from simgen.tasks.refinement.lessons import Lessons
from simgen.tasks.refinement.loop import Refinement, Round, refine

__all__ = ["Card", "Lessons", "Refinement", "Round", "as_stated", "has_evidence", "refine"]
