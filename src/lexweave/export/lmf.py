"""Accepted work as WN-LMF 1.1: an extension of the base wordnet, or a lexicon of its own."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path

import polars as pl
from lxml import etree

from lexweave.errors import UsageError
from lexweave.export.report import Exported, growth_report
from lexweave.review.growth import Growth
from lexweave.review.records import INVERSES, Decision, Quotation, lmf_name
from lexweave.review.text import UNWRITABLE
from lexweave.wordnet.records import POS_LETTERS, Lexicon, wordnet_pos

_DC = "https://globalwordnet.github.io/schemas/dc/"
_HEAD = (  # wn compares both lines letter by letter
    '<?xml version="1.0" encoding="UTF-8"?>\n'
    '<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">\n'
)


def write_lmf(growth: Growth, lexicon: Lexicon, reviewers: Mapping[str, str], path: Path) -> Exported:
    """`reviewers` gives the name to publish for each decision's key; it may be empty."""
    base = growth.base.wordnet.lexicon
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_.-]*", lexicon.id) or lexicon.id == base.id:
        raise UsageError(f"{lexicon.id!r} cannot be the id. Give one of your own, of letters, digits and hyphens.")
    if not (growth.base.specifier or growth.additions):
        raise UsageError("Nothing has been accepted, and a lexicon cannot be empty. Decide with `lexweave review`.")
    resource = etree.Element("LexicalResource", nsmap={"dc": _DC})
    about = vars(lexicon) | {"url": lexicon.url or None}
    root = _child(resource, "LexiconExtension" if growth.base.specifier else "Lexicon", about)
    if growth.base.specifier:
        _child(root, "Extends", {"id": base.id, "version": base.version, "url": base.url or None})
    writer = _Writer(growth, lexicon.id, reviewers, root)
    writer.entries()
    writer.synsets()
    path.write_bytes(_HEAD.encode() + etree.tostring(resource, encoding="utf-8", pretty_print=True))
    counts = {
        "new synsets": len(root.findall("Synset")),
        "senses": len(root.findall("*/Sense")),
        "relations": len(growth.links),
    }
    report = growth_report(growth, counts)
    if not lexicon.license:
        report.warnings.append("The file names no licence. Give one with --license before you publish it.")
    return report


def id_part(lemma: str) -> str:
    """A lemma as part of an XML id. Different lemmas give different parts.

    >>> id_part("R&D unit")
    'R-26-D_unit'
    """
    return re.sub("[^A-Za-z0-9 ]", lambda found: f"-{ord(found[0]):x}-", lemma).replace(" ", "_")


def _child(parent: etree._Element, tag: str, attributes: Mapping[str, str | None], text: str = "") -> etree._Element:
    given = {name: UNWRITABLE.sub(" ", value) for name, value in attributes.items() if value is not None}
    element = etree.SubElement(parent, tag, {re.sub("^dc:", f"{{{_DC}}}", name): given[name] for name in given})
    element.text = UNWRITABLE.sub(" ", text) or None
    return element


def _quotations(parent: etree._Element, tag: str, quotations: Iterable[Quotation | None]) -> None:
    for quotation in dict.fromkeys(filter(None, quotations)):
        _child(parent, tag, {"dc:source": quotation.source}, quotation.text)


class _Writer:
    def __init__(self, growth: Growth, prefix: str, reviewers: Mapping[str, str], root: etree._Element) -> None:
        self.growth, self.prefix, self.reviewers, self.root = growth, prefix, reviewers, root
        self.members: dict[str, dict[str, str]] = defaultdict(dict)  # each synset's new senses, by lemma

    def _id(self, synset: str) -> str:
        return f"{self.prefix}-{synset}" if synset not in self.growth.base else synset

    def _credit(self, decision: Decision) -> dict[str, str | None]:
        return {"dc:contributor": self.reviewers.get(decision.key)}

    def entries(self) -> None:
        growth = self.growth
        senses: dict[tuple[str, str], dict[str, Decision]] = defaultdict(dict)
        for synset, added in growth.additions.items():
            old = () if added.new else growth.base.synset(synset).members
            for decision in added.decisions:
                pos = wordnet_pos((added.decisions[0] if added.new else decision).pos)
                for lemma in (decision.lemma, *decision.labels):
                    if lemma not in old:
                        senses[lemma, pos].setdefault(synset, decision)
        entries = growth.base.wordnet.tables.entries.filter(pl.col("lemma").is_in([lemma for lemma, _ in senses]))
        known = {(lemma, pos): name for name, lemma, pos in entries.select("id", "lemma", "pos").reverse().iter_rows()}
        for (lemma, pos), meanings in sorted(senses.items()):
            letter = POS_LETTERS.get(pos, "u")
            name = f"{self.prefix}-{id_part(lemma)}-{letter}"
            if (lemma, pos) in known:
                entry = _child(self.root, "ExternalLexicalEntry", {"id": known[lemma, pos]})
            else:
                entry = _child(self.root, "LexicalEntry", {"id": name})
                _child(entry, "Lemma", {"writtenForm": lemma, "partOfSpeech": letter})
            for synset, decision in meanings.items():
                self.members[synset][lemma] = sense_id = f"{name}-{synset}"
                sense = _child(entry, "Sense", {"id": sense_id, "synset": self._id(synset)} | self._credit(decision))
                if decision.joins and lemma == decision.lemma:
                    _quotations(sense, "Example", decision.examples)

    def synsets(self) -> None:
        growth = self.growth
        relations: dict[str, list[tuple[str, str, Decision]]] = defaultdict(list)
        for (source, relation, target), decision in sorted(growth.links.items()):
            relations[source].append((relation, target, decision))
            relations[target].append((INVERSES[relation], source, decision))
        for synset in sorted(growth.additions.keys() | relations.keys()):
            added = growth.additions.get(synset)
            if added and added.new:
                first = added.decisions[0]
                about = {
                    "id": self._id(synset),
                    "ili": "",
                    "partOfSpeech": POS_LETTERS.get(first.pos, "u"),
                    "members": " ".join(self.members[synset][lemma] for lemma in added.lemmas),
                    "lexfile": self._lexfile(synset),
                }
                element = _child(self.root, "Synset", about | self._credit(first))
            else:
                element = _child(self.root, "ExternalSynset", {"id": synset})
            _quotations(element, "Definition", [added.definition if added else None])
            for relation, target, decision in relations[synset]:
                about = {"relType": lmf_name(relation), "target": self._id(target)}
                _child(element, "SynsetRelation", about | self._credit(decision))
            makers = [decision for decision in added.decisions if not decision.joins] if added else []
            _quotations(element, "Example", (example for decision in makers for example in decision.examples))

    def _lexfile(self, synset: str) -> str | None:
        """The nearest hypernym's, unless that is the file of unique beginners."""
        base = self.growth.base
        nearest = next((above for above in self.growth.ancestors(synset) if above in base), None)
        lexfile = base.synset(nearest).lexfile if nearest else None
        return None if lexfile == "noun.Tops" else lexfile
