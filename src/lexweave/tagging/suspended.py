"""Words that leave out a part which they share with a neighbour: "Ein- und Ausgang", "Schulbücher und -hefte"."""

from functools import partial

import numpy as np
import polars as pl

from lexweave.corpus.tags import OPENING, VERB

from .lemmas import Lemmatizer

REACH = 9  # tokens
SHORTEST_PART = 2


def complete_words(types: pl.DataFrame, ids: np.ndarray, lemmatizer: Lemmatizer) -> pl.DataFrame:
    """Give such words the lemma and tag of the whole word. Changes `ids`, and returns the types with new ones added."""
    forms = types["form"]
    steps = forms.str.ends_with("-").to_numpy().astype(np.int8) - forms.str.starts_with("-").to_numpy()
    marked = np.flatnonzero(steps)
    steps[marked] *= forms.gather(marked).str.contains(r"\p{L}").to_numpy()
    places = np.flatnonzero(steps.take(ids))
    partners = _partners(types, ids, places, steps)
    places, partners = places[partners >= 0], partners[partners >= 0]
    pairs, inverse = np.unique(np.stack([ids[places], partners], axis=1), axis=0, return_inverse=True)

    short, whole = types[pairs[:, 0]], types[pairs[:, 1]]
    words = pl.Series(list(map(partial(_complete, lemmatizer), short["form"], whole["lemma"])), dtype=pl.String)
    completed = short.with_columns(lemma=words, tag=whole["tag"]).with_row_index("pair").drop_nulls("lemma")
    completed = completed.with_columns(lemma=lemmatizer.lemmas(completed["lemma"], completed["tag"].to_numpy()))
    added = completed.drop("pair").unique(maintain_order=True)
    numbered = completed.join(added.with_row_index(offset=len(types)), on=types.columns)
    pairs[numbered["pair"].to_numpy(), 0] = numbered["index"].to_numpy()
    ids[places] = pairs[inverse, 0]
    return pl.concat([types, added], rechunk=True)


def _partners(types: pl.DataFrame, ids: np.ndarray, places: np.ndarray, steps: np.ndarray) -> np.ndarray:
    """The type of the nearest whole content word on the side of each place's hyphen, in its sentence, or -1."""
    whole, opening = (types["tag"].to_numpy() <= VERB) & (steps == 0), types["before"].to_numpy() == OPENING
    partners, searching, step = np.full(len(places), -1, np.int32), np.ones(len(places), bool), steps[ids[places]]
    for distance in range(1, REACH):
        at = places + step * distance
        later = np.maximum(at, at - step)
        searching &= (later < len(ids)) & ~opening[ids.take(later, mode="clip")]
        found = searching & whole[ids.take(at, mode="clip")]
        partners[found] = ids[at[found]]
        searching &= ~found
    return partners


def _complete(lemmatizer: Lemmatizer, form: str, whole: str) -> str | None:
    """Borrow from `whole` the part that `form` leaves out, cutting where the parts and the result are best known."""
    dictionary, own, lacks_end = lemmatizer.dictionary, form.strip("-"), form.endswith("-")
    if "-" in whole:
        return form + whole.rpartition("-")[2] if lacks_end else whole.rpartition("-")[0] + form
    best, result, zipf = 0.0, None, dictionary.zipf
    for cut in dictionary.cuts(whole, SHORTEST_PART, capitalised=whole[:1].isupper()):
        front, back = whole[:cut], whole[cut:]
        word = own + back if lacks_end else front + own
        # A linking letter may end the front, and short strings are frequent by accident.
        parts = min(max(zipf(front), zipf(front[:-1]) - 0.5), zipf(back), 4.0)
        score = 2 * (known := zipf(word)) + parts + 0.3 * min(len(front), len(back), 5)
        if parts > 0 and score > best and (known or lemmatizer.closed_compounds):
            best, result = score, word
    return result
