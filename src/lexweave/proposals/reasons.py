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
    ("defined", _IN, 0.02, True, "the text defines it by “{}”"),
    ("example", _IN, 0.02, True, "the text gives it as an example of “{}”"),
    ("head", _IN, 0.005, False, "its head is “{}”"),
    ("ending", _IN, 0.05, False, "it ends in “{}”"),
    ("similar", _UNDER, 0.004, False, "it is used like {voters}, placed here"),
    ("listed", _UNDER, 0.01, True, "it is listed with {voters}, placed here"),
    ("hypernym", _IN, 0.02, False, "it is used like the broader word “{}”"),
    ("their class", _IN, 0.02, False, "the text puts similar words under “{}”"),
    ("suffix", _UNDER, 0.02, False, "it ends like {voters}, placed here"),
    ("derived", _IN, 0.05, False, "its stem is related to “{}”"),
    ("derived alike", _UNDER, 0.005, False, "it is formed like {voters}, placed here"),
    ("gloss", _UNDER, 0.02, False, "it is in the definition of {voters}, placed here"),
    ("similar", _IN, 0.004, False, "it is used like “{}”"),
    ("topic", _IN, 0.02, True, "it often stands near “{}”"),
)
_SYNONYM = (
    ("variant", _IN, 0.02, True, "it is another way to write “{}”"),
    ("alias", _IN, 0.02, True, "the text gives it as another name for “{}”"),
    ("similar", _IN, 0.002, False, "it is used like {voters}"),
    ("stem", _IN, 0.1, False, "it begins like “{}”"),
    ("suffix", _IN, 0.05, False, "it ends like “{}”"),
    ("similar", _UNDER, 0.004, False, "it is used like {voters}, placed under it"),
)
_OTHERWISE = "its neighbours and spelling point, weakly, to this part of the hierarchy"


def sentence(clauses: list[pl.Expr], otherwise: str) -> pl.Expr:
    """The first few clauses that are not null, as one sentence."""
    text = pl.concat_list(clauses).list.drop_nulls().list.head(_CLAUSES).list.join("; ")
    text = pl.when(text == "").then(pl.lit(otherwise)).otherwise(text)
    return text.str.head(1).str.to_uppercase() + text.str.slice(1) + "."


def explain(
    signals: Signals, ties: dict[str, csr_array], synsets: np.ndarray, kept: np.ndarray, synonym: np.ndarray
) -> pl.DataFrame:
    """`reason` and `witness` for the `kept` ones of subjects × `synsets`, of which some are proposed as a `synonym`."""
    names = signals.lemmas.names
    # A synset that is proposed both ways needs its leaders twice, so the two kinds of place are counted apart.
    clauses, witnesses = [], []
    for chosen, table in (~synonym, _HYPERNYM), (synonym, _SYNONYM):
        asked = np.zeros_like(kept)
        asked[kept] = chosen
        boxes = signals.electorate.boxes(np.where(asked, synsets, len(signals.lemmas.wordnet)))
        channels = dict.fromkeys(clause[0] for clause in table)
        counted = {channel: signals.electorate.count(ties[channel], boxes, leaders=True) for channel in channels}
        said = np.zeros(len(synonym), np.uint8)
        for channel, stand, least, shown, clause in table:
            votes, leaders = (array[:, stand][kept] for array in counted[channel])
            at = np.flatnonzero((votes >= least) & (said < _CLAUSES) & (leaders[:, 0] >= 0))
            said[at] += 1
            first, second = (names.gather(leaders[at, place] % len(names)) for place in (0, 1))
            voters = pl.concat_str("“" + first + "”", "“" + second + "”", separator=" and ", ignore_nulls=True)
            text = pl.format(clause.replace("voters", ""), voters if "{voters}" in clause else first)
            empty = pl.repeat(None, len(synonym), dtype=pl.String, eager=True)
            if len(at):
                clauses.append(empty.clone().scatter(at, pl.select(text).to_series()))
                witnesses += [empty.scatter(at, first)] * shown
    nothing = pl.repeat(None, len(synonym), dtype=pl.String)
    return pl.select(
        reason=sentence([nothing, *map(pl.lit, clauses)], _OTHERWISE), witness=pl.coalesce(nothing, *witnesses)
    )
