"""A course's files, and scoring them. An upload is the raw body, so none is read before the token is checked."""

from pathlib import Path

from fastapi import Request
from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool

from resourcekg import (
    FileState,
)
from resourcekg.web.jobs import Job
from resourcekg.web.site import ThisSite
from resourcekg.web.teacher.desk import RAW_BODY, receive_file, routers
from resourcekg.workspace.uploads import staged_name, staging

api, pages = routers()


class Withdrawal(BaseModel):
    course: str
    path: str


@api.get("/files")
def files(site: ThisSite) -> list[FileState]:
    with site.open() as workspace:
        return workspace.files()


@api.post("/files/withdrawal", status_code=204)
def withdraw(site: ThisSite, file: Withdrawal) -> None:
    """Takes back the teacher's word that a file is material."""
    with site.open() as workspace:
        workspace.course(file.course).withdraw(file.path)


@api.post("/scoring")
def start_scoring(site: ThisSite, course: str | None = None) -> Job:
    """Scores a course's uploads, or else brings the whole workspace up to date."""
    return site.scoring.start(course)


@api.get("/scoring")
def scoring(site: ThisSite) -> Job:
    return site.scoring.job


@api.put("/transfer/file", status_code=204, openapi_extra=RAW_BODY)
async def add_file(site: ThisSite, request: Request, course: str, name: str, admit: bool = False) -> None:
    """Keeps a course file in the workspace. POST /api/scoring then scores it.

    Students' work and lists of students are discarded, and GET /api/files lists them. `admit` overrules that.
    """

    def place() -> Path:
        with site.open() as workspace:
            return workspace.uploads.place(course, name)

    def keep(staged: Path) -> None:
        with site.open() as workspace:
            workspace.uploads.keep(course, name, staged, admit=admit)

    # A name that cannot be used is refused before the body is read.
    await run_in_threadpool(place)
    with staging(site.folder) as folder:
        staged = await receive_file(request, folder, staged_name(name))
        await run_in_threadpool(keep, staged)
