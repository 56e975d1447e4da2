"""Course files that came through the web pages, and so are kept in the workspace."""

import filecmp
import re
import shutil
import threading
import time
import zipfile
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count, takewhile
from pathlib import Path
from typing import NamedTuple

from resourcekg.course.labels import numbered_label
from resourcekg.course.recognition import Version, count_alike
from resourcekg.course.resources import Course
from resourcekg.documents import Document, UnreadableFile, find_files, read_documents
from resourcekg.documents.archives import read_member
from resourcekg.documents.formats import DESCRIBED, FORMATS, suffix_of
from resourcekg.documents.homework import MASK, masked
from resourcekg.documents.limits import MAX_DEPTH, MAX_FILE_BYTES
from resourcekg.documents.listing import numbered_names, open_zip
from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase
from resourcekg.saving import draft_folder, is_too_long, move, remove, sweep, unwritable
from resourcekg.store import Store
from resourcekg.store.courses import UPLOADS, Reading, Root, StoredFile
from resourcekg.store.former_outlines import FormerOutlines
from resourcekg.workspace.admissions import Admissions
from resourcekg.workspace.files import digest_of, load
from resourcekg.workspace.screening import Screening

MAX_UPLOAD_BYTES = MAX_FILE_BYTES
UNDO_SECONDS = 30 * 60
"""A deleted upload is kept this long."""
_UNSAFE = re.compile(
    r'^[. ]|[. ]$|[\x00-\x1f\\/:*?"<>|]|^$|^(con|conin\$|conout\$|prn|aux|nul|(?:com|lpt)[\d¹²³]) *(\.|$)',
    re.IGNORECASE,
)
_LONGEST_NAME = 255
_LONGEST_STEM = 60
KEEPING = threading.RLock()  # Two uploads of one name must not both find its place free.
_NAMESAKE_NUMBER = re.compile(r"~\d+$")


class Folders(NamedTuple):
    """A zip stands apart, since one inside a course is not opened."""

    files: Path
    archives: Path
    packs: Path
    """It has a folder for each import, which counts only once the store has it as a root."""


@contextmanager
def staging(workspace: Path) -> Iterator[Path]:
    """Yield a scratch folder. It is in the workspace but in no backup, and is swept after a kill."""
    try:
        with draft_folder(workspace) as folder:
            yield folder
    except OSError as error:
        if is_too_long(error):
            raise unwritable(Path(error.filename2 or error.filename), error) from error
        raise ResourceKGError(
            workspace,
            Phrase(f"无法写入（{error.strerror}）。", f"it cannot be written ({error.strerror})."),
            Phrase(
                "请检查剩余空间和访问权限后重试。", "Check its free space and permissions, and try again."
            ),
        ) from error


def staged_name(path: str) -> str:
    """Return a name that says the file's format, and not whose it is."""
    return f"upload{suffix_of(path)[:16]}"


def safe_path(path: str) -> str:
    """Return a path that every system takes, as near to this one as can be."""
    names = []
    for name in path.replace("\\", "/").split("/"):
        if name.strip(". "):
            safe = _UNSAFE.sub(lambda found: f"_{found[0]}" if found[1] else "_", name.strip(". "))
            safe = safe.encode(errors="replace").decode()
            # Room is left for a number.
            if len(safe.encode()) > _LONGEST_NAME - 8:
                safe = safe[:_LONGEST_STEM].rstrip(". ") + suffix_of(safe)[:12]
            names.append(safe)
    return "/".join(names) or "_"


