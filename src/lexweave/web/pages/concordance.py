"""Keyword in context, its spread over the corpus, and the source of a sentence."""

from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Query

from lexweave.api.concordance import MOST_EXAMINED, Concordance
from lexweave.api.project import Project
from lexweave.api.tabulating import dispersion, line_frame
from lexweave.drawing.charts import SpreadChart
from lexweave.errors import TooLittleEvidenceError, UnknownWordError
from lexweave.web.routing import DOWNLOADED_ROWS, Data, MaybeText, PageNumber, Pos, Size, Text, page

router = APIRouter(tags=["Concordance"])


@dataclass(frozen=True)
class Search:
    q: Annotated[str, Query(max_length=200, description="A form, lemma or phrase.")] = ""
    pos: Pos = None
    exact: Annotated[bool, Query(description="Only the form given.")] = False
    sense: Annotated[int | None, Query(ge=1, le=1000)] = None
    other: Annotated[str | None, Query(max_length=200, description="A second word in the sentence.")] = None
    within: Annotated[int | None, Query(ge=1, le=1000, description="At most this many tokens from it.")] = None
    in_list: Annotated[bool, Query(description="In one list with it.")] = False
    field: Annotated[str | None, Query(max_length=200, description="A field of the documents.")] = None
    value: MaybeText = None

    def run(self, project: Project) -> Concordance:
        return project.evidence(
            self.q,
            self.other,
            pos=self.pos,
            where={self.field: self.value} if self.field and self.value else None,
            in_list=self.in_list and self.other is not None,
            within=self.within if self.other else None,
            exact=self.exact,
            sense=self.sense,
        )


Searched = Annotated[Search, Depends()]


def _by_sense(asked: Data) -> bool:
    return asked["search"].sense is not None


@page(router, "/concordance", "concordance.html", slow=_by_sense)
def concordance(
    project: Project,
    search: Searched,
    sort: Literal["left", "right"] | None = None,
    sample: Annotated[int | None, Query(ge=1, le=MOST_EXAMINED, description="The size of a random sample.")] = None,
    page: PageNumber = 1,
    size: Size = 40,
) -> Data:
    """A page of `lines`. `total` counts all hits, and `count` those that are left by sampling, which pages run over."""
    choices = {"fields": project.document_fields(), "senses": _senses(project, search)}
    if not search.q.strip():
        return {"total": 0, "count": 0, "lines": [], **choices}
    found = search.run(project)
    found = found.sample(sample) if sample else found
    found = found.sorted(sort) if sort else found
    return {
        "total": found.total,
        "count": len(found),
        "lines": found[(page - 1) * size : page * size],
        **choices,
        "_lines": lambda: line_frame(found[:DOWNLOADED_ROWS]),
    }


def _senses(project: Project, search: Search) -> list[Data]:
    try:
        senses = project.word(search.q, search.pos).senses() if project.has_word(search.q) else []
    except (UnknownWordError, TooLittleEvidenceError):
        return []
    return [{"sense": sense.number, "label": sense.label} for sense in senses]


@page(router, "/spread", "spread.html", slow=_by_sense)
def spread(project: Project, search: Searched, page: PageNumber = 1, size: Size = 10) -> Data:
    """The `count` of documents that hold the hits, a page of those `documents`, and a `chart` of where the hits lie."""
    found = search.run(project)
    documents = found.spread()
    return {
        "hits": len(found),
        "count": documents.height,
        "documents": documents.slice((page - 1) * size, size),
        "chart": SpreadChart(dispersion(found)),
        "_documents": documents,
    }


@page(router, "/source", "source.html")
def source(
    project: Project, shard: Text, sentence: Annotated[int, Query(ge=0)], reach: Annotated[int, Query(ge=0, le=200)] = 4
) -> Data:
    """The `sentences` around one, in its document. `shard` and `sentence` are the two numbers of its `place`."""
    return {"sentences": project.passage(shard, sentence, reach)}
