"""The workbench: a course's table, the parts of it that load on demand, and the quoted page of a file."""

import hashlib
from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import HTTPException, Query, Response

from resourcekg import Element, ReviewRow, Status, Workspace
from resourcekg.web.site import Refusal, ThisSite
from resourcekg.web.teacher.desk import ThisCourse, routers

api, pages = routers()
# The parts are HTML, but lie in the API so that a failure comes as a line for the notice.
_PART = "/courses/{course_id}/table"
Words = Annotated[str, Query(max_length=200)]


@dataclass(frozen=True)
class Counts:
    confirmed: int
    waiting: int
    declared: int
    lapsed: int
    empty: int
    """Chapters with nothing to hand in."""

    @classmethod
    def of(cls, rows: list[ReviewRow]) -> "Counts":
        statuses = [entry.status for row in rows for entry in row.printed]
        return cls(
            statuses.count(Status.CONFIRMED),
            statuses.count(Status.SUGGESTED),
            statuses.count(Status.DECLARED),
            sum(len(row.lapsed) for row in rows),
            sum(not row.printed for row in rows if row.number),
        )


@pages.get("/courses/{course_id}")
def table(site: ThisSite, course: ThisCourse) -> Response:
    with site.open() as workspace:
        try:
            site.check_finished(workspace, course.name)
        except Refusal:
            return site.page("teacher/table", course=course, is_scoring=True, rows=[])
        review = workspace.review.table(course.name)
        rows = review.rows()
        points = review.points() if rows else {}
    return site.page(
        "teacher/table",
        course=course,
        is_scoring=False,
        rows=rows,
        points=points,
        counts=Counts.of(rows),
        version=_version,
    )


@api.get(f"{_PART}/changes", include_in_schema=False)
def changes(site: ThisSite, course: ThisCourse, seen: str = "") -> Response:
    """The counters, and the chapters whose versions are not among those `seen`.

    A decision mostly changes one, but a case that it frees or takes is offered elsewhere.
    """
    with site.open() as workspace:
        rows = workspace.review.table(course.name).rows()
    known = set(seen.split("."))
    return site.page(
        "teacher/table-changes",
        course=course,
        rows=[row for row in rows if _version(row) not in known],
        size=len(rows),
        counts=Counts.of(rows),
        version=_version,
    )


@api.get(f"{_PART}/editor", include_in_schema=False)
def editor(site: ThisSite, course: ThisCourse, entry: str) -> Response:
    with site.open() as workspace:
        found = workspace.review.table(course.name).entry(entry)
        return site.page("teacher/table-editor", course=course, entry=found, groups=_groups(workspace))


@api.get(f"{_PART}/picker", include_in_schema=False)
def picker(site: ThisSite, course: ThisCourse, chapter: int, entry: str = "") -> Response:
    """What may be added to a chapter, or put in an entry's place. Chapter 0 is further material."""
    with site.open() as workspace:
        rows = workspace.review.table(course.name).rows()
        groups = _groups(workspace)
    row = next((row for row in rows if (row.number or 0) == chapter), None)
    if row is None:
        raise HTTPException(404)
    old = next((each for each in row.entries if each.entry == entry), None)
    return site.page("teacher/table-picker", course=course, row=row, old=old, groups=groups)


@api.get(f"{_PART}/found", include_in_schema=False)
def found(
    site: ThisSite,
    course: ThisCourse,
    kind: Literal["passages", "cases"],
    chapter: int,
    element: str = "",
    words: Words = "",
) -> Response:
    with site.open() as workspace:
        review = workspace.review.table(course.name)
        return site.page(
            "teacher/table-found",
            course=course,
            kind=kind,
            element=element,
            words=words.strip(),
            passages=review.passages(chapter or None, element, words)
            if kind == "passages" and element
            else [],
            cases=review.cases(chapter, words) if kind == "cases" else [],
            names={each.id: each.name_in(site.language) for each in workspace.library.elements},
        )


@pages.get("/courses/{course_id}/source")
def source(site: ThisSite, course: ThisCourse, resource: str, at: int = -1) -> Response:
    with site.open() as workspace:
        display = workspace.review.table(course.name).source(resource, at)
    return site.page("teacher/table-source", course=course, display=display)


@pages.get("/courses/{course_id}/figure")
def figure(site: ThisSite, course: ThisCourse, resource: str, number: int) -> Response:
    with site.open() as workspace:
        drawn = workspace.displays.figure(resource, number, course=course.name)
    if drawn is None:
        raise HTTPException(404)
    return Response(drawn.data, media_type=drawn.media_type)


def _version(row: ReviewRow) -> str:
    """Return a digest of all that a chapter's entries show."""
    shown = (row.number, row.printed, row.lapsed, len(row.spare), len(row.rejected))
    return hashlib.sha256(repr(shown).encode()).hexdigest()[:10]


def _groups(workspace: Workspace) -> dict[str, list[Element]]:
    library = workspace.library
    groups: dict[str, list[Element]] = {}
    for element in library.elements:
        groups.setdefault(library.group_in(element, workspace.language), []).append(element)
    return groups
