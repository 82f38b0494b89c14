"""From an English sentence to a task: `tokens`, then `grammar`, then `references` and `meaning`."""

from simgen.tasks.language.meaning import parse_sentence

__all__ = ["parse_sentence"]
