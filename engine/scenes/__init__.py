"""Scenes: their spec, their layout at each reset, and their compilation to MuJoCo."""

from typing import TYPE_CHECKING

from simgen.core.lazy import lazy

if TYPE_CHECKING:
    from simgen.scenes.furnishing import add_distractors, furnish
    from simgen.scenes.spec import Scene

__all__ = ["Scene", "add_distractors", "furnish"]

__getattr__, __dir__ = lazy(__name__, {"Scene": "spec", "add_distractors": "furnishing", "furnish": "furnishing"})
