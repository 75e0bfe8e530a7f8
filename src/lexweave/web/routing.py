"""One function gathers what a page shows. Its result is rendered at the page's address, and is JSON under /api.

A result's keys that start with an underscore are for the template and for downloads, and stay out of the JSON.
"""

import inspect
import io
from asyncio import wait, wrap_future
from collections.abc import Callable
from typing import Annotated, Any, TypeVar

import polars as pl
from fastapi import APIRouter, Query, Request, Response
from starlette.concurrency import run_in_threadpool

from lexweave.api.serialising import to_json
from lexweave.errors import UsageError
from lexweave.export.tables import write_delimited
from lexweave.web.rendering import render
from lexweave.web.workbench import Workbench

Data = dict[str, Any]
Gather = TypeVar("Gather", bound=Callable[..., Data])

MOST_ROWS, DOWNLOADED_ROWS = 500, 10_000
Text = Annotated[str, Query(max_length=200)]
MaybeText = Annotated[str | None, Query(max_length=200)]
Words = Annotated[str, Query(max_length=4000, description="Words, with commas between them.")]
Pos = Annotated[str | None, Query(max_length=20, description="NOUN, PROPN, ADJ or VERB.")]
PageNumber = Annotated[int, Query(ge=1, le=10**9, description="From 1.")]
Size = Annotated[int, Query(ge=1, le=MOST_ROWS, description="Rows on a page.")]

_MOMENT = 1.0  # seconds, after which a page shows the progress of its work
_Download = Annotated[
    str | None, Query(max_length=50, description="A table of the result as NAME.csv, or a drawing as NAME.svg.")
]


def split_words(words: str) -> list[str]:
    """
    >>> split_words("heron, wading bird,, heron")
    ['heron', 'wading bird']
    """
    return list(dict.fromkeys(filter(None, map(str.strip, words.split(",")))))


def json_response(value: object, status: int = 200) -> Response:
    return Response(to_json(value), status, media_type="application/json")


def attachment(content: bytes | str, name: str, media_type: str) -> Response:
    return Response(content, media_type=media_type, headers={"Content-Disposition": f'attachment; filename="{name}"'})


def page(
    router: APIRouter, path: str, template: str, *, slow: Callable[[Data], object] = lambda asked: False
) -> Callable[[Gather], Gather]:
    """Serve a function of the project and of the address's parameters. `slow` says which of these may take long."""

    def register(gather: Gather) -> Gather:
        async def answer(request: Request, asked: Data, respond: Callable[[Data], Response], patient: bool) -> Response:
            workbench = Workbench.of(request)

            def work() -> Response:
                return workbench.read(lambda project: respond(gather(project, **asked)))

            if not slow(asked):
                return await run_in_threadpool(work)
            key = request.scope["path"], request.scope["query_string"]
            job = workbench.jobs.start(key, work)
            waiting = wrap_future(job.result)
            waiting.add_done_callback(lambda done: done.exception())  # asyncio would log an error that nobody read
            await wait([waiting], timeout=None if patient else _MOMENT)
            if not job.result.done():
                return render(request, "working.html", {"job": job}, 202)
            workbench.jobs.forget(key, job)
            shared: Response = job.result.result()
            return Response(shared.body, headers=shared.headers)

        async def as_html(request: Request, **asked: Any) -> Response:
            return await answer(request, asked, lambda data: render(request, template, {**data, "asked": asked}), False)

        async def as_json(request: Request, download: str | None, **asked: Any) -> Response:
            return await answer(request, asked, lambda data: _twin(data, download), True)

        _take_parameters(as_html, gather)
        _take_parameters(as_json, gather, _parameter("download", _Download, None))
        router.add_api_route(path, as_html, methods=["GET", "HEAD"], include_in_schema=False)
        router.add_api_route(
            "/api" + (path if path != "/" else "/home"),
            as_json,
            name=gather.__name__,
            operation_id=gather.__name__,
            description=inspect.getdoc(gather),
            responses={200: {"content": {"application/json": {"schema": {"type": "object"}}}}},
        )
        return gather

    return register


def _parameter(name: str, annotation: object, default: object = inspect.Parameter.empty) -> inspect.Parameter:
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, annotation=annotation, default=default)


def _take_parameters(endpoint: Callable[..., Any], gather: Callable[..., Data], *more: inspect.Parameter) -> None:
    """FastAPI reads, checks and documents the parameters that it finds in an endpoint's signature."""
    _, *own = inspect.signature(gather).parameters.values()
    asked = [_parameter(each.name, each.annotation, each.default) for each in own]
    vars(endpoint)["__signature__"] = inspect.Signature([_parameter("request", Request), *asked, *more])


def _twin(data: Data, download: str | None) -> Response:
    if download is None:
        return json_response({key: value for key, value in data.items() if not key.startswith("_")})
    name, _, extension = download.partition(".")
    value = data.get(f"_{name}", data.get(name))
    value = value() if callable(value) else value
    if extension == "csv" and isinstance(value, pl.DataFrame):
        file = io.BytesIO()
        write_delimited(value, file, bom=True)
        return attachment(file.getvalue(), download, "text/csv")
    if extension == "svg" and (draw := getattr(value, "svg", None)):
        return attachment(draw(), download, "image/svg+xml")
    raise UsageError(f"This page has no {download!r} to download. Use one of its download links.")
