"""Students' names for the teacher's pages. They are held in memory, and go when the server stops."""

from collections import deque
from contextlib import suppress
from pathlib import Path

from resourcekg import Roster, Workspace
from resourcekg.errors import ResourceKGError

_MOST_ROSTERS = 30


class Names:
    """The file that the server was started with is read again when it changes. Its last good reading stays."""

    def __init__(self, file: Path | None) -> None:
        self._file = file
        self._version: tuple[int, int] | None = None
        self._from_file: list[Roster] = []
        self._picked: deque[Roster] = deque(maxlen=_MOST_ROSTERS)

    def remember(self, workspace: Workspace, path: Path) -> None:
        """The file may go afterwards."""
        self._picked.append(workspace.roster(path))

    def of(self, workspace: Workspace) -> dict[str, str]:
        """Return the known names by student. A later roster wins."""
        names: dict[str, str] = {}
        for roster in self._rosters(workspace):
            names |= roster.names()
        return names

    def namesakes(self, workspace: Workspace) -> set[str]:
        """Return the students who stand for several people of one name."""
        return {student for roster in self._rosters(workspace) for student in roster.namesakes()}

    def read_file(self, workspace: Workspace) -> None:
        if self._file is None:
            return
        with suppress(OSError, ResourceKGError):
            found = self._file.stat()
            version = (found.st_mtime_ns, found.st_size)
            if version != self._version:
                self._from_file = [workspace.roster(self._file)]
                self._version = version

    def _rosters(self, workspace: Workspace) -> list[Roster]:
        self.read_file(workspace)
        return [workspace.access.matched(roster) for roster in (*self._from_file, *self._picked)]
