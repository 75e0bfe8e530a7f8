"""The home page, the search box, and help."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from lexweave.api.project import Project
from lexweave.web.rendering import POS_NAMES, address, render, word_address
from lexweave.web.routing import Data, Text, json_response, page
from lexweave.web.workbench import Workbench

router = APIRouter(tags=["Home"])
_SHOWN = 10


@page(router, "/", "home.html")
def home(project: Project) -> Data:
    """What the `corpus` holds, its clearest `ambiguous` words, its top `idioms`, and the `proposals` that wait."""
    private = ("path", "settings", "set_aside")  # they name the server's files
    info = project.info()
    return {
        "corpus": {name: value for name, value in info.items() if name not in private}
        | {"lang": info["settings"]["lang"]},
        "ambiguous": [
            {"word": word.word, "pos": word.pos, "labels": [sense.label for sense in word.senses()]}
            for word in project.clearest_ambiguous(_SHOWN)
        ],
        "idioms": project.idioms(limit=_SHOWN, marked=False).select("phrase", "count", "score"),
        "proposals": project.queue(limit=_SHOWN - 2),
    }


@router.get("/search", include_in_schema=False)
def search(request: Request, q: Text = "") -> Response:
    """A word leads to its page, and any other phrase to its concordance."""
    text = q.strip()
    if len(text.split()) > 1 and not Workbench.of(request).read(lambda project: project.has_word(text)):
        return RedirectResponse(address("/concordance", q=text), 303)
    return RedirectResponse(word_address(text) if text else "/", 303)


@router.get("/api/complete")
def complete(request: Request, q: Text) -> Response:
    """The commonest words that start with `q`, each with its `word`, `pos`, `frequency` and page's `address`."""
    rows = Workbench.of(request).read(lambda project: project.complete(q, 8)).to_dicts()
    return json_response(
        [row | {"kind": POS_NAMES[row["pos"]], "address": word_address(row["word"], row["pos"])} for row in rows]
    )


@router.get("/help", include_in_schema=False)
def show_help(request: Request) -> Response:
    return render(request, "help.html", {"schema": request.app.openapi()})
