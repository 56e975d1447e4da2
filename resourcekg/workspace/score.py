"""`score`: read what has changed, then score what is out of date."""

from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from resourcekg.course.resources import Course, check_course_name
from resourcekg.documents import Listing, find_files
from resourcekg.documents.homework import SIGNED, is_signed_name
from resourcekg.documents.ocr import release_engine
from resourcekg.documents.ocr_cache import OcrCache
from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase
from resourcekg.progress import Progress, no_progress
from resourcekg.store.courses import Reading, Root, StoredFile
from resourcekg.store.former_outlines import FormerOutlines
from resourcekg.store.vectors import ClearedCache
from resourcekg.text import natural_key
from resourcekg.workspace.context import Context
from resourcekg.workspace.files import Changes, Update
from resourcekg.workspace.roots import Roots, course_files
from resourcekg.workspace.settings import Settings
from resourcekg.workspace.uploads import Uploads

State = Literal["read", "partly read", "unread", "passed over", "not yet scored"]


@dataclass(frozen=True)
class ScoringRun:
    resources: list[int]
    """What the paths hold; `Workspace.findings` lists their scores."""
    files_read: int
    files_unchanged: int
    scored: int
    removed: int
    problems: list[str]
    passed_over: list[str]
    """Paths of rosters, pictures and the like; `Workspace.files` gives the causes."""
    moved: tuple[str, ...] = ()
    """The courses that were recognised in a new place."""
    is_by_words_alone: bool = False
    """Whether something was judged without a close reading, which another model than the default cannot give."""


@dataclass(frozen=True)
class FileState:
    course: str
    path: str
    state: State
    problem: str
    """The cause and its remedy."""
    resources: int
    """How many come from the file; an unread one keeps those of its last good reading."""


