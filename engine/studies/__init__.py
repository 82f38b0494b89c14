"""Measurements of the engine and of what runs in it."""
