"""A SQLite file that survives a kill, waits for other commands and explains its failures."""

import sqlite3
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from resourcekg.errors import ResourceKGError

WAIT_SECONDS = 120
_REMEDIES = {
    sqlite3.SQLITE_BUSY: "another command is still writing to it. Run again when that has finished.",
    sqlite3.SQLITE_FULL: "the disk is full. Free some space and run again; earlier results are kept.",
    sqlite3.SQLITE_IOERR: "the disk refused a write. Check its free space and run again; earlier results are kept.",
    sqlite3.SQLITE_READONLY: "it cannot be written. Check its permissions.",
    sqlite3.SQLITE_CANTOPEN: "it cannot be opened. Check its permissions.",
    sqlite3.SQLITE_NOTADB: "it is not a resourcekg file. Restore a backup or choose another --workspace.",
    sqlite3.SQLITE_CORRUPT: "it is damaged. Restore a backup or choose another --workspace.",
}


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Opening and closing an existing file would drop the locks that this process holds on it.
            if not path.exists():
                path.touch(mode=0o600)
        except OSError as error:
            raise ResourceKGError(
                f"{path.parent}: {error.strerror}. Choose a folder that you can write to."
            ) from error
        with self._explained():
            self._connection = sqlite3.connect(path, timeout=WAIT_SECONDS, isolation_level=None)
            self._use_write_ahead_log()
            self._connection.execute("PRAGMA foreign_keys = ON")
            self._connection.execute("PRAGMA secure_delete = ON")

    def close(self) -> None:
        self._connection.close()

    def rows(self, query: str, *values: object) -> Iterator[Any]:
        with self._explained():
            yield from self._connection.execute(query, values)

    def value(self, query: str, *values: object) -> Any:
        """The first cell of the result, or None."""
        with self._explained():
            rows = self._connection.execute(query, values).fetchall()
        return rows[0][0] if rows else None

    def run(self, statement: str, *values: object) -> int:
        """Returns the number of rows changed."""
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

    def _use_write_ahead_log(self) -> None:
        # SQLite does not wait by itself when two commands switch a new file's journal at once.
        deadline = time.monotonic() + WAIT_SECONDS
        while True:
            try:
                self._connection.execute("PRAGMA journal_mode = WAL")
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
            remedy = _REMEDIES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
            if remedy is None:
                raise
            raise ResourceKGError(f"{self.path}: {remedy}") from error
