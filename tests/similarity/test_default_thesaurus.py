import polars as pl
import pytest
from toy_corpus import FIELDS

import lexweave
from lexweave.errors import UsageError
from lexweave.graph.network import Network
from lexweave.senses import candidates, induction
from lexweave.similarity import signals, thesaurus


@pytest.mark.parametrize("field", FIELDS)
def test_the_nearest_words_are_of_the_same_field(toy, field):
    kind, nouns = FIELDS[field][0], FIELDS[field][1].split()
    assert set(toy.word(nouns[2], "NOUN").similar(4)["other"]) <= {kind, *nouns}


def test_the_tables_rank_from_one_by_falling_score(toy):
    for name in "similar", "synonyms":
        table = toy.table(name)
        assert table.columns[:5] == ["word", "pos", "other", "rank", "score"]
        assert (table["word"] != table["other"]).all() and table["score"].is_between(0, 1).all()
        for _, rows in table.group_by("word", "pos"):
            assert rows["rank"].to_list() == list(range(1, rows.height + 1))
            assert rows["score"].is_sorted(descending=True)


def test_a_class_is_told_from_a_sister(toy):
    relations = dict(toy.word("heron").similar().select("other", "relation").rows())
    assert relations["bird"] == "hypernym"
    assert relations["swan"] not in ("hypernym", "hyponym", "synonym")
    with pytest.raises(UsageError, match="Choose one of"):
        toy.word("heron").similar(relation="cousin")


def test_a_comparison_says_why_with_sentences(toy):
    comparison = toy.word("heron").compare(toy.word("swan"))
    context = comparison.shared().row(0, named=True)
    assert [sentence.target.rstrip("s") for sentence in comparison.examples(context)] == ["heron", "swan"]
    assert all("heron" in sentence.text and "swan" in sentence.text for sentence in comparison.sentences())
    only_heron, only_plum = toy.word("heron").compare(toy.word("plum")).distinct(30)
    assert "~ in marsh" in only_heron["phrase"] and "~ in orchard" in only_plum["phrase"]


def test_collocations_and_definitions(toy):
    modifiers = toy.word("plum").collocations().filter(pl.col("slot") == "modifier")
    assert set(modifiers["other"]) <= set(FIELDS["kitchen"][2].split()) and modifiers.height > 1
    assert all(sentence.text.endswith(" fruit.") for sentence in toy.word("plum").definitions())
    assert toy.word("plum").definitions()


def test_a_parse_is_used_instead_of_patterns(tmp_path):
    """The object stands before its verb here, where no English pattern looks for it."""
    sentence = "1 {} _ NOUN _ _ 3 obj _ _\n2 {} _ PRON _ _ 3 nsubj _ _\n3 {} _ VERB _ _ 0 root _ _\n\n"
    sentence = sentence.replace(" ", "\t")
    pairs = [("bread", "eat"), ("cake", "eat"), ("tea", "drink"), ("milk", "drink")]
    path = tmp_path / "parsed.conllu"
    path.write_text(
        "".join(sentence.format(n, who, v) for n, v in pairs for who in ("I", "we", "you", "they")), "utf-8"
    )
    assert lexweave.build(tmp_path / "project", path).word("bread").collocations()["phrase"].to_list() == ["eat bread"]


def test_the_shipped_models_were_fitted_on_these_signals():
    assert Network.load(thesaurus.MODEL).inputs == signals.SIGNALS
    assert Network.load(induction.MODEL).inputs == candidates.SIGNALS
