"""A miniature wordnet for the words of `toy_corpus`, as concepts and as a WN-LMF file.

It lacks ferret, scanner, pelican, forklift, melon and post office; and it has crane only as a bird.
"""

from dataclasses import replace
from xml.sax.saxutils import escape, quoteattr

from lexweave.wordnet import Concept, Lexicon, wordnet_from_concepts

MISSING = {"ferret": "animal", "scanner": "device", "pelican": "bird", "forklift": "machine", "melon": "fruit"}
_TREE = {
    "entity": "organism artifact food",
    "organism": "animal bird",
    "artifact": "device machine",
    "food": "fruit",
    "animal": "mouse rat rabbit hamster squirrel cat dog",
    "device": "mouse.2 keyboard printer monitor joystick modem speaker",
    "bird": "crane heron stork duck swan eagle gull",
    "machine": "bulldozer excavator tractor truck drill",
    "fruit": "apple pear plum cherry peach banana lemon",
}
_SYNONYMS = {"dog": ["hound"], "truck": ["lorry"], "animal": ["beast"]}


def synset_id(name):
    """Such as "toy-dog-n"; the computer's mouse is "mouse.2"."""
    return f"toy-{name}-n"


def concepts(*, complete=False, hierarchy=True):
    """With `complete`, the missing words are there too."""
    parents = {"entity": None} | {child: parent for parent, children in _TREE.items() for child in children.split()}
    found = [
        Concept(
            synset_id(name),
            [name.partition(".")[0], *_SYNONYMS.get(name, [])],
            definition=f"a kind of {parent}" if parent else "whatever there is",
            relations=[("hypernym", synset_id(parent))] if parent else [],
            ili=f"i{number}",
        )
        for number, (name, parent) in enumerate((parents | (MISSING if complete else {})).items(), 1)
    ]
    return found if hierarchy else [replace(concept, relations=[]) for concept in found]


def toy_wordnet(**options):
    return wordnet_from_concepts(Lexicon("toy", "1", "Toy wordnet", "en"), concepts(**options))


def write_wordnet(path, synsets=None, *, language="en", version="1"):
    """A file that `wn.add` loads too."""
    synsets = concepts() if synsets is None else synsets
    senses, relations = {}, {concept.id: list(concept.relations) for concept in synsets}
    for concept in synsets:
        for member in concept.members:
            senses.setdefault(member, []).append(concept.id)
        for kind, target in concept.relations:
            relations[target] += [("hyponym", concept.id)] * (kind == "hypernym")
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">',
        '<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">',
        f'<Lexicon id="toy" label="Toy wordnet" language="{language}" email="toy@example.org" license="MIT" '
        f'version="{version}">',
    ]
    for number, (lemma, ids) in enumerate(senses.items()):
        lines.append(f'<LexicalEntry id="toy-e{number}"><Lemma writtenForm={quoteattr(lemma)} partOfSpeech="n"/>')
        lines += ['<Form writtenForm="mice"/>'] * (lemma == "mouse")
        lines += [f'<Sense id="toy-e{number}-{at}" synset="{id}"/>' for at, id in enumerate(ids)]
        lines.append("</LexicalEntry>")
    for concept in synsets:
        lines.append(f'<Synset id="{concept.id}" ili="{concept.ili or ""}" partOfSpeech="n">')
        lines += [f"<Definition>{escape(concept.definition)}</Definition>"] if concept.definition else []
        lines += [f'<SynsetRelation relType="{kind}" target="{target}"/>' for kind, target in relations[concept.id]]
        lines.append("</Synset>")
    path.write_text("\n".join([*lines, "</Lexicon>", "</LexicalResource>"]), encoding="utf-8")
    return path
