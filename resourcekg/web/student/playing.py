"""A resource's file, to download or to play."""

from mimetypes import guess_type
from urllib.parse import quote

from fastapi import Response
from fastapi.responses import StreamingResponse

from resourcekg.language import Phrase
from resourcekg.web.site import Refusal, ThisSite
from resourcekg.web.student.visit import routers, signed_in

api, pages = routers()


@pages.get("/file")
def download(site: ThisSite, token: str, id: str) -> Response:
    with signed_in(site, token) as (workspace, _):
        file = workspace.access.download(id)
    if file is None:
        raise Refusal(
            404,
            Phrase(
                "这份文件尚未开放，或暂时不能下载。", "This file is not shared, or cannot be downloaded now."
            ),
            Phrase("请向老师询问。", "Ask your teacher."),
        )
    headers = {
        "Content-Disposition": f"attachment; filename*=utf-8''{quote(file.name)}",
        "Content-Length": str(file.size),
        "Content-Security-Policy": "sandbox",
    }
    media_type = guess_type(file.name)[0] or "application/octet-stream"
    return StreamingResponse(file.chunks, headers=headers, media_type=media_type)
