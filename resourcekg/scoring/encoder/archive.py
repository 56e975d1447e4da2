"""A model as one zip for a colleague. Its files lie in a folder that is named as the model is."""

import io
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path, PurePosixPath
from typing import IO

from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase
from resourcekg.progress import Progress
from resourcekg.saving import draft_folder, sweep
from resourcekg.scoring.encoder import model_files
from resourcekg.scoring.encoder.download import discard_unfinished
from resourcekg.scoring.encoder.model_files import MEGABYTE, megabytes
from resourcekg.scoring.encoder.settings import check_folder, read_config

_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError)
_ASK_AGAIN = Phrase(
    "请让同事重新导出一份，并等它完整传完。", "Ask your colleague to export it again, and copy all of it."
)


class _WaryFile(io.FileIO):
    """zipfile reads an archive's whole directory at once, which could list millions of members."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size is not None and size > MEGABYTE:
            raise zipfile.BadZipFile("too many members")
        return super().read(size)


def write_archive(name: str, folder: Path, path: Path, progress: Progress) -> None:
    """Weights hardly shrink, so nothing is compressed. The same files give the same bytes."""
    files = model_files.needed_files(folder)
    total = sum(file.stat().st_size for file in files)
    done = 0
    with zipfile.ZipFile(path, "w") as archive:
        for file in files:
            member = zipfile.ZipInfo(f"{name}/{file.name}")
            member.file_size = file.stat().st_size
            with file.open("rb") as source, archive.open(member, "w") as target:
                for size in _copy(source, target):
                    done += size
                    progress("copying", megabytes(done), megabytes(total))


def import_archive(name: str, path: Path, progress: Progress) -> Path:
    """Return the model's own folder, with the archive's files. A refused archive changes nothing."""
    model_files.check_name(name)
    with ExitStack() as stack:
        archive = _opened(path, stack)
        members = _members(name, path, archive.infolist())
        try:
            model_files.home().mkdir(parents=True, exist_ok=True)
            sweep(model_files.home())
            ready = stack.enter_context(draft_folder(model_files.home())) / "model"
            ready.mkdir()
            model_files.check_room(name, sum(member.file_size for member in members.values()))
            _unpack(archive, members, ready, progress)
            _check(name, path, ready)
            folder = model_files.install(name, ready)
        except _DAMAGE as error:
            raise _damaged(path) from error
        except OSError as error:
            raise model_files.cannot_keep(error) from error
    discard_unfinished(name)
    return folder


def _opened(path: Path, stack: ExitStack) -> zipfile.ZipFile:
    try:
        return stack.enter_context(zipfile.ZipFile(stack.enter_context(_WaryFile(path))))
    except _DAMAGE as error:
        raise _damaged(path) from error
    except OSError as error:
        raise ResourceKGError(
            path,
            Phrase(f"无法读取（{error.strerror}）。", f"it cannot be read ({error.strerror})."),
            Phrase("请核对文件名。", "Check the file's name."),
        ) from error


def _members(name: str, path: Path, listed: Iterable[zipfile.ZipInfo]) -> dict[str, zipfile.ZipInfo]:
    """Return the model's members by file name. No other member is read, and no member's path is used."""
    pinned = {file.name: file.size for file in model_files.PINNED.get(name, ())}
    members = {}
    for member in listed:
        place = PurePosixPath(member.filename)
        # Digests tell a pinned model, so it may have been unpacked and zipped again in any folder.
        if pinned:
            is_wanted = pinned.get(place.name) == member.file_size
        else:
            is_wanted = str(place.parent) == name and model_files.is_needed(place.name)
        if is_wanted:
            members[place.name] = member
    if not members or pinned.keys() - members.keys():
        raise ResourceKGError(
            path,
            Phrase(f"里面没有完整的 {name} 模型。", f"it does not hold all of the model {name}."),
            _ASK_AGAIN,
        )
    # The other methods unpack without a bound on memory.
    if any(member.compress_type not in _METHODS or member.header_offset < 0 for member in members.values()):
        raise _damaged(path)
    return members


def _unpack(
    archive: zipfile.ZipFile, members: dict[str, zipfile.ZipInfo], folder: Path, progress: Progress
) -> None:
    """zipfile stops at a member's declared size, and checks its CRC."""
    total = sum(member.file_size for member in members.values())
    done = 0
    for file_name, member in members.items():
        with archive.open(member) as source, (folder / file_name).open("wb") as target:
            for size in _copy(source, target):
                done += size
                progress("copying", megabytes(done), megabytes(total))


def _copy(source: IO[bytes], target: IO[bytes]) -> Iterator[int]:
    """Yield the size of each piece that is copied."""
    while piece := source.read(MEGABYTE):
        yield target.write(piece)


def _check(name: str, path: Path, folder: Path) -> None:
    if not model_files.is_genuine(name, folder):
        raise ResourceKGError(
            path,
            Phrase(
                f"里面的文件与 {name} 的原文件不符，没有导入。",
                f"its files are not the genuine ones of {name}.",
            ),
            _ASK_AGAIN,
        )
    try:
        check_folder(name, folder)
        read_config(name, folder)
    except ResourceKGError as error:
        raise ResourceKGError(path, error.problem.cause, _ASK_AGAIN) from error


def _damaged(path: Path) -> ResourceKGError:
    return ResourceKGError(
        path,
        Phrase("这不是模型包，或者文件不完整。", "it is not a model's archive, or is cut off."),
        _ASK_AGAIN,
    )
