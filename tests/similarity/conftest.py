"""A small made-up corpus, built with its own tags and without any."""

import random

import pytest

import lexweave

CATEGORIES = {
    "animals": ("mouse rat rabbit hamster squirrel vole", "furry wild hungry", "feed chase catch", "forest cage"),
    "devices": ("mouse keyboard joystick trackball printer scanner", "wireless cheap new", "plug buy fix", "desk shop"),
    "trees": ("oak birch maple pine elm beech", "tall leafy ancient", "plant fell prune", "park valley"),
    "ills": (
        "tumor tumour infection inflammation hypertension hypotension",
        "acute severe chronic",
        "treat detect cure",
        "clinic ward",
    ),
}
STATED = [
    "doctors/NOUN use/VERB computed/ADJ tomography/NOUN (/PUNCT CT/NOUN )/PUNCT in/ADP {place}/NOUN",
    "the/DET National/PROPN Office/PROPN for/ADP Nature/PROPN and/CCONJ Soil/PROPN (/PUNCT NONS/PROPN )/PUNCT",
    "they/PRON fear/VERB multiple/ADJ sclerosis/NOUN (/PUNCT MS/NOUN )/PUNCT in/ADP {place}/NOUN",
    "we/PRON see/VERB MS/NOUN (/PUNCT mitral/ADJ stenosis/NOUN )/PUNCT in/ADP {place}/NOUN",
    "nurses/NOUN read/VERB the/DET x-ray/NOUN in/ADP {place}/NOUN",
    "nurses/NOUN read/VERB the/DET xray/NOUN in/ADP {place}/NOUN",
    "we/PRON test/VERB the/DET IL-12/NOUN in/ADP {place}/NOUN",
    "we/PRON test/VERB the/DET IL-1-2/NOUN in/ADP {place}/NOUN",
    "we/PRON test/VERB the/DET IL-13/NOUN in/ADP {place}/NOUN",
    "we/PRON scan/VERB the/DET spinal/ADJ cord/NOUN in/ADP {place}/NOUN",
]
LEMMAS = {"is": "be"}
ONCE = [
    "we/PRON treat/VERB the/DET acute/ADJ inflamation/NOUN in/ADP clinic/NOUN",
    "a/DET tumor/NOUN is/AUX a/DET severe/ADJ growth/NOUN",
    "the/DET chronic/ADJ infection/NOUN is/AUX a/DET problem/NOUN",
]


def tagged_documents():
    """Documents of sentences of (form, tag). Each keeps to one category, and a number keeps sentences distinct."""
    draw, documents = random.Random(0), []
    for number in range(80):
        name = list(CATEGORIES)[number % 4]
        nouns, adjectives, verbs, places = (part.split() for part in CATEGORIES[name])
        lines = []
        for _ in range(15):
            (a, b, c), verb, place = draw.sample(nouns, 3), draw.choice(verbs), draw.choice(places)
            lines.append(f"we/PRON {verb}/VERB the/DET {draw.choice(adjectives)}/ADJ {a}/NOUN in/ADP {place}/NOUN")
            lines.append(f"we/PRON {verb}/VERB {a}/NOUN ,/PUNCT {b}/NOUN and/CCONJ {c}/NOUN")
        if name == "ills":
            lines += [line.format(place=draw.choice(places)) for line in STATED] + ONCE * (number == 3)
        ends = [f" on/ADP {number * 100 + at}/NUM ./PUNCT" for at in range(len(lines))]
        documents.append(
            [[token.split("/") for token in "".join(pair).split()] for pair in zip(lines, ends, strict=True)]
        )
    return documents


@pytest.fixture(scope="package")
def tagged(tmp_path_factory):
    folder, lines = tmp_path_factory.mktemp("tagged"), []
    for number, sentences in enumerate(tagged_documents()):
        lines.append(f"# newdoc id = {number}")
        for sentence in sentences:
            lines += [
                f"{at}\t{form}\t{LEMMAS.get(form, form)}\t{tag}\t_\t_\t_\t_\t_\t_"
                for at, (form, tag) in enumerate(sentence, 1)
            ] + [""]
    (folder / "corpus.conllu").write_text("\n".join(lines) + "\n", encoding="utf-8")
    (folder / "terms.txt").write_text("spinal cord\ncomputed tomography\n", encoding="utf-8")
    return lexweave.build(folder / "project", [folder / "corpus.conllu"], terms=folder / "terms.txt", workers=1)


@pytest.fixture(scope="package")
def untagged(tmp_path_factory):
    texts = ["\n\n".join(" ".join(form for form, _ in each) for each in document) for document in tagged_documents()]
    return lexweave.build(tmp_path_factory.mktemp("untagged") / "project", texts=texts, tagger="none", workers=1)


@pytest.fixture(scope="package")
def wordnet_file(tmp_path_factory):
    """The categories under one hypernym each, with tumor and tumour, and mouse and rat, as synonyms."""
    synsets = {name: ([name], None) for name in CATEGORIES}
    for name, (nouns, *_) in CATEGORIES.items():
        synsets |= {f"{name}-{noun}": ([noun], name) for noun in nouns.split()}
    synsets["ills-tumor"][0].append("tumour")
    synsets["animals-mouse"][0].append("rat")
    synsets["trees-birch"] = (["birch"], "trees-oak")
    synsets["trees-pine"] = (["pine"], None)
    entries = "".join(
        f'<LexicalEntry id="e-{key}-{lemma}"><Lemma writtenForm="{lemma}" partOfSpeech="n"/>'
        f'<Sense id="s-{key}-{lemma}" synset="{key}"/></LexicalEntry>'
        for key, (lemmas, _) in synsets.items()
        for lemma in lemmas
    )
    relation = '<SynsetRelation relType="hypernym" target="{}"/>'.format
    body = "".join(
        f'<Synset id="{key}" ili="" partOfSpeech="n">{relation(parent) if parent else ""}</Synset>'
        for key, (_, parent) in synsets.items()
    )
    path = tmp_path_factory.mktemp("wordnet") / "net.xml"
    lexicon = '<Lexicon id="toy" label="Toy" language="en" email="" license="" version="1">'
    path.write_text(f"<LexicalResource>{lexicon}{entries}{body}</Lexicon></LexicalResource>", encoding="utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LEXWEAVE_CACHE", str(path.parent / "cache"))
        yield path
