"""Files in and out. An upload is the request's raw body, so none is read before the token is checked."""

import re
from pathlib import Path
from typing import Literal

from fastapi import APIRouter, Depends, Request, Response
from starlette.concurrency import run_in_threadpool

from resourcekg import DateOrder, Imported
from resourcekg.errors import ResourceKGError
from resourcekg.web.site import ThisSite, teacher_only
from resourcekg.workspace.uploads import staged_name, staging

_LONGEST_NAME = 60
_BYTES = {
    "requestBody": {
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
    }
}

router = APIRouter(prefix="/api/transfer", tags=["teacher"], dependencies=[Depends(teacher_only)])


@router.put("/file", status_code=204, openapi_extra=_BYTES)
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
        staged = folder / staged_name(name)
        await _save(request, staged)
        await run_in_threadpool(keep, staged)


@router.put("/table", openapi_extra=_BYTES)
async def import_table(
    site: ThisSite, request: Request, name: str, kind: str = "events", dates: DateOrder | Literal[""] = ""
) -> Imported:
    """As `resourcekg import`. The file is not kept."""

    def read(path: Path) -> Imported:
        try:
            with site.open() as workspace:
                return workspace.import_table(kind, path, dates=dates or None)
        except ResourceKGError as error:
            problem = error.problem.of(name) if error.problem.about == path else error.problem
            raise ResourceKGError.of(problem) from error

    with staging(site.folder) as folder:
        path = Path(folder, re.sub(r"[^\w.（）()-]|^\.*$", "_", name[-_LONGEST_NAME:]))
        await _save(request, path)
        return await run_in_threadpool(read, path)


@router.get("/matrix.{ending}", response_class=Response)
def download_matrix(
    site: ThisSite, ending: Literal["docx", "xlsx", "md"], course: str | None = None
) -> Response:
    with site.open() as workspace, staging(site.folder) as folder:
        site.check_finished(workspace, course)
        path = Path(folder, f"matrix.{ending}")
        workspace.hand_in.write_matrix(path, course=course)
        return _download(path.read_bytes(), path.name)


@router.get("/report.html", response_class=Response)
def download_report(site: ThisSite, course: str | None = None) -> Response:
    with site.open() as workspace:
        site.check_finished(workspace, course)
        return _download(workspace.hand_in.report(course=course).encode(), "report.html")


def _download(content: bytes, name: str) -> Response:
    return Response(
        content,
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
        media_type="application/octet-stream",
    )


async def _save(request: Request, path: Path) -> None:
    with path.open("wb") as file:
        async for piece in request.stream():
            file.write(piece)
