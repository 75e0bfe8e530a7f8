"""The manifest: the one file that says what a project holds. Replacing it publishes a build."""

import json
import re
from dataclasses import asdict, dataclass, field
from pathlib import Path

from lexweave.errors import ProjectError
from lexweave.settings import Settings
from lexweave.store.files import new_file

NAME = "lexweave.json"
FORMAT = 1  # of the manifest and the stored text; a change needs a migration in `read_manifest`
TABLES_FORMAT = 1  # of the derived tables; after a change they are computed again from the stored text


@dataclass(frozen=True)
class Manifest:
    format: int = FORMAT
    tables_format: int = TABLES_FORMAT
    settings: Settings = field(default_factory=Settings)  # its files are named as they stand in `text/`
    sources: str | None = None  # the file in `text/` that lists the inputs
    shards: tuple[str, ...] = ()  # folders in `text/`
    stages: dict[str, str] = field(default_factory=dict)  # each stage's folder in `tables/`


def read_manifest(root: Path) -> Manifest:
    """The manifest of the project at `root`."""
    path = root / NAME
    if not path.is_file():
        raise ProjectError(f"{root} is not a lexweave project. Make one with: lexweave build {root} INPUT")
    try:
        data = json.loads(path.read_bytes())
        if data["format"] > FORMAT or data["tables_format"] > TABLES_FORMAT:
            raise ProjectError(f"{root} was made by a newer lexweave and is left untouched. Upgrade lexweave.")
        manifest = Manifest(**{**data, "settings": Settings(**data["settings"]), "shards": tuple(data["shards"])})
        settings = manifest.settings
        names = [*manifest.shards, *manifest.stages.values(), manifest.sources, settings.terms, settings.patterns]
        if not all(name is None or re.fullmatch(r"\w[\w.-]*", name) for name in names):
            raise ValueError("it names a file outside the project")
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise ProjectError(
            f"{path} is damaged ({error}). Restore it from a copy, or build a new project "
            "and move decisions.sqlite into it."
        ) from error
    return manifest


def write_manifest(root: Path, manifest: Manifest) -> None:
    with new_file(root / NAME) as path:
        path.write_text(json.dumps(asdict(manifest), indent=1), encoding="utf-8")
