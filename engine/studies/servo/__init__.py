"""Identify a joint's friction from logs of it swinging a known weight."""
