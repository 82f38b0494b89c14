"""Running the firm, storing and replaying its record, and judging its agents."""
