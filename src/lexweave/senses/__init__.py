"""Sense inventories, and sense tags on running text."""
