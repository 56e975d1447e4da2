"""Importing the class and its activity. A file is never kept: each step sends it again."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal, TypeVar

from fastapi import Depends, Query, Request, Response
from starlette.concurrency import run_in_threadpool

from resourcekg import DateOrder, Imported, ResourceKGError, Workspace
from resourcekg.web.site import Site, ThisSite
from resourcekg.web.teacher.desk import RAW_BODY, Call, Saved, ThisCourse, receive_file, routers
from resourcekg.workspace.uploads import staging

api, pages = routers()
Result = TypeVar("Result")


@dataclass
class Reading:
    """How she wants a file read."""

    name: str
    kind: str = ""
    dates: DateOrder | Literal[""] = ""
    column: Annotated[list[str] | None, Query(description="FIELD=HEADING")] = None

    @property
    def columns(self) -> dict[str, str]:
        pairs = (each.partition("=") for each in self.column or ())
        return {field: heading for field, _, heading in pairs if heading}


ThisReading = Annotated[Reading, Depends()]


@pages.get("/courses/{course_id}/class/imports")
def imports(site: ThisSite, course: ThisCourse) -> Response:
    with site.open() as workspace:
        past = [each for each in workspace.imports.list() if each.course in (course.name, "")]
    return site.page("teacher/class-imports", course=course, past=past[::-1])


@api.put("/transfer/courses/{course_id}/import-preview", openapi_extra=RAW_BODY, response_class=Response)
async def preview(site: ThisSite, course: ThisCourse, request: Request, reading: ThisReading) -> Response:
    """As `resourcekg import --preview`, as a part of the page."""

    def read(workspace: Workspace, path: Path) -> Response:
        found = workspace.imports.preview(
            path,
            kind=reading.kind or None,
            dates=reading.dates or None,
            columns=reading.columns,
            course=course.name,
        )
        problem = found.problem and found.problem.of("").say(site.language, on_page=True)
        return site.page("teacher/class-imports-preview", preview=found, reading=reading, problem=problem)

    return await _with_file(site, request, reading.name, read)


@api.put("/transfer/courses/{course_id}/import", openapi_extra=RAW_BODY)
async def import_into(site: ThisSite, course: ThisCourse, request: Request, reading: ThisReading) -> Saved:
    """As `resourcekg import --course`. Without a kind, it is told from the file."""

    def read(workspace: Workspace, path: Path) -> Imported:
        kind = reading.kind or workspace.imports.kind_of(path)
        imported = workspace.import_table(
            kind, path, dates=reading.dates or None, columns=reading.columns, course=course.name
        )
        if kind == "students":
            # A list of ids alone has no names to show, and is imported all the same.
            with suppress(ResourceKGError):
                site.remember_roster(workspace, path)
        return imported

    imported = await _with_file(site, request, reading.name, read)
    message = site.say(
        "已导入 {rows} 条记录，其中新增或更新 {changed} 条。",
        "Imported {rows} records, {changed} of them new or changed.",
        rows=imported.rows,
        changed=imported.changed,
    )
    # Undoing would not bring back the reading that it replaced.
    undo = None if imported.replaced else Call(f"/api/imports/{imported.number}/undo")
    return Saved(message, undo)


@api.post("/imports/{number}/undo")
def undo_import(site: ThisSite, number: int) -> Saved:
    with site.open() as workspace:
        workspace.imports.undo(number)
    return Saved(site.say("已撤销这次导入。", "The import is undone."))


@api.put("/transfer/table", openapi_extra=RAW_BODY)
async def import_table(
    site: ThisSite, request: Request, name: str, kind: str = "events", dates: DateOrder | Literal[""] = ""
) -> Imported:
    """As `resourcekg import`. The file is not kept."""
    return await _with_file(
        site, request, name, lambda workspace, path: workspace.import_table(kind, path, dates=dates or None)
    )


async def _with_file(
    site: Site, request: Request, name: str, read: Callable[[Workspace, Path], Result]
) -> Result:
    """Return what is read from the request's body, which is then deleted. An error calls it by `name`."""

    def opened(path: Path) -> Result:
        try:
            with site.open() as workspace:
                return read(workspace, path)
        except ResourceKGError as error:
            problem = error.problem.of(name) if error.problem.about == path else error.problem
            raise ResourceKGError.of(problem) from error

    with staging(site.folder) as folder:
        return await run_in_threadpool(opened, await receive_file(request, folder, name))
