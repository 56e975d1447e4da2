"""`courses`: listing, renaming, moving, copying and removing."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from resourcekg.bundled import CORPORA
from resourcekg.cases.book import discipline_named
from resourcekg.course.resources import Course
from resourcekg.documents import SourceFile, find_files
from resourcekg.documents.homework import masked
from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase
from resourcekg.progress import Progress, no_progress
from resourcekg.store.courses import Root
from resourcekg.workspace.context import AnyPath, Context
from resourcekg.workspace.course_files import CourseFiles
from resourcekg.workspace.discipline import discipline_of
from resourcekg.workspace.files import digest_of
from resourcekg.workspace.roots import Roots, course_files
from resourcekg.workspace.score import Scoring, ScoringRun
from resourcekg.workspace.uploads import Uploads

_SAMPLE = Phrase("古代文学（示例）", "Ancient literature (sample)")
_SAMPLE_FOLDER = CORPORA / "ancient-literature"


@dataclass(frozen=True)
class CourseSummary:
    course: str
    folder: str
    """Where its files come from; of several places, the first."""
    discipline: str
    resources: int
    students: int


def summaries(context: Context) -> list[CourseSummary]:
    store = context.store
    with store.transaction(writing=False):
        resources = Counter(
            resource.course
            for resource in store.resources.index()
            if not (resource.is_stand_in or resource.case)
        )
        students = Counter(course for own in store.students.courses().values() for course in own)
        folders = {root.course: str(root.location) for root in reversed(store.courses.roots())}
        return [
            CourseSummary(
                course.name,
                folders.get(course, ""),
                discipline_of(store, course),
                resources[course],
                students[course.id],
            )
            for course in store.courses.all()
        ]


def add_course(context: Context, name: str) -> "OpenCourse":
    with context.store.transaction():
        return OpenCourse(context, context.store.courses.add(name.strip()))


def add_sample(context: Context) -> "OpenCourse":
    """Return a course whose uploads are the sample's files. Adding it again adds nothing."""
    name = _SAMPLE.say(context.language)
    known = context.store.courses.find(name)
    course = OpenCourse(context, known) if known else add_course(context, name)
    uploads = Uploads(context.store)
    for file in find_files(_SAMPLE_FOLDER).files:
        uploads.add(name, file.path, _SAMPLE_FOLDER / file.path)
    return course


