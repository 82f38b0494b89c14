"""Collision-aware motion for the tool: waypoints, their rehearsal on a copy of the world, and routes between them."""
