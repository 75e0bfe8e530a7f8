import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

import lexweave
from lexweave.api.review import Filter
from lexweave.errors import UsageError
from lexweave.web.guard import MOST_BODY_BYTES, Access
from lexweave.web.server import listen

TOKEN = "a-token-of-some-length"


def first_item(client):
    row = client.get("/api/review/table").json()["rows"][0]
    return {"key": row["key"], "revision": row["revision"]}


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Host": "localhost.other.example"},
        {"Host": "other.example@localhost"},
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "script"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "iframe"},
    ],
)
def test_another_site_can_neither_read_nor_write(reader, hostile, headers):
    assert reader.get("/api/word/mouse", headers=headers).status_code == 403
    sent = first_item(reader) | {"status": "accepted"}
    assert reader.post("/api/review/decide", json=sent, headers=headers).status_code == 403
    assert hostile.history() == []


def test_another_site_may_link_to_a_page(reader):
    followed = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert reader.get("/word/mouse", headers=followed | {"Host": "localhost:1234"}).status_code == 200
    assert reader.post("/api/review/undo", json={}, headers=followed).status_code == 403


@pytest.mark.parametrize("path", ["/", "/api/home", "/static/main.js", "/nowhere"])
def test_every_answer_has_a_strict_policy(reader, path):
    headers = reader.get(path).headers
    assert headers["content-security-policy"].startswith("default-src 'none'")
    assert "unsafe" not in headers["content-security-policy"]
    assert headers["x-content-type-options"] == "nosniff"


def test_requests_have_limits(reader):
    json = {"Content-Type": "application/json"}
    assert reader.post("/api/texts", content=b" " * (MOST_BODY_BYTES + 1), headers=json).status_code == 413
    assert reader.post("/api/texts", content=iter([b"{}"]), headers=json).status_code == 411
    assert reader.post("/api/texts", json={"text": "a" * 50_001}).status_code == 422
    assert reader.post("/api/texts", data={"text": "a form"}).status_code == 415
    assert reader.post("/api/texts", content=b"{", headers=json).status_code == 422
    assert reader.post("/api/texts", content=b'{"text": "\\ud800"}', headers=json).status_code == 422
    assert reader.get("/concordance", params={"q": "a" * 20_000}).status_code == 414


def test_an_address_that_others_can_reach_gets_a_token():
    assert Access.at("127.0.0.1", None, False).token is None
    assert len(Access.at("0.0.0.0", None, True).token) >= 32
    with pytest.raises(UsageError, match="at least 16"):
        Access.at("0.0.0.0", "short", False)


def test_a_token_is_needed_once(serve):
    client = serve(token=TOKEN)
    for attempt in ({}, {"params": {"token": "wrong-ü"}}, {"headers": {"Authorization": "Bearer wrong"}}):
        assert client.get("/api/word/mouse", **attempt).status_code == 401
    assert client.get("/api/home", headers={"Authorization": f"Bearer {TOKEN}", "Host": "lab.example"}).is_success

    welcome = client.get("/word/mouse", params={"pos": "NOUN", "token": TOKEN})
    assert welcome.headers["location"] == "/word/mouse?pos=NOUN"
    assert "HttpOnly" in welcome.headers["set-cookie"]
    assert client.get("/api/word/mouse").is_success
    assert client.get("/api/word/mouse", headers={"Origin": "http://other.example"}).status_code == 403


def test_read_only_shows_all_and_changes_nothing(serve, project):
    client = serve(read_only=True)
    described = client.get("/openapi.json").json()["paths"]
    writing = [path for path, methods in described.items() if "post" in methods and path != "/api/texts"]
    assert len(writing) == 6
    assert {client.post(path, json={}).status_code for path in writing} == {403}
    for path in ("/word/mouse", "/review", "/review/table"):
        page = client.get(path)
        assert page.is_success and "Accept <" not in page.text and "Rename" not in page.text
    assert not (project.path / "decisions.sqlite").exists()


def test_a_busy_port_is_explained(run, hostile):
    with listen("127.0.0.1", 0) as taken:
        code, _, error = run("serve", hostile.path, "--port", taken.getsockname()[1])
    assert code and "Choose another --port" in error


def test_a_decision_is_on_disk_when_it_is_answered_and_a_stale_one_conflicts(editor, project):
    item = first_item(editor)
    answer = editor.post("/api/review/decide", json=item | {"status": "accepted", "author": "one", "definition": "x"})
    with closing(sqlite3.connect(project.path / "decisions.sqlite")) as database:
        assert database.execute("SELECT id, author FROM actions").fetchall() == [(answer.json()["action"]["id"], "one")]

    stale = editor.post("/api/review/decide", json=item | {"status": "rejected"})
    assert stale.status_code == 409 and "by one" in stale.json()["error"]
    assert editor.post("/api/review/decide-many", json={"items": [item], "status": "rejected"}).status_code == 409
    assert editor.post("/api/review/decide", json={"key": item["key"], "status": "rejected"}).status_code == 422
    assert lexweave.open(project.path).proposal(item["key"]).status == "accepted"


def test_of_many_clients_that_decide_the_same_items_one_wins_each(editor, project):
    keys = project.queue().rows["key"].to_list()[:4]

    def decide(number):
        sent = {"key": keys[number % len(keys)], "revision": 0, "status": "rejected", "definition": str(number)}
        return editor.post("/api/review/decide", json=sent).status_code

    with ThreadPoolExecutor(20) as clients:
        statuses = list(clients.map(decide, range(20)))
    assert sorted(statuses) == [200] * len(keys) + [409] * (20 - len(keys))
    assert set(project.queue(Filter(status="rejected")).rows["key"]) == set(keys)


def test_an_entry_by_hand_reaches_the_tree_the_history_and_the_exports(editor, markup):
    sent = {"word": markup, "synset": "toy-bird", "definition": markup, "note": markup, "author": markup}
    key = editor.post("/api/review/add", json=sent).json()["key"]
    assert [row["key"] for row in editor.get("/api/review/tree").json()["rows"]] == [None, key]
    for path in ("/review/tree", "/review/history", "/review?status=accepted", "/review/table?status=accepted"):
        page = editor.get(path).text
        assert "&lt;script&gt;hacked" in page and "<script>hacked" not in page
    assert "hacked" in editor.get("/api/review/history?download=steps.csv").text
    for name in ("wordnet", "skos", "decisions"):
        assert "hacked" in editor.get("/api/export", params={"name": name}).text
    assert editor.get("/api/export?name=../secret").status_code == 400
