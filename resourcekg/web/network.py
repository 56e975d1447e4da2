"""Opening the students' pages, and nothing else, to the local network while the server runs."""

import re
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network, ip_address
from typing import Annotated
from urllib.parse import urlsplit

import psutil
import uvicorn
from fastapi import Depends, Request

from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase
from resourcekg.web.site import Site

_VIRTUAL = re.compile(r"vmware|vmnet|virtual|vbox|veth|docker|wsl|vpn|^(br-|virbr|bridge|u?tun|tap|wg)", re.I)
# Proxy programs give their own adapter an address from this range.
_BENCHMARKING = IPv4Network("198.18.0.0/15")


@dataclass(frozen=True)
class Interface:
    name: str
    host: str
    port: int | None = None
    """None is the server's own, so that links outlast a restart."""

    @property
    def is_virtual(self) -> bool:
        return bool(_VIRTUAL.search(self.name))

    @property
    def is_public(self) -> bool:
        return ip_address(self.host).is_global


def interfaces() -> list[Interface]:
    """Return this computer's addresses on its networks, the likeliest first. No packet is sent."""
    running = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        Interface(name, each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in running and each.family == socket.AF_INET and _may_reach_phones(IPv4Address(each.address))
    ]
    return sorted(found, key=lambda each: (each.is_virtual, each.is_public))


def _may_reach_phones(address: IPv4Address) -> bool:
    return not (address.is_loopback or address.is_link_local or address in _BENCHMARKING)


class Network:
    """`server_for` makes a server of the students' pages at an address."""

    def __init__(
        self,
        site: Site,
        server_for: Callable[[str], uvicorn.Server],
        candidates: Callable[[], list[Interface]],
    ) -> None:
        self._site = site
        self._server_for = server_for
        self._candidates = candidates
        self._changing = threading.Lock()
        self._listener = ExitStack()
        self._address = ""
        self.host = ""
        """Where it listens for students, if it does."""

    @property
    def is_optional(self) -> bool:
        """Whether the server was started for this computer alone."""
        host = urlsplit(self._site.addresses[0]).hostname or ""
        return host == "localhost" or bool(re.fullmatch(r"127\.[0-9.]+", host))

    @property
    def address(self) -> str:
        """What students' links begin with."""
        return self._address or self._site.addresses[0]

    def choices(self) -> list[Interface]:
        return self._candidates() if self.is_optional else []

    @contextmanager
    def running(self) -> Iterator[None]:
        """Takes up her last choice, if that address is still there. If not, the links page says so."""
        with self._site.open() as workspace:
            chosen = workspace.access.network_host
        if chosen:
            with suppress(ResourceKGError):
                self._listen(chosen)
        try:
            yield
        finally:
            self._listener.close()

    def choose(self, host: str) -> None:
        """Listens there from now on, also after a restart. An empty host closes it."""
        with self._changing:
            if not host:
                self._listener.close()
            elif host != self.host:
                self._listen(host)
            with self._site.open() as workspace:
                workspace.access.network_host = host

    def _listen(self, host: str) -> None:
        interface = next((each for each in self.choices() if each.host == host), None)
        if interface is None:
            raise ResourceKGError(
                "",
                Phrase("这台电脑现在没有这个网络地址。", "This computer has no such address now."),
                Phrase("请刷新页面后重新选择。", "Reload the page and choose again."),
            )
        port = urlsplit(self._site.addresses[-1]).port or 80 if interface.port is None else interface.port
        try:
            listening = socket.create_server((host, port), backlog=2048)
        except OSError as error:
            raise ResourceKGError(
                "",
                Phrase(
                    f"无法使用 {host}，可能被其他程序占用了。", f"{host} cannot be used; it may be taken."
                ),
                Phrase(
                    "请另选一个网络，或重启电脑后再试。", "Choose another network, or restart the computer."
                ),
            ) from error
        self._listener.close()
        self._listener.enter_context(self._serving(listening))

    @contextmanager
    def _serving(self, listening: socket.socket) -> Iterator[None]:
        with listening:
            host, port = listening.getsockname()
            address = f"http://{host}:{port}".removesuffix(":80")
            server = self._server_for(address)
            thread = threading.Thread(target=server.run, args=([listening],), daemon=True)
            thread.start()
            self.host = host
            self._address = address
            try:
                yield
            finally:
                self.host = ""
                self._address = ""
                server.should_exit = True
                thread.join()


async def _network(request: Request) -> Network:
    return request.app.state.network


ThisNetwork = Annotated[Network, Depends(_network)]
