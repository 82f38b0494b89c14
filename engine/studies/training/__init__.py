"""Train a policy: what it learns in, the checks along the way, and the loop that runs both."""
