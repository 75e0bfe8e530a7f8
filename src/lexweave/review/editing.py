"""From a proposal, and what a reviewer changes in it, to a decision."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from lexweave.errors import DecisionError
from lexweave.extraction.quoting import Evidence
from lexweave.review.base import same_pos
from lexweave.review.growth import Growth, SynsetView
from lexweave.review.records import HYPERNYM, PAIR, RELATIONS, SYNONYM, Decision, Link, Quotation, Reference
from lexweave.review.text import LONGEST_TEXT, MOST_ITEMS, checked
from lexweave.wordnet.records import DOWNWARD, UPWARD

Row = dict[str, Any]  # of the proposals table
KEPT_MEMBERS = 20
_SAME_POS = SYNONYM, *UPWARD, *DOWNWARD


@dataclass(frozen=True, kw_only=True)
class Edit:
    """What to change. Whatever is None stays as it was proposed, or as it was last decided.

    A synset is named by its id, its ILI, or a lemma that has only one.
    """

    places: Sequence[int] | None = None  # the ranks of the proposed places to take; none at all makes a top concept
    synset: str | None = None  # in place of the first
    relation: str | None = None  # what that synset is to the entry
    links: Sequence[tuple[str, str]] | None = None  # further relations, each with its synset
    lemma: str | None = None
    labels: Sequence[str] | None = None
    definition: str | None = None  # "" for none
    definition_source: str | None = None
    quote_definition: bool = False  # take the corpus's defining sentence, if there is one
    examples: Sequence[str | Quotation | Evidence] | None = None


def proposed(rows: Sequence[Row], status: str) -> Decision:
    """The decision that takes a proposal at its first place. It quotes nothing from the corpus."""
    row = rows[0]
    source = row["source"] and Reference(row["source"], row["source_ili"], tuple(row["source_lemmas"] or ()))
    return Decision(
        *(row["key"], row["kind"], status, row["word"], row["pos"], row["word"], tuple(row["labels"] or ())),
        links=tuple(filter(None, [place_link(row)])),
        source=source,
        members=tuple(row["members"] or ())[:KEPT_MEMBERS],
        confidence=row["confidence"],
        frequency=row["frequency"] or 0,
    )


def place_link(row: Row) -> Link | None:
    if row["relation"] is None:
        return None
    return Link(row["relation"], Reference(row["synset"], row["ili"], tuple(row["lemmas"] or ())))


def edited(
    decision: Decision, edit: Edit, rows: Sequence[Row], growth: Growth, coming: Mapping[str, SynsetView]
) -> Decision:
    """`rows` are the places of its proposal, if that is still made. The same step makes the `coming` synsets."""
    if any(len(items or ()) > MOST_ITEMS for items in (edit.labels, edit.examples, edit.links, edit.places)):
        raise DecisionError(f"An entry takes at most {MOST_ITEMS} labels, links or examples. Give fewer.")
    if isinstance(edit.labels, str) or isinstance(edit.examples, str):
        raise DecisionError("Labels and examples come as lists. Put a single one in brackets.")
    lemma = decision.lemma if edit.lemma is None else checked(edit.lemma, "lemma")
    if not lemma:
        raise DecisionError("The lemma is empty. Give one.")
    labels = decision.labels if edit.labels is None else [checked(label, "label") for label in edit.labels]
    links = _links(decision, edit, rows, growth, coming)
    result = replace(
        decision,
        lemma=lemma,
        labels=tuple(label for label in dict.fromkeys(labels) if label and label != lemma),
        links=links,
        definition=_definition(decision, edit, rows),
        examples=decision.examples if edit.examples is None else tuple(filter(None, map(_quoted, edit.examples))),
        confidence=next((row["confidence"] for row in rows if (place_link(row),) == links[:1]), None)
        if links[:1] != decision.links[:1]
        else decision.confidence,
    )
    _check(result)
    return result


def _named_synset(growth: Growth, name: str, pos: str, coming: Mapping[str, SynsetView]) -> SynsetView:
    """By id, by ILI, or by a lemma that leaves no doubt."""
    name = checked(name, "synset's name")
    if found := name if name in growth else growth.base.by_ili(name):
        return growth.view(found)
    views = [growth.view(synset) for synset in growth.senses(name, pos)]
    if not views and name.lower() in coming:
        return coming[name.lower()]
    if not views:
        raise DecisionError(f"No {pos} synset or accepted concept is called {name!r}. Search for one, or add it first.")
    if len(views) > 1:
        choices = "".join(f"\n  {view.id}  {view.reference}: {view.definition or ''}"[:140] for view in views[:15])
        raise DecisionError(f"{name!r} has {len(views)} synsets. Name one by its id:{choices}")
    return views[0]


def _links(
    decision: Decision, edit: Edit, rows: Sequence[Row], growth: Growth, coming: Mapping[str, SynsetView]
) -> tuple[Link, ...]:
    def link(relation: str, name: str) -> Link:
        view = _named_synset(growth, name, decision.pos, coming)
        if relation in _SAME_POS and not same_pos(view.pos, decision.pos):
            raise DecisionError(f"{view.id} is {view.pos}, so it is no {relation} of a {decision.pos}. Choose another.")
        taken = (old for old in decision.links if growth.find(old.target, decision.pos) == view.id)
        return next((old for old in taken if old.relation == relation), Link(relation, view.reference))

    links = list(decision.links)
    if edit.places is not None:
        by_rank = {row["rank"]: place_link(row) for row in rows}
        if unknown := [rank for rank in edit.places if rank not in by_rank]:
            raise DecisionError(f"{decision.word!r} has {len(rows)} proposed places, and no place {unknown[0]}.")
        links = list(filter(None, (by_rank[rank] for rank in edit.places)))
    if edit.synset is not None:
        links[:1] = [link(edit.relation or (links[0].relation if links else HYPERNYM), edit.synset)]
    elif edit.relation is not None:
        if not links:
            raise DecisionError(f"{decision.word!r} has no place yet. Name a synset with the relation.")
        target = growth.find(links[0].target, decision.pos)
        links[0] = link(edit.relation, target) if target else Link(edit.relation, links[0].target)
    if edit.links is not None:
        links[1 if edit.places is None else len(links) :] = [link(*pair) for pair in edit.links]
    return tuple(dict.fromkeys(links))


def _definition(decision: Decision, edit: Edit, rows: Sequence[Row]) -> Quotation | None:
    known = [decision.definition]
    if rows and rows[0]["definition"]:
        known.append(_quoted(Quotation(rows[0]["definition"], rows[0]["definition_source"])))
    if edit.definition is None:
        chosen = known[-1] if edit.quote_definition else decision.definition
    else:
        typed = _quoted(edit.definition)
        chosen = typed and next((quotation for quotation in known if quotation and quotation.text == typed.text), typed)
    return chosen and _quoted(Quotation(chosen.text, edit.definition_source or chosen.source))


def _quoted(given: str | Quotation | Evidence) -> Quotation | None:
    if isinstance(given, str):
        given = Quotation(given)
    source = given.citation if isinstance(given, Evidence) else given.source
    text = checked(given.text, "sentence", LONGEST_TEXT)
    return Quotation(text, checked(source or "", "source", LONGEST_TEXT) or None) if text else None


def _check(decision: Decision) -> None:
    relations = [link.relation for link in decision.links]
    if unknown := [relation for relation in relations if relation not in RELATIONS]:
        raise DecisionError(f"{unknown[0][:50]!r} is not a relation. Choose one of: {', '.join(RELATIONS)}.")
    if SYNONYM in relations and (len(relations) > 1 or decision.source):
        raise DecisionError("A synonym joins one synset and shares its relations. Give that synset alone.")
    if decision.joins and decision.joins.id is None:
        raise DecisionError(f"“{decision.joins}” is not a concept yet. Accept it first, or give it as a label.")
    if decision.source and not relations:
        raise DecisionError("A new relation needs a target. Name a synset, or reject it.")
    if decision.kind == PAIR and (relations or len(decision.labels) != 1):
        raise DecisionError("A pair is two different words and nothing else. Decide another pair instead.")
