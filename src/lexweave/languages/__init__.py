"""What is particular to a language, as data in one folder each."""
