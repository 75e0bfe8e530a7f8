import pytest

from lexweave.corpus.tags import DEPENDENCIES
from lexweave.errors import InputError, UsageError


def rows(*lines):
    """Lines whose columns are written with spaces; markup and comments stay as they are."""
    return "".join(
        (line if line.endswith(">") or line[:2] == "# " else line.replace(" ", "\t")) + "\n" for line in lines
    )


CONLLU = rows(
    "# newdoc id = first",
    "# text = I'm im Haus.",
    "1-2 I'm _ _ _ _ _ _ _ _",
    "1 I I PRON PRP _ 5 nsubj _ _",
    "2 'm be AUX VBP _ 5 cop _ _",
    "3-4 im _ _ _ _ _ _ _ _",
    "3 in in ADP IN _ 5 case _ _",
    "4 dem der DET DT _ 5 det _ _",
    "5 Haus Haus NOUN NN _ 0 root _ SpaceAfter=No",
    "5.1 is be AUX VBZ _ _ _ 5:cop _",
    "6 . . PUNCT . _ 5 punct _ _",
    "",
    "# newdoc id = second",
    "1 null _ NOUN NN _ 2 nmod:poss _ _",
    "2 NA nan PROPN NNP _ 0 root _ _",
)
BNC = """<bncDoc xml:id="A00">
<teiHeader><fileDesc><titleStmt><title> Cats &amp; dogs </title></titleStmt></fileDesc></teiHeader>
<wtext type="FICTION"><p>
<s n="1"><mw c5="AV0"><w c5="PRF" hw="of">Of </w><w c5="NN1" hw="course">course</w></mw><c c5="PUN">, </c>
<hi rend="it"><w c5="NP0" hw="london">London </w></hi><corr sic="mise"><w hw="mouse" c5="NN2-VVZ">mice </w></corr>
<gap desc="x"/>
<w c5="CJC" hw="&amp;">&amp; </w><!-- <w c5="NN1">no</w> --><w c5="NN2" hw="rat">rats</w><c c5="PUN">.</c></s>
<s n="2"><w c5="PNP" hw="it">It</w><w c5="VBZ" hw="be">'s </w><w c5="NN1" hw="null">null</w></s></p></wtext></bncDoc>"""


def test_conllu_ranges_and_empty_nodes_are_no_extra_words(load):
    result = load("a.txt", CONLLU)
    assert result.written == ["I'm im Haus.", "null NA"]
    assert result.column("lemma") == ["I", "be", "in", "Haus", ".", None, "nan"]
    assert [document.id for document in result.documents] == ["first", "second"]


def test_conllu_keeps_its_parse(load):
    result = load("a.conllu", CONLLU)
    assert result.column("head") == [3, 2, 1, 0, -1, 1, 0]
    assert [DEPENDENCIES[code] for code in result.column("dependency")] == ["nsubj", "", "case", "", "", "nmod", ""]


def test_conllu_without_universal_tags_or_parse(load):
    result = load("a.conllu", rows("1 Die die _ ART _ _ _ _ _", "2 Katzen Katze _ NN _ _ _ _ _"))
    assert result.column("tag") == ["DET", "NOUN"]
    assert "head" not in result.items[0].tokens


def test_a_bad_conllu_line_costs_its_sentence(load):
    content = CONLLU.replace("\tcop\t_\t_", "")
    with pytest.raises(InputError, match=r"a\.conllu, line 5: .*10 columns"):
        load("a.conllu", content)
    result = load("a.conllu", content, skip_bad=True)
    assert (result.written, result.report.skipped) == (["null NA"], 1)


def test_vertical(load):
    content = rows(
        '<text id="t" Year="1999">', '<speech id="s" who="A &amp; B">', "<s>", "Mice NNS mouse-n", "<g/>", ", , ,-x"
    )
    content += "#\t#\t#-x\n<\tSYM\t<-x\n<b>\tNN\t<unknown>\n" + rows(
        "</s>", "<s>", "NA NP NA-n", "</s>", "</speech>", "</text>"
    )
    result = load("a.txt", content)
    assert result.written == ["Mice, # < <b>", "NA"]
    assert result.column("lemma") == ["mouse", ",", "#", "<", None, "NA"]
    assert [(d.id, d.fields) for d in result.documents] == [("s", {"year": "1999", "who": "A & B"})]


