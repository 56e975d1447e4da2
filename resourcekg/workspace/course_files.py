"""One course's files as the teacher handles them: adding, replacing, deleting and restoring."""

import os
import posixpath
import re
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Literal, NamedTuple

from resourcekg.course.recognition import is_another_download
from resourcekg.course.resources import Course
from resourcekg.documents import UnreadableFile, find_files
from resourcekg.documents.archives import read_member
from resourcekg.documents.formats import DESCRIBED, suffix_of
from resourcekg.documents.homework import MASK, masked
from resourcekg.documents.limits import MAX_DEPTH, MAX_FILE_BYTES, MAX_ZIP_BYTES, check_size
from resourcekg.documents.listing import numbered_names, open_zip
from resourcekg.errors import Problem, ResourceKGError
from resourcekg.language import Phrase
from resourcekg.store.courses import Reading, Root
from resourcekg.store.former_outlines import FormerOutlines
from resourcekg.text import natural_key
from resourcekg.workspace.admissions import Admissions
from resourcekg.workspace.context import AnyPath, Context
from resourcekg.workspace.roots import Roots, course_files
from resourcekg.workspace.score import Scoring, State, state_of
from resourcekg.workspace.screening import Screening
from resourcekg.workspace.uploads import KEEPING, Uploads, safe_path, staged_name, staging

Namesakes = Literal["ask", "replace", "keep"]

_MOST_BESIDE = 10
_DOWNLOAD_NUMBER = re.compile(r" \(\d+\)$")
_NO_SUCH_FILE = Problem(
    "",
    Phrase("这门课里没有这个文件。", "the course has no such file."),
    Phrase("请用 `resourcekg files` 查看它的路径。", "`resourcekg files` lists the paths."),
    Phrase("请刷新页面。", "Reload the page."),
)
_ON_DISK = Problem(
    "",
    Phrase("这个文件是从电脑上的课程文件夹读取的。", "the course reads it from its folder on this computer."),
    Phrase("请在那里修改，然后重新评分。", "Change it there and score again."),
    Phrase("请在那里修改，然后点“重新读取”。", "Change it there and press “Read again”."),
)
_GONE = Problem(
    "",
    Phrase("已无法恢复。", "it cannot be restored any more."),
    Phrase("请重新添加这个文件。", "Add the file again."),
)
_TAKEN = Problem(
    "",
    Phrase("课程里已有另一个同名文件。", "the course has another file of this name."),
    Phrase("请先删除那一个。", "Delete that one first."),
)
_INNER_ZIP = Problem(
    "",
    Phrase("这里的压缩包不会自动打开。", "a zip is not opened here."),
    Phrase("请单独添加这个压缩包。", "Add that zip by itself."),
)
_TOO_DEEP = Problem(
    "",
    Phrase("文件夹的层数太多。", "its folders are nested too deep."),
    Phrase("请把它移到上层后重新添加。", "Move it up and add it again."),
)
_EMPTY = Problem(
    "",
    Phrase("里面没有文件。", "it holds no files."),
    Phrase("请检查后重新添加。", "Check it and add it again."),
)


@dataclass(frozen=True)
class CourseFile:
    path: str
    state: State
    problem: str = ""
    """The cause and its remedy, as a page words them."""
    place: Literal["upload", "disk", "nowhere"] = "upload"
    """Of an upload about students, only the line in the list is kept."""
    is_admitted: bool = False
    can_be_admitted: bool = False


@dataclass
class Added:
    kept: list[str] = field(default_factory=list)
    """Paths in the course. They wait to be scored."""
    unchanged: int = 0
    namesakes: list[str] = field(default_factory=list)
    """The files that may have a newer version among the new ones. If there are any, nothing was added."""
    problems: list[str] = field(default_factory=list)


class _Newcomer(NamedTuple):
    path: str
    read: Callable[[], bytes]


