"""Objects: what they are made of, and what can be done with them."""

from simgen.assets.colors import COLORS
from simgen.assets.families import FAMILIES

__all__ = ["COLORS", "FAMILIES"]
