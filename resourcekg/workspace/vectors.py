"""BERT vectors, computed once per model and text."""

import hashlib
import json
import os
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from platformdirs import user_cache_path

from resourcekg.progress import Progress, no_progress
from resourcekg.scoring.formula import Vectors
from resourcekg.workspace.database import Database

FILE_NAME = "vectors.sqlite"
_TEXTS_PER_SAVE = 128


def user_cache() -> Path:
    return Path(os.environ.get("RESOURCEKG_CACHE") or user_cache_path("resourcekg", appauthor=False))


class VectorCache(Database):
    """Safe to delete: what is missing is computed again."""

    def __init__(self, folder: Path, model: str) -> None:
        super().__init__(folder / FILE_NAME)
        self._model = model
        self.run("PRAGMA synchronous = NORMAL")
        self.run("CREATE TABLE IF NOT EXISTS vectors (key TEXT PRIMARY KEY, vector BLOB NOT NULL)")

    def vectors(
        self,
        texts: Sequence[str],
        encode: Callable[[Sequence[str]], Vectors],
        progress: Progress = no_progress,
    ) -> Vectors:
        """Only texts not seen before are encoded, and each of those once."""
        keys = {text: hashlib.sha256(f"{self._model}:{text}".encode()).hexdigest()[:32] for text in texts}
        query = "SELECT key, vector FROM vectors WHERE key IN (SELECT value FROM json_each(?))"
        found = dict(self.rows(query, json.dumps(list(keys.values()))))
        missing = [text for text, key in keys.items() if key not in found]
        for start in range(0, len(missing), _TEXTS_PER_SAVE):
            progress("encoding", start, len(missing))
            part = missing[start : start + _TEXTS_PER_SAVE]
            fresh = {keys[text]: vector.tobytes() for text, vector in zip(part, encode(part), strict=True)}
            with self.transaction():
                self.run_each("INSERT OR IGNORE INTO vectors VALUES (?, ?)", fresh.items())
            found |= fresh
            progress("encoding", start + len(part), len(missing))
        return np.frombuffer(b"".join(found[keys[text]] for text in texts), np.float16).reshape(
            len(texts), -1
        )
