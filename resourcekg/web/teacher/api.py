"""The teacher's JSON API. The pages' buttons call it too."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Query
from pydantic import BaseModel

from resourcekg import Answer, Entry, FileState, Finding, Link, Listed, MatrixRow, Recommendation
from resourcekg.web.jobs import Job
from resourcekg.web.site import ThisSite, teacher_only

router = APIRouter(prefix="/api", tags=["teacher"], dependencies=[Depends(teacher_only)])

Count = Annotated[int, Query(ge=1, le=200)]


class Verdict(BaseModel):
    """On one entry, or on all of a resource's entries for an element."""

    entry: str | None = None
    resource: str = ""
    element: str = ""
    action: Literal["accept", "reject", "undo"]


class Words(BaseModel):
    element: str
    words: str
    action: Literal["add", "remove"] = "add"
    weight: float | None = None
    classical: bool = False


class Sharing(BaseModel):
    resources: list[str]
    shared: bool = True
    notes: bool | None = None
    """Whether students also get speaker notes, hidden parts and comments."""


class Withdrawal(BaseModel):
    course: str
    path: str


class LinkChange(BaseModel):
    student: str
    action: Literal["renew", "revoke"]


@router.get("/files")
def files(site: ThisSite) -> list[FileState]:
    with site.open() as workspace:
        return workspace.files()


@router.post("/files/withdrawal", status_code=204)
def withdraw(site: ThisSite, file: Withdrawal) -> None:
    """Takes back the teacher's word that a file is material."""
    with site.open() as workspace:
        workspace.course(file.course).withdraw(file.path)


@router.post("/scoring")
def start_scoring(site: ThisSite, course: str | None = None) -> Job:
    """Scores a course's uploads, or else brings the whole workspace up to date."""
    return site.scoring.start(course)


@router.get("/scoring")
def scoring(site: ThisSite) -> Job:
    return site.scoring.job


@router.get("/findings")
def findings(site: ThisSite, element: str | None = None, all_elements: bool = False) -> list[Finding]:
    with site.open() as workspace:
        return list(workspace.findings(element=element, all_elements=all_elements))


@router.post("/decisions", status_code=204)
def decide(site: ThisSite, verdict: Verdict) -> None:
    with site.open() as workspace:
        getattr(workspace.review, verdict.action)(verdict.resource, verdict.element, entry=verdict.entry)


@router.get("/keywords")
def keywords(site: ThisSite) -> dict[str, list[str]]:
    with site.open() as workspace:
        return {
            element.id: [keyword.word for keyword in element.keywords]
            for element in workspace.library.elements
        }


@router.post("/keywords", status_code=204)
def change_keywords(site: ThisSite, change: Words) -> None:
    with site.open() as workspace:
        if change.action == "add":
            workspace.keywords.add(
                change.element, [change.words], weight=change.weight, classical=change.classical
            )
        else:
            workspace.keywords.remove(change.element, [change.words])


@router.get("/graph")
def graph(site: ThisSite) -> dict[str, list[dict[str, str | float]]]:
    """The course's graph, without students."""
    with site.open() as workspace:
        built = workspace.graph.build(students=False, matching=False)
    return {
        "nodes": [{"id": node.id, "label": node.label, "name": node.name} for node in built.nodes.values()],
        "edges": [
            {"head": e.head, "relation": e.relation, "tail": e.tail, "weight": e.weight} for e in built.edges
        ],
    }


@router.get("/matrix")
def matrix(site: ThisSite, course: str | None = None) -> list[MatrixRow]:
    with site.open() as workspace:
        site.check_finished(workspace, course)
        return workspace.hand_in.matrix(course=course)


@router.get("/entries")
def entries(site: ThisSite, course: str | None = None, all: bool = False) -> list[Entry]:
    with site.open() as workspace:
        site.check_finished(workspace, course)
        return workspace.hand_in.entries(course=course, all=all)


@router.get("/recommendations")
def recommendations(site: ThisSite, student: str, k: Count = 10, query: str = "") -> list[Recommendation]:
    with site.open() as workspace:
        return list(workspace.recommend(student, k=k, query=query))


@router.get("/answers")
def answers(site: ThisSite, question: str, k: Count = 3) -> list[Answer]:
    with site.open() as workspace:
        return workspace.ask(question, k=k)


@router.get("/resources")
def resources(site: ThisSite) -> list[Listed]:
    with site.open() as workspace:
        return workspace.access.resources()


@router.post("/sharing", status_code=204)
def share(site: ThisSite, sharing: Sharing) -> None:
    with site.open() as workspace:
        workspace.access.share(sharing.resources, shared=sharing.shared, notes=sharing.notes)


@router.get("/links")
def links(site: ThisSite) -> list[Link]:
    with site.open() as workspace:
        return workspace.access.links()


@router.post("/links")
def change_link(site: ThisSite, change: LinkChange) -> Link:
    with site.open() as workspace:
        return (workspace.access.renew if change.action == "renew" else workspace.access.revoke)(
            change.student
        )
