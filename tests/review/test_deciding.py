import pytest
from reviewing import mini, new_sense, proposal, propose, propose_concepts, relation, store
from toy_corpus import write_corpus

import lexweave
from lexweave.api.review import Edit, Filter, Verdict
from lexweave.errors import ConflictError, DecisionError, UsageError
from lexweave.review.accepted import accepted_concepts
from lexweave.review.queue import Progress
from lexweave.review.records import Quotation

HAMSTER, HERON, DIGGER = (f"new word|{word}|NOUN" for word in ("hamster", "heron", "digger"))


def words(project, **where):
    return project.queue(Filter(**where)).rows["word"].to_list()


def outline(project):
    return [(depth, lemmas[0]) for depth, lemmas in project.concept_tree()[0].select("depth", "lemmas").iter_rows()]


def test_the_queue_filters_pages_and_counts(project):
    assert words(project) == ["hamster", "heron", "digger", "mouse", "monitor"]
    assert words(project, flag="name") == ["Anna"]
    assert words(project, kind="new-word", min_confidence=0.7) == ["hamster", "heron"]
    assert words(project, text="ER", relation="hypernym", synset="mini-bird") == ["heron"]
    project.decide(HAMSTER, "accept")
    project.decide(HERON, "defer")
    page = project.queue(offset=1, limit=1)
    assert (page.rows["word"].to_list(), page.total) == (["mouse"], 3)
    assert page.progress == Progress(pending=3, accepted=1, rejected=0, deferred=1, covered=0, flagged=1)
    assert words(project, status="decided") == ["heron", "hamster"]
    for wrong in Filter(status="done"), Filter(kind="word"), Filter(min_confidence=80):
        with pytest.raises(UsageError):
            project.queue(wrong)


def test_a_proposal_comes_with_its_surroundings_and_sentences(project):
    project.add_entry("gerbil", edit=Edit(synset="rodent"))
    item = project.proposal(HAMSTER)
    assert [place.synset.id for place in item.places] == ["mini-rodent", "mini-animal"]
    assert [synset.name for synset in item.target.path] == ["entity", "animal"]
    assert [synset.name for synset in item.target.hyponyms] == ["gerbil", "mouse", "rat"]
    sentences = project.proposal_sentences(item, 3)
    assert len(sentences) == 3
    assert all("hamster" in sentence.target and " rats" in sentence.text for sentence in sentences)
    sense = project.proposal(project.find_key("mouse"))
    assert [synset.id for synset in sense.existing] == ["mini-mouse"]
    assert {sentence.fields["field"] for sentence in project.proposal_sentences(sense)} == {"computers"}
    assert [synset.name for synset in project.search_synsets("gerb")] == ["gerbil"]


def test_edits_build_on_the_last_decision_and_quote_only_on_request(project):
    project.decide(HAMSTER, "accept", Edit(places=[2], lemma=" golden\nhamster "))
    item = project.proposal(HAMSTER)
    assert (item.lemma, item.chosen[0].rank, item.definition) == ("golden hamster", 2, None)
    project.decide(HAMSTER, "accept", Edit(quote_definition=True, examples=project.proposal_sentences(item, 1)))
    item = project.proposal(HAMSTER)
    assert (item.lemma, item.definition) == ("golden hamster", Quotation(item.suggested_definition.text, "Pets 5"))
    assert "toy.jsonl" in item.examples[0].source
    project.decide(HAMSTER, "accept", Edit(synset="rat", relation="synonym", definition=""))
    assert project.synset("mini-rat").synset.lemmas == ("rat", "golden hamster")
    assert project.proposal(HAMSTER).definition is None


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (Edit(synset="screen"), "2 synsets"),
        (Edit(synset="unicorn"), "No NOUN synset"),
        (Edit(synset="mini-furry"), "is ADJ"),
        (Edit(relation="cousin"), "not a relation"),
        (Edit(places=[7]), "no place 7"),
        (Edit(lemma=" "), "empty"),
        (Edit(lemma="x" * 999), "Shorten"),
        (Edit(relation="synonym", links=[("related", "bird")]), "alone"),
    ],
)
def test_a_faulty_edit_saves_nothing(project, edit, message):
    with pytest.raises(DecisionError, match=message):
        project.decide_many([Verdict(HERON, "accept"), Verdict(HAMSTER, "accept", edit)])
    assert project.history() == []


