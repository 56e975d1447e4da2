"""The file that keeps BERT vectors."""

import os
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_cache_path

from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase
from resourcekg.saving import remove, unwritable
from resourcekg.store.database import LISTED, DamagedDatabase, Database, to_json

FILE_NAME = "vectors.sqlite"


class ClearedCache(ResourceKGError):
    """The cache proved damaged while in use, and is gone. The same work will now succeed."""


def user_cache() -> Path:
    return Path(os.environ.get("RESOURCEKG_CACHE") or user_cache_path("resourcekg", appauthor=False))


class VectorCache:
    """Safe to delete: what is missing is computed again."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE_NAME
        try:
            self._open()
        except DamagedDatabase:
            self._delete()
            self._open()

    def close(self) -> None:
        self._database.close()

    def known(self, keys: Collection[str]) -> set[str]:
        with self._clearing_damage():
            return set(
                self._database.column(f"SELECT key FROM vectors WHERE key IN {LISTED}", to_json(list(keys)))
            )

    def load(self, keys: Collection[str]) -> dict[str, bytes]:
        with self._clearing_damage():
            return dict(
                self._database.rows(
                    f"SELECT key, vector FROM vectors WHERE key IN {LISTED}", to_json(list(keys))
                )
            )

    def save(self, vectors: Mapping[str, bytes]) -> None:
        with self._clearing_damage(), self._database.transaction():
            self._database.run_each("INSERT OR IGNORE INTO vectors VALUES (?, ?)", vectors.items())

    def _open(self) -> None:
        self._database = Database(self._path)
        try:
            self._database.run("PRAGMA synchronous = NORMAL")
            self._database.run(
                "CREATE TABLE IF NOT EXISTS vectors (key TEXT PRIMARY KEY, vector BLOB NOT NULL)"
            )
        except DamagedDatabase:
            self.close()
            raise

    def _delete(self) -> None:
        try:
            for ending in ("-wal", "-shm", "-journal", ""):
                remove(self._path.with_name(FILE_NAME + ending))
        except OSError as error:
            raise unwritable(self._path, error) from error

    @contextmanager
    def _clearing_damage(self) -> Iterator[None]:
        try:
            yield
        except DamagedDatabase as error:
            self.close()
            self._delete()
            raise ClearedCache(
                self._path,
                Phrase("缓存已损坏，现已清空。", "the cache was damaged, and has been cleared."),
                Phrase("请重试，您的数据没有丢失。", "Run again; none of your data is lost."),
            ) from error
