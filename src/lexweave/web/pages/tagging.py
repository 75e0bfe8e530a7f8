"""Tagging a pasted text by sense."""

from typing import Annotated

from fastapi import APIRouter, Body, Depends, Query, Request, Response

from lexweave.api.project import Project
from lexweave.errors import UsageError
from lexweave.web.rendering import address
from lexweave.web.routing import Data, MaybeText, json_response, page
from lexweave.web.workbench import Workbench

router = APIRouter(tags=["Tagging"])
MOST_CHARACTERS = 50_000


@router.post("/api/texts")
def keep_text(request: Request, text: Annotated[str, Body(embed=True, max_length=MOST_CHARACTERS)]) -> Response:
    """Keep a text that is too long for an address in the server's memory. The result has its `id` for /api/tag."""
    id = Workbench.of(request).texts.keep(text)
    return json_response({"id": id, "address": address("/tag", id=id)})


def _pasted(request: Request, text: Annotated[str, Query(max_length=5000)] = "", id: MaybeText = None) -> str:
    kept = text if id is None else Workbench.of(request).texts.get(id)
    if kept is None:
        raise UsageError("The server no longer has that text. Paste it again.")
    return kept


@page(router, "/tag", "tag.html", slow=lambda asked: asked["text"])
def tag(project: Project, text: Annotated[str, Depends(_pasted)]) -> Data:
    """The `words` of a `text`, or of the one kept under `id`, each with its place, `sense`, `label` and `confidence`.

    `senses` counts the senses that a word has; `sense` is null where the context says nothing.
    """
    tagged = project.with_sense_counts(project.disambiguate(text)) if text.strip() else None
    return {
        "text": tagged.text if tagged else "",
        "words": tagged.table if tagged else [],
        "_pieces": tagged.pieces() if tagged else [],
        "_most": MOST_CHARACTERS,
    }
