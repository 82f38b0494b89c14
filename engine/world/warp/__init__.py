"""The step kernel again, for MuJoCo Warp: the same tables in float32, held to the first kernel by parity tests."""

import warp as wp

wp.config.log_level = wp.LOG_WARNING  # It would print to stdout, which is for results.
