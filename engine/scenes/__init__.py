"""Scenes: their spec, their layout at each reset, and their compilation to MuJoCo."""
