"""The readable files of a folder, a zip or a single path."""

import os
import re
import zipfile
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count
from pathlib import Path

from resourcekg.documents.archives import read_member
from resourcekg.documents.formats import FORMATS, MEDIA, OTHER_MATERIAL, PICTURES, suffix_of
from resourcekg.documents.limits import MAX_DEPTH, MAX_FILE_BYTES, MAX_FILES, MAX_ZIP_BYTES, check_size
from resourcekg.documents.model import UNSUPPORTED, UnreadableFile
from resourcekg.documents.panoramas import picture_panorama
from resourcekg.documents.sidecars import pair_sidecars
from resourcekg.errors import Problem, ResourceKGError
from resourcekg.language import Phrase
from resourcekg.tables.unheld import open_unheld
from resourcekg.tables.workbook import ZIP_ERRORS
from resourcekg.text import natural_key

_JUNK_PREFIXES = (".", "~$", "~WR")
_JUNK_ENDINGS = (".tmp", ".bak", ".wbk", ".lnk", ".pyc", ".crdownload", "~")
_JUNK_NAMES = {
    "__macosx",
    "__pycache__",
    "node_modules",
    "$recycle.bin",
    "system volume information",
    "thumbs.db",
    "desktop.ini",
    "icon\r",
}
_FINGERPRINT_BYTES = 2**16
_SURROGATE = re.compile("[\udc80-\udcff]")
_ARCHIVES = {".zip", ".rar", ".7z", ".tar", ".tgz", ".gz"}

_MISSING = Problem(
    "",
    Phrase("找不到这个文件或文件夹。", "there is no such file or folder."),
    Phrase("请检查路径后重试。", "Check the path and run again."),
)
_GONE = Problem(
    "",
    Phrase("文件已不存在，或链接已失效。", "the file is gone, or is a broken link."),
    Phrase("请恢复或删除后重试。", "Restore or remove it and run again."),
)
_TOO_DEEP = Problem(
    "",
    Phrase(f"文件夹嵌套超过 {MAX_DEPTH} 层。", f"folders are nested over {MAX_DEPTH} deep."),
    Phrase("请把它移到上层后重试。", "Move this one up and run again."),
)
_DAMAGED_ZIP = Problem(
    "",
    Phrase("压缩包已损坏。", "the zip is damaged."),
    Phrase("请自行解压，或重新下载。", "Unpack it yourself or download it again."),
)
_INNER_ARCHIVE = Problem(
    "",
    Phrase("课程材料中的压缩包不会自动打开。", "an archive inside a course is not opened."),
    Phrase("请解压后重试。", "Unpack it and run again."),
)
_PICTURE = Problem(
    "",
    Phrase("图片不在读取范围内。", "pictures are not read."),
    Phrase(
        "如果图中有文字，请先做文字识别，再保存为文本。", "If it shows text, run OCR on it and save the text."
    ),
)
_SPARE_SUBTITLES = Problem(
    "",
    Phrase("已读取同名的另一份字幕。", "other subtitles of the same name were read."),
    Phrase("如需改用这一份，请移走其他字幕。", "Remove those to use these."),
)


@dataclass(frozen=True)
class SourceFile:
    path: str  # with forward slashes, relative to the folder or zip
    _load: Callable[[], bytes] = field(repr=False, compare=False)
    sidecars: tuple["SourceFile", ...] = ()  # the files that give a medium or a link its text

    def read(self) -> bytes:
        """Return the bytes; of a medium, only enough to tell it from others."""
        try:
            return self._load()
        except UnreadableFile as error:
            raise UnreadableFile.of(error.problem.of(self.path)) from error
        except OSError as error:
            raise UnreadableFile.of(_cannot_open(error).of(self.path)) from error


@dataclass(frozen=True)
class Listing:
    files: list[SourceFile]
    problems: list[tuple[str, Problem]]  # by path inside the course
    passed_over: list[tuple[str, Problem]]  # the same, for what is no teaching material


