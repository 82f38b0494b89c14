"""The MuJoCo batch, its bindings for compiled kernels, and rendering."""
