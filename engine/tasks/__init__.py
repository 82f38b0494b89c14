"""Tasks: their spec and language, the skills and the expert that solve them, and the loop that refines them."""
