"""The platforms' knowledge points: into the store as relations, and out again as a workbook."""

import json
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from resourcekg.activity.knowledge_table import Details, Trail, listed, write_points
from resourcekg.errors import ResourceKGError
from resourcekg.graph import Graph, Node
from resourcekg.workspace.matching import Matcher
from resourcekg.workspace.resources import Resources
from resourcekg.workspace.store import Store

if TYPE_CHECKING:
    from resourcekg.workspace.knowledge import KnowledgeGraph

_REQUIRES, _TEACHES = "前置知识点", "讲授知识点"


def save_points(store: Store, points: Mapping[Trail, Details], course: str | None) -> int:
    """A point imported again takes its new cells, and loses the relations that they no longer state."""
    stated = _relations(store)
    changed = store.run_each(
        """INSERT INTO knowledge_points VALUES (?, ?, ?)
           ON CONFLICT DO UPDATE SET details = excluded.details WHERE details != excluded.details""",
        ((course or "", json.dumps(trail), json.dumps(details)) for trail, details in points.items()),
    )
    now = _relations(store)
    store.run_each("DELETE FROM relations WHERE (head, relation, tail) = (?, ?, ?)", stated - now)
    store.run_each("INSERT OR IGNORE INTO relations VALUES (?, ?, ?, NULL, NULL)", now)
    link_lessons(store)
    return changed


def link_lessons(store: Store) -> None:
    """A lesson named after a point teaches it, and those of its ancestors that a prerequisite names."""
    ordered = {end for head, name, tail in _relations(store) if name == _REQUIRES for end in (head, tail)}
    for course, points in _stored(store).items():
        present = Resources(store)
        lessons = Matcher(present, course).match({trail[-1] for trail in points} | ordered)
        taught = [
            (trail[-1], name) for trail in points for name in trail if name == trail[-1] or name in ordered
        ]
        rows = [
            (present.name(present[lessons[title]]), _TEACHES, point, lessons[title])
            for title, point in (*taught, *zip(ordered, ordered, strict=True))
            if title in lessons
        ]
        if store.run_each("INSERT OR IGNORE INTO relations VALUES (?, ?, ?, ?, NULL)", rows) > 0:
            store.mark_changed()


def export_points(store: Store, graph: "KnowledgeGraph", path: Path, course: str | None) -> int:
    """The imported points if there are any, else what was extracted from the scored files."""
    stored = _stored(store)
    # Points imported without a course are the course's own if there is no other.
    is_only = [(course,)] == list(store.rows("SELECT DISTINCT course FROM resources WHERE course != ''"))
    wanted = [name for name in stored if course in (None, name) or (is_only and not name)]
    points = {trail: details for name in wanted for trail, details in stored[name].items()}
    points = points or _extracted(graph.build(students=False, matching=False), course)
    if not points:
        raise ResourceKGError(
            f"{course or store.folder}: no knowledge points to export. Score a course or run `import knowledge`."
        )
    write_points(path, points)
    return len(points)


def _stored(store: Store) -> dict[str, dict[Trail, Details]]:
    courses: dict[str, dict[Trail, Details]] = defaultdict(dict)
    for course, trail, details in store.rows("SELECT * FROM knowledge_points ORDER BY rowid"):
        courses[course][tuple(json.loads(trail))] = Details(*json.loads(details))
    return courses


def _relations(store: Store) -> set[tuple[str, str, str]]:
    found: set[tuple[str, str, str]] = set()
    for points in _stored(store).values():
        for (*ancestors, name), details in points.items():
            found.update((name, "上级知识点", parent) for parent in ancestors[-1:])
            found.update((name, _REQUIRES, earlier) for earlier in listed(details.before))
            found.update((later, _REQUIRES, name) for later in listed(details.after))
            found.update((name, "关联知识点", other) for other in listed(details.related))
            found.update((name, "思政元素", element) for element in listed(details.elements, "、,，"))
    return {relation for relation in found if relation[0] != relation[2]}


def _extracted(graph: Graph, course: str | None) -> dict[Trail, Details]:
    """Chapters, each with the points first met in it, and the elements of the lessons that cover them."""
    tails: dict[tuple[str, str], list[Node]] = defaultdict(list)
    for edge in graph.edges:
        tails[edge.head, edge.relation].append(graph.nodes[edge.tail])
    courses = [node for node in graph.nodes.values() if node.label == "Course" and course in (None, node.key)]
    lessons: dict[Trail, list[Node]] = defaultdict(list)
    first_met: dict[tuple[str, str], Trail] = {}
    for node in courses:
        root = (node.name,) if len(courses) > 1 else ()
        if root:
            lessons[root] = []
        parts = [(chapter.name, tails[chapter.id, "CONTAINS"]) for chapter in tails[node.id, "HAS_CHAPTER"]]
        for name, members in [*parts, *((lesson.name, [lesson]) for lesson in tails[node.id, "CONTAINS"])]:
            lessons[*root, name] += members
            for lesson in members:
                for point in tails[lesson.id, "COVERS"]:
                    lessons[first_met.setdefault((node.id, point.id), (*root, name, point.name))].append(
                        lesson
                    )
    return {
        trail: Details(
            description="见：" + "、".join(dict.fromkeys(lesson.name for lesson in members))
            if members
            else "",
            elements=";".join(
                dict.fromkeys(e.name for lesson in members for e in tails[lesson.id, "CARRIES"])
            ),
        )
        for trail, members in lessons.items()
    }