class CourseFiles:
    def __init__(self, context: Context, course: Course, withdraw: Callable[[str], None]) -> None:
        self._context = context
        self._store = context.store
        self._course = course
        self._withdraw = withdraw
        self._uploads = Uploads(context.store)

    def all(self) -> list[CourseFile]:
        """Return the files in natural order, with the uploads that no run has met yet."""
        store = self._store
        with store.transaction(writing=False):
            stored = store.files.of(self._course)
            holders = self._holders()
            discarded = store.files.discarded(self._course)
            admitted = store.files.admitted(self._course)
            waiting = set(store.contents.awaiting_scores(self._course).values())
        on_disk = {root for root in set(holders.values()) if not self._uploads.holds(root.location)}
        files = []
        for path in sorted({*holders, *discarded}, key=_order):
            file = stored.get(path)
            problem = (file and file.problem) or discarded.get(path)
            state: State = "not yet scored" if path in holders else "passed over"
            is_on_disk = holders.get(path) in on_disk
            is_about_students = bool(problem and "--admit" in problem.remedy.en)
            files.append(
                CourseFile(
                    path,
                    state_of(replace(file, problem=problem), path in waiting) if file else state,
                    self._say(problem.of("")) if problem else "",
                    "disk" if is_on_disk else "upload" if path in holders else "nowhere",
                    is_admitted=path in admitted,
                    can_be_admitted=is_on_disk and is_about_students and MASK not in path,
                )
            )
        return files

    def get(self, path: str) -> CourseFile:
        for file in self.all():
            if file.path == path:
                return file
        raise ResourceKGError.of(_NO_SUCH_FILE.of(path))

    def deleted(self) -> list[str]:
        """Return the paths that can be restored."""
        self._uploads.purge()
        return sorted(
            {path for root in self._roots() for path in self._store.files.deleted(root)}, key=_order
        )

    def folders_on_disk(self) -> list[Path]:
        return [root.location for root in self._roots() if not self._uploads.holds(root.location)]

    def is_unfinished(self) -> bool:
        """Return whether anything waits to be read or scored."""
        return Scoring(self._context).is_unfinished(self._course)

    def expect_changes(self) -> None:
        """Marks the folders on disk as waiting to be read, if they are there and still hold this course."""
        roots = [root for root in self._roots() if not self._uploads.holds(root.location)]
        for root in roots:
            self._check_reachable(root)
            Roots(self._store, root.location, course_files(root.location)).check_known(root)
        for root in roots:
            self._store.courses.begin_reading(root)

    def add(
        self, file: AnyPath, *, name: str = "", namesakes: Namesakes = "ask", admit: bool = False
    ) -> Added:
        """Copies a file, or the files of a folder or zip, into the course. `name` is its path there.

        With `admit`, the teacher vouches for what looks like students' data.
        """
        added = Added()
        source = Path(file)
        with KEEPING, _newcomers(source, name or source.resolve().name) as newcomers:
            holders = self._holders(with_unlisted=True)
            own_names = self._own_names()
            plan = []
            for newcomer in newcomers:
                with self._noting(newcomer.path, added):
                    whole = safe_path(newcomer.path)
                    path = _inside(whole, own_names)
                    olds = _namesakes(path, holders) or _namesakes(whole, holders)
                    beside = [
                        each for each in islice(numbered_names(path), 1, _MOST_BESIDE) if each in holders
                    ]
                    if any(self._bytes(holders[old], old) == newcomer.read() for old in olds + beside):
                        added.unchanged += 1
                    elif olds and namesakes == "ask":
                        added.namesakes.append(olds[0])
                    else:
                        plan.append((newcomer, path, olds[0] if olds and namesakes == "replace" else ""))
            if not added.namesakes:
                for newcomer, path, old in plan:
                    with self._noting(newcomer.path, added):
                        # Two new files never both take the place of one.
                        self._put(
                            path, newcomer.read(), "" if old in added.kept else old, holders, admit, added
                        )
        return added

    def replace(self, path: str, file: AnyPath, *, name: str = "", admit: bool = False) -> Added:
        """Puts a new version in a file's place. It keeps the decisions, and takes the ending of `name` or of `file`."""
        added = Added()
        with KEEPING:
            holders = self._holders()
            if path not in holders:
                raise ResourceKGError.of(_NO_SUCH_FILE.of(path))
            name = name or Path(file).name
            with self._noting(name, added):
                self._put(safe_path(name), _read(Path(file)), path, holders, admit, added)
        return added

    def remove(self, path: str) -> list[str]:
        """Deletes a file or a folder from the course, never from the teacher's disk. Returns what can be restored."""

        def is_meant(each: str) -> bool:
            return f"{each}/".startswith(f"{path.rstrip('/')}/")

        store = self._store
        if not any(is_meant(file.path) for file in self.all()):
            raise ResourceKGError.of(_NO_SUCH_FILE.of(path))
        # Students' data is not kept for undoing.
        for admitted in filter(is_meant, store.files.admitted(self._course)):
            if admitted in store.files.admitted(self._course):
                self._withdraw(admitted)
                store.files.clear_discarded(self._course, [masked(admitted)])
        with KEEPING, store.transaction():
            stored = store.files.of(self._course)
            holders = self._holders()
            meant = [each for each in holders if is_meant(each)]
            sidecars = [each for each, file in stored.items() if file.reading == Reading.SIDECAR]
            stems = {posixpath.splitext(each)[0] for each in meant if suffix_of(each) in DESCRIBED}
            taken_along = [each for each in sidecars if each.startswith(tuple(f"{stem}." for stem in stems))]
            paths = list(dict.fromkeys([*meant, *taken_along]))
            for each in paths:
                store.files.note_deleted(holders[each], {each: time.time()})
                if each in sidecars and each not in taken_along:
                    store.courses.begin_reading(holders[each])
            store.files.clear_discarded(
                self._course, list(filter(is_meant, store.files.discarded(self._course)))
            )
            store.files.delete(self._course, paths)
            store.resources.remove(list(store.resources.versions(self._course, paths)))
            with FormerOutlines(store, self._course).keeping(paths):
                store.outlines.refresh(self._course)
            store.mark_changed()
        return paths

    def restore(self, *paths: str) -> None:
        """Takes `remove` back. The files then wait to be scored, and have their decisions again."""
        self._uploads.purge()
        store = self._store
        with KEEPING, store.transaction():
            present = self._holders()
            deleted = {path: root for root in self._roots() for path in store.files.deleted(root)}
            for path in paths:
                meant = [each for each in deleted if f"{each}/".startswith(f"{path.rstrip('/')}/")]
                if not meant and path not in present:
                    raise ResourceKGError.of(_GONE.of(path))
                for each in meant:
                    if each in present:
                        raise ResourceKGError.of(_TAKEN.of(each))
                    self._check_reachable(deleted[each])
                    store.files.clear_deleted(deleted[each], [each])
                    store.courses.begin_reading(deleted[each])

    def _put(
        self, path: str, data: bytes, old: str, holders: dict[str, Root], admit: bool, added: Added
    ) -> None:
        """Keeps what may be kept of a file: in the place of `old`, or else under a free path."""
        store = self._store
        if suffix_of(path) == ".zip":
            raise ResourceKGError.of(_INNER_ZIP)
        if path.count("/") >= MAX_DEPTH - 1:
            raise ResourceKGError.of(_TOO_DEEP)
        if old and not self._uploads.holds(holders[old].location):
            raise ResourceKGError.of(_ON_DISK)
        with staging(store.folder) as scratch:
            staged = scratch / staged_name(safe_path(path))
            staged.write_bytes(data)
            if old:
                suffix = suffix_of(path)
                path = old if suffix == suffix_of(old) else old[: len(old) - len(suffix_of(old))] + suffix
            screening = Screening(scratch, Admissions(store, self._course), admit=admit)
            checked = screening.file(path, staged)
            if checked is None:
                self._uploads.note(self._course.name, screening)
                added.problems += [self._say(problem.of(name)) for name, problem in screening.discarded]
                return
            root = holders[old] if old else self._upload_root()
            wanted = root.prefix + checked[0].removeprefix(root.prefix)
            new = next(each for each in numbered_names(wanted) if each == old or each not in holders)
            self._uploads.purge(self._course.name, [new])
            if digest := screening.admitted.pop(path, None):
                screening.admitted[new] = digest
            self._uploads.note(self._course.name, screening, new)
            with store.transaction():
                store.courses.begin_reading(root)
                if old and old != new:
                    store.files.rename(self._course, old, new)
            changes: dict[str, Path | None] = {new: checked[1]}
            if old and old != new:
                changes[old] = None
            self._uploads.rewrite(root, changes)
        holders.pop(old, None)
        holders[new] = root
        added.kept.append(new)

    def _holders(self, *, with_unlisted: bool = False) -> dict[str, Root]:
        """Return the root of each file, by path. Unlisted are the uploads that the last reading did not meet."""
        roots = {root.id: root for root in self._roots()}
        stored = self._store.files.of(self._course)
        holders = {path: roots[file.root] for path, file in stored.items()}
        for root in roots.values():
            if (root.is_unfinished or with_unlisted) and self._uploads.holds(root.location):
                deleted = self._store.files.deleted(root)
                for folder, _, names in os.walk(root.location):
                    inside = "".join(f"{name}/" for name in Path(folder).relative_to(root.location).parts)
                    paths = (root.prefix + inside + name for name in names)
                    holders = {path: root for path in paths if path not in deleted} | holders
        return holders

    def _roots(self) -> list[Root]:
        return self._store.courses.roots(self._course)

    def _upload_root(self) -> Root:
        folder = self._uploads.folders(self._course.name).files
        folder.parents[1].mkdir(mode=0o700, exist_ok=True)
        folder.mkdir(parents=True, exist_ok=True)
        with self._store.transaction():
            known = (root for root in self._roots() if root.location == folder)
            return next(known, None) or self._store.courses.add_root(self._course, folder)

    def _own_names(self) -> list[str]:
        """Return the names that the folder of the whole course may bear."""
        uploads = self._uploads.folders(self._course.name).files
        return [self._course.name, uploads.name, *(folder.name for folder in self.folders_on_disk()[:1])]

    def _bytes(self, root: Root, path: str) -> bytes | None:
        """Return what the course has under this path, if it can be read."""
        with suppress(ResourceKGError, OSError, KeyError):
            if suffix_of(root.location.name) != ".zip" or root.location.is_dir():
                return _read(root.place_of(path) if root.location.is_dir() else root.location)
            archive, members = open_zip(root.location)
            with archive:
                return read_member(archive, members[path.removeprefix(root.prefix)])
        return None

    def _check_reachable(self, root: Root) -> None:
        if not root.location.exists():
            raise ResourceKGError(
                root.location,
                Phrase("找不到这个文件夹。", "the folder is not there."),
                Phrase(
                    "请插上它所在的 U 盘，或把它放回原处后重试。",
                    "Plug in its drive or put it back, and try again.",
                ),
            )

    @contextmanager
    def _noting(self, path: str, added: Added) -> Iterator[None]:
        """One bad file stops nothing."""
        try:
            yield
        except ResourceKGError as error:
            added.problems.append(self._say(error.problem.of(path)))

    def _say(self, problem: Problem) -> str:
        return problem.say(self._context.language, on_page=True)


