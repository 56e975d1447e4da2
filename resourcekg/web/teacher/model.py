"""The language model: whether it is here, downloading it through a mirror, and passing it between colleagues."""

import re
from contextlib import ExitStack
from pathlib import Path

from fastapi import Request, Response
from fastapi.responses import FileResponse
from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool
from starlette.types import Receive, Scope, Send

from resourcekg import ModelState
from resourcekg.web.jobs import Job
from resourcekg.web.site import ThisSite
from resourcekg.web.teacher.desk import RAW_BODY, Saved, receive_file, routers
from resourcekg.workspace.uploads import staging

api, pages = routers()
_HOST = re.compile(r"[^\s,;，；、]+")


class Mirror(BaseModel):
    mirror: str | None = None
    """Its address, which is kept. Empty is Hugging Face; without the field, the source stays as it is."""
    also: str = ""
    """Other hosts to which it may pass the download, with spaces or commas between them."""


class _ScratchFile(FileResponse):
    """Too large for memory. It is deleted when it has been sent, or the browser has left."""

    def __init__(self, path: Path, scratch: ExitStack) -> None:
        super().__init__(path, filename=path.name, media_type="application/zip")
        self._scratch = scratch

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with self._scratch:
            await super().__call__(scope, receive, send)


@pages.get("/model")
def model_page(site: ThisSite) -> Response:
    # Asked first, so that a download which ends meanwhile is not taken for a missing model.
    job = download_job(site)
    scoring = site.scoring.courses()
    with site.open() as workspace:
        return site.page(
            "teacher/model",
            job=job,
            state=workspace.model.state(),
            scoring={id: name for id, name in workspace.course_names().items() if name in scoring},
        )


@api.get("/model")
def model_state(site: ThisSite) -> ModelState:
    with site.open() as workspace:
        return workspace.model.state()


@api.get("/model/download")
def download_job(site: ThisSite) -> Job:
    """`done` and `total` count megabytes. Scoring may have begun the download by itself."""
    scoring = site.scoring.job
    is_scorings = scoring.running and scoring.stage == "download" and scoring.done < scoring.total
    return scoring if is_scorings else site.downloading.job


@api.post("/model/download")
def start_download(site: ThisSite, given: Mirror) -> Saved:
    """Courses that waited for the model are scored afterwards."""
    with site.open() as workspace:
        if given.mirror is not None:
            workspace.model.set_mirror(given.mirror.strip(), _HOST.findall(given.also))
        is_here = workspace.model.is_here()
    site.downloading.start()
    if is_here:
        return Saved(
            site.say(
                "正在检查，有损坏才会重新下载。", "It is being checked, and is downloaded only if damaged."
            )
        )
    return Saved(site.say("已开始下载。", "The download has begun."))


@api.put("/transfer/model", openapi_extra=RAW_BODY)
async def import_archive(site: ThisSite, request: Request, name: str) -> Saved:
    """Takes a colleague's archive. Courses that waited for the model are scored afterwards."""

    def keep(path: Path) -> None:
        with site.open() as workspace:
            workspace.model.import_archive(path)
            site.scoring.resume(workspace)

    with staging(site.folder) as folder:
        await run_in_threadpool(keep, await receive_file(request, folder, name))
    site.downloading.forget_failure()
    return Saved(site.say("语言模型已导入。", "The language model is added."))


@pages.get("/model/archive")
@api.get("/model/archive", response_class=Response)
def export_archive(site: ThisSite) -> Response:
    with ExitStack() as scratch, site.open() as workspace:
        name = site.say("课程思政语言模型.zip", "resourcekg-model.zip")
        path = scratch.enter_context(staging(site.folder)) / name
        workspace.model.export(path)
        return _ScratchFile(path, scratch.pop_all())
