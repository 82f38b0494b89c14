"""Forks of a robot's episode."""
