"""Graphs and plots as SVG, for pages, notebooks and files."""
