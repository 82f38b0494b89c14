"""Who can take a role: the built-in agents, a language model, a recording, or a user's own code."""
