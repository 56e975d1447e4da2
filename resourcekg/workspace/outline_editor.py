"""`outline.editor`: one change to a course's chapters at a time, each of which can be taken back exactly."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from resourcekg.course.model import Chapter, Section
from resourcekg.course.outline import Outline, successors
from resourcekg.course.outline_edits import cuts_in, stretches_of, with_section, without
from resourcekg.course.outline_table import POINT_SEPARATOR
from resourcekg.course.resources import Course, Resource
from resourcekg.documents import describe_place
from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase
from resourcekg.text import clean
from resourcekg.workspace.context import Context

MAX_TITLE = 200
MAX_POINTS = 200
_SHOWN_LINE = 40
_FROM = Phrase("从“{line}”起", "from “{line}”")
_FROM_TOP = Phrase("开头部分", "the beginning")


class StaleOutline(ResourceKGError):
    """The outline or the files have changed since the caller looked."""


@dataclass(frozen=True)
class OutlinePart:
    """A file, or a stretch of a long one."""

    resource: str
    at: int
    """The passage at which it begins, from 0."""
    stretch: str
    """Which stretch it is, in words; empty for a whole file."""


@dataclass(frozen=True)
class OutlineChapter:
    id: int
    title: str
    points: tuple[str, ...]
    """Those that were given for it. Without any, they follow its files."""
    parts: list[OutlinePart]


@dataclass(frozen=True)
class OutlineView:
    version: str
    is_edited: bool
    chapters: list[OutlineChapter]
    further: list[OutlinePart]


@dataclass(frozen=True)
class OutlineCut:
    """A heading, a page or a paragraph at which a new chapter can begin."""

    at: int
    line: str
    where: str


@dataclass(frozen=True)
class OutlineChange:
    """What `undo` needs."""

    version: str
    """Of the outline that the change left."""
    before: list[Chapter]
    was_edited: bool
    moved: dict[str, tuple[int | None, int | None]]
    """The entries that it moved, each with its chapter's id before and after."""


