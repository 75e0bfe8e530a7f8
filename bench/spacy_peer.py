"""The peer's half of tagging.py, run by an interpreter that has spaCy. Reads a JSON request and prints JSON."""

import json
import sys
import time

import spacy

request = json.load(sys.stdin)
nlp = spacy.load(request["model"], exclude=["ner", "senter"])

# Its English tags depend on the parse, so it keeps the parser for accuracy and is timed without it.
tagged = [
    [[(token.text, token.lemma_, token.pos_) for token in parse if not token.is_space] for parse in nlp.pipe(texts)]
    for texts in request["treebanks"]
]
with nlp.select_pipes(disable=["parser"]):
    start = time.process_time()
    for _ in nlp.pipe(request["timed"], batch_size=32):
        pass
    seconds = time.process_time() - start
json.dump({"tagged": tagged, "seconds": seconds}, sys.stdout)
