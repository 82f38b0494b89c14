"""A user's URDF or MJCF file becomes a `Robot`. `conversion.py` is the whole way, and calls the rest in turn."""
