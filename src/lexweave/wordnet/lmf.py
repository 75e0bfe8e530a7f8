"""Reading WN-LMF, the Global WordNet Association's XML format."""

from collections.abc import Iterator
from dataclasses import fields
from typing import IO

from lxml import etree

from lexweave.errors import WordnetError
from lexweave.wordnet.records import Draft, Lexicon, Tables


def read_lexicons(file: IO[bytes]) -> Iterator[tuple[Lexicon, Tables]]:
    """Each whole lexicon in the file. Extensions are passed over, since they mean nothing without their base."""
    tags = "LexicalEntry", "Synset", "Lexicon", "LexiconExtension", "Extends"
    draft, base, found = Draft(), None, False
    for _, element in etree.iterparse(file, tag=tags, resolve_entities=False, no_network=True):
        if element.tag == "LexicalEntry":
            _read_entry(element, draft)
        elif element.tag == "Synset":
            _read_synset(element, draft)
        elif element.tag == "Extends":
            base = f"{element.get('id') or element.get('ref')}:{element.get('version')}"
        else:
            if element.tag == "Lexicon" and draft.senses:
                found = True
                yield Lexicon(*(element.get(field.name, "") for field in fields(Lexicon))), draft.tables()
            draft = Draft()
        element.clear()
    if not found:
        raise WordnetError(f"it only extends the wordnet {base}" if base else "it holds no lexicon with any senses")


def _read_entry(entry: etree._Element, draft: Draft) -> None:
    entry_id, lemma, letter = entry.get("id"), None, None
    for child in entry:
        if (tag := child.tag) == "Sense":
            sense_id = child.get("id")
            draft.senses.append((sense_id, entry_id, child.get("synset")))
            for relation in child:
                if relation.tag == "SenseRelation":
                    draft.relations.append((sense_id, relation.get("relType"), relation.get("target")))
        elif tag == "Lemma":
            lemma, letter = child.get("writtenForm"), child.get("partOfSpeech")
        elif tag == "Form":
            draft.forms.append((entry_id, child.get("writtenForm")))
    draft.entries.append((entry_id, lemma, letter))


def _read_synset(synset: etree._Element, draft: Draft) -> None:
    get, definition = synset.get, None
    synset_id = get("id")
    for child in synset:
        if (tag := child.tag) == "SynsetRelation":
            draft.relations.append((synset_id, child.get("relType"), child.get("target")))
        elif tag == "Definition" and not definition:
            definition = " ".join((child.text or "").split()) or None
    draft.synsets.append((synset_id, get("ili"), get("partOfSpeech"), definition, get("lexfile"), get("members")))
