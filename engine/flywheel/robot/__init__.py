"""The flywheel's robot world: its tasks, their edits, their validity and the solver's rollouts in them."""
