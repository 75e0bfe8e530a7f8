"""Why a place is proposed, in plain words."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from lexweave.proposals.signals import Signals

_IN, _UNDER = 0, 1
_CLAUSES = 3
# In the order of telling: channel, where its voters stand, the least vote worth a mention, whether sentences with
# both words show it, and the clause. In a clause {} is one voter, and {voters} up to two.
_HYPERNYM = (
    ("defined", _IN, 0.02, True, "the text defines it by {}"),
    ("example", _IN, 0.02, True, "the text gives it as an example of {}"),
    ("head", _IN, 0.005, False, "its head is {}"),
    ("ending", _IN, 0.05, False, "it ends in {}"),
    ("similar", _UNDER, 0.004, False, "it is used like {voters}, placed here"),
    ("listed", _UNDER, 0.01, True, "it is listed with {voters}, placed here"),
    ("hypernym", _IN, 0.02, False, "it is used like the broader word {}"),
    ("their class", _IN, 0.02, False, "the text puts similar words under {}"),
    ("suffix", _UNDER, 0.02, False, "it ends like {voters}, placed here"),
    ("derived", _IN, 0.05, False, "its stem is related to {}"),
    ("derived alike", _UNDER, 0.005, False, "it is formed like {voters}, placed here"),
    ("gloss", _UNDER, 0.02, False, "it is in the definition of {voters}, placed here"),
    ("similar", _IN, 0.004, False, "it is used like {}"),
    ("topic", _IN, 0.02, True, "it often stands near {}"),
)
_SYNONYM = (
    ("variant", _IN, 0.02, True, "it is another way to write {}"),
    ("alias", _IN, 0.02, True, "the text gives it as another name for {}"),
    ("similar", _IN, 0.002, False, "it is used like {voters}"),
    ("stem", _IN, 0.1, False, "it begins like {}"),
    ("suffix", _IN, 0.05, False, "it ends like {}"),
    ("similar", _UNDER, 0.004, False, "it is used like {voters}, placed under it"),
)
_OTHERWISE = "its neighbours and spelling point, weakly, to this part of the hierarchy"


def sentence(clauses: list[pl.Expr], otherwise: str) -> pl.Expr:
    """The clauses that are not null, as one sentence."""
    text = pl.concat_str(clauses, separator="; ", ignore_nulls=True)
    text = pl.when(text == "").then(pl.lit(otherwise)).otherwise(text)
    return text.str.head(1).str.to_uppercase() + text.str.slice(1) + "."


def explain(
    signals: Signals, ties: dict[str, csr_array], synsets: np.ndarray, kept: np.ndarray, synonym: np.ndarray
) -> pl.DataFrame:
    """`reason` and `witness` for the `kept` ones of subjects × `synsets`, of which some are proposed as a `synonym`."""
    table, boxes = (*_HYPERNYM, *_SYNONYM), signals.electorate.boxes(synsets)
    channels = dict.fromkeys(clause[0] for clause in table)
    counted = {channel: signals.electorate.count(ties[channel], boxes, leaders=True) for channel in channels}
    # For each place and each of its clauses: the row of the table, and two voters.
    chosen, said = np.full((3, _CLAUSES, len(synonym)), -1, np.int32), np.zeros(len(synonym), np.uint8)
    for number, (channel, stand, least, _, _) in enumerate(table):
        votes, leaders = (array[:, stand][kept] for array in counted[channel])
        at = np.flatnonzero((votes >= least) & (said < _CLAUSES) & (synonym == (number >= len(_HYPERNYM))))
        chosen[:, said[at], at] = np.full(len(at), number), *leaders[at].T
        said[at] += 1
    parts = [(*clause.replace("voters", "").split("{}"), "{voters}" in clause, shown) for *_, shown, clause in table]
    wording = pl.DataFrame([*parts, (None,) * 4], ["before", "after", "both", "shown"], orient="row")
    names, first, second = signals.lemmas.names, pl.col("first"), pl.col("second")
    other = pl.when("both").then(" and “" + second + "”").fill_null("")
    clauses = [
        wording[rows % wording.height]
        .with_columns(first=names.gather(firsts % len(names)), second=names.gather(seconds % len(names)))
        .select(text=pl.format("{}“{}”{}{}", "before", first, other, "after"), witness=pl.when("shown").then(first))
        for rows, firsts, seconds in chosen.swapaxes(0, 1)
    ]
    return pl.select(
        reason=sentence([pl.lit(clause["text"]) for clause in clauses], _OTHERWISE),
        witness=pl.coalesce(clause["witness"] for clause in clauses),
    )
