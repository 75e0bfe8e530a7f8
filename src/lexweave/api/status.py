"""What a project holds, and whether it is whole."""

import sqlite3
from contextlib import closing
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from lexweave.corpus.inputs import read_inputs
from lexweave.errors import ProjectError
from lexweave.store.files import damaged_files
from lexweave.store.manifest import read_manifest
from lexweave.store.snapshot import TABLES, Snapshot


@dataclass(frozen=True)
class Problem:
    file: str
    cause: str
    remedy: str


def info(snapshot: Snapshot, *, files: bool) -> dict[str, Any]:
    inputs = read_inputs(snapshot)
    reports = [entry.report for entry in inputs.values()]
    facts = {name: value for stage in snapshot.manifest.stages for name, value in snapshot.facts(stage).items()}
    return {
        "path": str(snapshot.root),
        "format": snapshot.manifest.format,
        "settings": asdict(snapshot.settings),
        "inputs": len(inputs),
        "empty_records": sum(report["empty"] for report in reports),
        "skipped_records": sum(report["skipped"] for report in reports),
        "set_aside": {name: cause for report in reports for name, cause in report["set_aside"].items()},
        **{name: value for name, value in facts.items() if not name.startswith("_")},
        **({"files": {name: entry.report for name, entry in inputs.items()}} if files else {}),
    }


def check(root: Path) -> list[Problem]:
    """Compare every stored file with its checksum, and let SQLite verify the decisions."""
    manifest = read_manifest(root)
    snapshot, rebuild = Snapshot(root, manifest), f"Run: lexweave build {root}"
    if not manifest.stages:
        return [Problem(str(root), "The first build has not ended.", "Run the same build again: it resumes.")]
    try:
        inputs = read_inputs(snapshot)
    except ProjectError as error:
        return [Problem(str(manifest.sources), "The list of inputs is damaged.", str(error))]
    problems = []
    for shard in manifest.shards:
        names = [name for name, entry in inputs.items() if shard in entry.shards]
        remedy = f"{rebuild} (it reads {len(names)} inputs again, such as {names[0]}, so they must be in place)"
        problems += [
            Problem(str(f), "Stored text is damaged.", remedy) for f in damaged_files(snapshot.text_path(shard))
        ]
    for stage in manifest.stages.values():
        problems += [Problem(str(f), "A table is damaged.", rebuild) for f in damaged_files(root / TABLES / stage)]
    for option in ("terms", "patterns", "tagger"):
        name = getattr(manifest.settings, option) or ""
        if name.endswith((".json", ".toml", ".npz")) and not snapshot.text_path(name).is_file():
            problems.append(Problem(str(snapshot.text_path(name)), "It is missing.", f"{rebuild} --{option} FILE"))
    return problems + _check_decisions(root / "decisions.sqlite")


def _check_decisions(path: Path) -> list[Problem]:
    if not path.exists():
        return []
    try:
        with closing(sqlite3.connect(path)) as database:
            verdict = database.execute("PRAGMA integrity_check").fetchone()[0]
    except sqlite3.DatabaseError as error:
        verdict = str(error)
    remedy = "Restore it from a copy, or keep one and try SQLite's .recover command on it."
    return [] if verdict == "ok" else [Problem(str(path), f"The decisions are damaged ({verdict}).", remedy)]
