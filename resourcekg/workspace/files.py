"""Bringing the store into line with a root's files: new, changed, renamed and deleted."""

import hashlib
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple, NoReturn

from resourcekg.course.declarations import Declaration
from resourcekg.course.reading import read_material
from resourcekg.course.recognition import Version, predecessors
from resourcekg.documents import READER_VERSION, Document, Listing, NotMaterial, SourceFile, UnreadableFile
from resourcekg.documents.homework import MASK, SIGNED, is_signed_name, masked
from resourcekg.documents.listing import numbered_names
from resourcekg.documents.ocr import Ocr, can_now_be_mended, read_pictures
from resourcekg.documents.ocr_cache import OcrCache
from resourcekg.documents.paragraphs import Picture
from resourcekg.documents.rosters import StudentData, has_lost_rows
from resourcekg.errors import Problem
from resourcekg.graph import EXTRACTOR_VERSION, Fact, extract_facts
from resourcekg.language import Phrase
from resourcekg.matrix.anchors import Anchors, read_anew, rehomed
from resourcekg.matrix.entry import Origin
from resourcekg.parallel import in_order
from resourcekg.progress import Progress
from resourcekg.store import Store
from resourcekg.store.courses import Reading, Root, StoredFile
from resourcekg.workspace.admissions import Admission, Admissions

_READER = f"{READER_VERSION}:{EXTRACTOR_VERSION}"
_ADMITTING_READER = f"{_READER}:admitted"


@dataclass
class Changes:
    resources: list[int] = field(default_factory=list)
    """All that the paths hold, changed or not."""
    read: int = 0
    unchanged: int = 0
    removed: int = 0
    problems: list[Problem] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)


class _Resource(NamedTuple):
    file: str
    document: Document
    version: Version
    facts: list[Fact]
    declarations: list[Declaration]


class _Withheld(NamedTuple):
    """A file about students, as it really is. What is stored of it has a masked path and no digest."""

    path: str
    digest: str = ""


@dataclass(frozen=True)
class _Outcome:
    """What has become of one file."""

    file: StoredFile
    resources: Sequence[_Resource] = ()
    """Empty if the file has not changed, or was not read."""
    withheld: _Withheld | None = None
    admitted: str = ""
    """The digest under which the teacher's word for the file goes on."""

    @property
    def gives_way(self) -> bool:
        """Whether what the file held before goes. One that cannot be read keeps its earlier results."""
        return bool(self.resources) or self.file.reading in (Reading.PASSED_OVER, Reading.SIDECAR)


class _Job(NamedTuple):
    outcome: _Outcome
    contents: list[bytes]
    """Of the file and its sidecars; empty if there is nothing to parse."""
    sidecars: list[str]
    printed: frozenset[str]
    admission: Admission = Admission()


class _NeedsOcr(Exception):
    """OCR runs in the main process, which shows its progress."""


def load(file: SourceFile) -> list[bytes]:
    return [each.read() for each in (file, *file.sidecars)]


def digest_of(contents: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(content).digest() for content in contents)).hexdigest()[:32]


