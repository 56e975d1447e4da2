"""A video, recording or scene is too large to hold, so it is known by the digests of its chunks."""

import hashlib
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

_CHUNK = 2**20


@dataclass(frozen=True)
class Scan:
    """A file as it was when it was read through. 1 GB takes 1,024 digests."""

    place: Path
    size: int
    digests: tuple[bytes, ...]
    stamp: tuple[int, ...]

    @property
    def whole(self) -> str:
        return hashlib.sha256(b"".join(self.digests)).hexdigest()

    def part(self, start: int, stop: int) -> Iterator[bytes]:
        """Yield those bytes, checking each chunk before any of it goes. A change cuts them short."""
        for offset in range(start - start % _CHUNK, stop, _CHUNK):
            chunk = self._chunk_at(offset)
            if hashlib.sha256(chunk).digest() != self.digests[offset // _CHUNK]:
                _SCANS.pop(self.place, None)
                return
            yield chunk[max(start - offset, 0) : stop - offset]

    def _chunk_at(self, offset: int) -> bytes:
        # A paused player keeps its request for hours. An open file could not be moved on Windows meanwhile.
        try:
            with self.place.open("rb") as file:
                file.seek(offset)
                return file.read(_CHUNK)
        except OSError:
            return b""


_SCANS: dict[Path, Scan] = {}
_SCANNING: dict[Path, threading.Lock] = {}


def scan(place: Path, *, afresh: bool = False) -> Scan:
    """Return the file's scan, which is made again only if the file looks changed. Raise OSError.

    The stamp only saves work: `Scan.part` trusts nothing but the digests.
    """
    # A class opens the same video at once, and one of them reads it for all.
    with _SCANNING.setdefault(place, threading.Lock()):
        status = place.stat()
        stamp = (status.st_size, status.st_mtime_ns, status.st_ctime_ns)
        known = _SCANS.get(place)
        if known and known.stamp == stamp and not afresh:
            return known
        size = 0
        digests = []
        with place.open("rb") as file:
            for chunk in iter(partial(file.read, _CHUNK), b""):
                size += len(chunk)
                digests.append(hashlib.sha256(chunk).digest())
        made = Scan(place, size, tuple(digests), stamp)
        _SCANS[place] = made
        return made
