"""English for tasks. `grammar` reads clauses, `story` plays them through, and `sentences` builds the task."""

from simgen.tasks.language.sentences import parse_sentence

__all__ = ["parse_sentence"]
