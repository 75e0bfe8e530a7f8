import pytest

from lexweave.corpus.terms import Terms, parse_terms
from lexweave.errors import InputError

EXPECTED = Terms(compound=["heart attack"], split=["last year"], stop=["thing"], lemma={"data": "data"})


@pytest.mark.parametrize(
    "text",
    [
        "heart attack\nlast year,split\nthing,stop\ndata,lemma,data\n",
        "# Ours; not theirs\n\nheart\xa0at\xadtack, Force\nlast year, forbid\nthing, STOP\nData, , data",
        'sep=;\nOur terms;;\n;;\nLemma;Term;Action\n;"heart attack";\n;last year;split\n;thing;stop\ndata;data;lemma',
        "term\taction\tlemma\nheart attack\nlast year\tsplit\nthing\tstop\ndata\tlemma\tdata",
    ],
)
def test_a_list_as_people_save_it(text):
    assert parse_terms(text, "terms") == EXPECTED


@pytest.mark.parametrize(
    ("text", "message"),
    [("a b\nc d,merge", "line 2"), ("data,lemma", "line 1"), ("a b\nA b,split", "both forces and forbids")],
)
def test_a_list_that_makes_no_sense(text, message):
    with pytest.raises(InputError, match=message):
        parse_terms(text, "terms")
