"""An event loop for Windows that goes on listening when a phone drops off.

Python's own closes the listening socket for good if a client goes while it is being accepted (CPython issue 93821).
Its other loop is no way out: that one fails past 512 connections.
"""

import asyncio
import socket
import sys
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import uvicorn

Accepted = TypeVar("Accepted")

# The network name is gone, the wait timed out, aborted (twice), reset.
_CLIENT_GONE = (64, 121, 1236, 10053, 10054)


async def accept_next(accept: Callable[[], Awaitable[Accepted]]) -> Accepted:
    """Return the first connection whose client is still there."""
    while True:
        try:
            return await accept()
        except OSError as error:
            if not _is_client_gone(error):
                raise


def _is_client_gone(error: object) -> bool:
    return getattr(error, "winerror", None) in _CLIENT_GONE


if sys.platform == "win32":

    class _Proactor(asyncio.IocpProactor):
        def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
            accept = super().accept
            return asyncio.ensure_future(accept_next(lambda: accept(listener)))

    class _Loop(asyncio.ProactorEventLoop):
        def default_exception_handler(self, context: dict[str, Any]) -> None:
            # Each would print a traceback in the teacher's window.
            if not _is_client_gone(context.get("exception")):
                super().default_exception_handler(context)

    class HttpServer(uvicorn.Server):
        def run(self, sockets: list[socket.socket] | None = None) -> None:
            with asyncio.Runner(loop_factory=lambda: _Loop(_Proactor())) as runner:
                runner.run(self.serve(sockets))

else:
    HttpServer = uvicorn.Server
