"""Forks of a company's run."""
