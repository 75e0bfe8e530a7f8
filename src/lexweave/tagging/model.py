"""A trained tagger's weights and lexicon, and the one file that holds them."""

import json
import zipfile
import zlib
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from lexweave.corpus.tags import PUNCT, SYM, VERB, X
from lexweave.errors import InputError

from .characters import character_folds, character_kinds
from .rules import WordLists
from .tokenizer import Scan

# Weights mean nothing under other features: a change to those needs a new number, and newly trained taggers.
FORMAT = 1

TYPED_QUOTES = ("``", "''")  # a treebank's reader turns them into real ones, so training never sees them


@dataclass(frozen=True)
class Lookup:
    """A small integer for each of some hashes."""

    keys: np.ndarray  # int64, sorted, never empty
    values: np.ndarray

    def find(self, keys: np.ndarray, default: int) -> np.ndarray:
        order = np.argsort(keys)  # searching in order stays in the cache
        rows = np.empty(len(keys), np.int64)
        rows[order] = np.searchsorted(self.keys, keys[order]).clip(max=len(self.keys) - 1)
        return np.where(self.keys[rows] == keys, self.values[rows], default)


def describe_forms(scan: Scan) -> tuple[np.ndarray, np.ndarray]:
    """The traits and own features of each form, as `_scoring` lays them out, without what a lexicon adds."""
    from . import _scoring

    traits = np.zeros((len(scan.forms) + 1, _scoring.TRAITS), np.int64)
    own = np.zeros((len(scan.forms), _scoring.OWN), np.int64)
    _scoring.describe(scan.codes, character_kinds(), character_folds(), traits, own)
    return traits, own


@dataclass(frozen=True)
class Model:
    lang: str
    lists: WordLists  # the tokeniser's, as they were in training
    weights: np.ndarray  # int8, a row for each hashed feature and a column for each class
    usual: Lookup  # for a word in any case, a code for the tags that it commonly has
    sure: Lookup  # for a frequent form that all but always has one tag, that tag
    lemma_rules: dict[str, Any] = field(default_factory=dict)  # a `[lemmas]` table that the treebank gave

    @cached_property
    def _packed(self) -> np.ndarray:
        """The weights raised by 128, which favours no class, so that several can be summed in one integer."""
        return np.ascontiguousarray(self.weights.view(np.uint8) ^ 128).view("<i8")

    def tag(self, scan: Scan) -> np.ndarray:
        """The tag of each token."""
        from . import _scoring

        traits, own = describe_forms(scan)
        traits[:-1, _scoring.USUAL] = self.usual.find(traits[:-1, _scoring.WORD], 1)
        traits[:-1, _scoring.SURE] = self.sure.find(traits[:-1, _scoring.EXACT], _scoring.UNDECIDED)
        traits[:-1, _scoring.SURE][scan.forms.is_in(TYPED_QUOTES).to_numpy()] = PUNCT
        sums = np.zeros((len(own), 4), np.int64)
        _scoring.sum_own(own, self._packed, sums)
        tags = np.where(scan.addresses, np.uint8(SYM), np.uint8(_scoring.UNDECIDED))
        _scoring.choose_tags(scan.ids, scan.before, traits, sums, self._packed, tags)

        cases = traits[:, _scoring.CASE].astype(np.uint8)
        wordless = (cases == _scoring.NO_LETTER).take(scan.ids)
        tags[(tags == PUNCT) & ~wordless] = X
        tags[(tags <= VERB) & wordless] = SYM
        return tags

    def save(self, path: Path) -> None:
        header = json.dumps({"format": FORMAT, "lang": self.lang, "lists": self.lists, "lemmas": self.lemma_rules})
        with path.open("wb") as file:
            np.savez_compressed(
                file,
                header=np.frombuffer(header.encode(), np.uint8),
                weights=self.weights,
                usual_keys=self.usual.keys,
                usual_values=self.usual.values,
                sure_keys=self.sure.keys,
                sure_values=self.sure.values,
            )


def read_model(path: Path) -> Model:
    """Load a file that `Model.save` wrote."""
    try:
        with path.open("rb") as raw, np.lib.npyio.NpzFile(raw, allow_pickle=False) as file:
            header = json.loads(file["header"].tobytes())
            if header["format"] != FORMAT:
                raise InputError(
                    f"{path} was trained by another version of lexweave. Run `lexweave train-tagger` again."
                )
            usual, sure = (Lookup(file[f"{name}_keys"], file[f"{name}_values"]) for name in ("usual", "sure"))
            model = Model(header["lang"], header["lists"], file["weights"], usual, sure, header.get("lemmas", {}))
        # The kernels check no bounds.
        if model.weights.dtype != np.int8 or model.weights.shape[1:] != (16,) or not model.weights.size:
            raise ValueError("its weights have the wrong shape")
    except (OSError, ValueError, KeyError, TypeError, zipfile.BadZipFile, zlib.error) as error:
        raise InputError(f"{path} is not a tagger ({error}). Make one with `lexweave train-tagger`.") from error
    return model
