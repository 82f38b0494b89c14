"""What every world stands on: errors, specs, seeding, checkpoint files, sharded jobs and statistics."""