@contextmanager
def _newcomers(source: Path, name: str) -> Iterator[list[_Newcomer]]:
    """Yield the file itself, or those of the folder or zip, under its name."""
    if source.is_dir():
        listing = find_files(source)
        paths = [each.path for file in listing.files for each in (file, *file.sidecars)]
        paths += [path for path, _ in (*listing.problems, *listing.passed_over)]
        yield [_Newcomer(f"{name}/{path}", partial(_read, source / path)) for path in paths]
    elif suffix_of(name) != ".zip" or not source.is_file():
        yield [_Newcomer(name, partial(_read, source))]
    else:
        try:
            archive, members = open_zip(source)
        except UnreadableFile as error:
            raise ResourceKGError.of(error.problem.of(name)) from error
        with archive:
            if not members:
                raise ResourceKGError.of(_EMPTY.of(name))
            unpacked = sum(member.file_size for member in members.values())
            check_size(unpacked, MAX_ZIP_BYTES, measured=Phrase("压缩包解压后", "the unpacked zip"))
            tops = {path.partition("/")[:2] for path in members}
            is_wrapped = len(tops) == 1 and tops.pop()[1]
            folder = posixpath.dirname(name) if is_wrapped else _DOWNLOAD_NUMBER.sub("", name[: -len(".zip")])
            yield [
                _Newcomer(posixpath.join(folder, path), partial(read_member, archive, member))
                for path, member in members.items()
            ]


