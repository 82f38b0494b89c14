"""Soft-mask diffusion editing: one sampler, and its use on pictures, videos and shapes."""
