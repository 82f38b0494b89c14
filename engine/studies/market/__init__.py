"""Studies of MiniCorp's market: its fidelity, its soundness, and its fit to a seller's sales."""