def find_files(path: Path) -> Listing:
    """Return the files in natural order, without reading them."""
    listing = Listing([], [], [])
    try:
        if path.is_dir():
            _list_folder(path, listing)
        elif not path.is_file():
            raise UnreadableFile.of(_MISSING)
        elif suffix_of(path.name) == ".zip":
            _list_zip(path, listing)
        elif suffix_of(path.name) in FORMATS:
            _list_file(path, listing)
        else:
            _report(listing, _printable(path.name), UNSUPPORTED)
    except UnreadableFile as error:
        raise ResourceKGError.of(error.problem.of(path)) from error
    except OSError as error:
        raise ResourceKGError.of(_cannot_open(error).of(path)) from error
    _attach_sidecars(listing)
    if path.is_file() and suffix_of(path.name) != ".zip":
        name = _printable(path.name)
        listing.files[:] = [f for f in listing.files if name in (f.path, *(s.path for s in f.sidecars))]
        listing.passed_over[:] = [entry for entry in listing.passed_over if entry[0] == name]
    listing.files.sort(key=lambda file: _order(file.path))
    listing.problems.sort(key=lambda problem: _order(problem[0]))
    listing.passed_over.sort(key=lambda entry: _order(entry[0]))
    return listing


def numbered_names(path: str) -> Iterator[str]:
    """Yield the path, then 教案 (2).md, 教案 (3).md and so on."""
    yield path
    end = len(path) - len(suffix_of(path))
    for number in count(2):
        yield f"{path[:end]} ({number}){path[end:]}"


def _list_file(path: Path, listing: Listing) -> None:
    """List it with its namesakes, which may be its sidecars or its medium."""
    stem = path.name.lower().partition(".")[0]
    namesakes = {other for other in path.parent.glob("*.*") if other.name.lower().partition(".")[0] == stem}
    for file in {path, *namesakes}:
        if suffix_of(file.name) in FORMATS:
            _add(listing, _printable(file.name), partial(load_file, file), file)


def _attach_sidecars(listing: Listing) -> None:
    files = {file.path: file for file in listing.files}
    chosen, spare = pair_sidecars(files)
    taken = spare.union(*chosen.values())
    listing.files[:] = [
        replace(file, sidecars=tuple(files[sidecar] for sidecar in chosen.get(path, ())))
        for path, file in files.items()
        if path not in taken
    ]
    for path in spare:
        _pass_over(listing, path, _SPARE_SUBTITLES)


def _order(path: str) -> list[tuple[object, ...]]:
    return [natural_key(part) for part in path.split("/")]


def _list_folder(root: Path, listing: Listing) -> None:
    waiting = deque([root])
    seen = set()
    met = 0
    while waiting:
        folder = waiting.popleft()
        real = folder.resolve()
        if real in seen:
            continue
        seen.add(real)
        name = _printable(folder.relative_to(root).as_posix())
        if name.count("/") >= MAX_DEPTH:
            _report(listing, name, _TOO_DEEP)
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
        met += len(entries)
        _check_count(met)
        for entry, is_folder in entries:
            if entry.is_symlink() and not entry.exists():
                # It may lead to a folder on a drive that is not mounted.
                _report(listing, _printable(entry.relative_to(root).as_posix()), _GONE)
            elif is_folder and entry.name.endswith(("_files", ".files")) and _is_saved_page(entry):
                continue
            elif not is_folder:
                _add(
                    listing, _printable(entry.relative_to(root).as_posix()), partial(load_file, entry), entry
                )
            elif not entry.is_symlink():
                waiting.appendleft(entry)
            elif not real.is_relative_to(entry.resolve()):
                # Links wait until last, so that a folder reached both ways keeps its own name.
                waiting.append(entry)


def _is_saved_page(folder: Path) -> bool:
    """A browser saves a page's pictures, frames and scripts in `name_files`."""
    return any(
        folder.with_name(folder.name[: -len("_files")] + ending).is_file() for ending in (".html", ".htm")
    )


def open_zip(path: Path) -> tuple[zipfile.ZipFile, dict[str, zipfile.ZipInfo]]:
    """Return the zip, and its members by path. Hidden ones are left out."""
    # A listing outlives its reading, and an uploaded zip is replaced or deleted meanwhile.
    file = open_unheld(path)
    try:
        try:
            archive = zipfile.ZipFile(file, metadata_encoding="utf-8")
        except UnicodeDecodeError:
            # Chinese Windows writes names in GBK and does not say so.
            archive = zipfile.ZipFile(file, metadata_encoding="gb18030")
    except ZIP_ERRORS as error:
        raise UnreadableFile.of(_DAMAGED_ZIP) from error
    _check_count(len(archive.infolist()))
    members = {}
    for member in archive.infolist():
        parts = [
            part for part in member.filename.replace("\\", "/").split("/") if part not in ("", ".", "..")
        ]
        if parts and not member.is_dir() and not any(map(_is_junk, parts)):
            # As when unpacking, the last entry of a name wins.
            members["/".join(parts)] = member
    return archive, members


