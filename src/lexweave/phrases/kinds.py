"""The kinds of phrase, and the signals that describe one."""

KINDS = ("pair", "triple", "adjective-noun", "verb-object")
PAIR, TRIPLE, ADJECTIVE_NOUN, VERB_OBJECT = range(len(KINDS))

MARKS = ("name", "fragment", "one document")

# What users see and sort by, and whether a high value speaks for an idiom.
SIGNALS = {
    "score": True,
    "count": True,
    "documents": True,
    "likelihood": True,
    "asymmetry": True,
    "triangles": False,
    "synchrony": True,
    "noncompositionality": True,
    "anomaly": True,
    "form_entropy": False,
    "box": True,
    "dispersion": True,
    "topic_entropy": True,
    "bond": True,
    "hyphenated": True,
    "quoted": True,
}
# Stored as whole numbers, with this many steps to 1.
STEPS = {
    "score": 10_000,
    "likelihood": 1,
    "box": 20,
    "dispersion": 20,
    "topic_entropy": 10,
    "form_entropy": 20,
} | dict.fromkeys(("triangles", "synchrony", "noncompositionality", "anomaly", "bond", "quoted"), 50)