class OutlineEditor:
    """Chapters go by their position, from 1. A stretch goes by its file's path and a passage `at` in it."""

    def __init__(self, context: Context, course: Course, version: str | None) -> None:
        self._store = context.store
        self._outlines = context.store.outlines
        self._language = context.language
        self._course = course
        self._version = version

    def view(self) -> OutlineView:
        with self._store.transaction(writing=False):
            outline = self._outline()
            index = self._store.resources.index()

            def parts(sections: Iterable[Section]) -> list[OutlinePart]:
                return [
                    OutlinePart(index[each.resource].path, each.first, self._described(each))
                    for each in sections
                    if each.resource in index
                ]

            return OutlineView(
                self._outlines.version(self._course),
                self._outlines.is_edited(self._course),
                [
                    OutlineChapter(each.id, each.title, each.points, parts(each.sections))
                    for each in outline.chapters
                ],
                sorted(parts(self._further(outline)), key=lambda part: (part.resource, part.at)),
            )

    def cuts(self, resource: str, at: int = 0) -> list[OutlineCut]:
        """Return where the file's stretch that holds passage `at` can be split."""
        with self._store.transaction(writing=False):
            self._check(self._version)
            _, section = self._holding(resource, at)
            passages = self._store.contents.passages(section.resource)
            lines = cuts_in(section, passages, self._outlines.headings(section.resource))
        return [
            OutlineCut(first, line, describe_place(passages[first].place, "", self._language))
            for first, line in lines.items()
        ]

    def rename(self, number: int, title: str) -> OutlineChange:
        def edit(chapters: list[Chapter]) -> list[Chapter]:
            chapters[number - 1] = replace(self._chapter(number), title=_checked(title))
            return chapters

        return self._edit(edit)

    def set_points(self, number: int, points: str | Sequence[str]) -> OutlineChange:
        """Takes a list, or text with 、 between the points. Without any, they follow the files again."""
        typed = POINT_SEPARATOR.split(points) if isinstance(points, str) else points
        names = tuple(dict.fromkeys(_checked(name) for name in typed if clean(name).strip()))
        if len(names) > MAX_POINTS:
            raise ResourceKGError(
                "",
                Phrase(f"一章最多 {MAX_POINTS} 个知识点。", f"A chapter has at most {MAX_POINTS} points."),
                Phrase("请只保留主要的。", "Keep the chief ones."),
            )

        def edit(chapters: list[Chapter]) -> list[Chapter]:
            chapters[number - 1] = replace(self._chapter(number), points=names)
            return chapters

        return self._edit(edit)

    def add(self, title: str, after: int | None = None) -> OutlineChange:
        """Adds an empty chapter: behind another, or last."""

        def edit(chapters: list[Chapter]) -> list[Chapter]:
            if after is not None:
                self._chapter(after)
            chapters.insert(after or len(chapters), Chapter(_checked(title)))
            return chapters

        return self._edit(edit)

    def delete(self, number: int) -> OutlineChange:
        """Its files, and her own entries and cases in it, become further material."""

        def edit(chapters: list[Chapter]) -> list[Chapter]:
            gone = self._chapter(number)
            chapters.remove(gone)
            return without(chapters, gone.sections)

        return self._edit(edit)

    def move(self, number: int, to: int) -> OutlineChange:
        def edit(chapters: list[Chapter]) -> list[Chapter]:
            self._chapter(to)
            moved = self._chapter(number)
            chapters.remove(moved)
            chapters.insert(to - 1, moved)
            return chapters

        return self._edit(edit)

    def merge(self, number: int, into: int) -> OutlineChange:
        """`into` keeps its title, and gains the other's files, given points and entries."""

        def write() -> None:
            gone = self._chapter(number)
            heir = self._chapter(into)
            if number == into:
                raise ResourceKGError(
                    gone.title,
                    Phrase("一章不能并入它自己。", "a chapter cannot be merged into itself."),
                    Phrase("请选择另一章。", "Choose another."),
                )
            earlier, later = (gone, heir) if number < into else (heir, gone)
            chapters = self._outline().chapters
            chapters[into - 1] = replace(
                heir,
                sections=earlier.sections + later.sections,
                points=tuple(dict.fromkeys(earlier.points + later.points)),
            )
            del chapters[number - 1]
            homes = self._outlines.homes(self._course)
            moved = {entry: heir.id for entry, home in homes.items() if home == gone.id}
            self._outlines.put(self._course, chapters, moved)

        return self._change(write)

    def place(self, resource: str, to: int | None, at: int = 0) -> OutlineChange:
        """Moves a file, or its stretch that holds passage `at`, to a chapter; with None, to further material."""

        def edit(chapters: list[Chapter]) -> list[Chapter]:
            _, section = self._holding(resource, at)
            if to is None:
                return without(chapters, [section])
            self._chapter(to)
            return with_section(chapters, section, to)

        return self._edit(edit)

    def split(self, resource: str, at: int, title: str = "") -> OutlineChange:
        """Begins a chapter at one of a file's `cuts`. It follows the one that it is cut from, or comes last."""

        def edit(chapters: list[Chapter]) -> list[Chapter]:
            number, section = self._holding(resource, at)
            line = next((cut.line for cut in self.cuts(resource, at) if cut.at == at), None)
            if line is None:
                raise ResourceKGError(
                    resource,
                    Phrase("不能从这里拆分。", "it cannot be split there."),
                    Phrase("请选择其中的一个标题或一页。", "Choose one of its headings or pages."),
                )
            if number is not None:
                chapter = chapters[number - 1]
                head = replace(section, stop=at, end="")
                sections = tuple(head if each == section else each for each in chapter.sections)
                chapters[number - 1] = replace(chapter, sections=sections)
            tail = replace(section, first=at, start=line)
            name = _checked(title.strip() or line[:_SHOWN_LINE])
            chapters.insert(number or len(chapters), Chapter(name, (tail,)))
            return chapters

        return self._edit(edit)

    def reset(self) -> OutlineChange:
        """Goes back to the outline that the files suggest."""
        return self._change(lambda: self._outlines.reset(self._course))

    def undo(self, change: OutlineChange) -> None:
        """Takes back the last change, and then the one before. What she has written since stays with its material."""
        with self._store.transaction():
            self._check(change.version)
            now = self._outline().chapters
            kept = {chapter.id for chapter in change.before}
            heirs: dict[int | None, int] = {
                id: change.before[position].id
                for id, position in successors(now, change.before).items()
                if id not in kept
            }
            homes: dict[str, int | None] = {}
            for entry, home in self._outlines.homes(self._course).items():
                if entry in change.moved and change.moved[entry][1] == home:
                    homes[entry] = change.moved[entry][0]
                elif home in heirs:
                    homes[entry] = heirs[home]
            self._outlines.put(self._course, change.before, homes, is_edited=change.was_edited)
            self._follow()

    def _edit(self, edit: Callable[[list[Chapter]], list[Chapter]]) -> OutlineChange:
        return self._change(lambda: self._outlines.put(self._course, edit(self._outline().chapters), {}))

    def _change(self, write: Callable[[], None]) -> OutlineChange:
        with self._store.transaction():
            self._check(self._version)
            before = self._outline().chapters
            was_edited = self._outlines.is_edited(self._course)
            homes = self._outlines.homes(self._course)
            write()
            moved = {
                entry: (homes[entry], home)
                for entry, home in self._outlines.homes(self._course).items()
                if home != homes[entry]
            }
            return OutlineChange(self._follow(), before, was_edited, moved)

    def _follow(self) -> str:
        """Return the present version. An editor's own changes do not make it stale."""
        version = self._outlines.version(self._course)
        if self._version is not None:
            self._version = version
        return version

    def _check(self, version: str | None) -> None:
        if version is not None and version != self._outlines.version(self._course):
            raise StaleOutline(
                "",
                Phrase("章节或文件已在别处改动过。", "The chapters or files have been changed elsewhere."),
                Phrase("请查看现在的章节，再作修改。", "Look at them as they are now, and try again."),
            )

    def _outline(self) -> Outline:
        return self._outlines.of(self._course)

    def _chapter(self, number: int) -> Chapter:
        return self._outline().chapter(number, self._course.name)

    def _further(self, outline: Outline) -> list[Section]:
        """Only files that are cut up are read."""
        placed = [section for chapter in outline.chapters for section in chapter.sections]
        whole = {section.resource for section in placed if section.is_whole}
        cut_up = {section.resource for section in placed} - whole
        further = []
        for resource in self._outlines.material(self._course):
            if resource in cut_up:
                stretches = stretches_of(outline, resource, self._store.contents.passages(resource))
                further += [section for number, section in stretches if number is None]
            elif resource not in whole:
                further.append(Section(resource))
        return further

    def _holding(self, path: str, at: int) -> tuple[int | None, Section]:
        """Return the file's stretch that holds the passage, with its chapter's number."""
        resource = self._resource(path).id
        outline = self._outline()
        stretches = stretches_of(outline, resource, self._store.contents.passages(resource))
        # A file without passages still has its place.
        for number, section in stretches or [(None, Section(resource))]:
            if section.holds(at):
                return number, section
        raise ResourceKGError(
            path,
            Phrase("文件中没有这一部分。", "it has no such part."),
            Phrase("请重新选择。", "Choose again."),
        )

    def _resource(self, path: str) -> Resource:
        resource = self._store.resources.index().find(path, self._course)
        if resource is None or resource.id not in self._outlines.material(self._course):
            raise ResourceKGError(
                path,
                Phrase("这门课程中没有这个文件。", "the course has no such file."),
                Phrase("请填写它在课程文件夹中的路径。", "Give its path inside the course folder."),
            )
        return resource

    def _described(self, section: Section) -> str:
        if section.is_whole:
            return ""
        if not section.start:
            return _FROM_TOP.say(self._language)
        line = section.start
        if len(line) > _SHOWN_LINE:
            line = f"{line[:_SHOWN_LINE]}…"
        return _FROM.say(self._language, line=line)


def _checked(name: str) -> str:
    name = " ".join(clean(name).split())
    if not 0 < len(name) <= MAX_TITLE:
        raise ResourceKGError(
            "",
            Phrase(
                f"名称为空，或超过 {MAX_TITLE} 字。", f"The name is empty, or over {MAX_TITLE} characters."
            ),
            Phrase("请修改后再试。", "Change it and try again."),
        )
    return name
