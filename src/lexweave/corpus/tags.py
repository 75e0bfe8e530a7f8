"""Universal Dependencies tags, and the small integers that stand for them."""

TAGS = (
    "NOUN", "PROPN", "ADJ", "VERB", "ADV", "ADP", "AUX", "CCONJ", "DET",
    "INTJ", "NUM", "PART", "PRON", "PUNCT", "SCONJ", "SYM", "X",
)  # fmt: skip
NOUN, PROPN, ADJ, VERB, ADV, ADP, AUX, CCONJ, DET, INTJ, NUM, PART, PRON, PUNCT, SCONJ, SYM, X = range(len(TAGS))

# What stands before a token.
GLUED, SPACED, OPENING = range(3)

# The dependency relations that a shard keeps from a parsed input; any other is stored as 0.
DEPENDENCIES = ("", "nsubj", "nsubj:pass", "obj", "amod", "compound", "nmod", "obl", "case")
