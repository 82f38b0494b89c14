"""English for tasks. `grammar` reads clauses, `telling` plays them through, and `sentences` builds the task."""

from simgen.tasks.language.edits import edit_task
from simgen.tasks.language.paraphrases import paraphrase
from simgen.tasks.language.sentences import parse_sentence

__all__ = ["edit_task", "paraphrase", "parse_sentence"]
