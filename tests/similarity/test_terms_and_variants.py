import polars as pl
import pytest

from lexweave.extraction.quoting import quote
from lexweave.similarity.abbreviations import full_forms
from lexweave.similarity.spelling import misspelt, spelled_alike, squeezed
from lexweave.similarity.terms import _below_longer, best_definitions
from lexweave.similarity.variants import KINDS, all_variants


def vocabulary(*words):
    """The first word is common, and the others occur once."""
    frame = pl.DataFrame({"word": words}).with_row_index("id").with_columns(pos=pl.lit("NOUN"), known=pl.col("id") == 0)
    count = 1 + 999 * pl.col("known")
    return frame.with_columns(frequency=count, documents=count, plain=squeezed(pl.col("word")))


@pytest.mark.parametrize(
    ("lang", "word", "other", "kind"),
    [
        ("en", "color", "colour", "spelling"),
        ("en", "health care", "Healthcare", "spacing"),
        ("en", "COVID-19", "covid 19", "spacing"),
        ("en", "Crohn's disease", "Crohn disease", "spelling"),
        ("en", "café", "cafe", "spelling"),
        ("de", "Photographie", "Fotografie", "spelling"),
        ("de", "Fluss", "Fluß", "spelling"),
        ("xx", "e-mail", "email", "spacing"),
        ("en", "four", "for", None),
        ("en", "poet", "pet", None),
        ("en", "filling", "filing", None),
        ("en", "type 1", "type 2", None),
        ("en", "IL-12", "IL-1-2", None),
        ("en", "v1.5", "v15", None),
        ("en", "B12", "B1 2", None),
        ("en", "C++", "C", None),
        ("de", "Mutter", "Mütter", None),
    ],
)
def test_spellings_that_could_be_one_word(lang, word, other, kind):
    assert spelled_alike(vocabulary(word, other), lang)["kind"].to_list() == ([kind] if kind else [])


@pytest.mark.parametrize(
    ("word", "other", "slip"),
    [
        ("language", "langauge", True),
        ("department", "deparment", True),
        ("marriage", "marrriage", True),
        ("osteoporosis", "osteoperosis", True),
        ("hypertension", "hypotension", False),
        ("dysphagia", "dysphasia", False),
        ("abduction", "adduction", False),
        ("desert", "dessert", False),
        ("protein12", "protein112", False),
    ],
)
def test_slips_and_different_words(word, other, slip):
    assert misspelt(vocabulary(word, other), "en").height == slip


@pytest.mark.parametrize(
    ("short", "text", "full"),
    [
        ("NINDS", "the National Institute of Neurological Disorders and Stroke", "National Institute of"),
        ("UTIs", "some urinary tract infections", "urinary"),
        ("FGF23", "is fibroblast growth factor 23", "fibroblast"),
        ("FGF2", "is fibroblast growth factor 23", None),
        ("AB", "a very long way from any second word with b", None),
    ],
)
def test_full_forms(short, text, full):
    assert full_forms(pl.Series([short]), pl.Series([text]))[0] == (full and text[text.index(full) :])


def test_variants_lead_both_ways(tagged):
    def found(word):
        return tagged.variants(word).select("variant", "kind", "ambiguous").rows()

    assert found("tumour") == [("tumor", "spelling", False)] and found("tumor") == [("tumour", "spelling", False)]
    assert found("xray") == [("x-ray", "spacing", False)]
    assert found("inflammation") == [("inflamation", "misspelling", False)]
    assert found("inflamation") == [("inflammation", "correct form", False)]
    assert found("computed tomography") == [("CT", "abbreviation", False)]
    assert found("NONS") == [("National Office for Nature and Soil", "full form", False)]
    assert set(found("MS")) == {("multiple sclerosis", "full form", True), ("mitral stenosis", "full form", True)}
    assert found("hypertension") == found("IL-12") == found("oak") == []
    assert set(all_variants(tagged.snapshot)["kind"]) == set(KINDS)


def test_abbreviations_need_no_tags(untagged):
    assert untagged.variants("CT")["variant"].to_list() == ["computed tomography"]


def test_a_well_formed_compound_is_no_slip():
    words = vocabulary("Tierpark", "Tigerpark", "Tierprak", "Tiger", "Park")
    words = words.with_columns(known=~pl.col("id").is_in([1, 2]))
    assert misspelt(words, "de").select("id", "other").rows() == [(0, 2)]


def test_terms_have_variants_and_definitions(tagged):
    terms = tagged.terms(None)
    assert terms["score"].is_sorted(descending=True) and set(terms["pos"]) <= {"NOUN", "PROPN"}
    rank = {term: place for place, term in enumerate(terms["term"])}
    assert rank["trackball"] < rank["park"] and "spinal cord" in rank and "cord" not in rank
    growth = terms.filter(pl.col("term").is_in(["tumor", "tumour"]))
    assert growth.height == 1 and {growth["term"][0], *growth["variants"][0]} == {"tumor", "tumour"}
    defining = quote(tagged.snapshot, best_definitions(tagged.snapshot, [tagged.word("tumor").entry.id]))
    assert [sentence.text[:26] for sentence in defining] == ["a tumor is a severe growth"]
    assert terms.filter(term="infection")["definition"][0] is None
    assert set(tagged.terms(pos="ADJ")["pos"]) == {"ADJ"}


def test_nothing_is_key_against_the_same_text(tagged, untagged):
    assert tagged.terms(reference=tagged.path).is_empty()
    assert "spinal cord" in tagged.terms(reference=untagged)["term"] and "trackball" in untagged.terms()["term"]


def test_a_phrase_seen_mostly_inside_a_longer_one_ranks_below_it():
    keys = ["blood cell", "red blood cell", "red blood cell count", "blood"]
    terms = pl.DataFrame({"key": keys, "frequency": [100, 90, 60, 900], "score": [9.0, 8.0, 2.0, 7.0]})
    scores = _below_longer(terms.with_row_index("id").with_columns(compound=pl.col("id") < 3)).sort("id")["score"]
    assert scores[0] < scores[1] < scores[2] == 2 and scores[3] == 7
