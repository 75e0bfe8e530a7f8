"""The queue: choosing, counting and listing proposals and decisions."""

from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from lexweave.errors import UsageError
from lexweave.extraction.lookup import parse_pos
from lexweave.proposals.table import KINDS
from lexweave.review.editing import proposed
from lexweave.review.records import PAIR, PENDING, RELATIONS, Decision
from lexweave.review.state import COVERED, STATUSES, State

ALL, DECIDED, DETACHED = "all", "decided", "detached"
_WORDS = pl.List(pl.String)
SCHEMA = pl.Schema(
    {
        **dict.fromkeys(("key", "status", "kind", "word", "pos", "relation", "synset"), pl.String()),
        "lemmas": _WORDS,
        "gloss": pl.String(),
        "confidence": pl.Float64(),
        "frequency": pl.Int64(),
        "labels": _WORDS,
        "flags": _WORDS,
        **dict.fromkeys(("reason", "definition", "suggested_definition", "problem"), pl.String()),
        **dict.fromkeys(("author", "time", "note"), pl.String()),
        "revision": pl.Int64(),
    }
)


@dataclass(frozen=True, kw_only=True)
class Filter:
    """Which items to take. The default is the open proposals that have no flag."""

    status: str = PENDING  # one of STATUSES; "decided"; "detached" for decisions with a problem; or "all"
    kind: str | None = None
    pos: str | None = None
    relation: str | None = None
    synset: str | None = None
    text: str | None = None  # part of the word
    min_confidence: float | None = None
    max_confidence: float | None = None
    min_frequency: int | None = None
    flag: str | None = None  # only proposals with this flag; "all" for flagged and unflagged alike


@dataclass(frozen=True)
class Progress:
    """How many items have each status, of those that the rest of the filter takes."""

    pending: int
    accepted: int
    rejected: int
    deferred: int
    covered: int
    flagged: int  # open proposals that only their flags keep out


@dataclass(frozen=True)
class Page:
    rows: pl.DataFrame  # of SCHEMA
    offset: int
    total: int
    progress: Progress


def page(state: State, where: Filter, offset: int, limit: int | None) -> Page:
    if offset < 0 or (limit or 0) < 0:
        raise UsageError("The offset and the limit cannot be negative.")
    keys, progress = chosen(state, where)
    return Page(rows(state, keys[offset:][:limit].to_list()), offset, len(keys), progress)


def chosen(state: State, where: Filter) -> tuple[pl.Series, Progress]:
    """The keys that a filter takes, in order."""
    items = state.listing.lazy().filter(*_conditions(where)).select("key", "status", "flags").collect()
    flags = pl.col("flags")
    if where.flag is None:
        shown = flags == ""
    else:
        shown = pl.lit(True) if where.flag == ALL else flags.str.split("|").list.contains(where.flag)
    taken = items.filter(shown)
    counts = dict(taken["status"].value_counts().iter_rows())
    hidden = 0 if where.flag else items.height - taken.height
    progress = Progress(*(counts.get(status, 0) for status in STATUSES), hidden)  # type: ignore[call-arg]
    if where.status == DETACHED:
        taken = taken.filter(pl.col("key").is_in(list(state.problems(list(state.ledger.decisions.values())))))
    elif where.status == DECIDED:
        taken = taken.filter(~pl.col("status").is_in([PENDING, COVERED]))
    elif where.status != ALL:
        taken = taken.filter(status=where.status)
    return taken["key"], progress


def _conditions(where: Filter) -> list[pl.Expr]:
    kind = where.kind and where.kind.replace("-", " ")
    for name, value, choices in (
        ("status", where.status, (*STATUSES, DECIDED, DETACHED, ALL)),
        ("kind", kind, (*KINDS, PAIR)),
        ("relation", where.relation, RELATIONS),
    ):
        if value is not None and value not in choices:
            raise UsageError(f"{value[:50]!r} is not a {name}. Choose one of: {', '.join(choices)}.")
    if not all(bound is None or 0 <= bound <= 1 for bound in (where.min_confidence, where.max_confidence)):
        raise UsageError("A confidence lies between 0 and 1. For 80%, give 0.8.")
    equal = {"kind": kind, "pos": parse_pos(where.pos), "relation": where.relation, "synset": where.synset}
    conditions = [pl.col("key").is_not_null(), *(pl.col(name) == value for name, value in equal.items() if value)]
    if where.text:
        conditions.append(pl.col("word").str.to_lowercase().str.contains(where.text.strip().lower(), literal=True))
    if where.min_confidence:
        conditions.append(pl.col("confidence") >= where.min_confidence)
    if where.max_confidence is not None:
        conditions.append(pl.col("confidence") <= where.max_confidence)
    if where.min_frequency:
        conditions.append(pl.col("frequency") >= min(where.min_frequency, 2**62))
    return conditions


def rows(state: State, keys: Sequence[str]) -> pl.DataFrame:
    """Items as they now stand: as decided, or else as proposed."""
    ledger, places = state.ledger, state.places(keys)
    problems = state.problems([ledger.decisions[key] for key in keys if key in ledger.decisions])
    statuses = dict(state.listing.select("key", "status").filter(pl.col("key").is_in(keys)).iter_rows())
    found = []
    for key in keys:
        decision = ledger.decisions.get(key) or proposed(places[key], statuses[key])
        head = places[key][0] if places[key] else {}
        change = ledger.changes[key]._asdict() if key in ledger.decisions else {}
        found.append(
            {name: getattr(decision, name) for name in ("key", "status", "kind", "pos", "confidence", "frequency")}
            | {name: change.get(name) for name in ("author", "time", "note")}
            | _first_link(state, decision)
            | {
                "word": decision.lemma,
                "labels": list(decision.labels),
                "flags": head.get("flags") or [],
                "reason": head.get("reason") if head.get("confidence") == decision.confidence else None,
                "definition": decision.definition and decision.definition.text,
                "suggested_definition": head.get("definition"),
                "problem": problems.get(key),
                "revision": ledger.revision(key),
            }
        )
    return pl.DataFrame(found, schema=SCHEMA)


def _first_link(state: State, decision: Decision) -> dict[str, object]:
    if not decision.links:
        return {"lemmas": []}
    link = decision.links[0]
    if (synset := state.growth.find(link.target, decision.pos)) is None:
        return {"relation": link.relation, "synset": link.target.id, "lemmas": list(link.target.lemmas)}
    view = state.growth.view(synset)
    return {"relation": link.relation, "synset": synset, "lemmas": list(view.lemmas), "gloss": view.definition}
