"""Reading a file without keeping it open, since Windows can neither delete nor replace an open one."""

import io
from pathlib import Path
from typing import Any

_BLOCK = 2**16


def open_unheld(path: Path) -> io.BufferedReader:
    """Return a reader that need not be closed: the file is open only during each read. Raise OSError."""
    reader: io.BufferedReader = io.BufferedReader(_UnheldFile(path), _BLOCK)
    # A file that cannot be opened says so now, and is not taken for a damaged one later.
    reader.peek()
    return reader


class _UnheldFile(io.RawIOBase):
    def __init__(self, path: Path) -> None:
        self._path = path
        self._position = 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        if whence == io.SEEK_CUR:
            offset += self._position
        elif whence == io.SEEK_END:
            offset += self._path.stat().st_size
        if offset < 0:
            raise OSError("before the start of the file")
        self._position = offset
        return offset

    def readinto(self, buffer: Any) -> int:
        with self._path.open("rb", buffering=0) as file:
            file.seek(self._position)
            size = file.readinto(buffer)
        self._position += size
        return size
