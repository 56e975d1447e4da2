"""BERT vectors, computed once per model and text."""

import hashlib
import json
import os
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from platformdirs import user_cache_path

from resourcekg.scoring.formula import Pending, Vectors
from resourcekg.workspace.database import Database

FILE_NAME = "vectors.sqlite"
_KEYS = "key IN (SELECT value FROM json_each(?))"


def user_cache() -> Path:
    return Path(os.environ.get("RESOURCEKG_CACHE") or user_cache_path("resourcekg", appauthor=False))


class VectorCache(Database):
    """Safe to delete: what is missing is computed again."""

    def __init__(self, folder: Path, model: str, encode: Callable[[Sequence[str]], Pending]) -> None:
        super().__init__(folder / FILE_NAME)
        self._model, self._encode = model, encode
        self._under_way: set[str] = set()
        self.run("PRAGMA synchronous = NORMAL")
        self.run("CREATE TABLE IF NOT EXISTS vectors (key TEXT PRIMARY KEY, vector BLOB NOT NULL)")

    def start(self, texts: Sequence[str]) -> Pending:
        """Only texts not seen before are encoded, each once. Collect results in the order of starting."""
        keys = {text: hashlib.sha256(f"{self._model}:{text}".encode()).hexdigest()[:32] for text in texts}
        stored = self.rows(f"SELECT key FROM vectors WHERE {_KEYS}", json.dumps(list(keys.values())))
        known = self._under_way | {key for (key,) in stored}
        missing = {key: text for text, key in keys.items() if key not in known}
        pending = self._encode(list(missing.values())) if missing else None
        self._under_way |= missing.keys()

        def collect() -> Vectors:
            found = {}
            if pending:
                found = {key: vector.tobytes() for key, vector in zip(missing, pending(), strict=True)}
                with self.transaction():
                    self.run_each("INSERT OR IGNORE INTO vectors VALUES (?, ?)", found.items())
                self._under_way -= missing.keys()
            others = [key for key in keys.values() if key not in found]
            found.update(self.rows(f"SELECT key, vector FROM vectors WHERE {_KEYS}", json.dumps(others)))
            joined = b"".join(found[keys[text]] for text in texts)
            return np.frombuffer(joined, np.float16).reshape(len(texts), -1)

        return collect
