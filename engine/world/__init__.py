"""A batch of running robot episodes: the step kernel, predicates, reset and state."""