class _ListedZip:
    """As in a folder, a member is read as it is now, also if the zip has been replaced since it was listed."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._open()

    def load(self, name: str) -> bytes:
        if self._stamp() != self._opened:
            self._open()
        if name not in self.members:
            raise UnreadableFile.of(_GONE)
        return load_member(self._archive, self.members[name])

    def _open(self) -> None:
        stamp = self._stamp()
        archive, members = open_zip(self._path)
        texts = FORMATS.keys() - MEDIA
        readable = (member.file_size for name, member in members.items() if suffix_of(name) in texts)
        check_size(sum(readable), MAX_ZIP_BYTES, measured=Phrase("压缩包解压后", "the unpacked zip"))
        self._archive = archive
        self.members = members
        self._opened = stamp

    def _stamp(self) -> tuple[int, ...]:
        status = self._path.stat()
        return status.st_ino, status.st_size, status.st_mtime_ns


def _list_zip(path: Path, listing: Listing) -> None:
    archive = _ListedZip(path)
    for name in archive.members:
        _add(listing, name, partial(archive.load, name))


def load_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if suffix_of(member.filename) in MEDIA:
        return b"%d:%d" % (member.file_size, member.CRC)
    return read_member(archive, member)


def _add(listing: Listing, path: str, load: Callable[[], bytes], place: Path | None = None) -> None:
    suffix = suffix_of(path)
    if suffix in PICTURES and not (suffix in FORMATS and place and picture_panorama(place)):
        _pass_over(listing, path, _PICTURE)
    elif suffix in FORMATS:
        listing.files.append(SourceFile(path, load))
    elif suffix in OTHER_MATERIAL:
        _report(listing, path, UNSUPPORTED)
    elif suffix in _ARCHIVES:
        _report(listing, path, _INNER_ARCHIVE)
    else:
        _pass_over(listing, path, UNSUPPORTED)


def _pass_over(listing: Listing, path: str, problem: Problem) -> None:
    listing.passed_over.append((path, problem.of(path)))


def _report(listing: Listing, path: str, problem: Problem) -> None:
    listing.problems.append((path, problem.of(path)))


def load_file(path: Path) -> bytes:
    # Opening a pipe would wait for ever.
    if not path.is_file():
        raise UnreadableFile.of(_GONE)
    if suffix_of(path.name) in MEDIA:
        with path.open("rb") as file:
            return b"%d:%s" % (path.stat().st_size, file.read(_FINGERPRINT_BYTES))
    check_size(path.stat().st_size, MAX_FILE_BYTES)
    return path.read_bytes()


def _is_junk(name: str) -> bool:
    return (
        name.startswith(_JUNK_PREFIXES) or name.lower().endswith(_JUNK_ENDINGS) or name.lower() in _JUNK_NAMES
    )


def _printable(path: str) -> str:
    """A Windows zip unpacked on Linux leaves GBK names, which Python holds as surrogates."""
    return "/".join(
        os.fsencode(part).decode("gb18030", "backslashreplace") if _SURROGATE.search(part) else part
        for part in path.split("/")
    )


def _check_count(files: int) -> None:
    if files > MAX_FILES:
        raise UnreadableFile(
            "",
            Phrase(f"其中的文件超过 {MAX_FILES:,} 个。", f"it holds more than {MAX_FILES:,} files."),
            Phrase("请每次只处理一门课程。", "Give one course at a time."),
        )


def _cannot_open(error: OSError) -> Problem:
    return Problem(
        "",
        Phrase(f"无法打开（{error.strerror}）。", f"it cannot be opened ({error.strerror})."),
        Phrase(
            "请检查访问权限，关闭正在使用它的程序后重试。",
            "Check its permissions, close other programs and run again.",
        ),
    )