def test_a_cycle_is_refused_and_named(project):
    project.decide(HAMSTER, "accept")
    with pytest.raises(DecisionError, match="animal → hamster → rodent → animal"):
        project.decide(HAMSTER, "accept", Edit(links=[("hyponym", "animal")]))
    with pytest.raises(DecisionError, match="hamster → hamster"):
        project.decide(HAMSTER, "accept", Edit(synset="hamster"))
    with pytest.raises(DecisionError, match="synonym cycle"):
        project.decide(HAMSTER, "accept", Edit(synset="hamster", relation="synonym"))
    assert len(project.history()) == 1


def test_undo_is_ones_own_and_respects_later_work(project):
    first = project.decide_all(Filter(kind="new word"), "accept", author="Ann", note="in bulk")
    assert (first.summary, first.changes) == ("accepted 3", 3)
    project.decide(HERON, "reject", author="Bo")
    with pytest.raises(ConflictError, match="Bo has since changed"):
        project.undo(author="Ann")
    project.undo(author="Bo")
    assert project.proposal(HERON).status == "accepted"
    project.undo(author="Ann")
    assert len(words(project)) == 5
    assert [(step.author, step.undone) for step in project.history(HERON)] == [
        ("Ann", False),
        ("Bo", False),
        ("Bo", True),
        ("Ann", True),
    ]
    with pytest.raises(DecisionError, match="nothing to undo"):
        project.undo(author="Ann")


def test_two_tabs_get_a_conflict(project):
    seen = project.proposal(HERON).revision
    lexweave.open(project.path).decide(HERON, "reject", revision=seen, author="Bo")
    with pytest.raises(ConflictError, match="by Bo"):
        project.decide(HERON, "accept", revision=seen)
    assert project.decide(HERON, "reject", revision=seen) is None
    assert project.decide(HERON, "reopen", revision=project.proposal(HERON).revision).summary == "reopened heron"


@pytest.mark.parametrize("ili", [True, False])
def test_decisions_follow_a_wordnet_with_new_ids(toy_copy, ili):
    project = propose(toy_copy, mini(ili=ili))
    project.decide(HAMSTER, "accept")
    project.decide_all(Filter(), "reject")
    propose(project, mini("2", "next", ili=ili))
    assert words(project) == words(project, status="detached") == []
    assert project.proposal(HAMSTER).chosen[0].synset.id == "next-rodent"


def test_what_has_gone_is_shown_and_can_be_mended(project, tmp_path):
    project.decide_many([Verdict(HERON, "accept"), Verdict(HAMSTER, "accept")])
    store(project, mini("2", without=("bird", "crane")))
    assert project.queue(Filter(status="detached")).rows["problem"].to_list() == [
        "The synset “bird” has gone. Choose another."
    ]
    project.decide(HERON, "accept", Edit(synset="animal"))
    assert words(project, status="detached") == []
    birds = write_corpus(tmp_path / "other.jsonl", seed=1)
    birds.write_text(birds.read_text("utf-8").replace("hamster", "gerbil"), "utf-8")
    lexweave.build(project.path, birds, remove=list(project.info(files=True)["files"]))
    assert "no longer in the corpus" in project.proposal(HAMSTER).problem
    assert words(project, status="accepted") == ["heron", "hamster"]


def test_a_newer_wordnet_may_adopt_a_word_or_close_a_cycle(project):
    project.decide_many([Verdict(HAMSTER, "accept"), Verdict(project.find_key("monitor"), "accept")])
    store(project, mini("2", more={"hamster": ("hamster", "rodent"), "machine": ("machine", "monitor")}))
    assert [synset.id for synset in project.search_synsets("hamster")] == ["mini-hamster"]
    assert "monitor → machine → monitor" in project.proposal(project.find_key("monitor")).problem
    assert project.add_entry("vole", edit=Edit(synset="rodent"))


