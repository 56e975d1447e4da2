import csv
import io
import re
import subprocess
import sys
from pathlib import Path

import click
import pytest
from py2neo import Graph
from rich.cells import cell_len

from resourcekg.cli import main

ROOT = Path(__file__).parents[2]
SCORE_FIELDS = {
    "course",
    "resource",
    "title",
    "element",
    "score",
    "overlap",
    "tfidf",
    "bert",
    "suggested",
    "passage",
    "where",
}


def command_names(group, prefix=""):
    for name, command in group.commands.items():
        if isinstance(command, click.Group):
            yield from command_names(command, f"{prefix}{name} ")
        else:
            yield prefix + name


def is_shown_in_use(name, manual):
    """Whether a command stands in a command line, or with an argument or option of its own. A bare word may be a field."""
    command = main
    for word in name.split():
        command = command.commands[word]
    own = [option for each in command.params for option in each.opts if option.startswith("--")]
    arguments = "|".join([r"[A-Z]{3,}", *own])
    uses = [rf"\bresourcekg {name}(?![\w-])", rf"`{name} (?:{arguments})"]
    if " " in name:
        uses.append(rf"`{name}[` ]")
    return bool(re.search("|".join(uses), manual))


@pytest.mark.parametrize("name", list(command_names(main)))
def test_every_command_is_documented(name):
    assert is_shown_in_use(name, "".join(path.read_text("utf-8") for path in (ROOT / "docs").glob("*.md")))


def test_a_field_does_not_pass_for_the_command_of_its_name():
    assert not is_shown_in_use("path", "the fields `path` and `score`; `path of a file`")
    assert is_shown_in_use("path", "`path STUDENT` lists")


def test_score_lists_the_promised_fields(rows, course):
    listed = rows("score", course)
    assert listed and all(set(row) >= SCORE_FIELDS and row["suggested"] for row in listed)
    assert len(rows("score", course, "--all-elements")) == 4 * 5


def test_weights_can_be_set_for_a_run_or_kept(run, rows, course):
    assert all(
        row["score"] == row["bert"]
        for row in rows("score", course, "--lexical-weight", 0, "--bert-weight", 1)
    )
    run("settings", "set", "bert-weight", "0")
    for row in rows("score", "--all-elements"):
        assert row["score"] == pytest.approx(0.6 * (0.3 * row["overlap"] + 0.7 * row["tfidf"]), abs=1e-5)


def test_the_table_lines_up_with_chinese_text(run, course):
    lines = run("score", course).stdout.splitlines()
    starts = {
        cell_len(line[: found.start()]) for line in lines if (found := re.search(r"0\.\d{3}|得分", line))
    }
    assert len(lines) > 4 and len(starts) == 1


def test_a_formula_in_a_title_stays_text_in_csv(run, table):
    run("import", "resources", table("resource,title", "a,=1+1"))
    run("import", "students", table("student", "001"))
    [row] = csv.DictReader(io.StringIO(run("recommend", "--all", "--format", "csv").stdout))
    assert list(row) == ["student", "rank", "resource", "title", "score", "reason", "at", "chapter", "opened"]
    assert (row["student"], row["title"]) == ("001", "'=1+1")


@pytest.mark.parametrize(
    "words",
    [
        ("score", "nowhere"),
        ("import", "events", "nowhere.csv"),
        ("recommend", "9"),
        ("settings", "set", "layers", "x"),
    ],
)
def test_bad_input_gets_one_line_and_a_failing_exit(run, words):
    result = run(*words)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)


@pytest.mark.parametrize(("words", "unwanted"), [(["--help"], "numpy"), (["recommend", "00101"], "torch")])
def test_light_commands_import_nothing_heavy(demo, words, unwanted):
    command = [sys.executable, "-X", "importtime", "-m", "resourcekg", "--workspace", demo.folder, *words]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert " click\n" in imported and f" {unwanted}\n" not in imported


def test_the_demo_finds_the_expected_elements_with_real_bert(demo):
    found = {(finding.title, finding.element) for finding in demo.findings()}
    assert {("卖炭翁（节选）", "livelihood"), ("示兒", "patriotism"), ("长歌行", "cherishing-time")} <= found


def test_the_demo_stays_out_of_a_workspace_with_other_data(run, course):
    run("score", course)
    assert "your own data" in run("demo", "--lang", "en").stderr


def test_a_scored_course_reaches_neo4j(run, rows, course, neo4j_server, monkeypatch):
    expected = {(row["title"], row["element"]) for row in rows("score", course, "--course", "送入图库")}
    monkeypatch.setenv("NEO4J_PASSWORD", neo4j_server.password)
    assert run("graph", "load", "--uri", neo4j_server.uri).exit_code == 0
    client = Graph(neo4j_server.uri, auth=(neo4j_server.username, neo4j_server.password))
    query = "MATCH (r:Resource {course: '送入图库'})-[:CARRIES]->(e:Element) RETURN r.name, e.key"
    assert {tuple(record) for record in client.run(query)} == expected


def test_graph_commands_answer_from_activity(run, rows, course, table, tmp_path):
    run("score", course)
    run(
        "import",
        "events",
        table(
            "student,resource",
            *(f"{n},第一章/{name}.md" for n in "12" for name in ("示儿", "卖炭翁")),
            "3,第二章/立木.md",
        ),
    )
    assert rows("graph", "related", "第一章/示儿.md")[0]["id"] == "第一章/卖炭翁.md"
    assert [(rule["confidence"], rule["lift"]) for rule in rows("graph", "rules")] == [
        (1, pytest.approx(1.5))
    ] * 2
    run("graph", "export", "--output", tmp_path / "out")
    assert "示儿" in (tmp_path / "out" / "nodes.csv").read_text("utf-8-sig")
