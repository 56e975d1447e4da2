"""What she hands in."""

from pathlib import Path
from typing import Literal

from fastapi import Response

from resourcekg import (
    MatrixRow,
)
from resourcekg.web.site import ThisSite
from resourcekg.web.teacher.desk import download, routers
from resourcekg.workspace.uploads import staging

api, pages = routers()


@api.get("/matrix")
def matrix(site: ThisSite, course: str | None = None) -> list[MatrixRow]:
    with site.open() as workspace:
        site.check_finished(workspace, course)
        return workspace.hand_in.matrix(course=course)


@api.get("/transfer/matrix.{ending}", response_class=Response)
def download_matrix(
    site: ThisSite, ending: Literal["docx", "xlsx", "md"], course: str | None = None
) -> Response:
    with site.open() as workspace, staging(site.folder) as folder:
        site.check_finished(workspace, course)
        path = Path(folder, f"matrix.{ending}")
        workspace.hand_in.write_matrix(path, course=course)
        return download(path.read_bytes(), path.name)


@api.get("/transfer/report.html", response_class=Response)
def download_report(site: ThisSite, course: str | None = None) -> Response:
    with site.open() as workspace:
        site.check_finished(workspace, course)
        return download(workspace.hand_in.report(course=course).encode(), "report.html")
