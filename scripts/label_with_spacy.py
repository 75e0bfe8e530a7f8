"""Tag a sample of paragraphs with a spaCy model, as training text for train_tagger.py. Needs only spaCy.

    python scripts/label_with_spacy.py en_core_web_sm 2600000 en.jsonl enwiki.jsonl:2:40000 simplewiki.jsonl:1:14000

A corpus is PATH:EACH:MOST, for JSON Lines with a `text` field, of which EACH paragraphs a document and MOST in all are
drawn. The output has a line a paragraph: a list of [form, universal tag, the model's own tag, space after].
"""

import argparse
import json
import random
from pathlib import Path

import spacy


def sample(corpus: str) -> list[str]:
    path, each, most = corpus.rsplit(":", 2)
    chance, drawn = random.Random(1), []
    with Path(path).open(encoding="utf-8") as lines:
        for line in lines:
            paragraphs = [text for text in json.loads(line)["text"].split("\n") if 8 < len(text.split()) < 400]
            drawn += chance.sample(paragraphs, min(len(paragraphs), int(each)))
    random.Random(1).shuffle(drawn)
    return drawn[: int(most)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("model")
    parser.add_argument("tokens", type=int)
    parser.add_argument("output", type=Path)
    parser.add_argument("corpora", nargs="+")
    arguments = parser.parse_args()

    paragraphs = [text for corpus in arguments.corpora for text in sample(corpus)]
    random.Random(2).shuffle(paragraphs)
    nlp = spacy.load(arguments.model, exclude=["parser", "ner", "senter", "lemmatizer"])
    written = 0
    with arguments.output.open("w", encoding="utf-8") as output:
        for parse in nlp.pipe(paragraphs, batch_size=32):
            print(json.dumps([[t.text, t.pos_, t.tag_, bool(t.whitespace_)] for t in parse]), file=output)
            written += len(parse)
            if written > arguments.tokens:
                break


if __name__ == "__main__":
    main()
