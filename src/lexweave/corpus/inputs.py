"""The list of a project's inputs: how each was read, and which shards hold it."""

from dataclasses import dataclass
from typing import Any

import orjson

from lexweave.errors import ProjectError
from lexweave.store.snapshot import Snapshot


@dataclass
class Input:
    fingerprint: str | None  # of its content; None for a stream
    options: dict[str, Any]  # a `ReadOptions`
    report: dict[str, Any]  # a `Report`
    shards: list[str]


def read_inputs(snapshot: Snapshot) -> dict[str, Input]:
    """Every input, by the name that its documents carry as their source."""
    if snapshot.manifest.sources is None:
        return {}
    path = snapshot.text_path(snapshot.manifest.sources)
    try:
        return {name: Input(**entry) for name, entry in orjson.loads(path.read_bytes()).items()}
    except (OSError, ValueError, TypeError) as error:
        raise ProjectError(
            f"{path} is damaged ({error}). Restore it from a copy, or build a new project "
            "and move decisions.sqlite into it."
        ) from error
