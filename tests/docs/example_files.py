"""The files and projects that the manual's examples speak of, in miniature."""

import gzip
import json
import lzma
import random

from toy_corpus import FIELDS, documents
from toy_wordnet import concepts, synset_id, write_wordnet

import lexweave
from lexweave.wordnet import Concept


def _fields(*lines):
    """Each line is a field of `toy_corpus`, with | between its parts."""
    return {line.split()[0]: tuple(part.strip() for part in line.split("|")) for line in lines}


_THERAPY = "therapy | gene_therapy stem_cell_transplant surgery dialysis genetic_engineering | new safe | tried treated"
GENERAL = _fields(
    "tree | oak birch maple elm | tall big large | planted felled | bloom sway | forest park",
    "instrument | violin cello guitar bass | loud quiet | played tuned | ring hum | hall studio",
    "food | bread butter tea orange salt | warm purple | bought served | spoil cool | shop bakery",
    "season | spring summer autumn winter | long short | enjoyed awaited | begin end | valley village",
    "sight | car pedestrian father rock colour | fast slow | noticed passed | stop wait | street town",
    f"{_THERAPY} | help treat | clinic ward",
)
MEDICAL = _fields(
    "disease | gestational_diabetes cone_dystrophy diabetes cancer asthma | chronic mild | cured studied "
    "| spread return | lung blood",
    "enzyme | dehydrogenase kinase lipase MRI | active stable | isolated measured | react decay | cell tissue",
    "organ | kidney liver bladder spleen | healthy swollen | examined scanned | swell shrink | body abdomen",
    f"{_THERAPY} | help treat | clinic ward",
)
_UNKNOWN = {"gene therapy", "stem cell transplant", "gestational diabetes", "cone dystrophy", "dehydrogenase", "elm"}
_DISEASE = "oewn-14093842-n"


def _concepts():
    found = {concept.id: concept for concept in concepts()}
    for kind, nouns, *_ in [*(GENERAL | MEDICAL).values(), ("disease", "eye_disease")]:
        parent = _DISEASE if kind == "disease" else synset_id(kind)
        found.setdefault(parent, Concept(parent, [kind], relations=[("hypernym", synset_id("entity"))]))
        for noun in nouns.split():
            if (lemma := noun.replace("_", " ")) not in _UNKNOWN:
                found[synset_id(noun)] = Concept(synset_id(noun), [lemma], relations=[("hypernym", parent)])
    for word, synonym in ("duck", "swan"), ("truck", "tractor"), ("apple", "pear"), ("modem", "printer"):
        found[synset_id(word)].members.append(synonym)
    return list(found.values())


def _wordnet(path, version):
    later = [synset_id("cat"), synset_id("plum")] * (version == "2023")
    write_wordnet(path, [concept for concept in _concepts() if concept.id not in later], version=version)
    path.write_text(path.read_text(encoding="utf-8").replace('id="toy"', 'id="oewn"'), encoding="utf-8")
    return path


def _lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def _german():
    choose = random.Random(0).sample
    for _ in range(60):
        first, second, third = choose(["Auto", "Schiff", "Fahrrad", "Boot", "Flugzeug", "Schloss", "Haus"], 3)
        yield f"Wir haben heute das {first}, das {second} und das {third} gesehen. Das {first} ist nicht sehr groß."


def write_wordnets(folder):
    """Stand-ins for two releases of Open English WordNet."""
    return [_wordnet(folder / f"oewn-{version}.xml", version) for version in ("2023", "2024")]


def write_files(folder, wordnet):
    medical = list(documents(48, fields=MEDICAL))
    files = {
        "corpus/general.jsonl": _lines([*documents(150, 1), *documents(60, 2, GENERAL)]),
        "corpus/birds.jsonl": _lines(documents(15, 3, {"birds": FIELDS["birds"]})),
        "corpus/screw.jsonl": _lines([{"title": "Screw", "text": "She knows the nuts and bolts of the trade."}]),
        "corpus/work.txt": "Teaching is her bread and butter. Farming was his bread and butter.",
        "corpus/drafts.txt": "The heron is only a draft.",
        "corpus/old.txt": "The stork is an old story.",
        "more/new.txt": "The swan is a new story.",
        "medquad.jsonl": _lines(medical),
        **{f"answers/{record['id']}.txt": record["text"] for record in medical},
        "klexikon.jsonl": _lines({"text": text} for text in _german()),
        "rows.jsonl": _lines([{"id": 1, "word": "crane", "left": "The", "target": "crane", "right": "flew off."}]),
        "pairs.csv": "cat,dog,9\nrat,hamster,8\noak,elm,7\ncat,printer,1\nplum,truck,0\n",
        "idioms.txt": "safe and sound\n",
        "held-out.tsv": "word\ncat\ndog\nplum\noak\n",
        "tagged-words.tsv": "word\tpos\ntreat\tVERB\nhelp\tVERB\nsurgery\tNOUN\nclinic\tNOUN\n",
        "nouns.txt": "cat\nplum\n",
        "nouns.tsv": "word\nmouse\ncrane\n",
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    (folder / "texte").mkdir()
    (folder / "texte" / "1.jsonl.gz").write_bytes(gzip.compress(_lines({"inhalt": t} for t in _german()).encode()))
    (folder / "wordnet.xml").write_bytes(wordnet.read_bytes())
    (folder / "oewn-2024.xml.xz").write_bytes(lzma.compress(wordnet.read_bytes()))


def build_projects(folder):
    """`health` is newly built. `wiki` has proposals, a sheet of them, and a few decisions."""
    lexweave.build(folder / "health", folder / "medquad.jsonl")
    wiki = lexweave.build(folder / "wiki", folder / "corpus")
    wiki.propose("oewn:2024")
    wiki.decide(wiki.find_key("gene therapy"), "accept")
    wiki.edit_senses("crane", "rename", 1, label="wader")
    wiki.write_sheet(folder / "batch.csv")
