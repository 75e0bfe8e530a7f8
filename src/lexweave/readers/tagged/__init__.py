"""Formats that come with their own tokens and tags. They are parsed in bulk, and strings are handled once a type."""
