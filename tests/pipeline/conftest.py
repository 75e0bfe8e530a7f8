import pytest
from toy_corpus import write_corpus


@pytest.fixture(scope="session")
def parts(tmp_path_factory):
    """Three small corpus files."""
    folder = tmp_path_factory.mktemp("parts")
    return [write_corpus(folder / f"part{seed}.jsonl", 25, seed) for seed in range(3)]


@pytest.fixture(scope="session")
def whole(parts, tmp_path_factory):
    """The tables of a plain build of all three."""
    from project_tables import tables_of

    import lexweave

    return tables_of(lexweave.build(tmp_path_factory.mktemp("whole") / "project", parts, workers=1).path)
