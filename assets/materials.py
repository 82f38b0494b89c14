"""The materials that a sentence or a task file may name."""

MATERIALS = ("cardboard", "ceramic", "glass", "metal", "paper", "plastic", "rubber", "stone", "wicker", "wood")
