"""Comparing two words, and growing a category."""

import polars as pl
from fastapi import APIRouter

from lexweave.api.project import Project
from lexweave.drawing.charts import OrdersPlot, Point
from lexweave.similarity.classic.cooccurrence import FIRST_THRESHOLD, SECOND_THRESHOLD
from lexweave.similarity.growing import AFFINITIES
from lexweave.web.routing import Data, MaybeText, Pos, Size, Text, Words, page, split_words

router = APIRouter(tags=["Similar words"])


@page(router, "/compare", "compare.html")
def compare(
    project: Project, word: MaybeText = None, other: MaybeText = None, pos: Pos = None, size: Size = 15
) -> Data:
    """Two words' `shared` contexts, those of the `word_only` and the `other_only`, their `relation` and `sentences`.

    Without `other`, `suggestions` are words to compare with.
    """
    if word is None or other is None:
        return {"suggestions": list(project.word(word, pos).similar(12)["other"]) if word else []}
    first, second = project.pair(word, other, pos)
    comparison = first.compare(second)
    word_only, other_only = comparison.distinct(size)
    return {
        **project.relation(first, second),
        "pos": first.pos,
        "other_pos": second.pos,
        "shared": comparison.shared(size),
        "word_only": word_only,
        "other_only": other_only,
        "sentences": comparison.sentences(5),
    }


@page(router, "/plot", "plot.html", slow=lambda asked: True)
def plot(project: Project, word: Text, other: MaybeText = None, pos: Pos = None) -> Data:
    """The `points` of first- against second-order significance (Biemann, Bordag and Quasthoff 2004) for a word.

    `other` is added to them and marked.
    """
    first, second = project.pair(word, other, pos) if other else (project.word(word, pos), None)
    rows = project.orders(first)
    points = rows.select("other", "first", "second", "relation").rows()
    if second and second.word not in rows["other"]:
        pair = project.relation(first, second, method="orders")
        points.append((second.word, pair["first"], pair["second"], pair["relation"]))
    drawn = [Point(name, x, y, relation or "neither") for name, x, y, relation in points]
    return {
        "word": first.word,
        "points": [point._asdict() for point in drawn],
        "_points": rows,
        "_plot": OrdersPlot(first.word, drawn, (FIRST_THRESHOLD, SECOND_THRESHOLD), second.word if second else None),
    }


@page(router, "/grow", "grow.html", slow=lambda asked: asked["method"] != "default")
def grow(
    project: Project, seeds: Words = "", exclude: Words = "", method: Text = "default", pos: Pos = None, size: Size = 20
) -> Data:
    """`candidates` for the category of the `seeds`. Words to `exclude` keep out those that are nearer to them."""
    members, rejected = split_words(seeds), split_words(exclude)
    return {
        "seeds": members,
        "exclude": rejected,
        "candidates": project.grow(*members, exclude=rejected, method=method, pos=pos, limit=size) if members else [],
        "_methods": list(AFFINITIES),
        "_category": lambda: pl.DataFrame({"word": members}),
    }
