import pytest
from reviewing import propose


@pytest.fixture
def project(toy_copy):
    return propose(toy_copy)
