"""Turn a text corpus into a thesaurus that knows word senses, and grow a wordnet from it."""
