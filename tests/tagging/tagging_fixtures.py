"""Helpers, and small made-up treebanks in languages for which no tagger ships."""

import random

import polars as pl

from lexweave.corpus.document import Document, Tagged
from lexweave.corpus.tags import GLUED, OPENING, SPACED, TAGS
from lexweave.tagging.load import load_tagger

# The nouns of each language fall into two groups, and a list stays within one.
LANGUAGES = {
    "nl": {
        "DET": "de een",
        "NOUN": ["kat hond geit koe muis eend", "appel peer pruim kers druif meloen"],
        "ADJ": "kleine grote oude mooie",
        "VERB": "ziet zoekt tekent koopt",
        "PROPN": "Anna Pieter Sanne Joris",
        "CCONJ": "en",
    },
    "ru": {
        "DET": "этот тот",
        "NOUN": ["кот пёс волк заяц медведь ёж", "лимон персик банан абрикос арбуз гранат"],
        "ADJ": "большой старый новый красивый",
        "VERB": "видит ищет рисует помнит",
        "PROPN": "Анна Пётр Ольга Иван",
        "CCONJ": "и",
    },
}

GERMAN = """Als der Winter kam, zogen die Kraniche nach Süden, und auf dem See wurde es still. Die Fischer holten ihre
Boote aus dem Wasser, flickten Netze und warteten darauf, dass sich eine feste Eisdecke bildete. Im Dorf erzählte man
sich abends Geschichten von früher, die mit jedem Jahr länger wurden. Niemand wusste genau, wer sie erfunden hatte, aber
alle Kinder kannten das Ende. Erst wenn im März wieder Regen fiel, kehrte auch Leben zurück: Frösche quakten zwischen
Schilfhalmen, Händler brachten Saatgut, Werkzeug oder Stoffe, während Großmütter vor ihren Häusern Wolle kämmten. Später
öffnete sogar jene kleine Bäckerei neben unserer Schule, deren Besitzer monatelang verreist gewesen war. Sein Kuchen
schmeckte herrlich, obwohl Zucker damals teuer blieb. Deshalb sparten viele Familien fleißig für den nächsten Sonntag,
besuchten Verwandte, spielten Karten, sangen Lieder und freuten sich über wärmere Nächte."""


def made_up_sentences(lang, count, seed):
    """Sentences of (form, tag), each a name, a verb and a list of three nouns."""
    words, chance = LANGUAGES[lang], random.Random(seed)

    def some(tag, share=1.0):
        return [(chance.choice(words[tag].split()), tag)] if chance.random() < share else []

    for _ in range(count):
        first, second, third = ((noun, "NOUN") for noun in chance.sample(chance.choice(words["NOUN"]).split(), 3))
        start = [*some("PROPN"), *some("VERB"), *some("DET", 0.6), *some("ADJ", 0.5), first, (",", "PUNCT")]
        yield [*start, *some("ADJ", 0.3), second, *some("CCONJ"), *some("DET", 0.3), third, (".", "PUNCT")]


def as_text(sentences):
    return "\n".join("".join(" " * (tag != "PUNCT") + form for form, tag in words).strip() for words in sentences)


def as_conllu(sentences):
    lines = []
    for words in sentences:
        for at, (form, tag) in enumerate(words, 1):
            glued = at < len(words) and words[at][1] == "PUNCT"
            lines.append(f"{at}\t{form}\t{form}\t{tag}\t_\t_\t_\t_\t_\t{'SpaceAfter=No' if glued else '_'}")
        lines.append("")
    return "\n".join(lines) + "\n"


def as_tagged(sentences):
    rows = [
        (0, form, None, TAGS.index(tag), GLUED if tag == "PUNCT" else SPACED if at else OPENING)
        for words in sentences
        for at, (form, tag) in enumerate(words)
    ]
    schema = {"document": pl.UInt32, "form": pl.String, "lemma": pl.String, "tag": pl.UInt8, "before": pl.UInt8}
    return Tagged([Document("")], pl.DataFrame(rows, schema, orient="row"))


def rows_of(tokens):
    """Each token as (form, lemma, tag name, what stands before it)."""
    return [(form, lemma, TAGS[tag], before) for form, lemma, tag, before in tokens.types[tokens.ids].rows()]


def tag_text(text, lang="en", choice=None):
    return rows_of(load_tagger(lang, choice).tag([Document(text)]))
