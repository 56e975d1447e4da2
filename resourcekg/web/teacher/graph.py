"""A course's knowledge graph: its picture, each node, a search, and her corrections of its concepts."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from urllib.parse import urlencode

from fastapi import Response
from pydantic import BaseModel

from resourcekg import ConceptChange, Graph, Workspace
from resourcekg.language import Phrase
from resourcekg.reports.graph_views.node_view import node_view
from resourcekg.reports.graph_views.overview import course_overview
from resourcekg.reports.graph_views.results import search_results
from resourcekg.web.site import Refusal, Site, ThisSite
from resourcekg.web.teacher.desk import Call, Course, Saved, ThisCourse, download, download_written, routers
from resourcekg.workspace.concepts import MAX_NAME, ConceptRow, Concepts

_MOST_FOUND = 40
_CONCEPTS = "/courses/{course_id}/concepts"

api, pages = routers()


class Concept(BaseModel):
    name: str


class TwoConcepts(Concept):
    other: str


class Prerequisite(TwoConcepts):
    """`other` is needed for `name`."""

    holds: bool = True
    shown: str = ""
    """The concept whose page she is on, if not `name`."""


class Undoing(BaseModel):
    change: ConceptChange
    shown: str


@dataclass(frozen=True)
class Corrected(Saved):
    page: str = ""
    """Where the concept now is. It is shown without leaving the page, so that the change can be undone."""


@pages.get("/courses/{course_id}/graph")
def graph(site: ThisSite, course: ThisCourse, node: str = "", concept: str = "", find: str = "") -> Response:
    """What was searched for, else a node by its id or a concept by its name, else the whole course."""
    with site.open() as workspace:
        built = _build(workspace, course)
        rows = workspace.concepts.rows(course=course.name) if node or concept else []

    def page(template: str, **values: object) -> Response:
        return site.page(
            f"teacher/{template}", 200, course=course, find=find.strip(), longest=MAX_NAME, **values
        )

    if find.strip():
        found = search_results(built, find, site.language)
        return page("graph-search", found=found[:_MOST_FOUND], total=len(found))
    concepts = _concept_nodes(built, rows)
    if concept:
        named = [id for id, row in concepts.items() if row.name == concept]
        aliased = [id for id, row in concepts.items() if concept in row.aliases]
        node = next(iter(named + aliased), "")
    if not node:
        return page("graph", picture=course_overview(built, course.name, site.language))
    if node not in built.nodes:
        raise Refusal(
            404,
            Phrase(
                "图谱中没有这一项，它可能已被改名或删除。",
                "The graph has no such node. It may have been renamed or deleted.",
            ),
            Phrase("请回到图谱页按名称查找。", "Go back to the graph and search by name."),
        )
    view = node_view(built, node, site.language)
    return page("graph-node", view=view, concept=concepts.get(node), concepts=concepts)


@api.get("/courses/{course_id}/graph.svg", response_class=Response)
def download_picture(site: ThisSite, course: ThisCourse) -> Response:
    with site.open() as workspace:
        site.check_finished(workspace, course.name)
        picture = course_overview(_build(workspace, course), course.name, site.language)
    return download(picture.as_svg().encode(), f"{picture.title}.svg")


@api.get("/courses/{course_id}/knowledge.xlsx", response_class=Response)
def download_points(site: ThisSite, course: ThisCourse) -> Response:
    """The teaching platforms' knowledge-point workbook."""

    def write(workspace: Workspace, path: Path) -> None:
        site.check_finished(workspace, course.name)
        workspace.export_knowledge(path, course=course.name)

    name = site.say("{course} 知识点.xlsx", "{course} knowledge points.xlsx", course=course.name)
    return download_written(site, name, write)


@api.get("/graph")
def whole_graph(site: ThisSite) -> dict[str, list[dict[str, str | float]]]:
    """The graph of all courses, without students."""
    with site.open() as workspace:
        built = workspace.graph.build(students=False, matching=False)
    return {
        "nodes": [{"id": node.id, "label": node.label, "name": node.name} for node in built.nodes.values()],
        "edges": [
            {"head": e.head, "relation": e.relation, "tail": e.tail, "weight": e.weight} for e in built.edges
        ],
    }


