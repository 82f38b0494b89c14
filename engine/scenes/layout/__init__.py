"""Draw one episode's layout from a scene's regions and relations, with room for what the plan will do in it."""

from simgen.scenes.layout.arranger import Arranger, LayoutError
from simgen.scenes.layout.attempt import Layout

__all__ = ["Arranger", "Layout", "LayoutError"]
