"""A student's path, everything that is shared with them, and their history."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Literal, TypeVar
from urllib.parse import urlencode

from fastapi import Response
from fastapi.responses import RedirectResponse

from resourcekg import Marked, Step
from resourcekg.web.site import ThisSite
from resourcekg.web.student.visit import Count, not_shared, routers, signed_in

Row = TypeVar("Row", Marked, Step)

api, pages = routers()


@api.get("/path")
def my_path(site: ThisSite, token: str, k: Count = 10) -> list[Step]:
    with signed_in(site, token) as (workspace, student):
        return workspace.path(student, k=k, shared_only=True).steps


@api.get("/all")
def all_shared(site: ThisSite, token: str) -> list[Marked]:
    with signed_in(site, token) as (workspace, student):
        return workspace.marks.by_chapter(student, shared_only=True)


@api.get("/history")
def my_history(site: ThisSite, token: str) -> list[Marked]:
    with signed_in(site, token) as (workspace, student):
        return workspace.marks.history(student, shared_only=True)


@pages.get("/path")
def path_page(site: ThisSite, token: str, course: str = "") -> Response:
    with signed_in(site, token) as (workspace, student):
        path = workspace.path(student, shared_only=True)
        courses = _distinct(part.course for part in path.progress)
        # Only among the student's own courses.
        if course in courses:
            path = workspace.path(student, shared_only=True, course=course)
    progress = {(part.course, part.chapter): part for part in path.progress}
    sizes = {chapter: part.total for chapter, part in progress.items()}
    return site.page(
        "student/path",
        token=token,
        courses=courses,
        chosen=course,
        by_course=_cards(path.steps, sizes),
        progress=progress,
    )


@pages.get("/all")
def all_page(site: ThisSite, token: str, course: str = "") -> Response:
    rows = all_shared(site, token)
    courses = _distinct(row.course for row in rows)
    if course in courses:
        rows = [row for row in rows if row.course == course]
    chapters_of = Counter(row.resource for row in rows)
    return site.page(
        "student/all",
        token=token,
        courses=courses,
        chosen=course,
        by_course=_cards(rows, Counter((row.course, row.chapter) for row in rows)),
        long_files={resource for resource, count in chapters_of.items() if count > 1},
    )


@pages.get("/chapter")
def open_at_chapter(site: ThisSite, token: str, id: str, number: int) -> Response:
    """A long file opens where the chapter begins. Finding that takes its text, so it waits for the tap."""
    with signed_in(site, token) as (workspace, _):
        at = workspace.marks.start_of_chapter(id, number)
    if at is None:
        raise not_shared()
    query = {"id": id, "at": at} if at else {"id": id}
    return RedirectResponse(f"/s/{token}/resource?{urlencode(query)}")


@pages.get("/history")
def history_page(
    site: ThisSite, token: str, only: Literal["opened", "finished", "like"] = "opened"
) -> Response:
    rows = my_history(site, token)
    chosen = (row for row in rows if getattr(row, only))
    days = [(day, list(own)) for day, own in groupby(chosen, lambda row: row.last[:10])]
    return site.page("student/history", token=token, rows=rows, only=only, days=days)


def _distinct(courses: Iterable[str]) -> list[str]:
    return [course for course in dict.fromkeys(courses) if course]


def _cards(
    rows: Sequence[Row], sizes: Mapping[tuple[str, str | None], int]
) -> list[tuple[str, list[tuple[str | None, list[Row]]]]]:
    """Return each course with its cards, which are a chapter's title and its rows.

    Neighbouring chapters of one resource each share a card, titled None. That of further material is titled "".
    """

    def title(row: Row) -> str | None:
        return None if row.chapter and sizes[row.course, row.chapter] == 1 else row.chapter

    return [
        (course, [(chapter, list(card)) for chapter, card in groupby(own, title)])
        for course, own in groupby(rows, lambda row: row.course)
    ]
