"""Add a small project in today's format, for every later release to open. Run this once for each new format.

PYTHONPATH=tests python tests/formats/make_project.py tests/formats/NAME
"""

import shutil
import sys
from pathlib import Path

from reviewing import mini, new_sense, proposal, relation, store
from toy_corpus import documents

import lexweave
from lexweave import Edit


def make(folder):
    project, wordnet = lexweave.build(folder, texts=[record["text"] for record in documents(60)]), mini()
    hypernyms = {"hamster": "rodent", "heron": "bird", "printer": "device", "truck": "machine", "stork": "bird"}
    proposals = [proposal(wordnet, word, ("hypernym", above)) for word, above in hypernyms.items()]
    store(project, wordnet, *proposals, new_sense(wordnet, "keyboard", "modem"), relation(wordnet, "sieve", "machine"))

    def decide(word, status, edit=None):
        project.decide(project.find_key(word), status, edit, author="first")

    decide("hamster", "accept")
    decide("heron", "accept", Edit(synset="animal", labels=["Reiher"], definition="a wader", examples=["Herons fly."]))
    decide("printer", "reject")
    decide("truck", "defer")
    decide("mouse", "accept")
    decide("sieve", "accept")
    project.add_entry("R&D café", edit=Edit(synset="device"), author="second", note="by hand")
    project.decide_pair("lorry", "van", "accept", author="second")
    senses = project.word("mouse").senses()
    device = next(sense.number for sense in senses if "keyboard" in sense.members)
    project.edit_senses("mouse", "rename", device, label="pointer", author="second")
    project.edit_senses("mouse", "prune", device, members=["keyboard"], author="second")
    decide("stork", "reject")
    project.undo(author="first")
    for derived in "tables", "cache":
        shutil.rmtree(folder / derived, ignore_errors=True)
    for lock in "build.lock", "proposals/lock":
        (folder / lock).unlink(missing_ok=True)


if __name__ == "__main__":
    make(Path(sys.argv[1]))
