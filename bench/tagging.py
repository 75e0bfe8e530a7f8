"""Our tagger beside spaCy's, from raw text to tags and lemmas.

    python bench/tagging.py en --spacy PYTHON --corpus enwiki.jsonl --treebanks en_ewt-test.conllu en_pud-test.conllu

Both tag each test sentence from its text. They cut tokens differently (we keep "well-known" whole), so accuracy is
taken over the treebank's words that both cut as it does. "noun F1, all words" also counts the rest: a word gets the tag
of the token in which it starts. Lemmas are compared in lower case, punctuation apart.
"""

import argparse
import json
import subprocess
import sys
import time
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from lexweave.corpus.document import Document
from lexweave.corpus.tags import TAGS
from lexweave.tagging.load import load_tagger

MODELS = {"en": "en_core_web_sm", "de": "de_core_news_sm"}
NOUNS = ("NOUN", "PROPN")
BATCH_CHARACTERS = 16_000_000
SPACY_WORDS = 100_000

Word = tuple[str, str, str]  # form, lemma, tag
Sentence = list[Word]


def read_treebank(path: Path) -> tuple[list[str], list[Sentence]]:
    """Each sentence's text and words. A contraction whose parts do not spell it, such as "im", is one untagged word."""
    texts, sentences = [], []
    for block in path.read_text(encoding="utf-8").strip().split("\n\n"):
        lines = block.split("\n")
        rows = {row[0]: row for row in (line.split("\t") for line in lines if not line.startswith("#"))}
        for key in [key for key in rows if "-" in key]:
            first, last = map(int, key.split("-"))
            parts = [str(number) for number in range(first, last + 1)]
            for dropped in [key] if "".join(rows[part][1] for part in parts) == rows[key][1] else parts:
                del rows[dropped]
        texts.append(next(line for line in lines if line.startswith("# text = ")).removeprefix("# text = "))
        sentences.append([(row[1], row[2], row[3]) for key, row in rows.items() if "." not in key])
    return texts, sentences


def tag_sentences(lang: str, texts: list[str]) -> list[Sentence]:
    tokens = load_tagger(lang).tag([Document(text) for text in texts])
    words = [(form, lemma, TAGS[tag]) for form, lemma, tag, _ in tokens.types[tokens.ids].rows()]
    return [words[start:stop] for start, stop in pairwise(tokens.sentences[tokens.documents])]


def align(gold: list[Sentence], found: list[Sentence]) -> Iterator[tuple[Word, bool]]:
    """For each gold word, the token in which it starts, and whether the two are cut alike."""
    for truth, guess in zip(gold, found, strict=True):
        covering = [(word, not offset) for word in guess for offset in range(len("".join(word[0].split())))]
        at = 0
        for form, _, _ in truth:
            word, starts = covering[min(at, len(covering) - 1)]
            yield word, starts and word[0] == form
            at += len("".join(form.split()))


def noun_f1(pairs: list[tuple[Word, Word]]) -> float:
    both = sum(true[2] in NOUNS and found[2] in NOUNS for true, found in pairs)
    return 200 * both / sum((true[2] in NOUNS) + (found[2] in NOUNS) for true, found in pairs)


def percent(outcomes: list[bool]) -> float:
    return 100 * sum(outcomes) / len(outcomes)


def accuracy(gold: list[Sentence], *systems: list[Sentence]) -> list[dict[str, float]]:
    truths = [word for sentence in gold for word in sentence]
    aligned = [list(align(gold, system)) for system in systems]
    alike = [all(same for _, same in row) for row in zip(*aligned, strict=True)]
    figures = []
    for system in aligned:
        rows = [(t, f, same) for t, (f, _), same in zip(truths, system, alike, strict=True) if t[2] != "_"]
        pairs = [(true, found) for true, found, same in rows if same]
        lemmas = [(t[2], t[1].lower() == f[1].lower()) for t, f in pairs if t[2] != "PUNCT" and t[1] != "_"]
        figures.append(
            {
                "words cut as in the treebank": percent([same for _, same in system]),
                "tags": percent([true[2] == found[2] for true, found in pairs]),
                "noun F1": noun_f1(pairs),
                "noun F1, all words": noun_f1([(true, found) for true, found, _ in rows if true[2] != "PUNCT"]),
                "name against noun": percent([t[2] == f[2] for t, f in pairs if t[2] in NOUNS and f[2] in NOUNS]),
                "lemmas": percent([right for _, right in lemmas]),
                "lemmas of common nouns": percent([right for tag, right in lemmas if tag == "NOUN"]),
            }
        )
    return figures


def read_batches(paths: list[Path]) -> Iterator[list[Document]]:
    for path in paths:
        with path.open(encoding="utf-8") as file:
            while lines := file.readlines(BATCH_CHARACTERS):
                yield [Document(json.loads(line)["text"]) for line in lines]


def our_speed(lang: str, paths: list[Path]) -> float:
    """Words per CPU-second over the whole corpus."""
    words, seconds = 0, 0.0
    for batch in read_batches(paths):
        words += sum(len(document.text.split()) for document in batch)
        start = time.process_time()
        load_tagger(lang).tag(batch)
        seconds += time.process_time() - start
    return words / seconds


def first_paragraphs(paths: list[Path]) -> Iterator[str]:
    words = 0
    for document in next(read_batches(paths)):
        yield from document.text.split("\n")
        words += len(document.text.split())
        if words >= SPACY_WORDS:
            return


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("lang", choices=MODELS)
    parser.add_argument("--spacy", default=sys.executable, help="an interpreter that has spaCy and the model")
    parser.add_argument("--corpus", type=Path, nargs="*", default=[], help="JSON Lines files to time the taggers on")
    parser.add_argument("--treebanks", type=Path, nargs="+", required=True, help="CoNLL-U test files")
    arguments = parser.parse_args()

    treebanks = [read_treebank(path) for path in arguments.treebanks]
    timed = list(first_paragraphs(arguments.corpus)) if arguments.corpus else []
    request = {"model": MODELS[arguments.lang], "treebanks": [texts for texts, _ in treebanks], "timed": timed}
    command = [arguments.spacy, Path(__file__).with_name("spacy_peer.py")]
    peer = json.loads(subprocess.check_output(command, input=json.dumps(request).encode()))

    for path, (texts, gold), theirs in zip(arguments.treebanks, treebanks, peer["tagged"], strict=True):
        ours, spacy = accuracy(gold, tag_sentences(arguments.lang, texts), theirs)
        print(f"{path.name:32}{'lexweave':>12}{'spaCy':>12}")
        for name in ours:
            print(f"  {name:30}{ours[name]:12.1f}{spacy[name]:12.1f}")
    if timed:
        speed = our_speed(arguments.lang, arguments.corpus)
        peer_speed = sum(len(text.split()) for text in timed) / peer["seconds"]
        print(f"{'words per CPU-second':32}{speed:12,.0f}{peer_speed:12,.0f}   {speed / peer_speed:.0f} times")


if __name__ == "__main__":
    main()
