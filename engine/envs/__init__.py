"""Gymnasium's faces of the worlds."""
