import csv
import io
import re
from threading import Event

import pytest
from lxml import etree, html
from toy_corpus import write_corpus

import lexweave
from lexweave.api.serialising import to_json
from lexweave.progress import progress
from lexweave.web import routing

PAGES = [
    "/",
    "/word/crane",
    "/word/cranes?pos=NOUN&method=discovery&similar_by=lists",
    "/word/the",
    "/link?word=heron&other=swan",
    "/link?word=the&other=swan",
    "/concordance",
    "/concordance?q=crane&sense=1&sort=left",
    "/concordance?q=today&other=script&sample=40&field=field&value=birds",
    "/spread?q=heron",
    "/source?shard=0&sentence=30",
    "/compare?word=heron",
    "/compare?word=heron&other=swan",
    "/plot?word=heron&other=apple",
    "/grow?seeds=heron&exclude=duck",
    "/terms",
    "/ambiguous",
    "/idioms?sort=asymmetry",
    "/order?words=safe,sound",
    "/classes",
    "/tag?text=The+crane+<script>",
    "/review",
    "/review?place=2",
    "/review?synset=toy-fruit",
    "/review?status=accepted",
    "/review/table",
    "/review/tree",
    "/review/history",
    "/review/export",
    "/synsets?q=bird",
    "/synset?id=toy-bird",
]


def twin_of(path):
    return "/api" + ("/home" if path == "/" else path)


def finished(client, path):
    while (response := client.get(path)).status_code == 202:
        pass
    return response


def rows_of(response):
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))


@pytest.mark.parametrize("path", PAGES)
def test_a_page_is_inert_and_has_its_twin_and_its_downloads(reader, path):
    response = finished(reader, path)
    assert response.status_code == 200
    page = html.fromstring(response.text)
    assert not page.xpath("//main//script | //main//img | //@onerror | //@style | //style")
    assert all(link.startswith(("/", "#")) for link in page.xpath("//@href | //@src | //@action"))

    (twin,) = page.xpath("//link[@rel='alternate']/@href")
    assert reader.get(twin).json() == reader.get(twin_of(path)).json()
    for download in set(page.xpath("//a[@class='download']/@href")):
        file = reader.get(download)
        assert file.headers["content-disposition"].startswith("attachment")
        assert etree.fromstring(file.content).tag.endswith("svg") if ".svg" in download else b"\n" in file.content


def test_openapi_describes_every_twin(reader):
    described = reader.get("/openapi.json").json()["paths"]
    twins = {re.sub(r"/word/\w+", "/word/{word}", twin_of(path).partition("?")[0]) for path in PAGES}
    assert twins <= described.keys()
    assert all(operation["description"] for methods in described.values() for operation in methods.values())
    assert {"q", "sense", "sort", "size"} <= {
        each["name"] for each in described["/api/concordance"]["get"]["parameters"]
    }


def test_a_word_page_says_what_the_api_says(reader, hostile):
    page, senses = reader.get("/api/word/crane").json(), hostile.word("crane").senses()
    assert [(sense["label"], sense["members"]) for sense in page["senses"]] == [(s.label, s.members) for s in senses]
    assert {node["sense"] for node in page["graph"]["nodes"]} == {1, 2}
    assert [row["other"] for row in page["similar"]] == hostile.word("crane").similar(30)["other"].to_list()
    matched = {row["synset"]["id"]: row["senses"] for row in page["wordnet"]["synsets"]}
    bird = next(sense.number for sense in senses if "heron" in sense.members)
    assert matched == {"toy-bird-crane": [bird], "toy-machine-crane": [3 - bird]}


def test_search_leads_to_a_word_or_a_phrase(reader):
    for text, address in [("mice", "/word/mice"), ("post office", "/word/post%20office"), ("a/b?", "/word/a%2Fb%3F")]:
        assert reader.get("/search", params={"q": text}).headers["location"] == address
    assert reader.get("/search?q=in+the+marsh").headers["location"] == "/concordance?q=in+the+marsh"
    assert reader.get("/api/complete?q=her").json()[0]["address"] == "/word/heron?pos=NOUN"


def test_pages_of_a_concordance_cover_it_once(reader, hostile):
    found = hostile.evidence("heron")
    pages = [reader.get(f"/api/concordance?q=heron&size=50&page={page}&sense=").json() for page in range(1, 9)]
    assert [line["text"] for page in pages for line in page["lines"]] == [line.text for line in found]
    assert sum(reader.get("/api/spread?q=heron").json()["chart"]["counts"]) == pages[0]["total"] == len(found)

    rows = rows_of(reader.get("/api/concordance?q=heron&download=lines.csv"))
    assert len(rows) == len(found)
    assert all(row["title"].startswith("'=") for row in rows)


