"""The store: its tables as objects, and its few named values."""

import secrets
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase
from resourcekg.library.folder import recover_library
from resourcekg.saving import sweep, unwritable
from resourcekg.store.cases import OwnCases
from resourcekg.store.catalogue import Catalogue
from resourcekg.store.chat_answers import ChatAnswers
from resourcekg.store.concept_edits import ConceptEdits
from resourcekg.store.contents import Contents
from resourcekg.store.courses import UPLOADS, Courses, Files
from resourcekg.store.database import Database
from resourcekg.store.derived import DerivedFiles
from resourcekg.store.events import EventLog, Marks
from resourcekg.store.imports import ImportLog
from resourcekg.store.knowledge import Knowledge
from resourcekg.store.library import LibraryRecords
from resourcekg.store.migration import bring_up_to_date
from resourcekg.store.models import FOLDER as MODELS, ModelStore
from resourcekg.store.outlines import Outlines
from resourcekg.store.packs import PackParts
from resourcekg.store.resources import Resources
from resourcekg.store.students import Links, Students
from resourcekg.store.titles import Titles
from resourcekg.store.verdicts import Verdicts

FILE_NAME = "store.sqlite"
_LARGEST_SNAPSHOT = 2_000_000_000  # SQLite allocates no more in one piece
FOLDERS = ("keywords", MODELS, UPLOADS)
RESTORED = ".restored"
"""A whole unpacked backup, whose parts have yet to be moved to their places."""


class Store(Database):
    """A method that writes also marks what it makes stale."""

    def __init__(self, folder: Path) -> None:
        finish_restore(folder)
        super().__init__(folder / FILE_NAME)
        self.folder = folder
        self.courses = Courses(self)
        self.files = Files(self)
        self.resources = Resources(self)
        self.contents = Contents(self)
        self.outlines = Outlines(self)
        self.verdicts = Verdicts(self)
        self.students = Students(self)
        self.links = Links(self)
        self.events = EventLog(self)
        self.marks = Marks(self)
        self.titles = Titles(self)
        self.knowledge = Knowledge(self)
        self.cases = OwnCases(self)
        self.library = LibraryRecords(self)
        self.chat_answers = ChatAnswers(self)
        self.concept_edits = ConceptEdits(self)
        self.catalogue = Catalogue(self)
        self.imports = ImportLog(self)
        self.pack_parts = PackParts(self)
        self.models = ModelStore(self)
        self.derived = DerivedFiles(self)
        recover_library(folder)
        sweep(folder)
        sweep(folder / MODELS)
        try:
            bring_up_to_date(self)
        except BaseException:
            self.close()
            raise

    def get(self, key: str) -> str:
        return self.value("SELECT value FROM meta WHERE key = ?", key) or ""

    def put(self, key: str, value: str) -> None:
        self.run("INSERT OR REPLACE INTO meta VALUES (?, ?)", key, value)

    def is_empty(self) -> bool:
        return not self.value("SELECT EXISTS (SELECT 1 FROM resources) OR EXISTS (SELECT 1 FROM students)")

    def holds_work(self) -> bool:
        """Return whether it holds anything that a user has added: also an empty course, or only cases."""
        return not self.is_empty() or bool(self.courses.all() or self.knowledge.points() or self.cases.all())

    @property
    def revision(self) -> str:
        """What was fitted or derived under another revision is out of date."""
        return self.get("revision")

    def mark_changed(self) -> None:
        self.put("revision", secrets.token_hex(8))

    def counted(self, changed: int) -> int:
        """Return a count of changed rows, having marked the change if there was any."""
        if changed > 0:
            self.mark_changed()
        return max(changed, 0)

    def snapshot(self) -> bytes:
        """Return the bytes of a compacted copy of the store, which is made in memory."""
        if (
            self.value("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
            > _LARGEST_SNAPSHOT
        ):
            raise ResourceKGError(
                self.path,
                Phrase(
                    "数据超过 2 GB，无法加密备份。",
                    "it is over 2 GB, which is too large for an encrypted backup.",
                ),
                Phrase(
                    "请先结束所有操作，再把整个工作区文件夹复制到加密的磁盘上。",
                    "End all commands, and copy the workspace's folder to an encrypted drive.",
                ),
            )
        with closing(sqlite3.connect(":memory:", isolation_level=None)) as copy, self._explained():
            copy.execute("PRAGMA temp_store = MEMORY")
            self._connection.backup(copy)
            copy.execute("VACUUM")
            return copy.serialize()

    def scrub(self) -> None:
        """Deleted rows are zeroed, but copies linger in inner pages and in the write-ahead log."""
        self.run("VACUUM")
        if self.value("PRAGMA wal_checkpoint(TRUNCATE)"):
            raise ResourceKGError(
                self.path,
                Phrase(
                    "记录已删除，但另一项操作仍占用着含有这些记录的日志。",
                    "the records are removed, but another command keeps the log that holds them.",
                ),
                Phrase("结束那项操作，日志就会随之清除。", "End that command; the log goes with it."),
            )


def finish_restore(folder: Path) -> None:
    """Moves a restored workspace into place. Whoever opens it next finishes what a kill has cut off."""
    try:
        if not (folder / RESTORED).is_dir():
            return
        for name in (*FOLDERS, FILE_NAME):
            with suppress(FileNotFoundError):
                (folder / RESTORED / name).replace(folder / name)
    except OSError as error:
        raise unwritable(folder, error) from error
    shutil.rmtree(folder / RESTORED, ignore_errors=True)
