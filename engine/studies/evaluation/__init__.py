"""Evaluate policies on paired episodes."""