class OpenCourse:
    """One course, as `Workspace.course` gives it."""

    def __init__(self, context: Context, course: Course) -> None:
        self._context = context
        self._store = context.store
        self._course = course

    @property
    def id(self) -> int:
        """It outlasts a renaming."""
        return self._course.id

    @property
    def name(self) -> str:
        return self._course.name

    @property
    def files(self) -> CourseFiles:
        return CourseFiles(self._context, self._course, self.withdraw)

    def chosen_discipline(self) -> str:
        """Return the one that the teacher has set, or `auto`."""
        return self._store.courses.discipline(self._course) or "auto"

    def rename(self, name: str) -> None:
        self._store.courses.rename(self._course, name)
        self._course = Course(self._course.id, name)

    def set_discipline(self, name: str) -> None:
        """By id or name; `auto` leaves it to the course's name and text. It steers cases and designs."""
        self._store.courses.set_discipline(self._course, "" if name == "auto" else discipline_named(name).id)

    def move(self, folder: AnyPath, *, progress: Progress = no_progress) -> ScoringRun:
        """Says where the course's folder is now, and brings the course up to date from it. No file is moved."""
        path = Path(folder).resolve()
        uploads = Uploads(self._store)
        roots = self._store.courses.roots(self._course)
        own = [root for root in roots if not uploads.holds(root.location)]
        if roots and not own:
            raise ResourceKGError(
                self._course.name,
                Phrase(
                    "这门课的文件都是上传的，保存在工作区里，没有可以移动的文件夹。",
                    "its files were uploaded and are kept in the workspace, so it has no folder to move.",
                ),
                Phrase("如需更新，请重新上传。", "Upload them again to update them."),
            )
        vanished = [root for root in own if not root.location.exists()]
        moving = vanished or own[:1]
        if moving and not any(root.location == path for root in own):
            Roots(self._store, path, course_files(path)).check_known(moving[0])
            with self._store.transaction():
                self._store.courses.move_root(moving[0], path, moving[1:])
                self._store.courses.begin_reading(moving[0])
        return Scoring(self._context, progress).run([path], self._course.name, self._context.settings)

    def has_file(self, path: AnyPath) -> bool:
        """Return whether one of the course's folders or zips has the file, read or not."""
        return self._find(path) is not None

    def admit(self, path: AnyPath) -> None:
        """Takes a file for material, though it looks like a student's work or a list of students.

        `path` is its path in the course or on disk. It is read at once, and scored by the next `score`.
        This holds through edits, but not for another file of that name.
        """
        root, file = self._find(path) or self._add_file(Path(path))
        name = root.prefix + file.path
        with self._store.transaction():
            self._store.files.admit(self._course, {name: digest_of([file.read()])})
            self._store.files.clear_discarded(self._course, [masked(name)])
        Scoring(self._context).read_again(root)

    def withdraw(self, path: AnyPath) -> None:
        """Takes `admit` back. What the file should not have brought is erased at once, and an upload is discarded."""
        found = self._find(path)
        name = found[0].prefix + found[1].path if found else Path(path).as_posix()
        admitted = self._store.files.admitted(self._course)
        if name not in admitted:
            raise ResourceKGError(
                name,
                Phrase("这个文件未曾被指定为教学材料。", "this file has not been admitted."),
                Phrase("请检查路径。", "Check the path."),
            )
        self._store.files.withdraw(
            self._course, [each for each in admitted if admitted[each] == admitted[name]]
        )
        if found:
            Scoring(self._context).read_again(found[0])

    def admitted(self) -> list[str]:
        return sorted(self._store.files.admitted(self._course))

    def _find(self, path: AnyPath) -> tuple[Root, SourceFile] | None:
        on_disk = Path(path).resolve()
        for root in self._store.courses.roots(self._course):
            with suppress(ResourceKGError):  # A drive that is not mounted.
                for file in find_files(root.location).files:
                    is_itself = root.location == on_disk and file.path == on_disk.name
                    is_there = is_itself or root.location / file.path == on_disk
                    if is_there or root.prefix + file.path == Path(path).as_posix():
                        return root, file
        return None

    def _add_file(self, path: Path) -> tuple[Root, SourceFile]:
        files = find_files(path).files if path.is_file() else []
        if [file.path for file in files] != [path.name]:
            raise ResourceKGError(
                path,
                Phrase("这门课里没有这个文件。", "the course has no such file."),
                Phrase(
                    "请写出文件的真实名称；上传后被丢弃的文件，请勾选“确是教学材料”后重新上传。",
                    "Give its real name. An upload that was discarded must be uploaded again, "
                    "with “This is teaching material” ticked.",
                ),
            )
        return self._store.courses.add_root(self._course, path.resolve()), files[0]

    def copy(self, name: str) -> None:
        """For next term's class: with its outline and decisions, but no students, and nothing shared."""
        store = self._store
        course = self._course
        with store.transaction():
            copy = store.courses.add(name)
            store.files.copy(course, copy, Uploads(store).copy(course, copy))
            resources = store.resources.copy(course, copy)
            chapters = store.outlines.copy(course, copy, resources)
            store.verdicts.copy(course, copy, resources, chapters)
            store.pack_parts.copy(course, copy, resources, chapters)
            store.courses.set_discipline(copy, store.courses.discipline(course))
            store.knowledge.copy(course, copy, resources)
            store.concept_edits.add(copy, store.concept_edits.of(course).values())

    def remove(self) -> None:
        """With its decisions, uploads, and the activity and marks in it. Its folder and its students stay."""
        uploads = Uploads(self._store)
        folders = uploads.folders(self._course.name)
        self._store.courses.remove(self._course)
        uploads.delete(folders)
        Scoring(self._context).forget_departed_scans()
