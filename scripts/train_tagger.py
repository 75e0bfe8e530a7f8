"""Train a tagger that ships with lexweave, from a treebank, spaCy's tags for more text, and untagged text.

docs/taggers.md gives the commands that made the shipped files, and credits their data.
"""

import argparse
import json
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import polars as pl

from lexweave.corpus.document import Document
from lexweave.corpus.tags import (
    ADJ,
    ADP,
    ADV,
    AUX,
    CCONJ,
    DET,
    GLUED,
    NOUN,
    OPENING,
    PART,
    PRON,
    PROPN,
    PUNCT,
    SCONJ,
    SPACED,
    TAGS,
    VERB,
)
from lexweave.readers.options import ReadOptions
from lexweave.readers.read import read
from lexweave.readers.report import Report
from lexweave.readers.sources import find_sources
from lexweave.tagging.examples import class_bits, make_examples
from lexweave.tagging.fitting import fit
from lexweave.tagging.pretagged import join_batches
from lexweave.tagging.rules import language_file, word_lists
from lexweave.tagging.tokenizer import Tokenizer

TREEBANK_REPEATS = 4
UNTAGGED_BATCHES, BATCH_CHARACTERS = 8, 16_000_000

# Where a model's own tag says more than the universal one that it derives.
RETAGGED = {"ADJD": "ADJ", "PTKVZ": "ADP", "PPOSAT": "DET", "KOKOM": "ADP", "VAFIN": "AUX"}

# Without its parser, the English model only guesses within these groups.
GROUPS = ((AUX, VERB), (ADP, SCONJ, PART, CCONJ), (DET, PRON))


def read_treebanks(paths: list[Path], lang: str) -> pl.DataFrame:
    batches = (batch for source in find_sources(paths) for batch in read(source, ReadOptions(lang), Report()))
    return join_batches(list(batches)).select("form", "tag", "before")


def read_labelled(path: Path, lang: str) -> pl.DataFrame:
    """The output of label_with_spacy.py, in sentences as we split them."""
    rows = []
    with path.open(encoding="utf-8") as lines:
        for line in lines:
            before = OPENING
            for form, tag, own_tag, spaced in json.loads(line):
                if form.isspace():
                    before = max(before, SPACED)
                    continue
                rows.append((form, TAGS.index(RETAGGED.get(own_tag, tag if tag in TAGS else "X")), before))
                before = SPACED if spaced else GLUED
    tokens = pl.DataFrame(rows, {"form": pl.String, "tag": pl.UInt8, "before": pl.UInt8}, orient="row")
    tokens = tokens.with_columns(label=class_bits(tokens["tag"].to_numpy()))
    examples = make_examples(tokens, Tokenizer(word_lists(lang)))
    return tokens.with_columns(tokens["before"].scatter(examples.sources[examples.scan.before == OPENING], OPENING))


def defer_to_treebank(labelled: pl.DataFrame, treebank: pl.DataFrame) -> pl.DataFrame:
    """Within each of `GROUPS`, accept whichever tags the treebank gives the word."""
    word = pl.col("form").str.to_lowercase()
    counts = treebank.group_by(word, "label").len().filter(pl.col("len") >= 10)
    common = counts.filter(pl.col("len") >= 0.03 * pl.col("len").sum().over("form"))
    allowed = common.group_by("form").agg(pl.col("label").bitwise_or())
    masks = {tag: sum(1 << member for member in group) for group in GROUPS for tag in group}
    label = word.replace_strict(allowed["form"], allowed["label"], default=0) & pl.col("tag").replace_strict(
        masks, default=0, return_dtype=pl.Int32
    )
    return labelled.with_columns(label=pl.when(label > 0).then(label).otherwise("label").cast(pl.Int32))


