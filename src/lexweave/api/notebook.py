"""Words and senses as HTML, for notebooks. All text is escaped, and colours follow the notebook's theme."""

from html import escape

from lexweave.api.neighbourhood import neighbourhood
from lexweave.api.sense import Sense
from lexweave.api.word import Word
from lexweave.drawing.svg import PALETTE, sense_colour
from lexweave.errors import TooLittleEvidenceError
from lexweave.extraction.quoting import Evidence

_MEMBERS = 12


def word_html(word: Word) -> str:
    head = f"<h3>{escape(word.word)} <small>{word.pos}, frequency {word.frequency:,}</small></h3>"
    try:
        senses, similar = word.senses(), word.similar(_MEMBERS)["other"]
    except TooLittleEvidenceError as error:
        return _wrapped(f"{head}<p>{escape(str(error))}</p>{''.join(map(_sentence, word.evidence(3)))}")
    cards = "".join(map(sense_html, senses)) + f"<p><b>Similar:</b> {escape(', '.join(similar))}</p>"
    graph = neighbourhood(word, senses).svg() if senses else ""
    return _wrapped(
        f'{head}<div style="display:flex;flex-wrap:wrap;gap:1em"><div style="flex:1 1 22em">{cards}</div>{graph}</div>'
    )


def sense_html(sense: Sense) -> str:
    colour, share = PALETTE[sense_colour(sense.number)][0], "" if sense.share is None else f" ({sense.share:.0%})"
    return _wrapped(
        f"<b>{escape(sense.word)} {sense.number}: {escape(sense.label)}</b>{share}"
        f"<div>{escape(', '.join(sense.members[:_MEMBERS]))}</div>{''.join(map(_sentence, sense.examples(2)))}",
        f"border-left:4px solid {colour};padding-left:.8em;margin:.8em 0",
    )


def _wrapped(content: str, style: str = "") -> str:
    """The classes keep a notebook from reading the text between two dollar signs as mathematics."""
    return f'<div class="tex2jax_ignore mathjax_ignore" style="{style}">{content}</div>'


def _sentence(sentence: Evidence) -> str:
    text = "".join(f"<b>{escape(piece)}</b>" if marked else escape(piece) for piece, marked in sentence.pieces())
    return f'<div style="margin-top:.3em"><i>{text}</i> <small>{escape(sentence.citation)}</small></div>'
