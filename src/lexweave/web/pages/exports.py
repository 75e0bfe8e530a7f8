"""Downloading accepted work and whole tables."""

from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import FileResponse
from starlette.background import BackgroundTask

from lexweave.api.exports import FORMATS
from lexweave.api.project import Project
from lexweave.api.review import Filter
from lexweave.api.tables import TABLES
from lexweave.errors import UsageError
from lexweave.web.jobs import BusyError
from lexweave.web.routing import Data, MaybeText, Text, page
from lexweave.web.workbench import Workbench

router = APIRouter(tags=["Exports"])


@page(router, "/review/export", "review_export.html")
def exports(project: Project) -> Data:
    """The `formats` and `tables` that /api/export offers, and a `report` on what the wordnet export would hold."""
    report = None
    if project.queue(Filter(status="accepted"), limit=0).total:
        with TemporaryDirectory() as folder, suppress(UsageError):  # accepted pairs alone make no wordnet
            report = project.export("wordnet", Path(folder) / "wordnet.xml")
    return {"formats": list(FORMATS), "tables": ["decisions", *TABLES], "report": report}


@router.get("/api/export", response_class=FileResponse)
def export(
    request: Request,
    name: Text,
    format: Annotated[Literal["csv", "tsv", "jsonl", "parquet"], Query(description="Of a table.")] = "csv",
    title: MaybeText = None,
    license: MaybeText = None,
    base_uri: MaybeText = None,
    min_confidence: Annotated[float | None, Query(ge=0, le=1)] = None,
) -> Response:
    """The file that `lexweave export` writes for a format or a table."""
    workbench = Workbench.of(request)
    if not workbench.exporting.acquire(blocking=False):
        raise BusyError("Other exports are being written. Try again in a moment.")
    folder, extension = TemporaryDirectory(), FORMATS[name][1] if name in FORMATS else f".{format}"
    path = Path(folder.name) / f"export{extension}"
    try:
        workbench.read(
            lambda project: project.export(
                name, path, title=title, license=license, base_uri=base_uri, min_confidence=min_confidence
            )
        )
    except BaseException:
        folder.cleanup()
        raise
    finally:
        workbench.exporting.release()
    return FileResponse(path, filename=name + extension, background=BackgroundTask(folder.cleanup))
