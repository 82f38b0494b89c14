"""Policies that come from outside the simulator.

A policy is called with an environment's observation, and returns an action or a chunk of them. It may also have
``reset(mask)``, which is called before each episode, and ``instruct(text)``, which is then given the instruction.
"""
