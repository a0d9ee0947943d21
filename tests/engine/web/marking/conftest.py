import pytest
from serving import Server


@pytest.fixture
def server(marked):
    with Server(marked.root, arguments=("mark", "out")) as running:
        yield running
        running.process.kill()  # a test of the refresh at the end stops it in its own way
        running.process.communicate()