def test_a_rejection_outlasts_a_new_key(project):
    wordnet = mini()
    project.decide_all(Filter(), "reject")
    store(
        project,
        wordnet,
        new_sense(wordnet, "printer", "modem", "scanner"),
        new_sense(wordnet, "coward", "wimp"),
        proposal(wordnet, "hern", ("hypernym", "bird"), labels=["heron"]),
        relation(wordnet, "monitor", "machine"),
    )
    assert project.queue().rows["key"].to_list() == ["new sense|mouse|NOUN|coward"]
    assert project.proposal("new sense|mouse|NOUN|printer").status == "rejected"
    assert project.table("proposals").select("word", "status").rows() == [("mouse", "pending"), ("hern", "covered")]


def test_entries_by_hand(project):
    assert project.add_entry("hamster", edit=Edit(synset="animal")) == HAMSTER
    assert "hamster" not in words(project)
    with pytest.raises(DecisionError, match="there already"):
        project.add_entry("rat", edit=Edit(synset="rodent"))
    project.add_entry("crane", edit=Edit(synset="machine"))
    assert outline(project) == [(0, "animal"), (1, "hamster"), (0, "machine"), (1, "crane")]
    with pytest.raises(DecisionError, match="would lose it"):
        project.decide(project.find_key("crane"), "reopen")


def test_a_thesaurus_grows_from_nothing(toy_copy):
    project = propose_concepts(toy_copy)
    heron, bird = "concept|heron|NOUN", "concept|bird|NOUN"
    project.decide(heron, "accept", Edit(places=[1, 2]))
    assert "waits until “bird”" in project.proposal(heron).problem
    project.decide_all(Filter(), "accept")
    assert outline(project) == [(0, "animal"), (1, "bird"), (2, "heron"), (0, "marsh")]
    concepts = {concept.members[0]: concept for concept in accepted_concepts(project.path)}
    assert concepts["heron"].relations == [("hypernym", concepts["bird"].id), ("also", concepts["marsh"].id)]
    with pytest.raises(DecisionError, match="hypernym cycle"):
        project.decide("concept|animal|NOUN", "accept", Edit(synset="hern"))
    project.decide(bird, "accept", Edit(lemma="fowl"))
    assert project.search_synsets("fowl")[0].id == concepts["bird"].id
    project.decide(bird, "accept", Edit(relation="synonym"))
    assert outline(project) == [(0, "animal"), (1, "heron"), (0, "marsh")]


@pytest.mark.parametrize(("word", "pos"), [("Heron", "NOUN"), ("heron", "PROPN")])
def test_a_rejected_word_does_not_come_back_with_a_capital_or_as_a_name(project, word, pos):
    project.decide(HERON, "reject")
    store(project, mini(), proposal(mini(), word, ("hypernym", "bird"), pos=pos, key=f"new word|{word}|{pos}"))
    assert (words(project), words(project, status="covered")) == ([], [word])


def test_a_rejected_relation_does_not_come_back_when_its_concept_is_renamed(toy_copy):
    project = propose_concepts(toy_copy)
    keys = [f"concept|{word}|NOUN" for word in ("marsh", "animal")]
    project.decide_many(Verdict(key, "accept") for key in keys)
    source, target = (project.search_synsets(word)[0].id for word in ("marsh", "animal"))

    def offer(word):
        ends = {"source": source, "source_lemmas": [word], "synset": target}
        details = source, "related", target
        store(project, None, proposal(None, word, ("related", "animal"), kind="new relation", details=details, **ends))

    offer("marsh")
    project.decide_all(Filter(kind="new relation"), "reject")
    project.decide(keys[0], "accept", Edit(lemma="fen"))
    offer("fen")
    assert words(project) == [] and words(project, status="rejected") == ["marsh"]
