"""Changing a library's folder so that a reader, and whoever comes after a kill, finds all of a change or none.

The whole change is first put in one journal file. From then on readers lay it over the files, until those have caught up.
"""

import hashlib
import json
import os
import shutil
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

YAML_ENDINGS = (".yaml", ".yml")
EDITION_MARK = "edition.txt"
"""Lies among the element files, and so goes with every copy: they need no upgrade."""
_JOURNAL = ".change.json"
_DRAFT = "~draft"
_COPY_NAME = "keywords-%Y-%m-%d-%H%M%S"
_LONGEST_SWAP_SECONDS = 60


class _Rewrite(NamedTuple):
    name: str
    old_digest: str
    text: str | None
    """None removes the file."""


def element_files(folder: Path) -> list[Path]:
    return sorted(
        path for path in (folder / "elements").glob("[!.~]*") if path.suffix.lower() in YAML_ENDINGS
    )


def is_up_to_date(folder: Path) -> bool:
    """Return whether the files are of the present edition, with no change left to be written into them."""
    return (folder / "elements" / EDITION_MARK).exists() and not (folder / _JOURNAL).exists()


def stamps(folder: Path) -> tuple[object, ...]:
    """Return a value that differs once any of the library's files has changed."""
    found = []
    # Every request asks, and pathlib would take several times as long.
    for parent, _, names in os.walk(folder):
        for name in names:
            if "." in name:
                with suppress(FileNotFoundError):
                    status = os.stat(f"{parent}/{name}")  # noqa: PTH116
                    found.append((parent, name, status.st_ino, status.st_size, status.st_mtime_ns))
    return tuple(sorted(found))


def read_element_files(folder: Path) -> dict[Path, bytes]:
    """Return the content of every element's file, as of one moment."""
    while True:
        before = stamps(folder)
        contents = {path: _content(path) for path in element_files(folder)}
        for rewrite in _outstanding(folder):
            if rewrite.name != EDITION_MARK:
                content = None if rewrite.text is None else rewrite.text.encode()
                contents[folder / "elements" / rewrite.name] = content
        if stamps(folder) == before:
            return {path: content for path, content in sorted(contents.items()) if content is not None}


def rewrite_element_files(folder: Path, texts: Mapping[str, str | None]) -> None:
    """Give each named file its text, or remove it. Only one writer may run at a time."""
    finish_change(folder)
    rewrites = [_Rewrite(name, _digest(folder / "elements" / name), text) for name, text in texts.items()]
    write_whole(folder, folder / _JOURNAL, json.dumps(rewrites))
    # The change now holds. If the disk fills up here, the next command finishes it.
    with suppress(OSError):
        finish_change(folder)


def finish_change(folder: Path) -> None:
    for rewrite in _outstanding(folder):
        path = folder / "elements" / rewrite.name
        if rewrite.text is None:
            path.unlink()
        else:
            write_whole(folder, path, rewrite.text)
    (folder / _JOURNAL).unlink(missing_ok=True)


def write_whole(folder: Path, path: Path, text: str) -> None:
    """Write a file of the library, or leave it as it was."""
    draft = folder / _DRAFT
    try:
        with draft.open("wb") as file:
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def copy_library(source: Path, target: Path) -> None:
    """Copy it without the permissions, since an installed package may be read-only."""
    target.mkdir(mode=0o700)
    for path in source.iterdir():
        if path.is_dir():
            copy_library(path, target / path.name)
        else:
            shutil.copyfile(path, target / path.name)


def dated_copy_path(workspace: Path) -> Path:
    """Return a free name for keeping an old library."""
    stem = datetime.now().strftime(_COPY_NAME)
    paths = (workspace / (f"{stem}-{number}" if number else stem) for number in count())
    return next(path for path in paths if not path.exists())


def recover_library(workspace: Path) -> None:
    """Put back a library that an earlier release had moved aside when it was killed.

    Only the draft of the same moment tells this from a reset, so call it before drafts are swept.
    """
    own = workspace / "keywords"
    if own.exists():
        return
    for draft in workspace.glob(".draft-*/keywords"):
        for copy in sorted(workspace.glob("keywords-*"), reverse=True):
            with suppress(OSError, ValueError):
                named = datetime.strptime("-".join(copy.name.split("-")[:5]), _COPY_NAME)
                # The name gives whole seconds.
                delay = named.timestamp() + 1 - draft.stat().st_mtime
                if 0 <= delay < _LONGEST_SWAP_SECONDS:
                    copy.rename(own)
                    return


def _outstanding(folder: Path) -> list[_Rewrite]:
    """Return the journal's rewrites, but for those of files that have since been rewritten or edited by hand."""
    rewrites = [_Rewrite(*entry) for entry in json.loads(_content(folder / _JOURNAL) or "[]")]
    return [
        rewrite
        for rewrite in rewrites
        if Path(rewrite.name).name == rewrite.name
        and _digest(folder / "elements" / rewrite.name) == rewrite.old_digest
    ]


def _content(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return None


def _digest(path: Path) -> str:
    content = _content(path)
    return "" if content is None else hashlib.sha256(content).hexdigest()
