"""Co-occurrences, similar words, synonyms and the relations between words."""
