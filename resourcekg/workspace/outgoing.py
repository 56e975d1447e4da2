"""Material that leaves the workspace as files, in a pack or with a reading list."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from pathlib import Path
from typing import IO

from resourcekg.course.declarations import Declaration
from resourcekg.course.model import Section
from resourcekg.course.reading import read_material
from resourcekg.course.resources import Course, Resource
from resourcekg.course.sources import place_in
from resourcekg.documents import Document, Passage, SourceFile, find_files
from resourcekg.documents.formats import MEDIA, suffix_of
from resourcekg.documents.handouts import handout
from resourcekg.documents.homework import is_signed_name
from resourcekg.documents.limits import MAX_FILE_BYTES
from resourcekg.documents.listing import open_zip
from resourcekg.documents.model import FIRST_READER_OF_PRIVACY, is_private
from resourcekg.documents.ocr import read_pictures
from resourcekg.documents.ocr_cache import OcrCache
from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase
from resourcekg.packs.cleaning import pictures_in, without_local_paths
from resourcekg.packs.manifest import can_be_a_file, on_disk
from resourcekg.packs.summary import LeftOut
from resourcekg.progress import no_progress
from resourcekg.store import Store
from resourcekg.store.courses import Reading, Root
from resourcekg.tables.workbook import ZIP_ERRORS
from resourcekg.text.likeness import letters
from resourcekg.workspace.context import Context
from resourcekg.workspace.files import digest_of, load

_ADMITTED = Phrase("看起来像学生作业或名单，不外传。", "It looks like students' work or a list of students.")
_TEXT_ONLY = Phrase("只带文字，不带原文件：{cause}", "Its text goes, but not the file: {cause}")
_NO_PICTURES = Phrase(
    "有 {count} 张图片不在课程文件夹里，或无法带上。",
    "{count} of its pictures are not in the course, or cannot go.",
)
_PARTLY_READ = Phrase("文件没有完整读出，无法检查。", "it was not read in full, so it cannot be checked.")
_CHANGED = Phrase("文件在评分之后有改动，或已不在原处。", "it has changed or gone since it was scored.")
_BAD_NAME = Phrase("这种文件或文件名不能外传。", "a file of this kind or name cannot be passed on.")
_INSEPARABLE = Phrase(
    "无法确保去掉其中的备注、批注或隐藏内容。",
    "its notes, comments or hidden parts cannot surely be removed.",
)
_READS_OTHERWISE = Phrase("它的副本读出的内容与原件不同。", "its copy would be read differently.")


class _TextOnly(Exception):
    def __init__(self, cause: Phrase) -> None:
        self.cause = cause


@dataclass(frozen=True)
class Copy:
    """A resource as its receiver will have it."""

    resource: Resource
    passages: Sequence[Passage]
    declarations: Sequence[Declaration]
    kept: Sequence[bool]
    """Whether each of the original's passages goes."""
    files: tuple[str, ...] = ()
    """Its own, and then its sidecars and pictures; none if only its text goes."""

    def holds(self, text: str) -> bool:
        return letters(text) in self._letters

    def position(self, original: int) -> int:
        return sum(self.kept[:original])

    def section(self, section: Section) -> Section:
        """Return a stretch of the original as it lies in the copy. A line on a hidden slide gives way to the next."""

        def line(text: str, at: int | None) -> str:
            if at is None or not text or self.holds(text):
                return text if self.holds(text) else ""
            return self.passages[at].text.partition("\n")[0] if at < len(self.passages) else ""

        first = self.position(section.first)
        stop = None if section.stop is None else self.position(section.stop)
        return Section(section.resource, first, stop, line(section.start, first), line(section.end, stop))

    @cached_property
    def _letters(self) -> str:
        return "".join(letters(passage.text) for passage in self.passages)


