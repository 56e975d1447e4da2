"""A whole workspace as one encrypted zip, and back."""

import tempfile
import zipfile
from contextlib import closing
from pathlib import Path

from resourcekg.errors import ResourceKGError
from resourcekg.saving import replacing
from resourcekg.workspace.encryption import decrypt, encrypt
from resourcekg.workspace.store import FILE_NAME, Store, private_folder

MIN_PASSPHRASE = 8
_FOLDERS = ("keywords", "models", "uploads")


def back_up(store: Store, path: Path, passphrase: str) -> None:
    if len(passphrase) < MIN_PASSPHRASE:
        raise ResourceKGError(f"The passphrase is too short. Use {MIN_PASSPHRASE} characters or more.")
    if path.resolve().is_relative_to(store.folder.resolve()) and path.name.startswith(FILE_NAME):
        raise ResourceKGError(f"{path}: this is the workspace's own store. Name a file outside it.")
    # The unencrypted copy never leaves the workspace.
    with replacing(path) as draft, tempfile.TemporaryDirectory(prefix=".draft-", dir=store.folder) as scratch:
        snapshot, plain = Path(scratch, FILE_NAME), Path(scratch, "workspace.zip")
        store.run("VACUUM INTO ?", str(snapshot))
        with zipfile.ZipFile(
            plain, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
        ) as archive:
            archive.write(snapshot, FILE_NAME)
            for name in _FOLDERS:
                for file in sorted((store.folder / name).rglob("*")):
                    archive.write(file, file.relative_to(store.folder))
        encrypt(plain, draft, passphrase)


def restore(path: Path, folder: Path, passphrase: str) -> None:
    """Never over a workspace that holds anything."""
    if any((folder / name).exists() for name in _FOLDERS) or _holds_data(folder):
        raise ResourceKGError(
            f"{folder}: a workspace is already there. Move it away, or pass another --workspace."
        )
    private_folder(folder)
    try:
        with tempfile.TemporaryDirectory(prefix=".draft-", dir=folder) as scratch:
            plain, unpacked = Path(scratch, "workspace.zip"), Path(scratch, "workspace")
            decrypt(path, plain, passphrase)
            with zipfile.ZipFile(plain) as archive:
                archive.extractall(unpacked)
            for entry in unpacked.rglob("*"):
                entry.chmod(0o700 if entry.is_dir() else 0o600)
            Store(unpacked).close()
            for name in (*_FOLDERS, FILE_NAME):
                if (unpacked / name).exists():
                    (unpacked / name).replace(folder / name)
    except OSError as error:
        raise ResourceKGError(f"{path}: {error.strerror}. Check the path and the free space.") from error


def _holds_data(folder: Path) -> bool:
    if not (folder / FILE_NAME).exists():
        return False
    try:
        with closing(Store(folder)) as store:
            return not store.is_empty()
    except ResourceKGError:
        # A damaged store may still be worth rescuing.
        return True
