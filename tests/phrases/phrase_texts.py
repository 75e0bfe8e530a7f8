"""Small corpora with their tags given, so that no test depends on a tagger's guesses."""

import random

import lexweave

FILLERS = ["Anna/PROPN", "Ben/PROPN", "Cleo/PROPN", "Dan/PROPN", "Eve/PROPN", "Finn/PROPN", "Gus/PROPN"]


def build_tagged(folder, documents, lang="en", **options):
    """`documents` are lists of sentences of form/TAG or form/TAG/lemma."""
    lines = []
    for number, sentences in enumerate(documents):
        lines.append(f"# newdoc id = d{number}")
        for sentence in sentences:
            tokens = [token.split("/") for token in sentence.split()]
            for at, (form, tag, *lemma) in enumerate(tokens, 1):
                glued = at < len(tokens) and tokens[at][0] in ",."
                lines.append(
                    f"{at}\t{form}\t{(lemma or [form])[0]}\t{tag}\t_\t_\t_\t_\t_\t{'SpaceAfter=No' if glued else '_'}"
                )
            lines.append("")
    folder.mkdir(exist_ok=True)
    (folder / "text.conllu").write_text("\n".join(lines) + "\n", encoding="utf-8")
    return lexweave.build(folder / "project", folder / "text.conllu", lang=lang, **options)


def scattered(phrases, documents=6):
    """Each phrase as often as its count says, in sentences that all differ, dealt out over the documents."""
    chance, sentences = random.Random(0), []
    for phrase, count in phrases.items():
        for _ in range(count):
            sentences.append(f"{chance.choice(FILLERS)} {len(sentences)}/NUM :/PUNCT {phrase} ./PUNCT")
    return [sentences[start::documents] for start in range(documents)]


def joined(first, second, tag="NOUN"):
    return f"{first}/{tag} and/CCONJ {second}/{tag}"
