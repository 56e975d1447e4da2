"""Where models are downloaded from: Hugging Face, or the mirror that the user has named."""

import json
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Self
from unicodedata import normalize
from urllib.parse import urlsplit

from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase
from resourcekg.saving import write_private
from resourcekg.scoring.encoder.model_files import home

HUB = "https://huggingface.co"
_ADDRESS = re.compile(
    r"https?://([\w-]+(\.[\w-]+)*|\[[0-9a-f:]+\])(:\d{1,5})?(/[\w.~%/-]*)?", re.ASCII | re.I
)
_LONGEST_ADDRESS = 200
_MOST_HOSTS = 10


@dataclass(frozen=True)
class Source:
    address: str = HUB
    also: tuple[str, ...] = ()
    """Other hosts to which the user lets the mirror pass a download."""
    is_from_environment: bool = False

    @classmethod
    def typed(cls, address: str, also: Iterable[str] = ()) -> Self:
        hosts = tuple(urlsplit(_address(host)).hostname or "" for host in also)
        if len(hosts) > _MOST_HOSTS:
            raise ResourceKGError(
                "",
                Phrase(
                    f"最多只能允许 {_MOST_HOSTS} 个网站。", f"At most {_MOST_HOSTS} hosts can be allowed."
                ),
                Phrase("请删去用不到的。", "Leave out those that are not needed."),
            )
        return cls(_address(address), hosts)

    @property
    def is_hub(self) -> bool:
        return self.address == HUB

    @property
    def host(self) -> str:
        return urlsplit(self.address).hostname or ""

    def allows(self, host: str) -> bool:
        """Return whether a request may go there. The hub itself keeps its files on hosts that come and go."""
        return self.is_hub or any(f".{host}".endswith(f".{named}") for named in (self.host, *self.also))


def current_source() -> Source:
    """Return the mirror of HF_ENDPOINT, or else the stored one, or else the hub."""
    stored = _stored()
    if endpoint := os.environ.get("HF_ENDPOINT", "").strip():
        return Source(_address(endpoint), stored.also, is_from_environment=True)
    return stored


def store_source(source: Source) -> None:
    write_private(_setting(), json.dumps({"address": source.address, "also": source.also}))


def _setting() -> Path:
    return home() / "mirror.json"


def _stored() -> Source:
    try:
        stored = json.loads(_setting().read_bytes())
        return Source.typed(stored["address"], stored["also"])
    except (OSError, ValueError, LookupError, TypeError, ResourceKGError):
        return Source()


def _address(typed: str) -> str:
    """Return a web address without its last slash. It may lack https://, or be typed in full-width letters."""
    address = normalize("NFKC", typed).replace("。", ".").strip()
    if "://" not in address:
        address = f"https://{address}"
    if len(address) <= _LONGEST_ADDRESS and _ADDRESS.fullmatch(address):
        try:
            if urlsplit(address).port != 0:
                return address.rstrip("/")
        except ValueError:
            pass
    raise ResourceKGError(
        # What stands before an @ may be a password.
        typed.rpartition("@")[2][:_LONGEST_ADDRESS],
        Phrase("这不是镜像的网址。", "this is not the address of a mirror."),
        Phrase("请写成 https://example.edu.cn 这样的形式。", "Write it like https://example.edu.cn."),
    )
