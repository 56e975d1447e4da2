"""A SQLite file that survives a kill, waits for other commands and explains its failures."""

import json
import sqlite3
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase
from resourcekg.store.drives import is_on_network

WAIT_SECONDS = 120
OLDEST_SQLITE = (3, 36)
"""RETURNING came with 3.35, and `serialize`, which backups need, with 3.36."""
LISTED = "(SELECT value FROM json_each(?))"
"""Follows IN, and takes a list as JSON: SQLite limits the number of parameters."""
_CHECK_PERMISSIONS = Phrase("请检查它的访问权限。", "Check its permissions.")
_RESTORE = (
    Phrase(
        "请从备份恢复，或用 --workspace 另选一个工作区。", "Restore a backup or choose another --workspace."
    ),
    Phrase("请从备份恢复。", "Restore a backup."),
)
_FAILURES: dict[int, tuple[Phrase, ...]] = {
    sqlite3.SQLITE_BUSY: (
        Phrase("另一项操作还在写入它。", "another command is still writing to it."),
        Phrase("请等它结束后再试。", "Run again when that has finished."),
    ),
    sqlite3.SQLITE_FULL: (
        Phrase("磁盘已满。", "the disk is full."),
        Phrase(
            "请腾出空间后再试，此前的结果都还在。", "Free some space and run again; earlier results are kept."
        ),
    ),
    sqlite3.SQLITE_IOERR: (
        Phrase("磁盘拒绝写入。", "the disk refused a write."),
        Phrase(
            "请检查剩余空间后再试，此前的结果都还在。",
            "Check its free space and run again; earlier results are kept.",
        ),
    ),
    sqlite3.SQLITE_READONLY: (Phrase("无法写入。", "it cannot be written."), _CHECK_PERMISSIONS),
    sqlite3.SQLITE_CANTOPEN: (Phrase("无法打开。", "it cannot be opened."), _CHECK_PERMISSIONS),
    sqlite3.SQLITE_NOTADB: (
        Phrase("这不是 resourcekg 的数据文件。", "it is not a resourcekg file."),
        *_RESTORE,
    ),
    sqlite3.SQLITE_CORRUPT: (Phrase("文件已损坏。", "it is damaged."), *_RESTORE),
}


class DamagedDatabase(ResourceKGError):
    """The file is not a whole SQLite database."""


def private_folder(folder: Path) -> None:
    """Makes a folder that is closed to other accounts. One that holds the user's own files keeps its permissions."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not any(folder.iterdir()) and folder.stat().st_mode & 0o077:
            folder.chmod(0o700)
    except OSError as error:
        raise _unwritable(folder, error) from error


def _unwritable(folder: Path, error: OSError) -> ResourceKGError:
    return ResourceKGError(
        folder,
        Phrase(f"无法写入（{error.strerror}）。", f"{error.strerror}."),
        Phrase("请换一个有写入权限的文件夹。", "Choose a folder that you can write to."),
    )


def _check_sqlite() -> None:
    if sqlite3.sqlite_version_info >= OLDEST_SQLITE and _has_json():
        return
    oldest = ".".join(map(str, OLDEST_SQLITE))
    raise ResourceKGError(
        f"SQLite {sqlite3.sqlite_version}",
        Phrase(
            f"这个 Python 自带的 SQLite 太旧，需要 {oldest} 或更新的版本，并支持 JSON。",
            f"this Python's SQLite is too old: {oldest} or later is needed, with JSON.",
        ),
        Phrase("请换用较新的 Python 重新安装。", "Install again with a newer Python."),
    )


def _has_json() -> bool:
    """Before 3.38 it was left out unless the builder asked for it."""
    with closing(sqlite3.connect(":memory:")) as probe:
        try:
            probe.execute(f"SELECT 1 IN {LISTED}", ["[]"])
        except sqlite3.OperationalError:
            return False
    return True


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        _check_sqlite()
        private_folder(path.parent)
        try:
            # Opening and closing an existing file would drop the locks that this process holds on it.
            if not path.exists():
                path.touch(mode=0o600)
        except OSError as error:
            raise _unwritable(path.parent, error) from error
        with self._explained():
            # The web server lends an open workspace to one thread after another.
            self._connection = sqlite3.connect(
                path, timeout=WAIT_SECONDS, isolation_level=None, check_same_thread=False
            )
        try:
            with self._explained():
                # The write-ahead log needs shared memory, which a network drive cannot give.
                self._use_journal("DELETE" if is_on_network(path.parent) else "WAL")
            self.run("PRAGMA foreign_keys = ON")
            self.run("PRAGMA secure_delete = ON")
        except ResourceKGError:
            self.close()
            raise

    def close(self) -> None:
        self._connection.close()

    def rows(self, query: str, *values: object) -> Iterator[Any]:
        with self._explained():
            yield from self._connection.execute(query, values)

    def column(self, query: str, *values: object) -> list[Any]:
        """Return the first cell of each row."""
        return [row[0] for row in self.rows(query, *values)]

    def value(self, query: str, *values: object) -> Any:
        """Return the first cell of the result, or None."""
        with self._explained():
            rows = self._connection.execute(query, values).fetchall()
        return rows[0][0] if rows else None

    def run(self, statement: str, *values: object) -> int:
        """Return the number of rows changed."""
        with self._explained():
            return self._connection.execute(statement, values).rowcount

    def run_each(self, statement: str, rows: Iterable[Sequence[object]]) -> int:
        with self._explained():
            return self._connection.executemany(statement, rows).rowcount

    @contextmanager
    def transaction(self, *, writing: bool = True) -> Iterator[None]:
        """All of the block's changes are kept, or none, and its reads see one state. May be nested."""
        if self._connection.in_transaction:
            yield
            return
        self.run("BEGIN IMMEDIATE" if writing else "BEGIN")
        try:
            yield
            self.run("COMMIT")
        finally:
            self._connection.rollback()

    def _use_journal(self, mode: str) -> None:
        # SQLite does not wait by itself when two commands switch a new file's journal at once.
        deadline = time.monotonic() + WAIT_SECONDS
        while True:
            try:
                self._connection.execute(f"PRAGMA journal_mode = {mode}")
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.05)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code not in _FAILURES:
                raise
            is_damaged = code in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT)
            kind = DamagedDatabase if is_damaged else ResourceKGError
            raise kind(self.path, *_FAILURES[code]) from error


def to_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
