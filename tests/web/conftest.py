"""A small project with hostile text, a wordnet and proposals; and real servers for it on loopback."""

import json
import shutil
from contextlib import ExitStack, contextmanager
from threading import Thread

import httpx
import pytest
from toy_corpus import FIELDS, documents

import lexweave
from lexweave.web.guard import Access
from lexweave.web.server import listen, make_server
from lexweave.wordnet.concepts import Concept, wordnet_from_concepts
from lexweave.wordnet.records import Lexicon

MARKUP = "\"'><img src=x onerror=hacked=1><script>hacked=1</script>{{7*7}}"
MISSING = {"pelican", "stork", "ferret", "forklift", "melon", "modem"}  # from the wordnet


@pytest.fixture(scope="session")
def markup():
    """Text that would run if a page took it for HTML."""
    return MARKUP


@pytest.fixture(scope="session")
def hostile(tmp_path_factory):
    folder, records = tmp_path_factory.mktemp("hostile"), list(documents())
    for record in records:
        record["title"] = f"={record['title']} {MARKUP}"
        record["text"] = record["text"].replace(" today", f" today {MARKUP}")
    (folder / "text.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
    project = lexweave.build(folder / "project", folder / "text.jsonl")
    concepts = [Concept("toy-entity", ["entity"], definition="anything")]
    for kind, nouns, *_ in FIELDS.values():
        concepts.append(Concept(f"toy-{kind}", [kind], definition=MARKUP, relations=[("hypernym", "toy-entity")]))
        concepts += [
            Concept(f"toy-{kind}-{noun}", [noun], definition=f"a {kind}", relations=[("hypernym", f"toy-{kind}")])
            for noun in nouns.split()
            if noun not in MISSING
        ]
    project.propose(wordnet_from_concepts(Lexicon("toy", "1", "Toy", "en"), concepts))
    return project


@contextmanager
def _serving(project, access):
    with listen("127.0.0.1", 0) as listener:
        server = make_server(project, access)
        thread = Thread(target=server.run, args=([listener],))
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread.start()
        try:
            with httpx.Client(base_url=address, timeout=300, trust_env=False) as client:
                yield client
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture(scope="session")
def reader(hostile):
    """A client for tests that change nothing."""
    with _serving(hostile, Access()) as client:
        yield client


@pytest.fixture
def project(hostile, tmp_path):
    return lexweave.open(shutil.copytree(hostile.path, tmp_path / "project"))


@pytest.fixture
def serve(project):
    """Start a server on `project`, or on another, and give its client."""
    with ExitStack() as servers:
        yield lambda other=None, **access: servers.enter_context(_serving(other or project, Access(**access)))


@pytest.fixture
def editor(serve):
    return serve()
