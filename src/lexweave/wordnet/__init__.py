"""Wordnets: reading them, and walking their hierarchy."""
