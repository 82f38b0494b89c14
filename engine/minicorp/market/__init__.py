"""The market, one mechanism a file. `market.Market` runs it, and `week` gives the order of a week's events.

Importing this package loads nothing, so that specs and actions can be read without numba.
"""
