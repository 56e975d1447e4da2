"""Course packs and reading lists. An uploaded pack is not kept: the page sends it once to look, and once to import."""

from pathlib import Path
from typing import Annotated

from fastapi import Query, Request, Response
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool

from resourcekg.language import Phrase
from resourcekg.web.site import Refusal, ThisSite
from resourcekg.web.teacher.delivery import known_as, with_account
from resourcekg.web.teacher.desk import RAW_BODY, ThisCourse, receive_file, routers
from resourcekg.workspace.uploads import staging

api, pages = routers()


class PackOptions(BaseModel):
    chapters: list[int] = []
    """None chooses the whole course."""
    credit: str = Field("", max_length=1000)
    terms: str = Field("", max_length=1000)
    notes: bool = False


class Chapter(BaseModel):
    chapter: int


@pages.get("/packs")
def packs(site: ThisSite) -> Response:
    return site.page("teacher/home-packs")


@api.post("/courses/{course_id}/pack", response_class=Response)
def export_pack(site: ThisSite, course: ThisCourse, options: PackOptions) -> Response:
    """Answers with an `account` and the `file`."""
    with site.open() as workspace, staging(site.folder) as folder, known_as("", folder):
        site.check_finished(workspace, course.name)
        path = folder / "course.kgpack"
        exported = workspace.packs.export(path, course=course.name, **options.model_dump())
        return with_account(site, "hand-in-pack", path, f"{course.name}.kgpack", exported=exported)


@api.post("/courses/{course_id}/reading-list", response_class=Response)
def export_reading_list(site: ThisSite, course: ThisCourse, chosen: Chapter) -> Response:
    """Answers with an `account` and the `file`."""
    with site.open() as workspace, staging(site.folder) as folder, known_as("", folder):
        site.check_finished(workspace, course.name)
        path = folder / "list.zip"
        written = workspace.packs.reading_list(path, chosen.chapter, course=course.name)
        name = site.say(
            "{course}-{chapter}-阅读清单.zip",
            "{course}-{chapter}-reading list.zip",
            course=course.name,
            chapter=written.chapter[:40],
        )
        return with_account(site, "hand-in-reading", path, name, written=written)


@api.put("/transfer/pack/preview", openapi_extra=RAW_BODY, response_class=Response)
async def preview_pack(site: ThisSite, request: Request, name: str) -> Response:
    """Answers with an `account` of what is inside."""

    def preview(path: Path) -> Response:
        with site.open() as workspace, known_as(name, path.parent):
            contents = workspace.packs.preview(path)
            return with_account(
                site, "home-packs-preview", None, contents=contents, courses=workspace.course_names()
            )

    with staging(site.folder) as folder:
        return await run_in_threadpool(preview, await receive_file(request, folder, name))


@api.put("/transfer/pack", openapi_extra=RAW_BODY, response_class=Response)
async def import_pack(
    site: ThisSite,
    request: Request,
    name: str,
    chapters: Annotated[list[int], Query(default_factory=list)],
    parts: Annotated[list[str], Query(default_factory=list)],
    into: int | None = None,
) -> Response:
    """Adds to the course whose id is `into`, or makes one. Answers with an `account`; scoring follows."""

    def take(path: Path) -> Response:
        with site.open() as workspace, known_as(name, path.parent):
            target = None if into is None else workspace.course_names().get(into)
            if target:
                site.check_finished(workspace, target)
            elif into is not None:
                raise Refusal(
                    404,
                    Phrase("所选的课程已被删除。", "The chosen course has been removed."),
                    Phrase("请另选一门。", "Choose another."),
                )
            imported = workspace.packs.import_pack(
                path, course=target, chapters=chapters, parts=parts, score=False
            )
            [state] = [each for each in workspace.course_states() if each.course == imported.course]
        is_scored = bool(state.resources) and any(imported.added.values())
        if is_scored:
            site.scoring.start(imported.course)
        return with_account(
            site, "home-packs-imported", None, imported=imported, id=state.id, is_scored=is_scored
        )

    with staging(site.folder) as folder:
        return await run_in_threadpool(take, await receive_file(request, folder, name))
