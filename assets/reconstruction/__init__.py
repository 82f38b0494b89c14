"""A complete object from a few views with unknown poses."""
