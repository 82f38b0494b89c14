"""MiniCorp: a company in a market."""
