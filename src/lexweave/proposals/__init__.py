"""What a wordnet lacks, and where it belongs."""
