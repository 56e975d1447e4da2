"""The checks that every request passes, and the order in which requests are served."""

import asyncio
import time
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from fastapi import Request, Response
from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from resourcekg.language import Phrase
from resourcekg.web.preview import Preview
from resourcekg.web.site import Refusal, Site, not_signed_in
from resourcekg.workspace.model import MAX_ARCHIVE_BYTES
from resourcekg.workspace.uploads import MAX_UPLOAD_BYTES

UPLOADS = "/api/transfer/"
_MODEL_UPLOAD = f"{UPLOADS}model"
MAX_JSON_BYTES = 2**20
STALL_SECONDS = 30
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    # A student's address is their key.
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
# Python runs one thread at a time, so more would only take turns, and each holds open files.
_AT_ONCE = 2
_MOST_LANES = 64
_STUDENTS_ADDRESS = "students_address"
_FOR_STUDENTS = ("/s/", "/api/s/", "/static/", "/style.css")


def for_students(app: ASGIApp, address: str) -> ASGIApp:
    """Return the application as it is on the local network: under this address alone, without the teacher's part."""

    async def marked(scope: Scope, receive: Receive, send: Send) -> None:
        await app({**scope, _STUDENTS_ADDRESS: address}, receive, send)

    return marked


@dataclass
class RateLimit:
    """Each key may make `burst` requests at once, and then `per_second`."""

    burst: int
    per_second: float
    _rested_at: dict[str, float] = field(default_factory=dict)
    _next_sweep: float = 0

    def allows(self, key: str, now: float) -> bool:
        if now > self._next_sweep:
            self._rested_at = {each: at for each, at in self._rested_at.items() if at > now}
            self._next_sweep = now + 1
        rested_at = max(self._rested_at.get(key, now), now) + 1 / self.per_second
        if rested_at - now > self.burst / self.per_second:
            return False
        self._rested_at[key] = rested_at
        return True


class Guard:
    """Students queue by what they ask for, so that a rush on one page holds up no other, nor anyone's marks."""

    def __init__(self, app: ASGIApp, site: Site, explain: Callable[[Request, Refusal], Response]) -> None:
        self._app = app
        self._site = site
        self._explain = explain
        self._reading = RateLimit(burst=600, per_second=10)
        self._writing = RateLimit(burst=60, per_second=1)
        self._lanes: dict[str, asyncio.Semaphore] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        request = Request(scope, _without_stalling(receive))
        turn = AsyncExitStack()

        async def answer(message: Message) -> None:
            if message["type"] == "http.response.start":
                # A slow phone's download must not keep the next student waiting.
                await turn.aclose()
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        with suppress(ClientDisconnect):
            async with turn:
                try:
                    receive = await self._admit(request, turn)
                except Refusal as refusal:
                    await self._explain(request, refusal)(scope, receive, answer)
                else:
                    await self._app(scope, receive, answer)

    async def _admit(self, request: Request, turn: AsyncExitStack) -> Receive:
        """Return where to read the request's body, once it is its turn."""
        path = request.scope["path"]
        students_address = request.scope.get(_STUDENTS_ADDRESS)
        _check_origin(request, [students_address] if students_address else self._site.addresses)
        if students_address and not path.startswith(_FOR_STUDENTS):
            raise _students_only()
        _check_length(request)
        if path.startswith(UPLOADS):
            return request.receive
        receive = _replaying(await request.body(), request.receive)
        student_path = path.removeprefix("/api")
        if student_path.startswith("/s/"):
            token, _, page = student_path.removeprefix("/s/").partition("/")
            is_reading = request.method in ("GET", "HEAD")
            if Preview.of(token):
                self._check_preview(request, is_reading=is_reading)
            limit = self._reading if is_reading else self._writing
            if not limit.allows(token, time.monotonic()):
                raise Refusal(
                    429,
                    Phrase("操作太频繁。", "That was too many requests."),
                    Phrase("请稍等片刻再试。", "Wait a moment and try again."),
                )
            await turn.enter_async_context(self._lane(page if is_reading else "writing"))
        return receive

    def _check_preview(self, request: Request, *, is_reading: bool) -> None:
        if _STUDENTS_ADDRESS in request.scope:
            raise _students_only()
        if request.cookies.get(self._site.cookie) not in self._site.sessions:
            raise not_signed_in()
        if not is_reading:
            raise Refusal(
                403,
                Phrase("这是预览，操作不会记录。", "This is a preview, so nothing is recorded."),
                Phrase("学生用自己的链接时才会保存。", "It is saved when a student uses their own link."),
            )

    def _lane(self, name: str) -> asyncio.Semaphore:
        if name not in self._lanes and len(self._lanes) >= _MOST_LANES:
            name = "other"
        return self._lanes.setdefault(name, asyncio.Semaphore(_AT_ONCE))


def _without_stalling(receive: Receive) -> Receive:
    is_whole = False

    async def impatient() -> Message:
        nonlocal is_whole
        try:
            async with asyncio.timeout(None if is_whole else STALL_SECONDS):
                message = await receive()
        except TimeoutError:
            raise Refusal(
                408,
                Phrase("传输中断了。", "The request stalled."),
                Phrase("请检查网络后重试。", "Check the connection and try again."),
            ) from None
        is_whole = not message.get("more_body", False)
        return message

    return impatient


def _replaying(body: bytes, receive: Receive) -> Receive:
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay


def _students_only() -> Refusal:
    return Refusal(
        404,
        Phrase("这个地址只供学生使用。", "This address is for students only."),
        Phrase("请打开老师发给你的完整链接。", "Open the whole link that your teacher gave you."),
    )


def _check_origin(request: Request, addresses: list[str]) -> None:
    headers = request.headers
    if headers.get("host", "").lower() not in [urlsplit(address).netloc for address in addresses]:
        raise Refusal(
            400,
            Phrase("本服务不响应这个域名。", "This server does not answer to that name."),
            Phrase("请使用启动时指定的地址。", "Use the address that it was started with."),
        )
    # A link to a student's page may stand on any site, but no other site may load or send anything.
    is_link = request.method == "GET" and headers.get("sec-fetch-dest") == "document"
    is_foreign = headers.get("sec-fetch-site", "none") not in ("none", "same-origin") and not is_link
    if is_foreign or headers.get("origin", addresses[0]) not in addresses:
        raise Refusal(
            403,
            Phrase("来自其他网站的请求已被拒绝。", "Requests from other sites are refused."),
            Phrase("请直接打开本站页面。", "Open the page itself."),
        )


def _check_length(request: Request) -> None:
    if "transfer-encoding" in request.headers:
        raise Refusal(
            411,
            Phrase("请求没有注明长度。", "The request does not state its length."),
            Phrase("请带上 Content-Length。", "Send a Content-Length."),
        )
    limit = MAX_UPLOAD_BYTES if request.scope["path"].startswith(UPLOADS) else MAX_JSON_BYTES
    if request.scope["path"] == _MODEL_UPLOAD:
        limit = MAX_ARCHIVE_BYTES
    if int(request.headers.get("content-length", 0)) > limit:
        raise Refusal(
            413,
            Phrase(f"上传的内容超过 {limit >> 20} MB。", f"The upload is larger than {limit >> 20} MB."),
            Phrase("请拆分后上传。", "Split it."),
        )
