"""A real Neo4j server for the tests. Without Java or Maven they fail: a skip would hide a broken loader."""

import pytest

from tools.neo4j_server import running_server


@pytest.fixture(scope="session")
def neo4j_server(tmp_path_factory):
    with running_server(tmp_path_factory.mktemp("neo4j")) as server:
        yield server
