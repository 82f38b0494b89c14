"""Embodiments and their controllers."""

from simgen.robots.spec import Robot, built_in_robots, load_robot

__all__ = ["Robot", "built_in_robots", "load_robot"]
