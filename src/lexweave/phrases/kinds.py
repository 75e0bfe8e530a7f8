"""The kinds of phrase, and the ways in which a sentence can use one."""

KINDS = ("pair", "triple", "adjective-noun", "verb-object")
PAIR, TRIPLE, ADJECTIVE_NOUN, VERB_OBJECT = range(len(KINDS))

USES = (
    "named",  # with a capital that no rule of spelling explains
    "opening",  # at the start of a sentence
    "quoted",  # alone between quotation marks
    "parallel",  # with members of one part of speech
    "listed",  # as the end of a longer list
    "cut",  # with a member that belongs to a compound
    "modified",  # after a modifier of its first noun
    "attributive",  # before a noun
    "closing",  # before punctuation
    "determined",  # after a determiner
    "governed",  # after a preposition
    "continued",  # before a preposition or determiner
    "after_verb",
)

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