class Update:
    """One reading of a root, or of a folder or file inside it."""

    def __init__(self, store: Store, root: Root, path: Path, listing: Listing, changes: Changes) -> None:
        self._store = store
        self._root = root
        self._course = root.course
        self._changes = changes
        self.has_changed = False
        self.has_erased = False
        """Whether words that should never have been stored have been taken out."""
        self.withheld: dict[str, StoredFile] = {}
        """How each file about students is listed, by its real path."""
        self._having_text = store.resources.counts_by_file(root.course)
        self._masks: set[str] = set()
        self._admissions = Admissions(store, root.course)
        self._stored = store.files.of(root.course)
        self._is_all = path.is_dir() or path == root.location
        folder = path if self._is_all else path.parent
        self._prefix = root.prefix + "".join(f"{name}/" for name in folder.relative_to(root.location).parts)
        deleted = {
            path.removeprefix(self._prefix)
            for path in store.files.deleted(root)
            if path.startswith(self._prefix)
        }
        self._listing = _without(listing, deleted)

    def run(self, progress: Progress) -> None:
        files = self._listing.files
        # Files that trade names must be matched all at once. A first reading has nothing to match, and is kept as it goes.
        is_first = not self._stored
        held = []
        progress("reading", 0, len(files))
        for done, result in enumerate(in_order(_parsed_unless_scanned, self._jobs()), 1):
            outcome = self._listed(self._recognised(result, progress) if isinstance(result, _Job) else result)
            if outcome.resources and not self.has_changed:
                self._begin()
            if is_first:
                self._save([outcome], ())
            else:
                held.append(outcome)
            progress("reading", done, len(files))
        held += map(self._listed, self._not_read())
        renamed = (path for path, file in self.withheld.items() if path in self._stored and path != file.path)
        missing = {*self._missing(held), *self._moved_here(held), *renamed}
        self._save(held, missing)
        self._changes.resources += self._store.resources.of_files(
            self._course, [self._prefix + file.path for file in files]
        )

    def _recognised(self, job: _Job, progress: Progress) -> _Outcome:
        """Return the outcome of a file that needs OCR. Nothing about students stays in the cache."""
        cache = OcrCache(self._store.folder)
        file = job.outcome.file
        key = digest_of(each.encode() for each in (file.path, file.digest, _READER))
        refusal = cache.refusal(key)
        if refusal and not job.admission.is_same:
            listed = StoredFile(str(refusal.about), file.root, Reading.PASSED_OVER, problem=refusal)
            return _Outcome(listed, withheld=_Withheld(file.path, file.digest))
        # While a reading is unfinished, no other run clears its pages away.
        self._begin()
        outcome = _parsed(
            job, partial(read_pictures, lines_of=partial(cache.lines, file.digest), progress=progress)
        )
        problem = outcome.file.problem
        if outcome.withheld or has_lost_rows(problem):
            cache.forget(file.digest)
        if outcome.withheld and problem:
            cache.note_refusal(key, problem.of(outcome.file.path))
        return outcome

    def _listed(self, outcome: _Outcome) -> _Outcome:
        """Return the outcome under a path of its own, since masked names may be alike."""
        if outcome.withheld is None:
            return outcome
        file = outcome.file
        path = next(name for name in numbered_names(file.path) if name not in self._masks)
        self._masks.add(path)
        file = replace(file, path=path, problem=file.problem and file.problem.of(path))
        self.withheld[outcome.withheld.path] = file
        return replace(outcome, file=file)

    def _begin(self) -> None:
        """From the first change that is met, the course is not ready to be handed in."""
        self.has_changed = True
        self._store.courses.begin_reading(self._root)

    def _jobs(self) -> Iterator[_Job]:
        printed = self._store.verdicts.printed()
        for file in self._listing.files:
            path = self._prefix + file.path
            try:
                contents = load(file)
            except UnreadableFile as error:
                yield _Job(self._noted(path, Reading.UNREAD, error.problem), [], [], frozenset())
                continue
            read = StoredFile(path, self._root.id, Reading.READ, digest_of(contents), _READER)
            stored = self._stored.get(path)
            admission = self._admissions.of(path, digest_of(contents[:1]))
            reader = _ADMITTING_READER if admission.is_same else _READER
            is_current = stored and (stored.digest, stored.reader) == (read.digest, reader)
            if stored and is_current and not can_now_be_mended(stored.problem):
                yield _Job(_Outcome(replace(stored, root=read.root)), [], [], frozenset())
            else:
                sidecars = [self._prefix + each.path for each in file.sidecars]
                yield _Job(_Outcome(read), contents, sidecars, printed, admission)

    def _not_read(self) -> Iterator[_Outcome]:
        for file in self._listing.files:
            for sidecar in file.sidecars:
                yield self._noted(self._prefix + sidecar.path, Reading.SIDECAR, None)
        for path, problem in self._listing.problems:
            yield self._noted(self._prefix + path, Reading.UNREAD, problem)
        for path, problem in self._listing.passed_over:
            yield self._noted(self._prefix + path, Reading.PASSED_OVER, problem)

    def _noted(self, path: str, reading: Reading, problem: Problem | None) -> _Outcome:
        file = StoredFile(path, self._root.id, reading, problem=problem and problem.of(path))
        # A file that has been read as material is known by more than its name.
        is_vouched = path in self._admissions.digests or path in self._having_text
        if is_signed_name(path) and not is_vouched:
            return _withheld(file, StudentData.of(SIGNED))
        return _Outcome(file)

    def _missing(self, outcomes: Sequence[_Outcome]) -> list[str]:
        """Files under a folder that could not be listed may still be there."""
        if not self._is_all:
            return []
        present = {outcome.file.path for outcome in outcomes}
        unlisted = tuple(f"{self._prefix}{path}/" for path, _ in self._listing.problems)
        # At the root itself nothing is out of reach, whatever its files' paths were before a move.
        within = "" if self._prefix == self._root.prefix else self._prefix
        return [
            path
            for path, file in self._stored.items()
            if file.root == self._root.id
            and path.startswith(within)
            and path not in present
            and not path.startswith(unlisted)
        ]

    def _moved_here(self, outcomes: Sequence[_Outcome]) -> list[str]:
        """Return the files that have left a part of the course that is not being read, for this one."""
        arrived = [
            resource.version
            for outcome in outcomes
            if outcome.file.path not in self._stored
            for resource in outcome.resources
        ]
        if not arrived:
            return []
        folders = {
            root.id: root for root in self._store.courses.roots(self._course) if root.location.is_dir()
        }
        vanished = [
            path
            for path, file in self._stored.items()
            if file.root in folders and not folders[file.root].place_of(path).exists()
        ]
        old = self._store.resources.versions(self._course, vanished)
        ids = list(old)
        index = self._store.resources.index()
        moved = (ids[at] for at in predecessors(list(old.values()), arrived).values())
        return [index[id].file for id in moved if id in index]

    def _save(self, outcomes: Sequence[_Outcome], missing: Collection[str]) -> None:
        # A masked path is known only now.
        deleted = self._store.files.deleted(self._root)
        outcomes = [each for each in outcomes if each.file.path not in deleted]
        news = [each for each in outcomes if each.resources or each.file != self._stored.get(each.file.path)]
        refused: dict[str, _Outcome] = {}
        if missing or news:
            with self._store.transaction():
                self._begin()
                # The teacher may delete a file while it is being read.
                deleted = self._store.files.deleted(self._root)
                news = [each for each in news if each.file.path not in deleted]
                refused = self._with_taken_ids(news, missing)
                news = [refused.get(each.file.path, each) for each in news]
                self._store.files.delete(self._course, missing)
                self._store.files.save(self._course, [each.file for each in news])
                vacated = [each.file.path for each in news if each.gives_way]
                read = [resource for each in news for resource in each.resources]
                self._replace([*missing, *vacated], read)
                self._follow_admissions(news, missing)
                if self._stored:
                    self._erase([each for each in outcomes if each.withheld])
        for outcome in outcomes:
            self._count(refused.get(outcome.file.path, outcome))

    def _follow_admissions(self, news: Sequence[_Outcome], missing: Collection[str]) -> None:
        """The teacher's word follows her edits, and ends when the file goes or another takes its name."""
        others = [each.file.path for each in news if not each.admitted and (each.resources or each.withheld)]
        self._store.files.withdraw(self._course, [*missing, *others])
        self._store.files.admit(
            self._course, {each.file.path: each.admitted for each in news if each.admitted}
        )

    def _erase(self, outcomes: Sequence[_Outcome]) -> None:
        """Students' data may have been stored: by an earlier version, or on the teacher's word."""
        digests = set()
        paths = set()
        for outcome in outcomes:
            if withheld := outcome.withheld:
                digests.add(withheld.digest)
                stored = self._stored.get(withheld.path)
                # A lesson that was sound when it was last read keeps its decisions, until it is mended.
                if stored and (stored.reader != _READER or withheld.path != outcome.file.path):
                    paths.add(withheld.path)
        digests.discard("")
        sound = {path for path, file in self._stored.items() if file.reader == _READER}
        is_upgrade = any(
            file.reader not in ("", _READER, _ADMITTING_READER) for file in self._stored.values()
        )
        erased = []
        for id, version in self._store.resources.versions(self._course, [], with_removed=True).items():
            is_named = is_upgrade and version.path not in sound and is_signed_name(version.path)
            is_withheld = version.path in paths or version.file_digest in digests
            if (is_named or is_withheld) and not version.path.startswith(MASK):
                erased.append(id)
        self._store.files.erase(erased)
        self.has_erased |= bool(erased or paths)

    def _with_taken_ids(self, news: Sequence[_Outcome], missing: Collection[str]) -> dict[str, _Outcome]:
        """Return, by path, the refusal of each file that uses an id which another file keeps."""
        paths = [resource.version.path for each in news for resource in each.resources]
        holders = self._store.resources.files_holding(self._course, paths)
        leaving = {*missing, *(each.file.path for each in news if each.gives_way)}
        refused: dict[str, _Outcome] = {}
        # A refused file keeps its earlier ids, which may in turn refuse another.
        while True:
            taken = {path: file for path, file in holders.items() if file not in leaving or file in refused}
            count = len(refused)
            # Those that have had ids come first, so that a newcomer takes none from them.
            for outcome in sorted(news, key=lambda each: each.file.path not in self._stored):
                file = outcome.file.path
                own = [resource.version.path for resource in outcome.resources]
                clash = next((path for path in own if taken.get(path, file) != file), None)
                if clash is not None:
                    refused[file] = self._noted(file, Reading.UNREAD, _id_taken(clash, taken[clash]))
                elif file not in refused:
                    taken |= dict.fromkeys(own, file)
            if len(refused) == count:
                return refused

    def _replace(self, vacated: Sequence[str], read: Sequence[_Resource]) -> None:
        """What these files held gives way to what has been read, and hands on its history."""
        store = self._store
        old = store.resources.versions(self._course, vacated, with_removed=bool(read))
        ids = list(old)
        continued = {
            at: ids[before]
            for at, before in predecessors(list(old.values()), [each.version for each in read]).items()
        }
        store.resources.set_aside(id for id in ids if not old[id].is_removed)
        changed = []
        for at, resource in enumerate(read):
            id = store.resources.save_read(
                continued.get(at), self._course, resource.file, resource.document, resource.version
            )
            if id in old and old[id].file_digest == resource.version.file_digest != "":
                self._follow_reading(id, resource.document)
            if store.contents.save(
                id, resource.document, resource.version, resource.facts, resource.declarations
            ):
                changed.append(id)
        kept = set(continued.values())
        gone = [id for id in ids if id not in kept and not old[id].is_removed]
        store.resources.remove(gone)
        self._changes.removed += len(gone)
        if ids and changed:
            self._follow_moved_text({*gone, *changed}, changed)

    def _follow_reading(self, resource: int, document: Document) -> None:
        """The bytes are the same, so another text comes from a newer reader, or from a video's new name."""
        texts = [passage.text for passage in document.passages]
        is_a_name = texts == [document.title.replace("_", " ")]
        for verdict in self._store.verdicts.of(resource):
            if is_a_name:
                self._store.verdicts.save(replace(verdict, passage=texts[0], quotation=texts[0]))
            elif verdict.origin == Origin.PASSAGE:
                before = [passage.text for passage in self._store.contents.passages(resource)]
                self._store.verdicts.save(read_anew(verdict, before, texts))

    def _follow_moved_text(self, touched: Collection[int], changed: Sequence[int]) -> None:
        store = self._store
        verdicts = [
            each
            for each in store.verdicts.all()
            if each.resource in touched and each.origin == Origin.PASSAGE
        ]
        if verdicts:
            anchors = {
                id: Anchors([passage.text for passage in store.contents.passages(id)]) for id in changed
            }
            for verdict in rehomed(verdicts, anchors):
                store.verdicts.save(verdict)

    def _count(self, outcome: _Outcome) -> None:
        file = outcome.file
        if file.reading == Reading.PASSED_OVER:
            self._changes.passed_over.append(file.path)
        elif file.problem:
            self._changes.problems.append(file.problem)
        if outcome.resources:
            self._changes.read += 1
        elif file.reading == Reading.READ:
            self._changes.unchanged += 1


