"""What the pages of one server share."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from threading import Thread
from typing import TypeVar

from starlette.requests import Request

from lexweave.api.project import Project
from lexweave.errors import LexweaveError, ProjectError
from lexweave.web.guard import Access
from lexweave.web.jobs import Jobs
from lexweave.web.texts import Texts

Result = TypeVar("Result")


@dataclass(eq=False)
class Workbench:
    project: Project
    access: Access
    author: str | None = None  # of decisions that name none
    jobs: Jobs = field(default_factory=Jobs)
    texts: Texts = field(default_factory=Texts)
    _prepared: object = None

    @staticmethod
    def of(request: Request) -> "Workbench":
        workbench: Workbench = request.app.state.workbench
        return workbench

    def prepare(self) -> None:
        """Read the latest build into memory, in the background. Pages are answered meanwhile, if more slowly."""

        def read() -> None:
            with suppress(LexweaveError):  # the page that needs the damaged table says so
                self.project.prepare()

        snapshot = self.project.snapshot
        if self._prepared is not snapshot:
            self._prepared = snapshot
            Thread(target=read, daemon=True).start()

    def read(self, gather: Callable[[Project], Result]) -> Result:
        """What one build says. If another is published meanwhile, and removes its files, that one is asked."""
        while True:
            self.prepare()
            snapshot = self.project.snapshot
            try:
                result = gather(self.project)
            except (ProjectError, OSError):
                if self.project.snapshot is snapshot:
                    raise
            else:
                if self.project.snapshot is snapshot:
                    return result
