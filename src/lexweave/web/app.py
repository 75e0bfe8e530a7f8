"""The workbench as an ASGI application."""

from importlib.metadata import version

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from lexweave.api.project import Project
from lexweave.errors import (
    ConflictError,
    LexweaveError,
    ProjectError,
    TooLittleEvidenceError,
    UnknownWordError,
)
from lexweave.web.guard import Access, Guard
from lexweave.web.jobs import BusyError
from lexweave.web.pages import ROUTERS
from lexweave.web.rendering import render
from lexweave.web.routing import json_response, split_words
from lexweave.web.workbench import Workbench

_FAILURES: dict[type[LexweaveError], tuple[int, str]] = {
    UnknownWordError: (404, "Not in this corpus"),
    TooLittleEvidenceError: (422, "Too little evidence"),
    ConflictError: (409, "Changed by somebody else"),
    BusyError: (503, "Busy"),
    ProjectError: (503, "The project cannot be read"),
    LexweaveError: (400, "That did not work"),
}
_ABOUT = """Each page of the workbench has a twin here: put /api before its address.
A failure gives `{"error": "its cause and remedy"}`. Changes are sent as JSON, and answered once they are on disk."""


class Failure(BaseModel):
    error: str = Field(description="Its cause and its remedy.")


def create_app(project: Project, access: Access | None = None, author: str | None = None) -> ASGIApp:
    workbench = Workbench(project, access or Access(), author)
    app = FastAPI(title="lexweave", version=version("lexweave"), description=_ABOUT, docs_url=None, redoc_url=None)
    app.state.workbench = workbench
    for router in ROUTERS:
        app.include_router(router, responses={"4XX": {"model": Failure, "description": "A failure."}})
    app.mount("/static", StaticFiles(packages=[("lexweave.web", "static")]))
    for kind in (LexweaveError, HTTPException, RequestValidationError, Exception):
        app.add_exception_handler(kind, _failure)
    workbench.prepare()
    return Guard(app, workbench.access)


def _failure(request: Request, error: Exception) -> Response:
    status, title, message = _explained(error)
    if request.scope["path"].startswith("/api/"):
        return json_response({"error": message}, status)
    message, _, near = message.partition(" Did you mean: ") if status == 404 else (message, "", "")
    suggestions = split_words(near.removesuffix("?"))
    return render(request, "error.html", {"title": title, "message": message, "suggestions": suggestions}, status)


def _explained(error: Exception) -> tuple[int, str, str]:
    if isinstance(error, LexweaveError):
        status, title = next(found for kind, found in _FAILURES.items() if isinstance(error, kind))
        return status, title, str(error)
    if isinstance(error, RequestValidationError):
        causes = "; ".join(f"{each['loc'][-1]}: {each['msg']}" for each in error.errors()[:3])
        return 422, "That did not work", f"{causes}. Correct that and try again."
    if isinstance(error, HTTPException) and error.status_code == 404:
        return 404, "No such page", "There is no page at this address. Search for a word, or start from the home page."
    if isinstance(error, HTTPException):
        return error.status_code, "That did not work", error.detail
    advice = "lexweave met an error of its own. The terminal that runs the server shows it: please report that."
    return 500, "Something went wrong", advice
