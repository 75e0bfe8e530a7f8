"""The build: its stages, and their order."""
