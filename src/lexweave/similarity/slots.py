"""The kinds of context. A context is a slot, such as "object of", and the word that fills it."""

from typing import Any

NEAR = ("left", "right", "second left", "second right")
TOPIC = "topic"
# What each relation is called from its head's side, and from its dependent's.
GRAMMAR = {
    "object": ("object", "object of"),
    "subject": ("subject", "subject of"),
    "modifier": ("modifier", "modifies"),
    "compound": ("noun modifier", "modifies noun"),
    "possessor": ("possessor", "possessor of"),
}
PREPOSITIONS = 12  # the commonest ones get slots of their own
_PHRASES = {
    "left": "{other} {word}",
    "right": "{word} {other}",
    TOPIC: "{word} … {other}",
    "object": "{word} {other}",
    "object of": "{other} {word}",
    "subject": "{other} {word}",
    "subject of": "{word} {other}",
    "modifier": "{other} {word}",
    "modifies": "{word} {other}",
    "noun modifier": "{other} {word}",
    "modifies noun": "{word} {other}",
    "possessor": "{word} of {other}",
    "possessor of": "{other} of {word}",
}


def grammar_slots(prepositions: list[str]) -> list[str]:
    """In "box of apples", box has apple in the slot "before of", and apple has box in "after of"."""
    fixed = [name for names in GRAMMAR.values() for name in names]
    return fixed + [f"{side} {word}" for word in prepositions for side in ("before", "after")]


def phrase(slot: str, other: Any, word: str = "~") -> str:
    """A context as people read it.

    >>> phrase("object of", "eat"), phrase("after of", "box", "apple")
    ('eat ~', 'box of apple')
    """
    side, _, preposition = slot.partition(" ")
    if side in ("before", "after"):
        return f"{word} {preposition} {other}" if side == "before" else f"{other} {preposition} {word}"
    return _PHRASES[slot].format(word=word, other=other)
