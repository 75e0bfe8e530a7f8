"""What all drawings share. They have no styles or scripts, and take the colour of the text around them.

Their classes let a page restyle them, as for a dark background.
"""

from html import escape

# The palette of Okabe and Ito, which colour-blind readers can tell apart, each with the ink that can be read on it.
PALETTE = (
    ("#0072b2", "#fff"),
    ("#e69f00", "#000"),
    ("#009e73", "#000"),
    ("#cc79a7", "#000"),
    ("#56b4e9", "#000"),
    ("#d55e00", "#000"),
    ("#f0e442", "#000"),
    ("#666666", "#fff"),
)
_NARROW, _WIDE = frozenset("iljtfrI .,'-:;!|()"), frozenset("mwMW@%")


def sense_colour(number: int) -> int:
    """The place in the palette of a sense, which counts from 1. Its number is always shown beside its colour."""
    return (number - 1) % len(PALETTE)


def text(value: str) -> str:
    """Text that is safe in an element or an attribute, and valid in XML."""
    return escape(
        value if value.isprintable() else "".join(letter if letter.isprintable() else "\ufffd" for letter in value)
    )


def shortened(value: str, most: int = 22) -> str:
    return value if len(value) <= most else value[: most - 1] + "…"


def text_width(value: str, size: float) -> float:
    """About how wide a line is in a sans-serif font."""
    return size * sum(map(_letter_width, value))


def _letter_width(letter: str) -> float:
    if letter >= "\u2e80":  # East Asian scripts
        return 1.0
    return 0.3 if letter in _NARROW else 0.87 if letter in _WIDE else 0.7 if letter.isupper() else 0.56


def document(name: str, description: str, width: float, height: float, body: str, role: str = "img") -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="{name}" role="{role}" aria-label="{text(description)}" '
        f'width="{width:.0f}" height="{height:.0f}" viewBox="0 0 {width:.0f} {height:.0f}" fill="currentColor" '
        f'font-family="Helvetica, Arial, sans-serif" font-size="13">{body}</svg>'
    )
