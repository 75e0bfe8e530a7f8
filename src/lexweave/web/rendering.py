"""Templates, in which every value is escaped, and the ways in which they write numbers and addresses."""

from collections.abc import Mapping
from functools import cache, lru_cache, partial
from itertools import accumulate
from typing import Any
from urllib.parse import quote, quote_plus

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import HTMLResponse

from lexweave.api.serialising import to_json
from lexweave.drawing.svg import sense_colour
from lexweave.extraction.quoting import Evidence
from lexweave.web.workbench import Workbench

POS_NAMES = {"NOUN": "noun", "PROPN": "name", "VERB": "verb", "ADJ": "adjective", "ADV": "adverb", "X": "word"} | {
    "ADP": "preposition",
    "AUX": "auxiliary",
    "CCONJ": "conjunction",
    "DET": "determiner",
    "INTJ": "interjection",
    "NUM": "number",
    "PART": "particle",
    "PRON": "pronoun",
    "PUNCT": "punctuation",
    "SCONJ": "conjunction",
    "SYM": "symbol",
}
_quoted = lru_cache(4096)(quote_plus)  # a page has hundreds of links, made of a few words


def address(path: str, /, **parameters: object) -> str:
    """A path with those of the parameters that have a value.

    >>> address("/concordance", q="R&D", sense=None, exact=True)
    '/concordance?q=R%26D&exact=True'
    """
    given = [
        f"{_quoted(name)}={_quoted(str(value))}"
        for name, value in parameters.items()
        if value not in (None, "") and value is not False
    ]
    return f"{path}?{'&'.join(given)}" if given else path


def word_address(word: str, pos: str | None = None, **parameters: object) -> str:
    if not word.strip("."):  # a browser reads dots as steps between folders
        return address("/concordance", q=word)
    return address(f"/word/{quote(word, safe='')}", pos=pos, **parameters)


def number(value: float | None, decimals: int = 2) -> str:
    """
    >>> number(12345), number(0.456), number(1234.5), number(None)
    ('12,345', '0.46', '1,234', '')
    """
    if value is None:
        return ""
    return f"{value:,.0f}" if isinstance(value, int) or abs(value) >= 100 else f"{value:.{decimals}f}"


def percent(share: float | None) -> str:
    return "" if share is None else "<1%" if 0 < share < 0.005 else f"{share:.0%}"


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def sides(sentence: Evidence) -> tuple[list[tuple[str, bool]], list[tuple[str, bool]]]:
    """The pieces of a sentence before its keyword, and after it."""
    pieces, (start, stop) = sentence.pieces(), sentence.marks[0]
    placed = list(zip(pieces, accumulate(len(text) for text, _ in pieces), strict=True))
    return [piece for piece, end in placed if end <= start], [piece for piece, end in placed if end > stop]


TEMPLATES = Environment(
    loader=PackageLoader("lexweave.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
    finalize=lambda value: "" if value is None else value,
)
TEMPLATES.globals.update(address=address, word_address=word_address, sense_colour=sense_colour)
TEMPLATES.filters.update(
    number=number,
    percent=percent,
    counted=counted,
    sides=sides,
    json=lambda value: to_json(value).decode(),
    pos_name=lambda pos: POS_NAMES.get(pos, pos),
    drawn=lambda drawing, *arguments: Markup(drawing.svg(*arguments)),  # drawings escape their own text
)


def compile_templates() -> None:
    """So that no page is slow the first time."""
    for name in TEMPLATES.list_templates():
        TEMPLATES.get_template(name)


def render(request: Request, template: str, data: Mapping[str, Any], status: int = 200) -> HTMLResponse:
    """Templates also get `here` and `twin`, which give this page's address and its JSON's with other parameters."""
    workbench, path = Workbench.of(request), quote(request.scope["path"])

    def changed(target: str, /, **changes: object) -> str:
        return address(target, **{**request.query_params, **changes})

    @cache
    def shard_names() -> tuple[str, ...]:
        return tuple(workbench.project.snapshot.manifest.shards)

    def source_address(sentence: Evidence) -> str:
        shard, number = sentence.place
        return address("/source", shard=shard_names()[shard], sentence=number)

    frame = {
        "source_address": source_address,
        "project_name": workbench.project.path.name,
        "editable": not workbench.access.read_only,
        "server": workbench.id,
        "path": path,
        "changed": changed,
        "here": partial(changed, path),
        "twin": partial(changed, "/api" + (path if path != "/" else "/home")),
    }
    return HTMLResponse(TEMPLATES.get_template(template).render({**data, **frame}), status)
