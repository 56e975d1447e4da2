"""How a second start finds the server that is already running, and how a browser is opened on it."""

import os
import sys
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from resourcekg.saving import write_private


@contextmanager
def announced(folder: Path, port: int, link: str) -> Iterator[None]:
    """Keeps the teacher's link in her workspace for as long as the block. The lock tells that it still holds."""
    note = _note(folder, port)
    with FileLock(f"{note}.lock", mode=0o600):
        write_private(note, link)
        try:
            yield
        finally:
            note.unlink(missing_ok=True)


def link_of_running(folder: Path, port: int) -> str | None:
    """Return the teacher's link, if this workspace is being served on this port."""
    note = _note(folder, port)
    with suppress(FileNotFoundError):
        link = note.read_text("utf-8")
        try:
            with FileLock(f"{note}.lock", mode=0o600, blocking=False):
                return None
        except Timeout:
            return link
    return None


def open_browser(link: str) -> threading.Thread:
    """Return the thread that opens it, since some browsers do not return until they are closed."""
    # With no screen, a text browser would take over the terminal.
    has_screen = sys.platform != "linux" or any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
    )
    thread = threading.Thread(target=lambda: has_screen and webbrowser.open(link), daemon=True)
    thread.start()
    return thread


def _note(folder: Path, port: int) -> Path:
    return folder / f"serving-{port}"
