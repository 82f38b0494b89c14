"""Self-contained HTML from what a job wrote. A page needs no network and no other file, so it can be sent alone."""
