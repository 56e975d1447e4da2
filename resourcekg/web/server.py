"""Listening."""

import asyncio
import os
import secrets
import socket
import sys
from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlsplit

import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.h11_impl import H11Protocol

from resourcekg import Workspace
from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase
from resourcekg.web import guard
from resourcekg.web.app import create_app
from resourcekg.web.event_loop import HttpServer
from resourcekg.web.network import Interface, Network, interfaces
from resourcekg.web.site import Site

_SHORTEST_TOKEN = 16
_OPEN_FILES = 10_000
_OTHER_ADDRESS = Phrase("请换一个地址。", "Choose another address.")


class _Connection(H11Protocol):
    """uvicorn would wait for ever for a request's headers."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        # Otherwise a body waits some 40 ms for its headers to be acknowledged.
        transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._await_request()

    def on_response_complete(self) -> None:
        self._await_request()
        super().on_response_complete()

    def _await_request(self) -> None:
        last = self.cycle

        def close_if_idle() -> None:
            if self.cycle is last:
                self.transport.close()

        self.loop.call_later(guard.STALL_SECONDS, close_if_idle)


class Server:
    """Holds its port from the start, so that `site.addresses` can be shown before `run`."""

    def __init__(
        self,
        workspace: Workspace,
        host: str = "127.0.0.1",
        port: int = 0,
        url: str = "",
        roster: Path | None = None,
        candidates: Callable[[], list[Interface]] = interfaces,
    ) -> None:
        token = os.environ.get("RESOURCEKG_TOKEN") or secrets.token_urlsafe(24)
        if (
            len(token) < _SHORTEST_TOKEN
            or not token.replace("-", "").replace("_", "").isalnum()
            or not token.isascii()
        ):
            raise ResourceKGError(
                "RESOURCEKG_TOKEN",
                Phrase("口令太短，或含有特殊字符。", "the token is too weak or odd."),
                Phrase(
                    f"请使用至少 {_SHORTEST_TOKEN} 个字母和数字。",
                    f"Use {_SHORTEST_TOKEN} or more letters and digits.",
                ),
            )
        public = [_origin(url)] if url else []
        if host in ("0.0.0.0", "") and not url:
            raise ResourceKGError(
                host,
                Phrase("学生打不开这个地址。", "students cannot open this address."),
                Phrase("请用 --url 给出学生实际使用的地址。", "Add --url with the one they will use."),
                on_page=_OTHER_ADDRESS,
            )
        try:
            self._socket = socket.create_server((host, port), backlog=2048)
        except OSError as error:
            raise ResourceKGError(
                f"{host}:{port}",
                Phrase(f"无法使用这个地址（{error.strerror}）。", f"{error.strerror}."),
                Phrase("请用 --port 或 --host 另选一个。", "Choose another --port or --host."),
                on_page=_OTHER_ADDRESS,
            ) from error
        port = self._socket.getsockname()[1]
        names = ("127.0.0.1", "localhost") if host in ("127.0.0.1", "0.0.0.0", "") else (host.lower(),)
        own = [_origin(f"http://{name}:{port}") for name in names]
        self.teacher_link = f"{own[0]}/sign-in?token={token}"
        self.site = Site(workspace.folder, workspace.language, token, [*public, *own], roster)
        self.site.rosters.read_file(workspace)
        self._network = Network(self.site, self._students_server, candidates)
        app = create_app(self.site)
        app.state.network = self._network
        self._server = _server_of(app)

    def run(self) -> None:
        _allow_more_files()
        with self._socket, self.site.running(), self._network.running():
            self._server.run([self._socket])

    def stop(self) -> None:
        self._server.should_exit = True

    def _students_server(self, address: str) -> uvicorn.Server:
        """Return one with an application of its own, since a guard's queues belong to one event loop."""
        return _server_of(guard.for_students(create_app(self.site), address))


def _server_of(app: ASGIApp) -> uvicorn.Server:
    # An access log would hold students' links. Choosing colours fails where there is no console.
    config = uvicorn.Config(
        app,
        http=_Connection,
        log_level="warning",
        access_log=False,
        use_colors=False,
        timeout_graceful_shutdown=3,
    )
    return HttpServer(config)


def _allow_more_files() -> None:
    """Each connection is an open file, and macOS starts a program with 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(_OPEN_FILES, hard)
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def _origin(url: str) -> str:
    parts = urlsplit(url.lower())
    if parts.scheme not in ("http", "https") or not parts.netloc or parts.path.strip("/"):
        raise ResourceKGError(
            url,
            Phrase("这不是网站地址。", "not a site's address."),
            Phrase(
                "请写成 https://域名 或 http://域名:端口。", "Write it as https://NAME or http://NAME:PORT."
            ),
        )
    return f"{parts.scheme}://{parts.netloc.removesuffix(':80' if parts.scheme == 'http' else ':443')}"
