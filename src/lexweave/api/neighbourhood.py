"""A word among the members of its senses."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

from lexweave.api.sense import Sense
from lexweave.api.word import Word
from lexweave.drawing.neighbourhood import Link, Linker, Node, neighbourhood_svg
from lexweave.errors import UsageError
from lexweave.export.tables import output_file
from lexweave.extraction.lookup import folded, words_by_id

MOST_NODES, MOST_SENSES = 36, 12
_MOST_MEMBERS, _LISTED, _ALIKE = 14, 3, 2  # a sense's nodes; and the links that each node brings


@dataclass(frozen=True, repr=False)
class Neighbourhood:
    """`nodes` are the first members of each sense, and `links` the strongest ties between them."""

    word: str
    nodes: list[Node]
    links: list[Link]
    apart: bool = False  # drawn without the word itself

    def svg(self, linker: Linker | None = None) -> str:
        """The graph, coloured by sense."""
        return neighbourhood_svg(self.word, self.nodes, self.links, linker, apart=self.apart)

    def export(self, path: str | os.PathLike[str]) -> None:
        """Write the drawing to an `.svg` file."""
        if Path(path).suffix.lower() != ".svg":
            raise UsageError(f"A neighbourhood is drawn as SVG. End the name {Path(path).name} in .svg.")
        with output_file(Path(path)) as draft:
            draft.write_text(self.svg(), encoding="utf-8")

    def to_dict(self) -> dict[str, Any]:
        return {"nodes": [node._asdict() for node in self.nodes], "links": [link._asdict() for link in self.links]}

    def _repr_svg_(self) -> str:
        return self.svg()

    def __repr__(self) -> str:
        return f"Neighbourhood({self.word!r}, {len(self.nodes)} words, {len(self.links)} links)"


def neighbourhood(word: Word, senses: Sequence[Sense]) -> Neighbourhood:
    """A word that is a member of two senses is drawn in the first."""
    senses, sense_of = senses[:MOST_SENSES], {word.word: 0}
    for sense in senses:
        fresh = [member for member in sense.members if member not in sense_of]
        sense_of |= dict.fromkeys(fresh[: min(MOST_NODES // len(senses), _MOST_MEMBERS)], sense.number)
    nodes = [Node(*pair) for pair in sense_of.items()][1:]
    return Neighbourhood(word.word, nodes, _links(word, [node.word for node in nodes]))


def _by_id(word: Word, members: list[str]) -> dict[int, str]:
    """Of the words that are spelled like a member, the one of the word's part of speech, or else the commonest."""
    keys = [folded(member) for member in members]
    ids = word.snapshot.rows("words/spellings", keys, "spelling")["id"]
    rows = words_by_id(word.snapshot, ids).select("id", "word", "pos").rows()
    found = {name: id for id, name, _ in sorted(rows, key=lambda row: (row[2] == word.pos, -row[0]))}
    return {found[member]: member for member in members if member in found}


def _links(word: Word, members: list[str]) -> list[Link]:
    """Each member's strongest links in the list graph, and for one with few, its most similar words."""
    snapshot, names = word.snapshot, _by_id(word, members)
    inside = pl.col("other").is_in(list(names))
    listed = snapshot.rows("links/links", names).filter(inside).sort("weight", descending=True, maintain_order=True)
    alike = snapshot.rows("thesaurus/similar", names).select("id", "other").filter(inside)
    counts = {(one, other): count for one, other, count in listed.select("id", "other", "count").iter_rows()}
    chosen: dict[int, list[int]] = {one: [] for one in names}
    for pairs, most in (list(counts), _LISTED), (alike.rows(), _ALIKE):
        for one, other in pairs:
            if len(chosen[one]) < most and other not in chosen[one]:
                chosen[one].append(other)
    kept = sorted({(min(one, other), max(one, other)) for one, others in chosen.items() for other in others})
    return [Link(names[one], names[other], counts.get((one, other), 0)) for one, other in kept]
