"""Lists of the whole corpus: terms, ambiguous words, idioms, word order and classes."""

from typing import Annotated

from fastapi import APIRouter, Query

from lexweave.api.project import Project
from lexweave.api.tabulating import sense_frame
from lexweave.phrases.kinds import KINDS, SIGNALS
from lexweave.senses.classic.methods import CLASS_METHODS
from lexweave.web.routing import DOWNLOADED_ROWS, Data, MaybeText, Pos, Size, Text, Words, page, split_words

router = APIRouter(tags=["Lists"])
# Each page of these is cut from all that come before it, so the far end is left to the exports.
NearPage = Annotated[int, Query(ge=1, le=200, description="From 1.")]


@page(router, "/terms", "terms.html", slow=lambda asked: True)
def terms(
    project: Project,
    brief: Annotated[bool, Query(include_in_schema=False)] = False,
    pos: Pos = None,
    page: NearPage = 1,
    size: Size = 50,
) -> Data:
    """The `terms` that mark this corpus against general language, each with its variants and a definition."""
    return {
        "terms": project.terms(page * size, pos=pos).slice((page - 1) * size),
        "_terms": lambda: project.terms(DOWNLOADED_ROWS, pos=pos),
    }


@page(router, "/ambiguous", "ambiguous.html")
def ambiguous(project: Project, page: NearPage = 1, size: Size = 30) -> Data:
    """The nouns whose first two senses are surest and both common, as `words` with their `senses`."""
    senses = [word.senses() for word in project.clearest_ambiguous(page * size)[(page - 1) * size :]]
    return {
        "words": [
            {
                "word": each[0].word,
                "pos": each[0].pos,
                "senses": [{"sense": s.number, "label": s.label, "share": s.share, "members": s.members} for s in each],
            }
            for each in senses
            if each
        ],
        "_words": lambda: sense_frame([sense for each in senses for sense in each]),
    }


@page(router, "/idioms", "idioms.html")
def idioms(
    project: Project,
    word: MaybeText = None,
    kind: MaybeText = None,
    sort: Text = "score",
    marked: Annotated[bool, Query(description="Include names, fragments and phrases of one document.")] = False,
    page: NearPage = 1,
    size: Size = 50,
) -> Data:
    """Ranked `idioms` with their signals and reasons: all, or those with a `word`. `sort` names a signal."""
    rows = project.idioms(word, kind=kind, sort=sort, limit=size, offset=(page - 1) * size, marked=marked)
    return {
        "idioms": rows,
        "_idioms": lambda: project.idioms(word, kind=kind, sort=sort, limit=DOWNLOADED_ROWS, marked=marked),
        "_kinds": KINDS,
        "_signals": SIGNALS,
    }


@page(router, "/order", "order.html")
def order(project: Project, words: Words = "", pos: Pos = None) -> Data:
    """The `order` in which lists name some words, or one word and its neighbours, and the `pairs` that show it."""
    if not (asked := split_words(words)):
        return {"order": None, "pairs": []}
    found = project.order(*asked, pos=pos)
    return {"order": found, "pairs": found.pairs}


@page(router, "/classes", "classes.html", slow=lambda asked: True)
def classes(
    project: Project,
    method: Text = CLASS_METHODS[0],
    pos: Pos = None,
    word: MaybeText = None,
    page: NearPage = 1,
    size: Size = 24,
) -> Data:
    """Semantic `classes` by a `method`, the largest first: all, or those that hold a `word`."""
    rows = project.classes(method, pos=pos, word=word, limit=page * size).slice((page - 1) * size)
    return {
        "classes": rows,
        "_classes": lambda: project.classes(method, pos=pos, word=word, limit=DOWNLOADED_ROWS),
        "_methods": {name: project.sense_methods()[name] for name in CLASS_METHODS},
    }
