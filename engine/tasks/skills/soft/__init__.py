"""Skills for cloth and rope. Each takes hold by itself, since where it does so depends on the shape that it wants."""