def test_vertical_without_markup_is_cut_at_full_stops(load):
    content = rows(
        "Die ART die", "Katzen NN Katze", "schlafen VVFIN schlafen", ". $. .", "Anna NE Anna", "nicht PTKNEG nicht"
    )
    result = load("a.txt", content)
    assert result.written == ["Die Katzen schlafen.", "Anna nicht"]
    assert result.column("tag") == ["DET", "NOUN", "VERB", "PUNCT", "PROPN", "PART"]


def test_an_unclear_vertical_needs_its_columns(load):
    content = rows("<s>", "the the the DT", "mice mice mouse NNS", "ran run ran VBD", "home home home NN", "</s>")
    with pytest.raises(InputError, match="--columns"):
        load("a.vert", content)
    assert load("a.vert", content, columns="word,_,lemma,tag").column("lemma") == ["the", "mouse", "ran", "home"]
    with pytest.raises(UsageError, match="which column is the word"):
        load("a.vert", content, columns="lemma,tag")


def test_a_vertical_with_foreign_tags_can_be_read_as_text(load):
    content = rows("<s>", "Cats Ncp", "sleep Vmip", ". Z", "</s>")
    with pytest.raises(InputError, match="no tag set"):
        load("a.vert", content)
    assert load("a.vert", content, columns="word").texts == ["Cats sleep."]


def test_a_vertical_line_without_columns_is_bad(load):
    with pytest.raises(InputError, match="line 3: "):
        load("a.vert", rows("<s>", "cats NNS cat", "dogs", "</s>"))


def test_bnc(load):
    result = load("a.xml", BNC)
    assert result.written == ["Of course, London mice & rats.", "It's null"]
    assert result.column("tag")[3:7] == ["PROPN", "NOUN", "CCONJ", "NOUN"]
    assert result.column("lemma")[3:7] == ["London", "mouse", "&", "rat"]
    assert [(d.id, d.title, d.fields) for d in result.documents] == [("A00", "Cats & dogs", {"type": "FICTION"})]


def test_broken_bnc_keeps_the_sentences_before_the_fault(load):
    content = BNC.replace("null</w>", "null")
    with pytest.raises(InputError, match="line 8: not well-formed"):
        load("a.xml", content)
    assert load("a.xml", content, skip_bad=True).written == ["Of course, London mice & rats."]


@pytest.mark.parametrize(
    "content",
    [
        "The/DET cats/NOUN are/AUX in/ADP Rome/PROPN ./PUNCT",
        "The/DT cats/NNS are/VBP in/IN Rome/NNP ./.",
        "The_AT0 cats_NN2 are_VBB in_PRP Rome_NP0 ._PUN",
        "The/ART cats/NN are/VAFIN in/APPR Rome/NE ./$.",
        "====\n\n[ The/DT cats/NNS ]\nare/VBP in/IN\n[ Rome/NNP ]\n./.",
    ],
)
def test_word_tag_in_each_tag_set(load, content):
    result = load("a.txt", f"{content}\n" * 2)
    assert result.written == ["The cats are in Rome."] * 2
    assert result.column("tag") == ["DET", "NOUN", "AUX", "ADP", "PROPN", "PUNCT"] * 2


def test_penn_words_that_the_tag_does_not_settle(load):
    result = load("a.txt", r"If/IN we/PRP have/VBP gone/VBN to/TO town/NN to/TO have/VB 1\/2/CD -LRB-/-LRB- a/b/NN")
    assert result.column("tag")[:8] == ["SCONJ", "PRON", "AUX", "VERB", "ADP", "NOUN", "PART", "VERB"]
    assert result.column("form")[8:] == ["1/2", "(", "a/b"]


def test_a_word_without_its_tag_is_bad(load):
    content = "The/DT cats/NNS sleep/VBP ./.\nThe/DT dogs bark/VBP ./.\n"
    with pytest.raises(InputError, match="line 2: 'dogs'"):
        load("a.txt", content)
    assert load("a.txt", content, skip_bad=True).written == ["The cats sleep."]


def test_forms_are_cleaned(load):
    result = load("a.vert", rows("cafe\u0301s NNS cafe\u0301", "\xad SYM \xad", "ﬁsh NN ﬁsh").encode("utf-16"))
    assert (result.column("form"), result.column("lemma")) == (["cafés", "fish"], ["café", "fish"])