class Uploads:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._folder = store.folder.resolve() / UPLOADS

    def holds(self, path: Path) -> bool:
        return path.is_relative_to(self._folder)

    def place(self, course: str, path: str) -> Path:
        """Return where a file of this name belongs. One that is written there is checked only when it is scored."""
        parts = path.split("/")
        # A course that exists may have been given any name on the command line.
        names = parts if self._store.courses.find(course) else [course.replace("/", "_"), *parts]
        is_unsafe = any(_UNSAFE.search(name) or len(name.encode()) > _LONGEST_NAME for name in names)
        if is_unsafe or len(parts) >= MAX_DEPTH:
            raise ResourceKGError(
                f"{course}/{path}",
                Phrase("这个名称不能使用。", "not a usable name."),
                Phrase(
                    '请去掉开头的点，以及 \\ : * ? " < > | 这些符号。',
                    'Leave out leading dots and \\ : * ? " < > |.',
                ),
            )
        self._check_not_read_elsewhere(course, path)
        self._folder.mkdir(mode=0o700, exist_ok=True)
        folders = self.folders(course)
        return (folders.archives if path.lower().endswith(".zip") else folders.files).joinpath(*parts)

    def add(self, course: str, path: str, file: Path, *, admit: bool = False) -> Path | None:
        """Return where a copy of the file is now kept, or None if it is about students and so was discarded.

        It replaces only an earlier version of itself, and beside another file of its name gets a number.
        With `admit`, the teacher vouches for it.
        """
        with staging(self._store.folder) as scratch:
            staged = shutil.copyfile(file, scratch / staged_name(path))
            return self.keep(course, path, staged, admit=admit)

    def keep(self, course: str, path: str, staged: Path, *, admit: bool = False) -> Path | None:
        """As `add`, for a file that is alone in a scratch folder, has its `staged_name`, and may be moved."""
        self.place(course, path)
        with KEEPING:
            return self._keep(course, path, staged, admit)

    def _keep(self, course: str, path: str, staged: Path, admit: bool) -> Path | None:
        self.purge(course, [path])
        if "/" in course and self._store.courses.find(course) is None:
            # Its folder cannot bear its name.
            self._store.courses.add(course)
        screening = Screening(
            staged.parent, Admissions(self._store, self._store.courses.find(course)), admit=admit
        )
        if suffix_of(path) == ".zip":
            place = self._place_beside(course, path, staged)
            root = next((root for root in self._roots(course) if root.location == place), None)
            taken = self._paths_outside(course, place) if root else ()
            kept = screening.zip(path, staged, root.prefix if root else "", taken)
        elif checked := screening.file(path, staged):
            name, kept = checked
            place = self._place_beside(course, name, kept)
            if digest := screening.admitted.pop(path, None):
                screening.admitted[place.relative_to(self.folders(course).files).as_posix()] = digest
        else:
            kept = None
        self.note(course, screening, path if kept else "")
        if kept is None:
            return None
        place.parent.mkdir(parents=True, exist_ok=True)
        move(kept, place)
        return place

    def paths(self, course: str) -> list[Path]:
        """Return what to score for the course, the newest zip last."""
        folders = self.folders(course)
        archives = sorted(
            filter(Path.is_file, folders.archives.rglob("*")), key=lambda path: path.stat().st_mtime_ns
        )
        has_files = any(path.is_file() for path in folders.files.rglob("*"))
        return [folders.files, *archives] if has_files else archives

    def waiting(self) -> list[str]:
        """Return the courses with uploads that no run has met: new files, and newer versions."""
        names = {folder.name for folder in self._folder.glob("*/*")}
        known = {self.folders(course.name).files.name: course.name for course in self._store.courses.all()}
        courses = {known.get(name) or _NAMESAKE_NUMBER.sub("", name) for name in names}
        return sorted(filter(self._has_unmet, courses))

    def clean(self, root: Root, withheld: Mapping[str, StoredFile]) -> bool:
        """Return whether anything about students had to go from a root that has just been read.

        It was put there unchecked: by an earlier version, through `place`, or as a scan.
        """
        stored = self._store.files.of(root.course)
        known = {
            path
            for path, file in stored.items()
            if file.root == root.id and file.reading == Reading.READ and not file.problem
        }
        has_changed = False
        with staging(self._store.folder) as scratch:
            screening = Screening(
                scratch, Admissions(self._store, root.course), known=known, withheld=withheld
            )
            if root.location.is_file():
                kept = screening.zip(root.location.name, root.location, root.prefix)
                has_changed = kept != root.location
                if kept is None:
                    remove(root.location)
                elif has_changed:
                    shutil.copystat(root.location, kept)
                    move(kept, root.location)
            else:
                has_changed = self._clean_folder(root, screening)
            self.note(root.course.name, screening)
        return has_changed

    def _clean_folder(self, root: Root, screening: Screening) -> bool:
        for folder in {draft.parent for draft in self._folder.rglob(".draft-*")}:
            sweep(folder)
        for file in sorted(filter(Path.is_file, root.location.rglob("*"))):
            path = file.relative_to(root.location).as_posix()
            kept = screening.file(root.prefix + path, file)
            if kept and kept[1] == file:
                continue
            if kept:
                places = (root.place_of(name) for name in numbered_names(kept[0]))
                place = next(each for each in places if each == file or not each.exists())
                move(kept[1], place)
                if place == file:
                    continue
            _unlink(file, root)
        return bool(screening.discarded)

    def purge(self, course: str = "", paths: Collection[str] = ()) -> None:
        """Deletes for good the uploads whose time for undoing is over, and a course's deleted ones with these paths."""
        for root in self._store.courses.roots():
            if not self.holds(root.location):
                continue
            deleted = self._store.files.deleted(root)
            named = paths if root.course.name == course else ()
            due = [path for path, at in deleted.items() if at < time.time() - UNDO_SECONDS or path in named]
            # A file that is open on Windows goes the next time.
            with suppress(OSError):
                if due:
                    self.rewrite(root, dict.fromkeys(due))
                    self._store.files.clear_deleted(root, due)
                    FormerOutlines(self._store, root.course).forget(due)

    def rewrite(self, root: Root, changes: Mapping[str, Path | None]) -> None:
        """Moves each file to its path in an uploaded folder or zip. None deletes what is there."""
        with KEEPING:
            if root.location.is_file():
                self._rewrite_zip(
                    root, {path.removeprefix(root.prefix): new for path, new in changes.items()}
                )
                return
            for path, new in changes.items():
                place = root.place_of(path)
                if new:
                    place.parent.mkdir(parents=True, exist_ok=True)
                    move(new, place)
                else:
                    _unlink(place, root)

    def _rewrite_zip(self, root: Root, changes: Mapping[str, Path | None]) -> None:
        with staging(self._store.folder) as scratch:
            with zipfile.ZipFile(scratch / "new.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as copy:
                # A damaged zip is listed as one file, and has nothing to keep.
                with suppress(UnreadableFile):
                    archive, members = open_zip(root.location)
                    with archive:
                        for path in members.keys() - changes.keys():
                            with suppress(UnreadableFile):
                                copy.writestr(path, read_member(archive, members[path]))
                for path, new in changes.items():
                    if new:
                        copy.write(new, path)
                is_empty = not copy.namelist()
            if is_empty:
                remove(root.location)
                self._store.courses.remove_root(root)
            else:
                shutil.copystat(root.location, scratch / "new.zip")
                move(scratch / "new.zip", root.location)

    def folders(self, course: str) -> Folders:
        """Return the course's folders. They keep the name under which it was first scored."""
        owners = self._owners()
        name = next((name for name, owner in owners.items() if owner.name == course), None)
        if name is None:
            safe = safe_path(_UNSAFE.sub("_", course))
            taken = {name.casefold() for name in owners}
            choices = (safe if number == 1 else f"{safe}~{number}" for number in count(1))
            name = next(choice for choice in choices if choice.casefold() not in taken)
        return Folders(*(self._folder / kind / name for kind in Folders._fields))

    def copy(self, course: Course, copy: Course) -> dict[Path, Path]:
        """Return where each copied folder is, by its original."""
        copies = dict(zip(self.folders(course.name), self.folders(copy.name), strict=True))
        for original, target in copies.items():
            if original.exists():
                shutil.copytree(original, target, dirs_exist_ok=True)
        return copies

    def delete(self, folders: Iterable[Path]) -> None:
        for folder in folders:
            if folder.exists():
                shutil.rmtree(folder)

    def sweep_packs(self) -> None:
        """Deletes the files of imports that failed or were killed. An import that is going on holds the lock."""
        with self._store.transaction():
            roots = {root.location for root in self._store.courses.roots()}
            self.delete([folder for folder in self._folder.glob("packs/*/*") if folder not in roots])

    def _place_beside(self, course: str, path: str, file: Path) -> Path:
        """Return the place of the file's earlier version, or else a free one."""
        taken = self._paths_outside(course, self.folders(course).files)
        places = (self.place(course, name) for name in numbered_names(path) if name not in taken)
        return next(place for place in places if not place.exists() or _is_newer(file, place))

    def _roots(self, name: str) -> list[Root]:
        course = self._store.courses.find(name)
        return self._store.courses.roots(course) if course else []

    def _paths_outside(self, name: str, location: Path) -> Collection[str]:
        """Return the paths that the course has from anywhere but this root."""
        course = self._store.courses.find(name)
        others = {root.id for root in self._roots(name) if root.location != location}
        files = self._store.files.of(course) if course else {}
        return {path for path, file in files.items() if file.root in others}

    def note(self, name: str, screening: Screening, kept: str = "") -> None:
        """Lists what was discarded and what was admitted. A `kept` path is no longer listed as discarded."""
        store = self._store
        with store.transaction():
            course = store.courses.find(name)
            if course is None and not (screening.discarded or screening.admitted):
                return
            course = course or store.courses.add(name)
            store.files.clear_discarded(course, [kept, *map(masked, screening.admitted)])
            store.files.admit(course, screening.admitted)
            listed = set(store.files.discarded(course))
            for path, problem in screening.discarded:
                # Masked names are often alike, and each file is to be counted.
                free = next(each for each in numbered_names(path) if each not in listed or MASK not in each)
                listed.add(free)
                store.files.note_discarded(course, free, problem)

    def _has_unmet(self, name: str) -> bool:
        course = self._store.courses.find(name)
        roots = {root.location: root for root in self._store.courses.roots(course)} if course else {}
        return any(path not in roots or self._has_changed(roots[path]) for path in self.paths(name))

    def _has_changed(self, root: Root) -> bool:
        met = self._store.files.of(root.course)
        deleted = self._store.files.deleted(root)
        try:
            for file in find_files(root.location).files:
                if root.prefix + file.path in deleted:
                    continue
                stored = met.get(root.prefix + file.path)
                if stored is None or stored.digest not in ("", digest_of(load(file))):
                    return True
        except ResourceKGError:  # Scoring will say what is wrong with it, once.
            return root.prefix + root.location.name not in {*met, *deleted}
        return False

    def _owners(self) -> dict[str, Course]:
        roots = (root for root in self._store.courses.roots() if self.holds(root.location))
        return {root.location.relative_to(self._folder).parts[1]: root.course for root in roots}

    def _check_not_read_elsewhere(self, name: str, path: str) -> None:
        course = self._store.courses.find(name)
        file = course and self._store.files.find(course, path)
        if file and not any(
            root.id == file.root and self.holds(root.location) for root in self._store.courses.roots(course)
        ):
            raise ResourceKGError(
                path,
                Phrase(
                    "这门课已经从电脑上的课程文件夹读取了这个文件。",
                    "the course already reads it from its folder on this computer.",
                ),
                Phrase("请在那里修改，然后重新评分。", "Change it there and score again."),
            )


def _unlink(file: Path, root: Root) -> None:
    """With the folders that it leaves empty, which may bear a student's name too."""
    remove(file)
    for folder in takewhile(root.location.__ne__, file.parents):
        with suppress(OSError):
            folder.rmdir()


def _is_newer(file: Path, old: Path) -> bool:
    """Whether the file is the old one again, edited or not. Two chapters' plans on one template are not."""
    if not old.is_file():
        return False
    if filecmp.cmp(file, old, shallow=False):
        return True
    if suffix_of(old.name) != ".zip" and suffix_of(old.name) not in FORMATS.keys() - DESCRIBED:
        return False
    earlier = _documents(old)
    later = _documents(file, old.name)
    if not earlier:  # A damaged file gives way to its mended copy.
        return bool(later)
    ids = {each.id for each in later if each.id and not each.is_numbered}
    continued = sum(each.id in ids for each in earlier)
    by_subject: dict[str, tuple[list[Version], list[Version]]] = defaultdict(lambda: ([], []))
    for side, documents in enumerate((earlier, later)):
        for each in documents:
            if each.id not in ids:
                by_subject[_subject(each)][side].append(Version.of(each))
    continued += sum(count_alike(*versions) for versions in by_subject.values())
    return continued > len(earlier) / 2


def _documents(file: Path, name: str = "") -> list[Document]:
    """Return what can be read of a file or a zip. A staged file goes by `name`."""
    documents = []
    with suppress(ResourceKGError):
        for source in find_files(file).files:
            with suppress(UnreadableFile):
                path = name if name and source.path == file.name else source.path
                documents += read_documents(path, source.read(), admitted=True)
    return documents


def _subject(document: Document) -> str:
    """Return what tells a document from others on the same template: its title, first heading and chapter."""
    heading = document.headings[0][1] if document.headings else ""
    chapter = numbered_label(document.passages[0].text) if document.passages else None
    return f"{document.title}|{heading}|{chapter}"
