"""The derived layer: each stage, what it reads, and running those that are out of date."""

import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from importlib.metadata import version
from typing import Any

from lexweave.extraction.links import find_links
from lexweave.extraction.repeats import find_repeats
from lexweave.extraction.words import find_words
from lexweave.phrases.stage import find_phrases
from lexweave.progress import progress
from lexweave.senses.induction import find_senses
from lexweave.similarity.thesaurus import build_thesaurus
from lexweave.store.files import damaged_files, digest, new_folder, remove
from lexweave.store.job import Job
from lexweave.store.manifest import TABLES_FORMAT, Manifest
from lexweave.store.snapshot import TABLES, WORK, Snapshot
from lexweave.tasks import Workers


@dataclass(frozen=True)
class Stage:
    name: str
    title: str
    run: Callable[[Job], dict[str, Any]]
    after: tuple[str, ...] = ()
    settings: tuple[str, ...] = ()


STAGES = (
    Stage("repeats", "Repeats", find_repeats),
    Stage("words", "Words", find_words, ("repeats",), ("lang", "min_count", "terms", "patterns")),
    Stage("links", "List graph", find_links, ("words",)),
    Stage("thesaurus", "Thesaurus", build_thesaurus, ("links",)),
    Stage("senses", "Senses", find_senses, ("thesaurus",)),
    Stage("phrases", "Idioms", find_phrases, ("thesaurus",)),
)


def run_stages(snapshot: Snapshot, workers: Workers, task_bytes: int) -> Manifest:
    """Give the manifest with every stage. A stage's folder is named for its inputs, so one that exists is done."""
    root, manifest = snapshot.root, replace(snapshot.manifest, stages={}, tables_format=TABLES_FORMAT)
    for stage in STAGES:
        earlier = [manifest.stages[name] for name in stage.after]
        settings = [getattr(manifest.settings, name) for name in stage.settings]
        name = f"{stage.name}-{digest(TABLES_FORMAT, version('lexweave'), manifest.shards, earlier, settings)}"
        folder, scratch = root / TABLES / name, root / WORK / name
        if not folder.exists() or damaged_files(folder):
            remove(folder)
            remove(scratch)
            scratch.mkdir(parents=True, exist_ok=True)
            with progress(stage.title, None, "stage"), new_folder(folder) as out:
                facts = stage.run(Job(Snapshot(root, manifest), out, scratch, workers, task_bytes))
                (out / "facts.json").write_text(json.dumps(facts), encoding="utf-8")
            remove(scratch)
        manifest = replace(manifest, stages=manifest.stages | {stage.name: name})
    return manifest
