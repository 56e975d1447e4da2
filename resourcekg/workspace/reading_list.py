"""A chapter's reading as files to post where students can reach them while the teacher's laptop is off."""

import posixpath
import shutil
import zipfile
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from resourcekg.course.model import Section
from resourcekg.course.resources import Course
from resourcekg.documents import Passage, describe_place
from resourcekg.documents.formats import PICTURES, suffix_of
from resourcekg.errors import ResourceKGError
from resourcekg.language import Language, Phrase
from resourcekg.matrix.anchors import Anchors
from resourcekg.matrix.cases import reworded
from resourcekg.matrix.entry import Entry, Origin, Status
from resourcekg.packs.manifest import as_name
from resourcekg.packs.summary import LeftOut
from resourcekg.reports.reading_list import TITLE, ChapterReading, Reading, write_reading_list, write_text
from resourcekg.saving import draft_folder, unwritable
from resourcekg.workspace.context import Context
from resourcekg.workspace.entries import Entries
from resourcekg.workspace.outgoing import Copy, Outgoing
from resourcekg.workspace.outline import Outlines
from resourcekg.workspace.outputs import OutputKind
from resourcekg.workspace.uploads import staging

_KIND = OutputKind("reading list", lambda path: False)
_NOT_SHARED = Phrase("尚未向学生开放。", "It is not shared with students.")
_ALL = Phrase("全部", "all of it")
_FROM_TO = Phrase("从“{first}”到“{last}”", "from “{first}” to “{last}”")
_REASON = Phrase("“{quotation}”{place}——{element}", "“{quotation}”{place}: {element}")
_AT = Phrase("（{place}）", " ({place})")


@dataclass(frozen=True)
class ReadingList:
    chapter: str
    files: tuple[str, ...]
    """The list comes first."""
    left_out: tuple[LeftOut, ...]
    has_unshared: bool
    """Whether it holds anything that is not shared on the students' pages."""


def export_reading_list(
    context: Context, path: Path, course: Course, number: int, resources: Collection[str], *, force: bool
) -> ReadingList:
    is_zip = path.suffix.lower() == ".zip"
    output = context.output(path if is_zip else path / "00.docx", _KIND, force=force)
    if not is_zip:
        _check_folder(context, path)
    with staging(context.store.folder) as scratch:
        folder = scratch / "list"
        folder.mkdir()
        with context.store.transaction(writing=False):
            written = _Writer(context, course, scratch / "copies", folder).write(number, resources)
        if is_zip:
            with output.writing() as draft, zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
                for name in written.files:
                    archive.write(folder / name, name)
        else:
            _move(folder, path)
    return written


def _check_folder(context: Context, path: Path) -> None:
    if path.exists() and (not path.is_dir() or any(path.iterdir())):
        cause = Phrase("这里已有文件，因此没有写入。", "files are already there, so nothing was written.")
    elif any(path.resolve().is_relative_to(root.location) for root in context.store.courses.roots()):
        cause = Phrase(
            "它在课程文件夹里，会被当作课程材料。", "it is in a course, and would be read as material."
        )
    else:
        return
    raise ResourceKGError(
        path,
        cause,
        Phrase("请另选一个新文件夹，或保存为 .zip。", "Choose a new folder elsewhere, or a .zip."),
    )


def _move(folder: Path, path: Path) -> None:
    """The folder appears whole, also on another drive."""
    target = path.resolve()
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft_folder(target.parent) as draft:
            # Moved, it would keep the workspace's private access list on Windows.
            shutil.copytree(folder, draft / "list")
            if target.exists():
                target.rmdir()
            (draft / "list").rename(target)
    except OSError as error:
        raise unwritable(path, error) from error


