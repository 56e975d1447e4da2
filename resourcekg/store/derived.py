"""Files that are worked out from the store, and can be worked out again."""

import secrets
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from resourcekg.saving import remove, unwritable
from resourcekg.store.database import private_folder
from resourcekg.store.models import FOLDER

if TYPE_CHECKING:
    from resourcekg.store import Store

_ENDINGS = (".npz", ".json")
_ERASURE = "erasure"


class DerivedFiles:
    """An old version serves until a new one is made, unless something that it may hold has been erased since.

    So a file is named ERASURE-VERSION@NAME.
    """

    def __init__(self, store: "Store") -> None:
        self._store = store
        self._folder = store.folder / FOLDER

    def path(self, name: str, version: str) -> Path:
        """Return where to keep this version. Ask before reading what it is made from."""
        return self._folder / f"{self._prefix()}{version}@{name}"

    def latest(self, name: str) -> Path | None:
        prefix = self._prefix()
        versions = [
            path for path in self._all() if path.name.startswith(prefix) and path.name.endswith(f"@{name}")
        ]
        with suppress(FileNotFoundError):
            return max(versions, key=lambda path: path.stat().st_mtime_ns, default=None)
        return self.latest(name)

    def prepare(self) -> None:
        private_folder(self._folder)

    def supersede(self, saved: Path) -> None:
        """Deletes its other versions, and itself too if there was an erasure while it was being made."""
        prefix = self._prefix()
        name = saved.name.partition("@")[2]
        for path in self._all():
            is_superseded = path != saved and path.name.endswith(f"@{name}")
            if is_superseded or not path.name.startswith(prefix):
                # Windows keeps a file that is being read. It goes the next time.
                with suppress(OSError):
                    path.unlink()

    def erase(self) -> None:
        """For when a student, a text or a permission has gone, which any of them may hold."""
        self._store.put(_ERASURE, secrets.token_hex(4))
        for path in self._all():
            try:
                remove(path)
            except OSError as error:
                raise unwritable(path, error) from error

    def _prefix(self) -> str:
        return f"{self._store.get(_ERASURE) or 'none'}-"

    def _all(self) -> list[Path]:
        return [path for path in self._folder.glob("[!.]*") if path.suffix in _ENDINGS]