def mend_english(labelled: pl.DataFrame, verbs: pl.Series) -> pl.DataFrame:
    """Correct the model's habitual errors that would spoil lists and names. `verbs` are the treebank's."""
    form, tag, inside = pl.col("form"), pl.col("tag"), pl.col("before") == SPACED
    capital, small = form.str.contains(r"^\p{Lu}\p{Ll}+$"), form.str.contains(r"^\p{Ll}+$")
    joint = (tag == CCONJ) | (form == ",")
    # "de" and "van" stand between the parts of a name. Other words in lower case are just rare.
    between = small & (tag <= PROPN) & capital.shift(-1) & capital.shift(1)
    particle = (between.mean().over("form") >= 0.2) & (form.str.len_chars() <= 5)
    false_name = small & (tag == PROPN) & ~between & ~particle
    name = capital & inside & tag.is_in([NOUN, VERB]) & (tag.shift(1) != PUNCT)
    name |= particle & (tag == NOUN) & capital.shift(-1)
    # A word that can be a noun is one if it has nothing to modify, as in "fever, rash and pain" or "of arsenic in".
    listed = joint.shift(-1) & (pl.when(~joint).then(tag).backward_fill().shift(-1) == NOUN)
    closed = tag.shift(1).is_in([ADP, ADJ]) & (tag.shift(-1).is_in([ADP, AUX]) | (form.shift(-1) == "."))
    gerund = form.str.ends_with("ing") & listed & joint.shift(1) & (tag.shift(2) == NOUN)
    noun = small & (((tag == ADJ) & (listed | closed)) | gerund) & ((tag == NOUN).mean().over("form") >= 0.15)
    # A bare verb does not stand in a list of nouns or after an article, and a word that mostly does is no verb at all.
    after_noun = joint.shift(1) & (pl.when(~joint).then(tag).forward_fill().shift(1) == NOUN)
    nominal = (after_noun & (listed | (form.shift(-1) == "."))) | tag.shift(1).is_in([DET, ADP, ADJ])
    bare = small & (tag == VERB) & ~form.str.contains("(ed|ing)$") & ~tag.shift(1).is_in([PART, AUX, PRON, ADV])
    often = pl.lit(
        labelled.select("form", seen=nominal | (tag == NOUN)).select(pl.col("seen").mean().over("form"))["seen"]
    )
    never = joint.shift(1) & ~form.is_in(verbs.implode()) & ~form.str.ends_with("s")
    noun |= bare & (often >= 0.4) & (nominal | never)
    mended = pl.when(name).then(PROPN).when(noun | false_name).then(NOUN).otherwise(tag).cast(pl.UInt8)
    label = pl.when(false_name).then(1 << NOUN | 1 << ADJ).when(name | noun).then(pl.lit(2).pow(mended))
    # Only a word before a noun can be an adjective that was taken for a name.
    label = pl.when(false_name & (tag.shift(-1) > PROPN)).then(1 << NOUN).otherwise(label.otherwise("label"))
    return labelled.with_columns(tag=mended, label=label.cast(pl.Int32))


def read_untagged(paths: list[Path]) -> Iterator[list[Document]]:
    for path in paths:
        with path.open(encoding="utf-8") as file:
            for lines in islice(iter(lambda: file.readlines(BATCH_CHARACTERS), []), UNTAGGED_BATCHES):
                yield [Document(json.loads(line)["text"]) for line in lines]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("lang")
    parser.add_argument("--treebanks", type=Path, nargs="+", required=True, help="CoNLL-U files, never test files")
    parser.add_argument("--labelled", type=Path, required=True, help="the output of label_with_spacy.py")
    parser.add_argument("--untagged", type=Path, nargs="*", default=[], help="JSON Lines with a `text` field")
    parser.add_argument("--output", type=Path, help="by default, the shipped file")
    arguments = parser.parse_args()
    lang = arguments.lang

    treebank = read_treebanks(arguments.treebanks, lang)
    treebank = treebank.with_columns(label=class_bits(treebank["tag"].to_numpy()))
    labelled = read_labelled(arguments.labelled, lang)
    if lang == "en":
        labelled = defer_to_treebank(mend_english(labelled, treebank.filter(tag=VERB)["form"].unique()), treebank)
    tokens = pl.concat([treebank.with_columns(repeats=TREEBANK_REPEATS), labelled.with_columns(repeats=1)])
    model = fit(tokens, lang, word_lists(lang), read_untagged(arguments.untagged))
    model.save(arguments.output or language_file(lang, "tagger.npz"))


if __name__ == "__main__":
    main()
