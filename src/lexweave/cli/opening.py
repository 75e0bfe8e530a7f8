"""Opening a project for a command that needs parts of speech."""

from pathlib import Path
from typing import TYPE_CHECKING

import lexweave
from lexweave.cli.printing import warn

if TYPE_CHECKING:
    from lexweave import Project


def open_tagged(path: Path) -> "Project":
    """Say so if it has none: the result will be empty, and more text would not help."""
    project = lexweave.open(path)
    if project.snapshot.settings.tagger == "none" and not project.snapshot.facts("links")["lists"]:
        warn("This needs parts of speech, and the project was built with --tagger none. Build it with a tagger.")
    return project
