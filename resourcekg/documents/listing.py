"""The readable files of a folder, a zip or a single path."""

import os
import re
import zipfile
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from resourcekg.documents.archives import ZIP_ERRORS, read_member
from resourcekg.documents.formats import FORMATS, OTHER_MATERIAL, UNSUPPORTED, suffix_of
from resourcekg.documents.limits import MAX_DEPTH, MAX_FILE_BYTES, MAX_FILES, MAX_ZIP_BYTES, check_size
from resourcekg.documents.model import UnreadableFile
from resourcekg.documents.text import natural_key
from resourcekg.errors import ResourceKGError

_JUNK_PREFIXES = (".", "~$", "~WR")
_JUNK_NAMES = {"__MACOSX", "__pycache__", "node_modules", "$RECYCLE.BIN", "System Volume Information"}
_SURROGATE = re.compile("[\udc80-\udcff]")
_ARCHIVES = {".zip", ".rar", ".7z", ".tar", ".tgz", ".gz"}


@dataclass(frozen=True)
class SourceFile:
    path: str  # with forward slashes, relative to the folder or zip
    _load: Callable[[], bytes] = field(repr=False, compare=False)

    def read(self) -> bytes:
        try:
            return self._load()
        except UnreadableFile as error:
            raise UnreadableFile(f"{self.path}: {error}") from error
        except OSError as error:
            raise UnreadableFile(f"{self.path}: {_cannot_open(error)}") from error


@dataclass(frozen=True)
class Listing:
    files: list[SourceFile]
    problems: list[tuple[str, str]]  # a path, and "path: cause. Remedy."


def find_files(path: Path) -> Listing:
    """Lists the files in natural order without reading them."""
    listing = Listing([], [])
    try:
        if path.is_dir():
            _list_folder(path, listing)
        elif not path.is_file():
            raise UnreadableFile("there is no such file or folder. Check the path and run again.")
        elif suffix_of(path.name) == ".zip":
            _list_zip(path, listing)
        elif suffix_of(path.name) in FORMATS:
            listing.files.append(SourceFile(_printable(path.name), partial(_read_file, path)))
        else:
            _report(listing, _printable(path.name), UNSUPPORTED)
    except UnreadableFile as error:
        raise ResourceKGError(f"{path}: {error}") from error
    except OSError as error:
        raise ResourceKGError(f"{path}: {_cannot_open(error)}") from error
    listing.files.sort(key=lambda file: _order(file.path))
    listing.problems.sort(key=lambda problem: _order(problem[0]))
    return listing


def _order(path: str) -> list[tuple[object, ...]]:
    return [natural_key(part) for part in path.split("/")]


def _list_folder(root: Path, listing: Listing) -> None:
    waiting, seen, count = deque([root]), set(), 0
    while waiting:
        folder = waiting.popleft()
        if (real := folder.resolve()) in seen:
            continue
        seen.add(real)
        name = _printable(folder.relative_to(root).as_posix())
        if name.count("/") >= MAX_DEPTH:
            _report(
                listing, name, f"folders are nested over {MAX_DEPTH} deep. Move this one up and run again."
            )
            continue
        try:
            entries = [
                (entry, entry.is_dir()) for entry in sorted(folder.iterdir()) if not _is_junk(entry.name)
            ]
        except OSError as error:
            if folder == root:
                raise
            _report(listing, name, _cannot_open(error))
            continue
        _check_count(count := count + len(entries))
        for entry, is_folder in entries:
            if not is_folder:
                _add(listing, _printable(entry.relative_to(root).as_posix()), partial(_read_file, entry))
            elif not entry.is_symlink():
                waiting.appendleft(entry)
            elif not real.is_relative_to(entry.resolve()):
                # Links wait until last, so that a folder reached both ways keeps its own name.
                waiting.append(entry)


def _list_zip(path: Path, listing: Listing) -> None:
    try:
        try:
            archive = zipfile.ZipFile(path, metadata_encoding="utf-8")
        except UnicodeDecodeError:
            # Chinese Windows writes names in GBK and does not say so.
            archive = zipfile.ZipFile(path, metadata_encoding="gb18030")
    except ZIP_ERRORS as error:
        raise UnreadableFile("the zip is damaged. Unpack it yourself or download it again.") from error
    _check_count(len(archive.infolist()))
    members = {}
    for member in archive.infolist():
        parts = [
            part for part in member.filename.replace("\\", "/").split("/") if part not in ("", ".", "..")
        ]
        if parts and not member.is_dir() and not any(map(_is_junk, parts)):
            # As when unpacking, the last entry of a name wins.
            members["/".join(parts)] = member
    readable = (member.file_size for name, member in members.items() if suffix_of(name) in FORMATS)
    check_size(sum(readable), MAX_ZIP_BYTES, "the unpacked zip")
    for name, member in members.items():
        _add(listing, name, partial(read_member, archive, member))


def _add(listing: Listing, path: str, load: Callable[[], bytes]) -> None:
    suffix = suffix_of(path)
    if suffix in FORMATS:
        listing.files.append(SourceFile(path, load))
    elif suffix in OTHER_MATERIAL:
        _report(listing, path, UNSUPPORTED)
    elif suffix in _ARCHIVES:
        _report(listing, path, "an archive inside a course is not opened. Unpack it and run again.")


def _report(listing: Listing, path: str, message: str) -> None:
    listing.problems.append((path, f"{path}: {message}"))


def _read_file(path: Path) -> bytes:
    # Opening a pipe would wait for ever.
    if not path.is_file():
        raise UnreadableFile("the file is gone, or is a broken link. Restore or remove it and run again.")
    check_size(path.stat().st_size, MAX_FILE_BYTES)
    return path.read_bytes()


def _is_junk(name: str) -> bool:
    return name.startswith(_JUNK_PREFIXES) or name in _JUNK_NAMES


def _printable(path: str) -> str:
    """A Windows zip unpacked on Linux leaves GBK names, which Python holds as surrogates."""
    return "/".join(
        os.fsencode(part).decode("gb18030", "backslashreplace") if _SURROGATE.search(part) else part
        for part in path.split("/")
    )


def _check_count(count: int) -> None:
    if count > MAX_FILES:
        raise UnreadableFile(f"it holds more than {MAX_FILES:,} files. Give one course at a time.")


def _cannot_open(error: OSError) -> str:
    return (
        f"it cannot be opened ({error.strerror}). Check its permissions, close other programs and run again."
    )
