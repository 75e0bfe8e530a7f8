"""From tagged tokens to words, lists, relations and counts."""
