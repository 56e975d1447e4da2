"""The workspace's own SQLite file: its format version and its few named values."""

import secrets
from pathlib import Path

from resourcekg.errors import ResourceKGError
from resourcekg.workspace.database import Database
from resourcekg.workspace.schema import FORMAT, MIGRATIONS

FILE_NAME = "store.sqlite"


def private_folder(folder: Path) -> None:
    """Closed to other accounts. A folder that already holds the user's own files keeps its permissions."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not any(folder.iterdir()) and folder.stat().st_mode & 0o077:
            folder.chmod(0o700)
    except OSError as error:
        raise ResourceKGError(
            f"{folder}: {error.strerror}. Choose a folder that you can write to."
        ) from error


class Store(Database):
    def __init__(self, folder: Path) -> None:
        private_folder(folder)
        super().__init__(folder / FILE_NAME)
        self.folder = folder
        if self._format() < FORMAT:
            self._migrate()

    def get(self, key: str) -> str:
        return self.value("SELECT value FROM meta WHERE key = ?", key) or ""

    def put(self, key: str, value: str) -> None:
        self.run("INSERT OR REPLACE INTO meta VALUES (?, ?)", key, value)

    def is_empty(self) -> bool:
        return not self.value("SELECT EXISTS (SELECT 1 FROM resources) OR EXISTS (SELECT 1 FROM students)")

    def mark_changed(self) -> None:
        """Models fitted before this are out of date."""
        self.put("revision", secrets.token_hex(8))

    def _format(self) -> int:
        found: int = self.value("PRAGMA user_version")
        if found > FORMAT:
            self.close()
            raise ResourceKGError(
                f"{self.path}: a newer resourcekg wrote it (format {found}; this one reads up to {FORMAT}). "
                "Upgrade resourcekg."
            )
        return found

    def _migrate(self) -> None:
        with self.transaction():
            # Another command may have done it while this one waited.
            found = self._format()
            for script in MIGRATIONS[found:]:
                for statement in script.split(";\n"):
                    self.run(statement)
            if found == 0:
                self.put("workspace", secrets.token_hex(8))
                self.put("pseudonym key", secrets.token_hex(32))
            self.run(f"PRAGMA user_version = {FORMAT}")
