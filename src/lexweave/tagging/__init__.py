"""From raw text to sentences, tokens, tags and lemmas."""
