"""Importing the class and its activity."""

from pathlib import Path
from typing import Literal

from fastapi import Request
from starlette.concurrency import run_in_threadpool

from resourcekg import (
    DateOrder,
    Imported,
)
from resourcekg.errors import ResourceKGError
from resourcekg.web.site import ThisSite
from resourcekg.web.teacher.desk import RAW_BODY, receive_file, routers
from resourcekg.workspace.uploads import staging

api, pages = routers()


@api.put("/transfer/table", openapi_extra=RAW_BODY)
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
        path = await receive_file(request, folder, name)
        return await run_in_threadpool(read, path)
