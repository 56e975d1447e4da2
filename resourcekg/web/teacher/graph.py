"""The teacher's view of the knowledge graph, and its picture as a file."""

import re
from urllib.parse import quote

from fastapi import Response

from resourcekg.language import Phrase
from resourcekg.reports.graph_views.node_view import node_view
from resourcekg.reports.graph_views.overview import course_overview
from resourcekg.reports.graph_views.results import search_results
from resourcekg.web.site import Refusal, ThisSite
from resourcekg.web.teacher.desk import routers

_MOST_FOUND = 40
_NOT_IN_FILE_NAMES = re.compile(r'[\\/:*?"<>|]')

api, pages = routers()


@pages.get("/graph")
def graph(site: ThisSite, course: str = "", node: str = "", find: str = "") -> Response:
    """What was searched for, else a node, else a course."""
    with site.open() as workspace:
        courses = workspace.courses()
        # One course's graph may give a work or a person another id, and its links would lead nowhere.
        built = workspace.graph.build(students=False, matching=False)
    if course and course not in courses:
        raise _no_such_node()
    course = course or next(iter(courses), "")
    shared = {"courses": courses, "course": course, "find": find.strip()}
    if find.strip():
        found = search_results(built, find, site.language)
        return site.page("teacher/graph-search", 200, found=found[:_MOST_FOUND], total=len(found), **shared)
    if node:
        if node not in built.nodes:
            raise _no_such_node()
        return site.page("teacher/graph-node", 200, view=node_view(built, node, site.language), **shared)
    picture = course_overview(built, course, site.language) if course else None
    loose = sum(each.label == "Resource" and "course" not in each.properties for each in built.nodes.values())
    return site.page("teacher/graph", 200, picture=picture, loose=loose, **shared)


@pages.get("/graph.svg")
def download_picture(site: ThisSite, course: str) -> Response:
    with site.open() as workspace:
        site.check_finished(workspace, course)
        if course not in workspace.courses():
            raise _no_such_node()
        built = workspace.graph.build(students=False, matching=False)
    picture = course_overview(built, course, site.language)
    name = quote(_NOT_IN_FILE_NAMES.sub("_", picture.title))
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{name}.svg"}
    return Response(picture.as_svg(), headers=headers, media_type="image/svg+xml")


def _no_such_node() -> Refusal:
    return Refusal(
        404,
        Phrase(
            "图谱中没有这一项，它可能已被改名或删除。",
            "The graph has no such node. It may have been renamed or deleted.",
        ),
        Phrase("请回到图谱页按名称查找。", "Go back to the graph and search by name."),
    )


@api.get("/graph")
def whole_graph(site: ThisSite) -> dict[str, list[dict[str, str | float]]]:
    """The course's graph, without students."""
    with site.open() as workspace:
        built = workspace.graph.build(students=False, matching=False)
    return {
        "nodes": [{"id": node.id, "label": node.label, "name": node.name} for node in built.nodes.values()],
        "edges": [
            {"head": e.head, "relation": e.relation, "tail": e.tail, "weight": e.weight} for e in built.edges
        ],
    }
