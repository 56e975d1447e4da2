"""Backups. A passphrase never stands in an address, which a proxy would log."""

from datetime import date
from typing import Annotated
from urllib.parse import unquote

from fastapi import Header, Request, Response
from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool

from resourcekg import ResourceKGError, Workspace
from resourcekg.language import Phrase
from resourcekg.web.site import ThisSite
from resourcekg.web.teacher.desk import RAW_BODY, Saved, download_written, receive_file, routers
from resourcekg.workspace.uploads import staging

api, pages = routers()


class Passphrase(BaseModel):
    passphrase: str
    again: str


@pages.get("/backups")
def backups(site: ThisSite) -> Response:
    with site.open() as workspace:
        return site.page("teacher/backups", can_restore=workspace.is_unused())


@api.post("/backup", response_class=Response)
def back_up(site: ThisSite, given: Passphrase) -> Response:
    if given.passphrase != given.again:
        raise ResourceKGError(
            "",
            Phrase("两次输入的口令不一样。", "The two passphrases differ."),
            Phrase("请重新输入。", "Type them again."),
        )
    name = site.say("课程思政备份-{day}.backup", "resourcekg-{day}.backup", day=date.today())
    return download_written(site, name, lambda workspace, path: workspace.backup(path, given.passphrase))


@api.put("/transfer/backup", openapi_extra=RAW_BODY)
async def restore(site: ThisSite, request: Request, name: str, passphrase: Annotated[str, Header()]) -> Saved:
    """Into an empty workspace only. The passphrase is percent-encoded."""
    with staging(site.folder) as folder:
        path = await receive_file(request, folder, name)

        def unpack() -> None:
            with site.pool.closed():
                Workspace.restore(path, unquote(passphrase), site.folder).close()

        await run_in_threadpool(unpack)
    return Saved(site.say("已从备份恢复。", "The backup is restored."), go_to="/")
