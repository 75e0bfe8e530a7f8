"""A word's page, and the evidence for its tie to another."""

from dataclasses import replace
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Path

from lexweave.api.neighbourhood import MOST_SENSES, neighbourhood
from lexweave.api.project import Project
from lexweave.api.tabulating import sense_frame
from lexweave.api.word import Word
from lexweave.errors import TooLittleEvidenceError
from lexweave.similarity.methods import METHODS
from lexweave.web.rendering import address
from lexweave.web.routing import Data, Pos, Text, page

router = APIRouter(tags=["Words"])
_SENTENCES, _LINK_SENTENCES, _SIMILAR, _COLLOCATIONS, _IDIOMS = 10, 5, 30, 8, 10


def _by_the_papers(asked: Data) -> bool:
    return (asked["method"], asked["similar_by"]) != ("default", "default")


@page(router, "/word/{word:path}", "word.html", slow=_by_the_papers)
def word(
    project: Project,
    word: Annotated[str, Path(max_length=200)],
    pos: Pos = None,
    method: Text = "default",
    similar_by: Text = "default",
) -> Data:
    """A word's `senses` by a `method`, their `graph`, `similar` words, `collocations`, `idioms` and `wordnet` entry.

    `readings` are the words with the same spelling. With too little evidence there is a `notice` and `sentences`.
    `revision` is what an edit of the senses sends back.
    """
    readings = project.words(word)
    found = project.word(word, pos) if pos else readings[0]
    head = {
        **_described(found),
        "readings": [_described(reading) for reading in readings],
        "idioms": project.fixed_phrases(found, _IDIOMS),
    }
    revision = project.sense_revision(found.word, found.pos)  # read first, so that it is never newer than the senses
    try:
        senses = project.senses(found, method=method)
    except TooLittleEvidenceError as error:
        sentences = list({sentence.place: sentence for sentence in found.evidence(_SENTENCES)}.values())
        return {**head, "notice": str(error), "sentences": sentences, "wordnet": project.wordnet_entry(found, [])}
    shown = senses[:MOST_SENSES]
    graph = neighbourhood(found, shown)
    return {
        **head,
        "notice": None,
        "definitions": found.definitions(1),
        "revision": revision,
        "senses": [sense.to_dict(2 if len(shown) > 1 else 4) for sense in shown],
        "sense_count": len(senses),
        "decisions": project.sense_decisions(found.word, found.pos),
        "graph": graph,
        "similar": project.similar(found, method=similar_by, limit=_SIMILAR),
        "collocations": found.collocations(_COLLOCATIONS),
        "wordnet": project.wordnet_entry(found, shown),
        "_apart": replace(graph, apart=True),
        "_senses": partial(sense_frame, senses),
        "_linker": lambda one, other: address("/link", word=one, other=other, pos=found.pos),
        "_sense_methods": project.sense_methods(),
        "_similar_methods": METHODS,
    }


def _described(word: Word) -> Data:
    return {"word": word.word, "pos": word.pos, "frequency": word.frequency, "documents": word.documents}


@page(router, "/link", "link.html")
def link(project: Project, word: Text, other: Text, pos: Pos = None) -> Data:
    """Why two words are tied: their `relation`, the `sentences` that hold both, and the contexts they have `shared`."""
    first, second = project.pair(word, other, pos)
    named = {"word": first.word, "other": second.word, "pos": first.pos, "other_pos": second.pos}
    try:
        comparison = first.compare(second)
    except TooLittleEvidenceError:  # the papers' methods also link words that are too rare for the thesaurus
        listed = project.evidence(first.word, second.word, in_list=True)[:_LINK_SENTENCES]
        return {**named, "relation": None, "confidence": None, "sentences": listed, "shared": [], "examples": []}
    shared, sentences = comparison.shared(12).to_dicts(), comparison.sentences(_LINK_SENTENCES)
    return {
        **named,
        **project.relation(first, second),
        "sentences": sentences,
        "shared": shared,
        "examples": [] if sentences else [example for row in shared[:2] for example in comparison.examples(row)],
    }
