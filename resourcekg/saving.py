"""Writing a file so that a failure leaves the old one whole, and a kill leaves no draft for long."""

import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase

_DRAFT = re.compile(r"\.draft-[a-z0-9_]{8}")
_LOCK = ".lock"


@contextmanager
def draft_folder(parent: Path) -> Iterator[Path]:
    """Yield a private folder that goes when the block ends, or after a kill at the next `sweep` of its parent."""
    from filelock import FileLock

    folder = parent / f".draft-{secrets.token_hex(4)}"
    try:
        with FileLock(f"{folder}{_LOCK}", mode=0o600):
            folder.mkdir(mode=0o700)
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
            draft.replace(target)
    except OSError as error:
        raise unwritable(path, error) from error


def write_private(path: Path, text: str) -> None:
    with replacing(path) as draft:
        draft.touch(0o600)
        draft.write_text(text, "utf-8")


def unwritable(path: Path, error: OSError) -> ResourceKGError:
    return ResourceKGError(
        path,
        Phrase(f"无法写入（{error.strerror}）。", f"it cannot be written ({error.strerror})."),
        Phrase(
            "请先在其他程序中关闭它，或换一个保存位置。",
            "Close it in other programs, or choose another place.",
        ),
    )
