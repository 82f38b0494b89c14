"""The 3D diffusion model: how a shape is represented, what it learns from, and how it is trained and sampled."""