class Scoring:
    def __init__(self, context: Context, progress: Progress = no_progress) -> None:
        self._context = context
        self._store = context.store
        self._progress = progress
        self._uploads = Uploads(context.store)

    def run(
        self, paths: Sequence[Path], course: str | None, settings: Settings, cluster: str | None = None
    ) -> ScoringRun:
        if course is not None:
            check_course_name(course)
        self._uploads.purge()
        changes = Changes()
        before = {root.id: root.location for root in self._store.courses.roots()}
        for path in paths:
            self._read_path(path, course, changes)
        if not paths:
            self._read_everything(course, changes)
        release_engine()
        self.forget_departed_scans()
        resources = list(dict.fromkeys(changes.resources))
        moved = (
            root
            for root in self._store.courses.roots()
            if before.get(root.id, root.location) != root.location
        )
        scored = self._score(resources, settings, cluster)
        return ScoringRun(
            resources=resources,
            files_read=changes.read,
            files_unchanged=changes.unchanged,
            scored=scored,
            removed=changes.removed,
            problems=[problem.say(self._context.language) for problem in changes.problems],
            passed_over=changes.passed_over,
            moved=tuple(root.course.name for root in moved),
            is_by_words_alone=bool(scored) and settings.encoding.for_close_reading() is None,
        )

    def read(self, path: Path) -> None:
        """Its files then wait to be scored."""
        self._read_path(path, None, Changes())

    def is_unfinished(self, course: Course) -> bool:
        is_being_read = any(root.is_unfinished for root in self._store.courses.roots(course))
        return is_being_read or bool(self._store.contents.awaiting_scores(course))

    def finish(self, courses: Iterable[Course]) -> None:
        """Takes up a run that was cut off, so that nothing is handed in half done."""
        for course in filter(self.is_unfinished, courses):
            for root in self._store.courses.roots(course):
                if root.is_unfinished:
                    self.read_again(root)
            scored_with = Settings.from_json(self._store.get("scored with") or self._store.get("settings"))
            settings = replace(scored_with, device=self._context.settings.device)
            self._score(list(self._store.contents.awaiting_scores(course)), settings)

    def read_again(self, root: Root) -> None:
        """What has changed then waits to be scored."""
        self._read([root], root.location, self._listing(root.location), Changes())

    def files(self, course: str | None, *, on_page: bool = False) -> list[FileState]:
        states = []
        with self._store.transaction(writing=False):
            for each in self._store.courses.chosen(course):
                counts = self._store.resources.counts_by_file(each)
                waiting = set(self._store.contents.awaiting_scores(each).values())
                files = self._store.files.of(each)
                for path, cause in self._store.files.discarded(each).items():
                    # The rest of its text may have been kept under the same name.
                    kept = files.get(path, StoredFile(path, 0, Reading.PASSED_OVER))
                    files[path] = replace(kept, problem=kept.problem or cause)
                for path in sorted(files, key=lambda path: [natural_key(name) for name in path.split("/")]):
                    problem = files[path].problem
                    told = problem.of("").say(self._context.language, on_page=on_page) if problem else ""
                    states.append(
                        FileState(
                            each.name, path, state_of(files[path], path in waiting), told, counts.get(path, 0)
                        )
                    )
        return states

    def _read_path(self, given: Path, course: str | None, changes: Changes) -> None:
        path = given.resolve()
        listing = self._listing(path)
        is_known = self._uploads.holds(path) or any(
            root.location == path for root in self._store.courses.roots()
        )
        if path.suffix.lower() == ".zip" and is_signed_name(path.name) and not is_known:
            # Its name would become the course's.
            rename = Phrase(
                "若确是教学材料，请给压缩包改名后重试。", "If it is material after all, rename the zip."
            )
            raise ResourceKGError(path, SIGNED.cause, rename)
        roots = Roots(self._store, path, listing).find(course)
        # Reading a part of a root would not finish it.
        if path != roots[0].location and any(root.is_unfinished for root in roots):
            path = roots[0].location
            listing = self._listing(path)
        self._read(roots, path, listing, changes)

    def _read_everything(self, name: str | None, changes: Changes) -> None:
        course = None if name is None else self._store.courses.get(name)
        for root in self._store.courses.roots(course):
            try:
                listing = self._listing(root.location)
                if course is None:
                    Roots(self._store, root.location, listing).check_known(root)
                self._read([root], root.location, listing, changes)
            except ResourceKGError as error:
                changes.problems.append(error.problem)
        changes.resources += self._store.contents.having_text(course)
        is_discarded = course and self._store.files.discarded(course)
        if not (changes.resources or changes.problems or changes.passed_over or is_discarded):
            raise ResourceKGError(
                self._store.folder,
                Phrase("这里还没有可以重新评分的内容。", "nothing here to score again."),
                Phrase(
                    "请指定课程文件夹：`resourcekg score 文件夹`。", "Name a course folder: score FOLDER."
                ),
                on_page=Phrase("请先添加课程文件。", "Add a course's files first."),
            )

    def _read(self, roots: Iterable[Root], path: Path, listing: Listing, changes: Changes) -> None:
        for root in roots:
            update = self._update(root, path, listing, changes)
            if self._uploads.holds(root.location) and self._uploads.clean(root, update.withheld):
                left = self._listing(root.location) if root.location.exists() else Listing([], [], [])
                again = Changes()
                self._update(root, root.location, left, again)
                changes.resources += again.resources
                if not root.location.exists():
                    self._store.courses.remove_root(root)
                    self._scrub()

    def _update(self, root: Root, path: Path, listing: Listing, changes: Changes) -> Update:
        store = self._store
        update = Update(store, root, path, listing, changes)
        update.run(self._progress)
        if update.has_changed or root.is_unfinished:
            with store.transaction():
                FormerOutlines(store, root.course).bring_back(store.files.of(root.course))
                store.outlines.refresh(root.course)
                store.titles.attach_waiting()
                store.courses.end_reading(root)
        # A root that is one file would itself keep the student's name.
        listed = update.withheld.get(root.location.name) if root.location.is_file() else None
        if listed and listed.problem and listed.path != root.location.name:
            with store.transaction():
                store.files.note_discarded(root.course, listed.path, listed.problem)
                store.courses.remove_root(root)
            self._scrub()
        elif update.has_erased:
            self._scrub()
        return update

    def forget_departed_scans(self) -> None:
        """Deletes what OCR read in files that are in no course any more."""
        courses = self._store.courses
        if not any(root.is_unfinished for root in courses.roots()):
            files = (file for course in courses.all() for file in self._store.files.of(course).values())
            OcrCache(self._store.folder).keep_only({file.digest for file in files})

    def _scrub(self) -> None:
        self._store.derived.erase()
        # A log that another command holds goes when that command ends.
        with suppress(ResourceKGError):
            self._store.scrub()

    def _listing(self, path: Path) -> Listing:
        """An upload's folder may well hold nothing but pictures: it is no drive that has gone."""
        if not self._uploads.holds(path):
            return course_files(path)
        try:
            return find_files(path)
        except ResourceKGError as error:
            if not path.is_file():
                raise
            # A damaged zip is one unread file, and must not stop the other uploads.
            return Listing([], [(path.name, error.problem.of(path.name))], [])

    def _score(self, resources: Sequence[int], settings: Settings, cluster: str | None = None) -> int:
        try:
            return self._score_stale(resources, settings, cluster)
        except ClearedCache:
            return self._score_stale(resources, settings, cluster)

    def _score_stale(self, resources: Sequence[int], settings: Settings, cluster: str | None) -> int:
        store = self._store
        fingerprint = self._context.library.fingerprint
        library = self._context.taught_library()
        elements = [element.id for element in library.elements]
        with closing(self._context.engine(library, settings, self._progress, cluster)) as engine:
            store.library.note_scorer(engine.key, fingerprint)
            sizes = store.contents.not_scored_by(engine.key, resources)
            done = 0
            for step in engine.score(store.contents.to_score(list(sizes)), sum(sizes.values())):
                done += len(step)
                with store.transaction():
                    store.contents.save_scores(engine.key, elements, step)
                    store.put("scored with", settings.to_json())
                    # Lists are refitted once after a run, not after each of its steps.
                    if done == len(sizes):
                        store.mark_changed()
        return len(sizes)


def state_of(file: StoredFile, is_waiting: bool) -> State:
    if file.reading == Reading.PASSED_OVER:
        return "passed over"
    if file.reading == Reading.UNREAD:
        return "unread"
    if is_waiting:
        return "not yet scored"
    return "partly read" if file.problem else "read"
