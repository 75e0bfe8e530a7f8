import pytest
from readers.reading import read_path


@pytest.fixture(scope="session")
def load(tmp_path_factory):
    """Write content to a file of a given name, and read it."""
    folder = tmp_path_factory.mktemp("inputs")

    def load(name, content, **options):
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_path(folder / name, **options)

    return load