def _without(listing: Listing, paths: Collection[str]) -> Listing:
    return Listing(
        [
            replace(file, sidecars=tuple(each for each in file.sidecars if each.path not in paths))
            for file in listing.files
            if file.path not in paths
        ],
        [each for each in listing.problems if each[0] not in paths],
        [each for each in listing.passed_over if each[0] not in paths],
    )


def _id_taken(id: str, holder: str) -> Problem:
    return Problem(
        "",
        Phrase(f"编号 {id} 已在 {holder} 中用过。", f"the id {id} is already used in {holder}."),
        Phrase("请修改其中一个。", "Change one of them."),
    )


def _parsed_unless_scanned(job: _Job) -> _Outcome | _Job:
    """Return the outcome, or the job itself if it needs OCR. Runs in another process, where that pays."""
    try:
        return _parsed(job, _put_off)
    except _NeedsOcr:
        return job


def _put_off(pictures: Sequence[Picture]) -> NoReturn:
    raise _NeedsOcr


def _parsed(job: _Job, ocr: Ocr) -> _Outcome:
    if not job.contents:
        return job.outcome
    file = job.outcome.file
    sidecars = list(zip(job.sidecars, job.contents[1:], strict=True))
    is_admitted = job.admission.covers(file.path, job.contents[0])
    try:
        material = read_material(
            file.path, job.contents[0], sidecars, job.printed, admitted=is_admitted, ocr=ocr
        )
    except StudentData as error:
        return _withheld(file, error)
    except UnreadableFile as error:
        reading = Reading.PASSED_OVER if isinstance(error, NotMaterial) else Reading.UNREAD
        return _Outcome(StoredFile(file.path, file.root, reading, problem=error.problem))
    resources = [
        _Resource(
            file.path,
            document,
            Version.of(document, file.path, file.digest),
            extract_facts(document),
            declarations,
        )
        for document, declarations in material
    ]
    warning = next((document.warning for document, _ in material if document.warning), None)
    file = replace(file, problem=warning)
    if is_admitted:
        return _Outcome(
            replace(file, reader=_ADMITTING_READER), resources, admitted=digest_of(job.contents[:1])
        )
    return _Outcome(file, resources)


def _withheld(file: StoredFile, error: StudentData) -> _Outcome:
    listed = StoredFile(
        masked(file.path, error.people), file.root, Reading.PASSED_OVER, problem=error.problem
    )
    return _Outcome(listed, withheld=_Withheld(file.path, file.digest))
