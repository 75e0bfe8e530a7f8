"""Reading the queue: one proposal, the table, the concept tree, the history, and the synsets to choose from."""

from dataclasses import asdict, dataclass
from typing import Annotated

import polars as pl
from fastapi import APIRouter, Depends, Query

from lexweave.api.project import Project
from lexweave.api.review import Filter
from lexweave.proposals.table import KINDS
from lexweave.review.records import RELATIONS
from lexweave.web.routing import DOWNLOADED_ROWS, Data, MaybeText, PageNumber, Pos, Size, Text, page

router = APIRouter(tags=["Review"])
Key = Annotated[str | None, Query(max_length=1000, description="An item's key, as the queue gives it.")]
_Confidence = Annotated[float | None, Query(ge=0, le=1)]
_CHOICES = {"_kinds": KINDS, "_relations": RELATIONS}


@dataclass(frozen=True)
class Chosen:
    status: Annotated[
        str,
        Query(max_length=20, description="pending, accepted, rejected, deferred, covered, decided, detached or all."),
    ] = "pending"
    kind: MaybeText = None
    pos: Pos = None
    relation: MaybeText = None
    text: Annotated[str | None, Query(max_length=200, description="Part of the word.")] = None
    min_confidence: _Confidence = None
    max_confidence: _Confidence = None
    min_frequency: Annotated[int | None, Query(ge=0)] = None
    flag: Annotated[str | None, Query(max_length=50, description="Only with this flag; `all` ignores flags.")] = None

    @property
    def filter(self) -> Filter:
        return Filter(**asdict(self))

    @property
    def changed(self) -> Data:
        """The filters that are not at their default."""
        return {name: value for name, value in asdict(self).items() if value != getattr(Chosen, name)}


Where = Annotated[Chosen, Depends()]


@page(router, "/review", "review.html")
def review(
    project: Project,
    where: Where,
    at: Annotated[int, Query(ge=0, le=10**9, description="A position in the queue, from 0.")] = 0,
    key: Key = None,
    place: Annotated[int | None, Query(ge=0, le=100, description="Look at the place of this rank; 0 for none.")] = None,
    synset: Annotated[str | None, Query(max_length=200, description="Look at this synset instead.")] = None,
) -> Data:
    """One `proposal`, by `key` or by position, with `sentences`, the `target` synset's surroundings and `progress`."""
    queue = project.queue(where.filter, offset=at, limit=1)
    if queue.total and at >= queue.total:
        queue = project.queue(where.filter, offset=0, limit=1)
    frame = {"at": queue.offset, "total": queue.total, "progress": queue.progress, **_CHOICES}
    if key is None and not queue.total:
        return {**frame, "proposal": None}
    proposal = project.proposal(key or queue.rows["key"][0])
    target = proposal.target
    if synset is not None or place is not None:
        looked_at = synset or next((p.synset.id for p in proposal.places if p.rank == place and p.synset), None)
        target = project.synset(looked_at) if looked_at else None
    return {
        **frame,
        "proposal": proposal,
        "target": target,
        "sentences": project.proposal_sentences(proposal, 4, rank=place),
        "history": project.history(proposal.key, limit=5) if proposal.revision else [],
    }


@page(router, "/review/table", "review_table.html")
def review_table(project: Project, where: Where, page: PageNumber = 1, size: Size = 50) -> Data:
    """A page of the queue's `rows`, their `total`, and the `progress`."""
    queue = project.queue(where.filter, offset=(page - 1) * size, limit=size)
    return {
        "rows": queue.rows,
        "total": queue.total,
        "progress": queue.progress,
        "_rows": lambda: project.queue(where.filter, limit=DOWNLOADED_ROWS).rows,
        **_CHOICES,
    }


@page(router, "/review/tree", "review_tree.html")
def concept_tree(project: Project, page: PageNumber = 1, size: Size = 300) -> Data:
    """Accepted work in outline: `rows` with their `depth`, and their `total`."""
    rows, total = project.concept_tree(offset=(page - 1) * size, limit=size)
    return {"rows": rows, "total": total, "_rows": lambda: project.concept_tree()[0]}


@page(router, "/review/history", "review_history.html")
def history(project: Project, key: Key = None, author: MaybeText = None, page: PageNumber = 1, size: Size = 50) -> Data:
    """The `steps` taken, the latest first: all, or those on one item, or by one author."""
    return {
        "steps": project.history(key, author=author, offset=(page - 1) * size, limit=size),
        "_steps": lambda: pl.DataFrame(project.history(key, author=author, limit=None), infer_schema_length=None),
    }


@page(router, "/synsets", "synsets.html")
def synsets(project: Project, q: Text = "") -> Data:
    """`synsets` and accepted concepts by lemma, part of a lemma, id or ILI."""
    return {"synsets": project.search_synsets(q)}


@page(router, "/synset", "synset.html")
def synset(project: Project, id: Text) -> Data:
    """A synset or an accepted concept as `target`, with its path from the root and its hyponyms."""
    return {"target": project.synset(id)}
