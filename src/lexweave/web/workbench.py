"""What the pages of one server share."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from secrets import token_hex
from threading import Semaphore, Thread
from typing import TypeVar

from starlette.requests import Request

from lexweave.api.project import Project
from lexweave.errors import LexweaveError, ProjectError
from lexweave.web.guard import Access
from lexweave.web.jobs import Jobs
from lexweave.web.texts import Texts

Result = TypeVar("Result")
_EXPORTS = 2  # at once: each may hold a whole table in memory


@dataclass(eq=False)
class Workbench:
    project: Project
    access: Access
    author: str | None = None  # of decisions that name none
    jobs: Jobs = field(default_factory=Jobs)
    texts: Texts = field(default_factory=Texts)
    exporting: Semaphore = field(default_factory=lambda: Semaphore(_EXPORTS))
    id: str = field(default_factory=token_hex)  # so that a tab does not take another project's steps for this one's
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

    def run(self, work: Callable[[Project], Result]) -> Result:
        """If a new build removes the files that the work was reading, it starts again with that build."""
        while True:
            self.prepare()
            snapshot = self.project.snapshot
            try:
                return work(self.project)
            except (ProjectError, OSError):
                if self.project.snapshot is snapshot:
                    raise

    def read(self, gather: Callable[[Project], Result]) -> Result:
        """`run` for work that changes nothing. Its result never mixes two builds."""
        while True:
            snapshot, result = self.project.snapshot, self.run(gather)
            if self.project.snapshot is snapshot:
                return result
