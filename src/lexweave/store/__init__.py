"""The project folder: its manifest, its published tables and its cache."""