def _read(file: Path) -> bytes:
    # Opening a pipe would wait for ever.
    if file.is_file():
        with suppress(OSError):
            check_size(file.stat().st_size, MAX_FILE_BYTES)
            return file.read_bytes()
    raise ResourceKGError(
        file,
        Phrase("无法打开这个文件。", "the file cannot be opened."),
        Phrase(
            "请确认它还在原处，也没有被其他程序占用。",
            "Check that it is there, and not held by another program.",
        ),
    )


def _inside(path: str, own_names: Sequence[str]) -> str:
    """Return the path without the folder of the whole course. A chapter's folder stays."""
    top, _, rest = path.partition("/")
    is_own = any(top == name or is_another_download(top, name) for name in own_names)
    return rest if rest and is_own else path


def _namesakes(path: str, known: Iterable[str]) -> list[str]:
    """Return the known paths that are this one but for case and the marks of a copy, the nearest first."""
    folder, name = posixpath.split(path.casefold())
    stem, suffix = posixpath.splitext(name)
    found = []
    for other in known:
        other_folder, other_name = posixpath.split(other.casefold())
        other_stem, other_suffix = posixpath.splitext(other_name)
        is_beside = (other_folder, other_suffix) == (folder, suffix)
        # 讲义(1) and 讲义(2) are two parts, but either may be a newer 讲义.
        is_copy = is_beside and stem.startswith(other_stem) and is_another_download(stem, other_stem)
        if is_copy or (is_beside and other_stem == stem):
            found.append(other)
    return sorted(found, key=lambda other: (other.casefold() != path.casefold(), len(other)))


def _order(path: str) -> list[tuple[object, ...]]:
    return [natural_key(name) for name in path.split("/")]
