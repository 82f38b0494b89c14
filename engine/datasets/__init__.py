"""Recording episodes, writing and reading them in standard formats, and replaying them."""
