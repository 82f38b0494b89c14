"""Counterfactual studies: go back into a recorded run, change something, run on, and compare with no change.

The files here know no robot and no market. A kind of world is a `Source`, in a folder of its own.
"""
