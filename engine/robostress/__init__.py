"""Worn and loaded arms: joint faults inside the compiled step, and the scenarios that combine them."""

from simgen.robostress.scenarios import BENCHMARK, built_in_scenarios, load_stress
from simgen.robostress.spec import Stress

__all__ = ["BENCHMARK", "Stress", "built_in_scenarios", "load_stress"]