class _Writer:
    def __init__(self, context: Context, course: Course, copies: Path, folder: Path) -> None:
        self._context = context
        self._store = context.store
        self._language = context.language
        self._course = course
        self._copies = copies
        self._folder = folder
        self._outgoing = Outgoing(context, course, copies)
        self._files: list[str] = []

    def write(self, number: int, resources: Collection[str]) -> ReadingList:
        chapter = self._store.outlines.of(self._course).chapter(number, self._course.name)
        points = Outlines(self._context).points(self._course)[number - 1]
        decided = Entries(self._context).of_course(self._course, decided_only=True)
        entries = [each for each in decided if each.number == number and each.status == Status.CONFIRMED]
        index = self._store.resources.index()
        chosen = self._chosen(chapter.sections, resources)
        readings: list[Reading] = []
        for id, sections in chosen.items():
            if copy := self._outgoing.copy(index[id]):
                readings.append(self._reading(f"{len(readings) + 1:02} ", copy, sections, points, entries))
        cases = [reworded(each.story, each.wording) for each in entries if each.story]
        if not readings and not cases:
            raise ResourceKGError(
                chapter.title,
                Phrase("这一章没有可以发给学生的材料。", "this chapter has nothing to hand out."),
                Phrase("请先添加材料，或确认一个案例。", "Add material or confirm a case first."),
            )
        parts = (part for part in self._store.pack_parts.all() if part.resource in chosen)
        credits = dict.fromkeys(part.credit_line for part in parts)
        name = f"00 {TITLE.say(self._language)}.docx"
        whole = ChapterReading(self._course.name, chapter.title, points, readings, cases, list(credits))
        write_reading_list(whole, self._language, self._folder / name)
        has_unshared = not self._store.resources.shared().issuperset(chosen)
        return ReadingList(chapter.title, (name, *self._files), tuple(self._outgoing.left_out), has_unshared)

    def _chosen(self, sections: Sequence[Section], names: Collection[str]) -> dict[int, list[Section]]:
        """Return the stretches of those that she names; else of the chapter's, within what the course shares."""
        index = self._store.resources.index()
        own: dict[int, list[Section]] = {}
        for section in sections:
            own.setdefault(section.resource, []).append(section)
        if names:
            ids = [index.get(name, self._course).id for name in names]
            return {id: own.get(id, [Section(id)]) for id in ids}
        shared = self._store.resources.shared() & {each.id for each in index.of_course(self._course)}
        for id in [id for id in own if shared and id not in shared]:
            self._outgoing.leave_out(index[id].path, _NOT_SHARED)
            del own[id]
        return own

    def _reading(
        self,
        number: str,
        copy: Copy,
        sections: Sequence[Section],
        points: Sequence[str],
        entries: Sequence[Entry],
    ) -> Reading:
        moved = [copy.section(section) for section in sections]
        stretches = [copy.passages[section.first : section.stop] for section in moved]
        passages = [passage for stretch in stretches for passage in stretch]
        where = _ALL.say(self._language)
        if copy.files and len(passages) < len(copy.passages):
            where = " / ".join(_span(stretch, self._language) for stretch in stretches if stretch)
        text = "\n".join(passage.text for passage in passages)
        return Reading(
            copy.resource.title,
            self._put(number, copy, passages),
            copy.resource.url,
            where,
            tuple(point for point in points if point in text),
            tuple(filter(None, (self._reason(copy, entry) for entry in entries))),
        )

    def _reason(self, copy: Copy, entry: Entry) -> str:
        """Return the quotation with its place in the cleaned file. Her design is not for students."""
        ground = entry.ground
        if not ground or ground.resource != copy.resource.id or ground.position is None:
            return ""
        if entry.origin != Origin.PASSAGE or not copy.kept[ground.position]:
            return ""
        anchor = Anchors([each.text for each in copy.passages]).find(
            ground.quotation, copy.position(ground.position)
        )
        if not anchor or not anchor.is_verbatim:
            return ""
        place = describe_place(copy.passages[anchor.position].place, "", self._language) if copy.files else ""
        at = _AT.say(self._language, place=place) if place else ""
        return _REASON.say(self._language, quotation=ground.quotation, place=at, element=entry.name)

    def _put(self, number: str, copy: Copy, passages: Sequence[Passage]) -> str:
        """Return the name of the resource's file in the folder; "" for a link."""
        title = number + as_name(copy.resource.title)
        if not copy.files and copy.resource.type == "link":
            return ""
        if not copy.files:
            write_text(copy.resource.title, passages, self._folder / f"{title}.docx")
            names = [f"{title}.docx"]
        elif any(suffix_of(path) in PICTURES for path in copy.files):
            # A page finds its pictures by their paths, so they share a folder.
            home = posixpath.commonpath([posixpath.dirname(path) for path in copy.files])
            names = [f"{title}/{PurePosixPath(path).relative_to(home)}" for path in copy.files]
        else:
            names = [number + PurePosixPath(path).name for path in copy.files]
        for path, name in zip(copy.files, names, strict=False):
            (self._folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(self._copies / path, self._folder / name)
        self._files += names
        return names[0]


def _span(passages: Sequence[Passage], language: Language) -> str:
    def place(passage: Passage) -> str:
        # A reader sees no numbers on lines or paragraphs.
        if passage.heading and passage.place.startswith(("line:", "paragraph:")):
            return passage.heading
        return describe_place(passage.place, passage.heading, language)

    first = place(passages[0])
    last = place(passages[-1])
    return first if first == last else _FROM_TO.say(language, first=first, last=last)
