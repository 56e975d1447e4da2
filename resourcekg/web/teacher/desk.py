"""What the teacher's routes share: her sign-in, the course that an address names, answers and downloads."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from mimetypes import guess_type
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import APIRouter, Depends, Request, Response

from resourcekg import Workspace
from resourcekg.language import Phrase
from resourcekg.web.site import Refusal, Site, ThisSite, teacher_only
from resourcekg.workspace.uploads import safe_path, staging

RAW_BODY = {
    "requestBody": {
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
    }
}
_NOT_IN_FILE_NAMES = re.compile(r'[\x00-\x1f\\/:*?"<>|]')
_LONGEST_NAME = 60


def routers() -> tuple[APIRouter, APIRouter]:
    """Return a router for the API and one for pages."""
    signed_in = [Depends(teacher_only)]
    return (
        APIRouter(prefix="/api", tags=["teacher"], dependencies=signed_in),
        APIRouter(include_in_schema=False, dependencies=signed_in),
    )


@dataclass(frozen=True)
class Course:
    """Addresses hold its id, which outlasts a renaming."""

    id: int
    name: str

    @property
    def page(self) -> str:
        return f"/courses/{self.id}"

    @property
    def api(self) -> str:
        return f"/api/courses/{self.id}"


def _course(site: ThisSite, course_id: int) -> Course:
    with site.open() as workspace:
        names = workspace.course_names()
    if course_id not in names:
        raise Refusal(
            404,
            Phrase("没有这门课程，它可能已被删除。", "There is no such course. It may have been removed."),
            Phrase("请回到“我的课程”。", "Go back to your courses."),
        )
    return Course(course_id, names[course_id])


ThisCourse = Annotated[Course, Depends(_course)]


@dataclass(frozen=True)
class Call:
    """A POST to the API."""

    address: str
    body: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Saved:
    """The answer to a change."""

    message: str
    undo: Call | None = None
    go_to: str = ""
    """The page to open next, if not this one."""


def download(content: bytes, name: str) -> Response:
    """Return a file to save, under a name that every system takes."""
    name = _NOT_IN_FILE_NAMES.sub("_", name)
    return Response(
        content,
        headers={"Content-Disposition": f"attachment; filename*=utf-8''{quote(name)}"},
        media_type=guess_type(name)[0] or "application/octet-stream",
    )


def download_written(site: Site, name: str, write: Callable[[Workspace, Path], object]) -> Response:
    """Return what `write` saves at a scratch path with the name's ending, as a file to save."""
    with site.open() as workspace, staging(site.folder) as folder:
        path = folder / f"download{Path(name).suffix}"
        write(workspace, path)
        return download(path.read_bytes(), name)


async def receive_file(request: Request, folder: Path, name: str) -> Path:
    """Return where the request's body now lies in a scratch folder, under a harmless form of its name."""
    path = folder / safe_path(re.sub(r"[^\w.（）()-]", "_", name[-_LONGEST_NAME:]))
    with path.open("wb") as file:
        async for piece in request.stream():
            file.write(piece)
    return path
