"""Meshes, voxels and distance fields, and the ways between them."""
