"""Writing a file so that a failure leaves the old one whole, and a kill leaves no draft for long."""

import re
import secrets
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase

_DRAFT = re.compile(r"\.draft-[a-z0-9_]{8}")
_LOCK = ".lock"
_IN_USE = (5, 32)  # Windows' "access is denied" and "used by another process"
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8)
_LONGEST_WINDOWS_FOLDER = 247


@contextmanager
def draft_folder(parent: Path) -> Iterator[Path]:
    """Yield a folder that goes when the block ends, or after a kill at the next `sweep` of its parent.

    It is private, but on Windows only as private as its parent. There 0o700 sets an access list, which a file
    would keep on leaving the folder, so that colleagues could not open what was saved for them.
    """
    from filelock import FileLock

    folder = parent / f".draft-{secrets.token_hex(4)}"
    try:
        with FileLock(f"{folder}{_LOCK}", mode=0o600):
            folder.mkdir(mode=0o777 if sys.platform == "win32" else 0o700)
            yield folder
    finally:
        _delete(folder)


def is_draft(name: str) -> bool:
    return bool(_DRAFT.fullmatch(name.removesuffix(_LOCK)))


def sweep(parent: Path) -> None:
    """Deletes the drafts in a folder that no running command holds."""
    names = {path.name.removesuffix(_LOCK) for path in parent.glob(".draft-*")}
    for name in filter(_DRAFT.fullmatch, names):
        from filelock import FileLock

        # A lock that is held raises a kind of OSError too.
        with suppress(OSError):
            with FileLock(parent / f"{name}{_LOCK}", mode=0o600, blocking=False):
                shutil.rmtree(parent / name, ignore_errors=True)
            _delete(parent / name)


def _delete(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    with suppress(OSError):
        Path(f"{folder}{_LOCK}").unlink()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a draft to write to, which takes the place of `path` when the block ends well."""
    try:
        if path.is_char_device() or path.is_fifo():
            yield path
            return
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        sweep(target.parent)
        with draft_folder(target.parent) as folder:
            draft = folder / path.name
            try:
                yield draft
            except ResourceKGError as error:
                # A writer that was handed the draft knows no other name.
                if error.problem.about == draft:
                    raise type(error).of(error.problem.of(path)) from error
                raise
            move(draft, target)
    except OSError as error:
        raise unwritable(path, error) from error


def move(source: Path, target: Path) -> None:
    """Puts a file in another's place. Raise OSError."""
    _patiently(lambda: source.replace(target))


def remove(file: Path) -> None:
    """Deletes a file, if it is there. Raise OSError."""
    _patiently(lambda: file.unlink(missing_ok=True))


def _patiently(change: Callable[[], object]) -> None:
    """Windows refuses while anyone has the file open, as a virus scanner or another request does for a moment."""
    for pause in _PAUSES:
        try:
            change()
            return
        except PermissionError as error:
            if getattr(error, "winerror", None) not in _IN_USE:
                raise
        time.sleep(pause)
    change()


def write_private(path: Path, text: str) -> None:
    with replacing(path) as draft:
        draft.touch(0o600)
        draft.write_text(text, "utf-8")


def is_too_long(error: OSError) -> bool:
    """Return whether Windows refused a path for its length, which it reports as a missing file."""
    length = max(len(str(name)) for name in (error.filename, error.filename2))
    is_missing = isinstance(error, FileNotFoundError)
    return sys.platform == "win32" and is_missing and length > _LONGEST_WINDOWS_FOLDER


def unwritable(path: Path, error: OSError) -> ResourceKGError:
    if is_too_long(error):
        return ResourceKGError(
            path,
            Phrase("路径太长，超出了 Windows 的限制。", "the path is longer than Windows allows."),
            Phrase("请缩短文件名或文件夹名，或少套几层文件夹。", "Use shorter names, or fewer folders."),
        )
    return ResourceKGError(
        path,
        Phrase(f"无法写入（{error.strerror}）。", f"it cannot be written ({error.strerror})."),
        Phrase(
            "请先在其他程序中关闭它，或换一个保存位置。",
            "Close it in other programs, or choose another place.",
        ),
    )
