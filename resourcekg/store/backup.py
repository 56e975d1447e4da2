"""A whole workspace as one encrypted zip, and back."""

import os
import zipfile
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase
from resourcekg.saving import draft_folder, is_draft, move, remove, sweep
from resourcekg.store.database import private_folder
from resourcekg.store.encryption import decrypt, encrypting
from resourcekg.store.store import FILE_NAME, FOLDERS, RESTORED, Store, finish_restore

MIN_PASSPHRASE = 8


def check_passphrase(passphrase: str) -> None:
    if len(passphrase) < MIN_PASSPHRASE:
        raise ResourceKGError(
            "",
            Phrase("口令太短。", "The passphrase is too short."),
            Phrase(f"请至少使用 {MIN_PASSPHRASE} 个字符。", f"Use {MIN_PASSPHRASE} characters or more."),
        )


def back_up(store: Store, path: Path, passphrase: str) -> None:
    """Write the backup. Nothing unencrypted reaches the disk."""
    with (
        encrypting(path, passphrase) as stream,
        zipfile.ZipFile(
            stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
        ) as archive,
    ):
        archive.writestr(FILE_NAME, store.snapshot())
        for name in FOLDERS:
            # The library changes only under the store's lock, so its files are all of one moment.
            with store.transaction(writing=name == "keywords"):
                for entry in _entries(store.folder / name):
                    # Another command may remove it meanwhile. A file is opened before the zip lists it.
                    with suppress(FileNotFoundError, NotADirectoryError):
                        archive.write(entry, entry.relative_to(store.folder))


def _entries(folder: Path) -> Iterator[Path]:
    """Yield the files and folders in a folder, at any depth, without drafts."""
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if not is_draft(name))
        yield from (Path(parent, name) for name in (*folders, *sorted(files)) if not is_draft(name))


def restore(path: Path, folder: Path, passphrase: str) -> None:
    """Never over a workspace that holds anything."""
    sweep(folder)
    finish_restore(folder)
    if any((folder / name).exists() for name in FOLDERS) or _holds_data(folder):
        raise ResourceKGError(
            folder,
            Phrase("这里已经有一个工作区。", "a workspace is already there."),
            Phrase(
                "请把它移走，或用 --workspace 另选一个文件夹。", "Move it away, or pass another --workspace."
            ),
            on_page=Phrase("备份只能恢复到空的工作台。", "A backup goes only into an empty workspace."),
        )
    private_folder(folder)
    try:
        with draft_folder(folder) as scratch:
            plain = scratch / "workspace.zip"
            unpacked = scratch / "workspace"
            decrypt(path, plain, passphrase)
            with zipfile.ZipFile(plain) as archive:
                archive.extractall(unpacked)
            for entry in unpacked.rglob("*"):
                entry.chmod(0o700 if entry.is_dir() else 0o600)
            Store(unpacked).close()
            for ending in ("-wal", "-shm", ""):
                remove(folder / f"{FILE_NAME}{ending}")
            move(unpacked, folder / RESTORED)
        finish_restore(folder)
    except OSError as error:
        raise ResourceKGError(
            path,
            Phrase(f"无法恢复（{error.strerror}）。", f"{error.strerror}."),
            Phrase("请检查路径和剩余空间。", "Check the path and the free space."),
        ) from error


def _holds_data(folder: Path) -> bool:
    if not (folder / FILE_NAME).exists():
        return False
    try:
        with closing(Store(folder)) as store:
            return store.holds_work()
    except ResourceKGError:
        # A damaged store may still be worth rescuing.
        return True
