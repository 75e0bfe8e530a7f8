import lzma
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from tagging.tagging_fixtures import rows_of, tag_text

from lexweave.corpus.document import Document
from lexweave.corpus.tags import AUX, PUNCT, VERB, X
from lexweave.tagging import _scoring
from lexweave.tagging.load import load_tagger
from lexweave.tagging.model import describe_forms
from lexweave.tagging.rules import language_file, word_lists
from lexweave.tagging.tokenizer import Tokenizer

STORY = "The old cranes near Lake Mora were building nests, and nobody knew that two herons had already left."


@pytest.mark.parametrize(
    ("lang", "text", "tags"),
    [
        ("en", "In the morning, cats and dogs eat", "ADP DET NOUN PUNCT NOUN CCONJ NOUN VERB"),
        ("en", "She is a music and theater critic", "PRON AUX DET NOUN CCONJ NOUN NOUN"),
        ("en", "a box of apples and pears", "DET NOUN ADP NOUN CCONJ NOUN"),
        ("en", "the Archbishop of Canterbury and other bishops", "DET PROPN ADP PROPN CCONJ ADJ NOUN"),
        ("en", "Anna fed the horse and the farmer left", "PROPN VERB DET NOUN CCONJ DET NOUN VERB"),
        ("en", "New York and South Carolina", "PROPN PROPN CCONJ PROPN PROPN"),
        ("en", "He won the Distinguished Service Cross.", "PRON VERB DET PROPN PROPN PROPN PUNCT"),
        ("en", "Yesterday Mr. Crane saw a crane.", "NOUN PROPN PROPN VERB DET NOUN PUNCT"),
        ("en", "i love the screen but the battery died", "PRON VERB DET NOUN CCONJ DET NOUN VERB"),
        ("en", "she did n't like the bass in london .", "PRON AUX PART VERB DET NOUN ADP PROPN PUNCT"),
        ("de", "Die Kinder essen in Berlin süße Äpfel.", "DET NOUN VERB ADP PROPN ADJ NOUN PUNCT"),
        ("de", "das `` Haus ''", "DET PUNCT NOUN PUNCT"),
        ("de", "Das Essen sowie die Getränke", "DET NOUN CCONJ DET NOUN"),
        ("de", "der akku und das kabel sind kaputt", "DET NOUN CCONJ DET NOUN AUX ADJ"),
    ],
)
def test_tags(lang, text, tags):
    assert " ".join(tag for _, _, tag, _ in tag_text(text, lang)) == tags


def test_packed_sums_choose_what_plain_sums_would():
    model, scan = load_tagger("en").model, Tokenizer(word_lists("en")).scan([Document(STORY)])
    traits, own = describe_forms(scan)
    traits[:-1, _scoring.USUAL] = model.usual.find(traits[:-1, _scoring.WORD], 1)
    sure = model.sure.find(traits[:-1, _scoring.EXACT], _scoring.UNDECIDED)[scan.ids]
    tags, context, clause = model.tag(scan), np.zeros(_scoring.CONTEXT, np.int64), 0
    assert X not in tags and {AUX, VERB, PUNCT} <= set(tags) and _scoring.UNDECIDED in sure
    stop, style = _scoring._sentence(scan.ids, scan.before, traits, 0)
    for at, tag in enumerate(tags):
        _scoring._context(scan.ids, tags, traits, at, 0, stop, style, clause, context)
        rows = np.concatenate([context, own[scan.ids[at]]]) >> 36 & len(model.weights) - 1
        scores = model.weights[rows].sum(axis=0)
        assert sure[at] == tag or scores[tag] == scores.max()
        clause = _scoring._clause(clause, tag)


def test_threads_share_a_tagger():
    tagger, batches = load_tagger("en"), [[Document(f"{STORY} {number} glorps.")] * 50 for number in range(8)]
    with ThreadPoolExecutor(4) as pool:
        assert list(map(rows_of, pool.map(tagger.tag, batches))) == [rows_of(tagger.tag(batch)) for batch in batches]


@pytest.mark.parametrize("lang", ["en", "de"])
def test_the_weights_are_small_and_hold_no_text(lang):
    path = language_file(lang, "tagger.npz")
    assert path.stat().st_size < 10_000_000
    with np.load(path) as arrays:
        assert {arrays[name].dtype.kind for name in arrays} <= {"i", "u"}


@pytest.mark.parametrize(("lang", "least"), [("en", 0.963), ("de", 0.967)])
def test_noun_f1_on_a_treebank(shared, lang, least):
    with lzma.open(shared / f"data/treebanks/{lang}_pud-test.conllu.xz", "rt", encoding="utf-8") as file:
        blocks = file.read().strip().split("\n\n")
    texts = [block.partition("# text = ")[2].partition("\n")[0] for block in blocks]
    tokens = load_tagger(lang).tag([Document(text) for text in texts])
    rows, bounds, pairs = rows_of(tokens), tokens.sentences[tokens.documents], []
    for block, start, stop in zip(blocks, bounds, bounds[1:], strict=False):
        ours = {form: tag for form, _, tag, _ in rows[start:stop]}
        words = [line.split("\t") for line in block.split("\n") if not line.startswith("#")]
        pairs += [[tag in ("NOUN", "PROPN") for tag in (word[3], ours[word[1]])] for word in words if word[1] in ours]
    assert 2 * np.all(pairs, axis=1).sum() / np.sum(pairs) > least
