"""A resource's file, to download or to play."""

import hashlib
import re
from mimetypes import guess_type
from urllib.parse import quote

from fastapi import Request, Response
from fastapi.responses import StreamingResponse
from pydantic import BaseModel

from resourcekg import Download, Playable
from resourcekg.language import Phrase
from resourcekg.web.site import Refusal, ThisSite
from resourcekg.web.student.visit import routers, signed_in

api, pages = routers()

_RANGE = re.compile(r"bytes=([0-9]{0,18})-([0-9]{0,18})", re.I)


class Player(BaseModel):
    playable: Playable | None
    memory: str
    """Where the browser keeps this student's position. The link is a secret, so it is not used for that."""


@api.get("/player")
def player(site: ThisSite, token: str, id: str) -> Player:
    with signed_in(site, token) as (workspace, student):
        playable = workspace.access.playable(id)
    return Player(playable=playable, memory=hashlib.sha256(f"{student}\n{id}".encode()).hexdigest()[:16])


@pages.get("/subtitles")
def subtitles(site: ThisSite, token: str, id: str) -> Response:
    with signed_in(site, token) as (workspace, _):
        text = workspace.access.subtitles(id)
    if text is None:
        raise _unavailable()
    return Response(text, media_type="text/vtt")


@pages.api_route("/file", methods=["GET", "HEAD"])
def download(site: ThisSite, request: Request, token: str, id: str, play: bool = False) -> Response:
    with signed_in(site, token) as (workspace, _):
        file = workspace.access.download(id)
    if file is None:
        raise _unavailable()
    disposition = "inline" if play and file.media_type else "attachment"
    headers = {
        "Accept-Ranges": "bytes",
        "Content-Disposition": f"{disposition}; filename*=utf-8''{quote(file.name)}",
        "Content-Security-Policy": "sandbox",
        "ETag": f'"{file.version}"',
    }
    # A download that goes on after the teacher has changed the file starts again.
    is_same = request.headers.get("if-range", headers["ETag"]) == headers["ETag"]
    wanted = _wanted(request.headers.get("range", ""), file) if is_same else None
    if wanted is None:
        status = 200
        wanted = range(file.size)
    elif wanted:
        status = 206
        headers["Content-Range"] = f"bytes {wanted.start}-{wanted.stop - 1}/{file.size}"
    else:
        return Response(status_code=416, headers={"Content-Range": f"bytes */{file.size}"})
    headers["Content-Length"] = str(len(wanted))
    media_type = file.media_type or guess_type(file.name)[0] or "application/octet-stream"
    body = () if request.method == "HEAD" else file.part(wanted.start, wanted.stop)
    return StreamingResponse(body, status, headers, media_type)


def _wanted(header: str, file: Download) -> range | None:
    """Return the bytes asked for: empty if they lie past the end, None for a header that RFC 9110 lets us ignore."""
    asked = _RANGE.fullmatch(header.strip())
    if not asked or not any(asked.groups()):
        return None
    first, last = asked.groups()
    if not first:
        return range(max(file.size - int(last), 0), file.size)
    if not last:
        return range(int(first), file.size)
    if int(last) < int(first):
        return None
    return range(int(first), min(int(last) + 1, file.size))


def _unavailable() -> Refusal:
    return Refusal(
        404,
        Phrase("这份文件尚未开放，或暂时不能下载。", "This file is not shared, or cannot be downloaded now."),
        Phrase("请向老师询问。", "Ask your teacher."),
    )
