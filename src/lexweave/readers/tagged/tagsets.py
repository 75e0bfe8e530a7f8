"""The tag sets that we read, each mapped to Universal Dependencies tags."""

import re

import numpy as np
import polars as pl

from lexweave.corpus.tags import ADP, ADV, AUX, PART, SCONJ, TAGS, VERB, X
from lexweave.readers.tagged.rows import distinct

_UNIVERSAL = {tag: tag for tag in TAGS} | {"CCONJ": "CCONJ CONJ", "PART": "PART PRT", "PUNCT": "PUNCT . SPACE"}
# With the additions of TreeTagger, Sketch Engine and OntoNotes.
_PENN = {
    "NOUN": "NN NNS NNZ NNSZ",
    "PROPN": "NNP NNPS NP NPS NPZ NPSZ",
    "ADJ": "JJ JJR JJS AFX",
    "VERB": " ".join(verb + form for verb in ("VB", "VV", "VH") for form in ("", "D", "G", "N", "P", "Z")),
    "ADV": "RB RBR RBS WRB",
    "ADP": "IN RP TO",
    "AUX": "MD",
    "CCONJ": "CC",
    "DET": "DT PDT WDT",
    "INTJ": "UH",
    "NUM": "CD CDZ",
    "PART": "POS",
    "PRON": "PRP PRP$ PP PP$ PPZ WP WP$ WPZ EX",
    "PUNCT": ". , : `` '' \" ( ) -LRB- -RRB- SENT HYPH NFP",
    "SCONJ": "IN/THAT",
    "SYM": "SYM $ #",
    "X": "FW LS ADD GW XX",
}
_CLAWS5 = {
    "NOUN": "NN0 NN1 NN2",
    "PROPN": "NP0",
    "ADJ": "AJ0 AJC AJS ORD",
    "VERB": " ".join(verb + form for verb in ("VV", "VH", "VD") for form in "BDGINZ"),
    "ADV": "AV0 AVQ",
    "ADP": "PRP PRF AVP",
    "AUX": "VM0 VBB VBD VBG VBI VBN VBZ",
    "CCONJ": "CJC",
    "DET": "AT0 DT0 DTQ",
    "INTJ": "ITJ",
    "NUM": "CRD",
    "PART": "POS TO0 XX0",
    "PRON": "PNI PNP PNQ PNX DPS EX0",
    "PUNCT": "PUN PUL PUR PUQ SENT",
    "SCONJ": "CJS CJT",
    "X": "UNC ZZ0",
}
_STTS = {
    "NOUN": "NN TRUNC",
    "PROPN": "NE NNE",
    "ADJ": "ADJA ADJD",
    "VERB": "VVFIN VVIMP VVINF VVIZU VVPP",
    "ADV": "ADV PAV PROAV PROP PWAV PTKA",
    "ADP": "APPR APPRART APPO APZR PTKVZ KOKOM",
    "AUX": "VAFIN VAIMP VAINF VAPP VMFIN VMINF VMPP",
    "CCONJ": "KON",
    "DET": "ART PDAT PIAT PIDAT PPOSAT PRELAT PWAT",
    "INTJ": "ITJ PTKANT",
    "NUM": "CARD",
    "PART": "PTKZU PTKNEG",
    "PRON": "PDS PIS PPER PPOSS PRELS PRF PWS",
    "PUNCT": "$. $, $( $[ $*LRB* $LRB",
    "SCONJ": "KOUI KOUS",
    "X": "FM XY",
}
TAGSETS = {
    name: {own: TAGS.index(tag) for tag, listed in table.items() for own in listed.split()}
    for name, table in {"Universal": _UNIVERSAL, "Penn": _PENN, "CLAWS5": _CLAWS5, "STTS": _STTS}.items()
}
UNKNOWN_TAGS = f"its tags are of no tag set that lexweave knows ({', '.join(TAGSETS)})."

_KNOWN_SHARE = 0.8
_FIRST_TAG = re.compile(r"(?<=\w)[-|=].*")  # CLAWS5 writes NN1-VVB where in doubt, with the likelier tag first
_BE = "be am is are was were been being 'm 're 's ’m ’re ’s".split()  # noqa: SIM905
_HELPERS = "have has had having 've 'd ’ve ’d do does did".split()  # noqa: SIM905
_SUBORDINATORS = "although because if that though unless whereas whether while".split()  # noqa: SIM905


def _spelling(tag: str) -> str:
    tag = tag.strip().upper()
    return tag if tag.startswith("-") else _FIRST_TAG.sub("", tag)


def find_tagset(tags: pl.Series) -> str | None:
    """The tag set that knows most of a sample of tags, if it knows nearly all."""
    counts = [(_spelling(tag), count) for tag, count in tags.alias("tag").drop_nulls().value_counts().iter_rows()]
    known = {name: sum(count for tag, count in counts if tag in table) for name, table in TAGSETS.items()}
    best = max(known, key=known.__getitem__)
    return best if known[best] >= _KNOWN_SHARE * len(tags) else None


def universal_tags(tags: pl.Series, forms: pl.Series, tagset: str) -> np.ndarray:
    """An index into `TAGS` for each token. A tag that the set lacks gives X."""
    own, ids = distinct(tags.fill_null(""))
    meanings = [TAGSETS[tagset].get(_spelling(tag), X) for tag in own]
    found: np.ndarray = np.array(meanings, np.uint8).take(ids)
    if tagset in ("Penn", "CLAWS5"):
        _tell_function_words(found, forms, penn=tagset == "Penn")
    return found


def _tell_function_words(tags: np.ndarray, forms: pl.Series, *, penn: bool) -> None:
    """Draw the distinctions that the English tag sets leave to the word itself."""
    places = np.flatnonzero((tags == VERB) | (tags == ADP))
    words, padded = forms.gather(places), np.append(tags, [X, X])

    def among(listed: list[str], tag: int) -> np.ndarray:
        return np.asarray(words.is_in(listed + [word.title() for word in listed]).to_numpy() & (padded[places] == tag))

    following = np.where(np.isin(padded[places + 1], (ADV, PART)), padded[places + 2], padded[places + 1])
    before_verb = np.isin(following, (VERB, AUX))
    tags[places[among(_HELPERS, VERB) & before_verb]] = AUX
    if penn:
        tags[places[among(_BE, VERB)]] = AUX
        tags[places[among(_SUBORDINATORS, ADP)]] = SCONJ
        tags[places[among(["to"], ADP) & before_verb]] = PART