@pytest.mark.parametrize(
    ("path", "status", "advice"),
    [
        ("/word/herron", 404, "heron"),
        ("/word/heron?method=magic", 400, "discovery"),
        ("/word/heron?pos=VERB", 404, "only as NOUN"),
        ("/concordance?q=heron&size=501", 422, "500"),
        ("/concordance?q=heron&field=colour&value=red", 400, "title"),
        ("/source?shard=0&sentence=999999999999999999999", 400, "Search"),
        ("/compare?word=heron&other=herons", 400, "different words"),
        ("/compare?word=the&other=heron", 422, "only nouns"),
        ("/tag?id=gone", 400, "Paste it again"),
        ("/review?key=nothing", 400, "queue"),
        ("/nowhere", 404, "home page"),
    ],
)
def test_errors_say_what_to_do(reader, path, status, advice):
    page, twin = finished(reader, path), reader.get(twin_of(path))
    assert page.status_code == twin.status_code == status
    assert advice in html.fromstring(page.text).find(".//main").text_content()
    assert advice in twin.json()["error"]


@pytest.mark.parametrize("text", ["\x00", " ", "%", "/", ",", "\\", "\U0010ffff", "[(*", "a" * 200])
def test_odd_words_get_an_answer(reader, text):
    for path in ("/word/x", "/concordance", "/idioms", "/order", "/grow", "/synsets", "/review", "/complete"):
        given = dict.fromkeys(("q", "word", "words", "seeds", "text"), text)
        assert reader.get(twin_of(path), params=given).status_code < 500, path


def test_long_work_shows_its_progress_and_blocks_nothing(editor, project, monkeypatch):
    begun, release, calls, terms = Event(), Event(), [], project.terms

    def slow_terms(*arguments, **options):
        calls.append(arguments)
        with progress("Weighing terms", 4) as advance:
            advance(3)
            begun.set()
            release.wait()
        return terms(*arguments, **options)

    monkeypatch.setattr(project, "terms", slow_terms)
    monkeypatch.setattr(routing, "_MOMENT", 0.05)
    assert editor.get("/terms").status_code == 202
    begun.wait()
    assert html.fromstring(editor.get("/terms").text).xpath("//progress/@value") == ["3"]
    assert editor.get("/word/heron").status_code == 200
    release.set()
    assert "Keyness" in finished(editor, "/terms").text
    assert len(calls) == 1


def test_a_rebuild_in_the_middle_of_a_page_breaks_nothing(editor, project, monkeypatch, tmp_path):
    before, senses, builds = editor.get("/api/word/crane").json(), project.senses, []
    (source, *_) = html.fromstring(editor.get("/word/crane").text).xpath("//a[@class='cite']/@href")
    quoted = editor.get("/api" + source).json()["sentences"][0]["text"]

    def senses_after_a_build(*arguments, **options):
        if not builds:
            builds.append(lexweave.build(project.path, write_corpus(tmp_path / "more.jsonl", 40, seed=1)))
        return senses(*arguments, **options)

    monkeypatch.setattr(project, "senses", senses_after_a_build)
    assert editor.get("/api/word/crane").json()["frequency"] == builds[0].word("crane").frequency > before["frequency"]
    assert editor.get("/api" + source).json()["sentences"][0]["text"] == quoted
    edit = {"word": "crane", "pos": "NOUN", "revision": before["revision"], "action": "drop", "senses": [1]}
    assert editor.post("/api/senses/edit", json=edit).status_code == 409


def test_a_project_without_proposals_says_how_to_make_them(serve, toy):
    client = serve(toy)
    for path in ("/", "/review", "/review/table", "/word/heron"):
        assert "lexweave propose" in client.get(path).text
    assert client.get("/review/export").status_code == 200


def test_a_prepared_project_gives_the_answers_of_a_fresh_one(hostile):
    fresh, prepared = lexweave.open(hostile.path), lexweave.open(hostile.path)
    prepared.prepare()
    assert prepared.snapshot.held("words/words") is not None and fresh.snapshot.held("words/words") is None
    for text in ("crane", "mice", "the", "post office", "safe and sound", "Anna"):
        assert prepared.evidence(text).hits.equals(fresh.evidence(text).hits)
    for text in ("crane", "post office"):
        assert to_json(prepared.profile(text)) == to_json(fresh.profile(text))
        assert prepared.neighbourhood(text) == fresh.neighbourhood(text)
    assert prepared.snapshot.rows("links/links", []).equals(fresh.snapshot.rows("links/links", []))
    assert not prepared.has_word("zzz")
