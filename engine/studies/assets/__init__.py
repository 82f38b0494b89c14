"""Trials of new assets, and measures of the models that make them."""
