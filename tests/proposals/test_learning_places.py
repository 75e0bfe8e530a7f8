import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import random_array
from toy_wordnet import synset_id, toy_wordnet

from lexweave.proposals.lemmas import Lemmas
from lexweave.proposals.matrices import shared_out
from lexweave.proposals.ranker import fit_ranker
from lexweave.proposals.signals import Signals
from lexweave.proposals.subjects import as_subjects, lessons
from lexweave.proposals.voting import Electorate

NET = toy_wordnet()


@given(seed=st.integers(0, 1000))
def test_votes_are_entries_of_the_plain_product(toy, seed):
    random, lemmas = np.random.default_rng(seed), Lemmas(toy.snapshot, NET)
    electorate = Electorate(NET, shared_out(lemmas.senses))
    ties = random_array((4, len(lemmas) + len(NET)), density=0.2, rng=random, format="csr", dtype=np.float32)
    synsets = random.integers(0, len(NET) + 1, (4, 9))  # with repeats and padding
    votes, leaders = electorate.count(ties, electorate.boxes(synsets), leaders=True)
    members = np.pad(np.vstack([electorate.shares.toarray(), np.eye(len(NET))]), ((0, 0), (0, 1)))
    under, parents = members @ np.pad(NET.taxonomy.hypernyms.toarray(), (0, 1)), electorate.parents[synsets]
    for stand, (reach, at) in enumerate([(members, synsets), (under, synsets), (members, parents), (under, parents)]):
        assert votes[:, stand] == pytest.approx(np.take_along_axis(ties @ reach, at, 1), abs=1e-5)
    given_by = ties.toarray()[:, :, None] * under[:, synsets].swapaxes(0, 1)
    assert (leaders[:, 1, :, 0] == np.where(given_by.any(axis=1), given_by.argmax(axis=1), -1)).all()


def test_a_lesson_sees_what_a_truly_missing_word_would(toy):
    """Otherwise the ranker would learn from traces of the answer, and be too sure."""
    lemmas, reduced = Lemmas(toy.snapshot, NET), Lemmas(toy.snapshot, NET.without([synset_id("plum")]))
    hidden = Signals(lemmas, 1).short_lists(lessons(lemmas).filter("whole", word="plum"))
    missing = Signals(reduced, 1).short_lists(as_subjects(reduced.words.filter(word="plum", pos="NOUN")))
    assert NET.synset(int(hidden.synsets[0, 0])).id == reduced.wordnet.synset(int(missing.synsets[0, 0])).id
    assert hidden.above[0, 0]
    assert hidden.signals[:, 0, 0] == pytest.approx(missing.signals[:, 0, 0], abs=0.02)


def test_chances_are_calibrated_and_few_cases_leave_the_prior():
    random = np.random.default_rng(0)
    signals = random.normal(size=(12_000, 2, 4)).astype(np.float32)
    odds = np.pad(np.exp(2 * signals[:, 0] - 1), ((0, 0), (0, 1)), constant_values=1)
    answers = (np.log(odds) + random.gumbel(size=odds.shape)).argmax(axis=1)
    right, prior = answers[:, None] == np.arange(4), np.zeros((12_000, 4), np.float32)
    chances = fit_ranker(signals[:6000], prior[:6000], right[:6000]).chances(
        signals[6000:].swapaxes(0, 1), prior[6000:]
    )
    bands = pl.DataFrame({"chance": chances.ravel(), "right": right[6000:].ravel()})
    bands = bands.group_by(band=(5 * pl.col("chance")).round()).mean()
    assert bands["right"].to_list() == pytest.approx(bands["chance"].to_list(), abs=0.06)
    untaught = fit_ranker(signals[:50], prior[:50], right[:50])
    assert untaught.chances(signals[:1].swapaxes(0, 1), prior[:1]) == pytest.approx(0.2)