class Outgoing:
    """Puts checked copies of a course's files into a folder, under their paths in the course."""

    def __init__(self, context: Context, course: Course, folder: Path, *, notes: bool = False) -> None:
        self._store = context.store
        self._language = context.language
        self._folder = folder
        self._notes = notes
        self._files = self._store.files.of(course)
        self._admitted = self._store.files.admitted(course)
        self._roots = {root.id: root for root in self._store.courses.roots(course)}
        self._sources = cache(_sources)
        self._places: dict[str, str] = {}
        self.left_out: list[LeftOut] = []
        readers = (file.reader.partition(":")[0] for file in self._files.values() if file.reader)
        is_mixed = any(not each.isdigit() or int(each) < FIRST_READER_OF_PRIVACY for each in readers)
        if is_mixed or any(root.is_unfinished for root in self._roots.values()):
            raise ResourceKGError(
                course.name,
                Phrase("这门课的文件需要重新读取。", "its files have to be read again."),
                Phrase("请先运行 `resourcekg score`。", "Run `resourcekg score` first."),
                on_page=Phrase("请先重新评分。", "Score the course again first."),
            )

    def leave_out(self, name: str, reason: Phrase, **values: object) -> None:
        self.left_out.append(LeftOut(name, reason.say(self._language, **values)))

    def copy(self, resource: Resource) -> Copy | None:
        """Return the resource's copy, or None if it must stay."""
        if resource.file in self._admitted:
            self.leave_out(resource.path, _ADMITTED)
            return None
        original = self._store.contents.passages(resource.id)
        kept = [self._notes or not passage.is_private for passage in original]
        text = Copy(resource, [each for each, goes in zip(original, kept, strict=True) if goes], (), kept)
        declarations = [
            each
            for each in self._store.contents.declarations(resource.id)
            if all(kept) or (not is_private(each.place) and text.holds(each.text))
        ]
        text = replace(text, declarations=declarations)
        if resource.path != resource.file or not resource.is_material or resource.type == "link":
            return text
        try:
            return self._with_files(text)
        except _TextOnly as refusal:
            self.leave_out(resource.path, _TEXT_ONLY, cause=refusal.cause.say(self._language))
            return text

    def _with_files(self, text: Copy) -> Copy:
        path = text.resource.file
        stored = self._files[path]
        root = self._roots[stored.root]
        if stored.problem or stored.reading != Reading.READ:
            raise _TextOnly(_PARTLY_READ)
        try:
            source = self._sources(root)[path]
            contents = load(source)
        except (KeyError, ResourceKGError) as error:
            raise _TextOnly(_CHANGED) from error
        if digest_of(contents) != stored.digest:
            raise _TextOnly(_CHANGED)
        names = [path, *(root.prefix + each.path for each in source.sidecars)]
        if not all(map(self._is_free, names)):
            raise _TextOnly(_BAD_NAME)
        cleaned = [self._cleaned(name, data) for name, data in zip(names, contents, strict=True)]
        document = self._read_back(text, names, cleaned, stored.digest)
        for name, data in zip(names, cleaned, strict=True):
            if suffix_of(name) not in MEDIA:
                self._place(name).write_bytes(data)
            elif not self._fetch(root, name):
                raise _TextOnly(_CHANGED)
        names += self._pictures(root, path, cleaned[0])
        return replace(text, passages=document.passages, files=tuple(names))

    def _pictures(self, root: Root, path: str, page: bytes) -> list[str]:
        """Return the paths of those that the page shows and that could be copied."""
        shown = pictures_in(path, page)
        copied = [
            each
            for each in shown
            if self._is_free(each) and not is_signed_name(each) and self._fetch(root, each)
        ]
        if len(copied) < len(shown):
            self.leave_out(path, _NO_PICTURES, count=len(shown) - len(copied))
        return copied

    def _cleaned(self, name: str, data: bytes) -> bytes:
        cleaned = data if self._notes else handout(name, data)
        with suppress(ResourceKGError):
            if cleaned is not None:
                return without_local_paths(name, cleaned)
        raise _TextOnly(_INSEPARABLE)

    def _read_back(
        self, text: Copy, names: Sequence[str], contents: Sequence[bytes], digest: str
    ) -> Document:
        """Return what the receiver will read, who does not know which lines of a form this workspace printed."""
        try:
            document, declarations = read_file(self._store, names, contents, digest)
        except ResourceKGError as error:
            raise _TextOnly(_READS_OTHERWISE) from error
        if not self._notes and any(passage.is_private for passage in document.passages):
            raise _TextOnly(_INSEPARABLE)
        if [each.text for each in declarations] != [each.text for each in text.declarations]:
            raise _TextOnly(_READS_OTHERWISE)
        return document

    def _is_free(self, path: str) -> bool:
        return can_be_a_file(path) and self._places.setdefault(on_disk(path), path) == path

    def _place(self, path: str) -> Path:
        place = self._folder / path
        place.parent.mkdir(parents=True, exist_ok=True)
        return place

    def _fetch(self, root: Root, path: str) -> bool:
        """Return whether a medium or a picture could be copied as it is."""
        try:
            with _opened(root, path) as source, self._place(path).open("wb") as copy:
                shutil.copyfileobj(source, copy)
        except (FileNotFoundError, KeyError, ResourceKGError, RuntimeError, *ZIP_ERRORS):
            return False
        return suffix_of(path) in MEDIA or self._place(path).stat().st_size <= MAX_FILE_BYTES


def read_file(
    store: Store, names: Sequence[str], contents: Sequence[bytes], digest: str
) -> tuple[Document, list[Declaration]]:
    """Return what scoring would read of a file and its sidecars. OCR's text is kept under `digest`."""
    ocr = partial(read_pictures, lines_of=partial(OcrCache(store.folder).lines, digest), progress=no_progress)
    sidecars = list(zip(names[1:], contents[1:], strict=True))
    return read_material(names[0], contents[0], sidecars, (), ocr=ocr)[0]


def _sources(root: Root) -> dict[str, SourceFile]:
    return {root.prefix + file.path: file for file in find_files(root.location).files}


@contextmanager
def _opened(root: Root, path: str) -> Iterator[IO[bytes]]:
    inner = path.removeprefix(root.prefix)
    place = place_in(root.location, inner)
    if place is None:
        archive, members = open_zip(root.location)
        with archive, archive.open(members[inner]) as stream:
            yield stream
        return
    home = root.location if root.location.is_dir() else root.location.parent
    if not place.is_file() or not place.resolve().is_relative_to(home):
        raise FileNotFoundError(path)
    with place.open("rb") as stream:
        yield stream
