"""Course files that came through the web pages, and so are kept in the workspace."""

import re
from pathlib import Path

from resourcekg.documents.limits import MAX_DEPTH
from resourcekg.errors import ResourceKGError
from resourcekg.workspace.store import Store

FOLDER = "uploads"
_UNSAFE = re.compile(
    r'^[. ]|[. ]$|[\x00-\x1f\\/:*?"<>|]|^$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.IGNORECASE
)


class Uploads:
    def __init__(self, store: Store) -> None:
        self._store, self._folder = store, store.folder.resolve() / FOLDER

    def place(self, course: str, path: str) -> Path:
        """Where a file of this name belongs. A zip stands apart, since one inside a course is not opened."""
        parts = [course, *path.split("/")]
        if len(parts) > MAX_DEPTH or any(_UNSAFE.search(part) or len(part.encode()) > 255 for part in parts):
            raise ResourceKGError(
                f'{course}/{path}: not a usable name. Leave out leading dots and \\ : * ? " < > |.'
            )
        query = "SELECT root FROM files WHERE (course, path) = (?, ?)"
        if (root := self._store.value(query, course, path)) and FOLDER not in Path(root).parts:
            raise ResourceKGError(
                f"{path}: the course already reads it from {root}. Change it there and score again."
            )
        self._folder.mkdir(mode=0o700, exist_ok=True)
        return self._folder.joinpath("archives" if path.lower().endswith(".zip") else "files", *parts)

    def paths(self, course: str) -> list[Path]:
        """What to score for the course."""
        files, archives = (self._folder / kind / course for kind in ("files", "archives"))
        if _UNSAFE.search(course):
            return []
        return [files] * any(path.is_file() for path in files.rglob("*")) + sorted(
            filter(Path.is_file, archives.rglob("*"))
        )

    def discard(self, course: str, passed_over: list[str]) -> None:
        """A roster must not stay in the workspace."""
        for path in passed_over:
            file = (self._folder / "files" / course / path).resolve()
            if file.is_relative_to(self._folder) and file.is_file():
                file.unlink()
