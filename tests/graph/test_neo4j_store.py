import re
import socket
import subprocess
import sys
from pathlib import Path

import py2neo
import pytest

from resourcekg.errors import ResourceKGError
from resourcekg.graph import Graph, ResourceRecord, load_graph, neo4j_store

ROOT = Path(__file__).parents[2]


@pytest.fixture
def client(neo4j_server):
    graph = py2neo.Graph(neo4j_server.uri, auth=(neo4j_server.username, neo4j_server.password))
    graph.run("MATCH (n) DETACH DELETE n")
    yield graph
    graph.service.connector.close()


@pytest.fixture
def load(neo4j_server, client):
    return lambda graph, **changes: load_graph(
        graph, **{"workspace_id": "a", **neo4j_server._asdict(), **changes}
    )


def assert_stored(client, graph, workspace="a"):
    nodes = {node["id"]: (set(node.labels), dict(node)) for node in client.nodes.match(workspace=workspace)}
    marks = {"workspace": workspace}
    assert nodes == {
        n.id: ({"ResourceKG", n.label}, {"id": n.id, "key": n.key, "name": n.name, **marks, **n.properties})
        for n in graph.nodes.values()
    }
    query = "MATCH (a)-[r {workspace: $workspace}]->(b) RETURN a.id, type(r), b.id, properties(r)"
    assert sorted(
        (*row[:3], sorted(row[3].items())) for row in map(tuple, client.run(query, marks))
    ) == sorted(
        (
            e.head,
            e.relation,
            e.tail,
            sorted({"weight": e.weight, "source": e.source, **marks, **e.properties}.items()),
        )
        for e in graph.edges
    )


def test_py2neo_reads_the_graph_back(client, load, course, monkeypatch):
    monkeypatch.setattr(neo4j_store, "BATCH", 3)
    graph = course()
    for _ in range(2):
        assert load(graph) == (len(graph.nodes), len(graph.edges), 0, 0)
        assert_stored(client, graph)
    assert client.evaluate("SHOW CONSTRAINTS YIELD properties") == ["workspace", "id"]


def test_a_title_full_of_quotes_and_cypher_arrives_as_text(client, load, course, awkward_title):
    text = awkward_title
    graph = course(
        resources=[ResourceRecord(text, text, "a", text, "", "")], relations=[(text, text, text + "!")]
    )
    load(graph, workspace_id=text)
    assert client.evaluate("MATCH (r:Resource) RETURN r.name") == text
    assert_stored(client, graph, text)


def test_a_reload_removes_stale_nodes_edges_and_properties(client, load, course, lesson):
    before = course(relations=[("甲", "a", "乙"), ("甲", "b", "乙")])
    load(before)
    client.run("MATCH (:Element)-[r]->() SET r.note = 'by hand'")
    after = course(
        resources=[lesson("第十章 宋词/赤壁.md", "苏轼的《赤壁赋》")], relations=[("甲", "b", "乙")]
    )
    summary = load(after)
    assert_stored(client, after)
    assert summary.removed_nodes == len(before.nodes.keys() - after.nodes.keys()) > 0
    assert summary.removed_edges == len(before.edges) - len(after.edges)


def test_other_workspaces_and_hand_made_nodes_are_untouched(client, load, course):
    graph = course()
    load(graph, workspace_id="b")
    load(graph)
    client.run(
        "MATCH (a:Author {workspace: 'a', name: '苏轼'}) CREATE (:Author {id: a.id, mine: 1})-[:LIKES]->(a)"
    )
    load(graph)
    assert client.evaluate("MATCH ()-[r:LIKES]->() RETURN count(r)") == 1
    load(Graph())
    assert_stored(client, Graph())
    assert_stored(client, graph, "b")
    assert client.evaluate("MATCH (n {mine: 1}) RETURN properties(n)") == {"id": "Author:苏轼", "mine": 1}


def test_the_five_documented_queries_find_rows(client, load, course):
    load(course())
    queries = re.findall(
        r"```cypher\n(.*?)```", (ROOT / "docs/graph.md").read_text(encoding="utf-8"), re.DOTALL
    )
    assert [bool(client.run(query).data()) for query in queries] == [True] * 5


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"password": "wrong"}, "refused the user name or password"),
        ({"database": "absent"}, "absent"),
    ],
)
def test_a_wrong_setting_is_one_clear_line(load, changes, message):
    with pytest.raises(ResourceKGError, match=message) as error:
        load(Graph(), **changes)
    assert "\n" not in str(error.value)


@pytest.fixture
def closed_port():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield reserved.getsockname()[1]


@pytest.mark.parametrize("start", ["http://", "", "bolt:/", "bolt://me:secret@"])
def test_a_bad_uri_is_refused_without_showing_a_password(start, closed_port):
    uri = f"{start}127.0.0.1:{closed_port}"
    with pytest.raises(ResourceKGError, match=r"not a Neo4j URI|holds a login") as error:
        load_graph(Graph(), workspace_id="a", uri=uri, username="neo4j", password="x")
    assert "secret" not in str(error.value)


@pytest.mark.parametrize("scheme", ["bolt", "neo4j"])
def test_a_dead_server_is_one_line_without_driver_noise(scheme, closed_port):
    program = """
import sys
from resourcekg.errors import ResourceKGError
from resourcekg.graph import Graph, load_graph
try:
    load_graph(Graph(), workspace_id="a", uri=sys.argv[1], username="neo4j", password="x")
except ResourceKGError as error:
    sys.exit(str(error))
"""
    uri = f"{scheme}://127.0.0.1:{closed_port}"
    result = subprocess.run([sys.executable, "-c", program, uri], capture_output=True, text=True, cwd=ROOT)
    (line,) = result.stderr.splitlines()
    assert line.startswith(f"{uri}: no Neo4j server answers")
