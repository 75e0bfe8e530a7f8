"""People's decisions, and their history."""
