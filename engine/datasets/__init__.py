"""Recording episodes, writing and reading them in standard formats, and replaying them."""

from typing import TYPE_CHECKING

from simgen.core.lazy import lazy

if TYPE_CHECKING:
    from simgen.datasets.episodes import Dataset, open_episode

__all__ = ["Dataset", "open_episode"]

__getattr__, __dir__ = lazy(__name__, {"Dataset": "episodes", "open_episode": "episodes"})