@api.post(f"{_CONCEPTS}/name")
def rename_concept(site: ThisSite, course: ThisCourse, asked: TwoConcepts) -> Corrected:
    change = _correct(
        site, course, lambda concepts: concepts.rename(asked.name, asked.other, course=course.name)
    )
    message = site.say("已改名为“{name}”。", "Renamed to {name}.", name=change.other)
    return Corrected(message, _undoing(course, change, change.name), page=_page(course, change.other))


@api.post(f"{_CONCEPTS}/merger")
def merge_concept(site: ThisSite, course: ThisCourse, asked: TwoConcepts) -> Corrected:
    change = _correct(
        site, course, lambda concepts: concepts.merge(asked.name, asked.other, course=course.name)
    )
    message = site.say("已并入“{name}”。", "Merged into {name}.", name=change.other)
    return Corrected(message, _undoing(course, change, change.name), page=_page(course, change.other))


@api.post(f"{_CONCEPTS}/removal")
def delete_concept(site: ThisSite, course: ThisCourse, asked: Concept) -> Corrected:
    change = _correct(site, course, lambda concepts: concepts.delete(asked.name, course=course.name))
    message = site.say("已删除“{name}”。", "Deleted {name}.", name=change.name)
    return Corrected(message, _undoing(course, change, change.name), page=f"{course.page}/graph")


@api.post(f"{_CONCEPTS}/prerequisite")
def decide_prerequisite(site: ThisSite, course: ThisCourse, asked: Prerequisite) -> Corrected:
    change = _correct(
        site,
        course,
        lambda concepts: concepts.require(asked.name, asked.other, holds=asked.holds, course=course.name),
    )
    names = {"earlier": change.other, "later": change.name}
    if asked.holds:
        message = site.say(
            "已确认：先学“{earlier}”，再学“{later}”。", "{earlier} comes before {later}.", **names
        )
    else:
        message = site.say(
            "“{earlier}”不再是“{later}”的先修知识。", "{later} does not need {earlier}.", **names
        )
    shown = asked.shown or change.name
    return Corrected(message, _undoing(course, change, shown), page=_page(course, shown))


@api.post(f"{_CONCEPTS}/undo")
def undo_correction(site: ThisSite, course: ThisCourse, asked: Undoing) -> Corrected:
    with site.open() as workspace:
        # The number of a change that was undone is given out again.
        if replace(asked.change, course=course.name) not in workspace.concepts.changes(course=course.name):
            raise Refusal(
                409,
                Phrase("这项修改已经撤销过了。", "This change has been undone already."),
                Phrase("请刷新页面。", "Reload the page."),
            )
        workspace.concepts.undo(asked.change.number)
    return Corrected(site.say("已撤销。", "Undone."), page=_page(course, asked.shown))


def _build(workspace: Workspace, course: Course) -> Graph:
    return workspace.graph.build(students=False, matching=False, course=course.name)


def _concept_nodes(built: Graph, rows: list[ConceptRow]) -> dict[str, ConceptRow]:
    """Return the course's concepts by the ids of their nodes, the most important first."""
    taught = {edge.tail for edge in built.edges if edge.relation == "TEACHES"}
    ids = {built.nodes[id].name.casefold(): id for id in taught}
    return {ids[row.name.casefold()]: row for row in rows if row.name.casefold() in ids}


def _correct(site: Site, course: Course, correct: Callable[[Concepts], None]) -> ConceptChange:
    with site.open() as workspace:
        correct(workspace.concepts)
        return workspace.concepts.changes(course=course.name)[-1]


def _undoing(course: Course, change: ConceptChange, shown: str) -> Call:
    return Call(f"{course.api}/concepts/undo", {"change": asdict(change), "shown": shown})


def _page(course: Course, concept: str) -> str:
    return f"{course.page}/graph?{urlencode({'concept': concept})}"
