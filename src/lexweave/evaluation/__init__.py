"""Figures for each method, against a wordnet or a user's own list."""
