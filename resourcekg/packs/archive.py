"""A pack as a file: a zip with pack.json and files/. Only what the manifest names is ever unpacked."""

import hashlib
import stat
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pydantic import ValidationError

from resourcekg.documents.formats import MEDIA, suffix_of
from resourcekg.documents.limits import MAX_FILE_BYTES, MAX_ZIP_BYTES, MEGABYTE
from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase
from resourcekg.packs.manifest import MAX_FILES, VERSION, Header, Manifest, PackedFile, plain
from resourcekg.tables.workbook import ZIP_ERRORS

MANIFEST = "pack.json"
MAX_MANIFEST_BYTES = 32 * MEGABYTE
MAX_RATIO = 100
_FILES = "files/"
_ASK_AGAIN = Phrase(
    "请重新下载，或请对方重新导出。", "Download it again, or ask the sender to export it again."
)
_FEWER = Phrase("课程包可以分章导出。", "A course can be exported a few chapters at a time.")
_DAMAGED = Phrase("课程包已损坏，或这不是课程包。", "the pack is damaged, or this is no course pack.")
_TOO_LARGE = Phrase(
    f"超过了课程包的上限：{MAX_FILES} 个文件，共 4 GB，单个文档 200 MB，清单 32 MB，压缩比 {MAX_RATIO}。",
    f"it is over a pack's limits: {MAX_FILES} files, 4 GB in all, 200 MB a document, "
    f"32 MB of manifest, compression by {MAX_RATIO}.",
)


def describe_file(folder: Path, path: str) -> PackedFile:
    with (folder / path).open("rb") as file:
        sha256 = hashlib.file_digest(file, "sha256").hexdigest()
    return PackedFile(path=path, size=(folder / path).stat().st_size, sha256=sha256)


def write_pack(path: Path, manifest: Manifest, folder: Path) -> None:
    """Write the manifest, and its files from the folder."""
    text = manifest.model_dump_json().encode()
    if len(text) > MAX_MANIFEST_BYTES or _is_too_large(manifest):
        raise ResourceKGError(path, _TOO_LARGE, _FEWER)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(MANIFEST, text, zipfile.ZIP_DEFLATED)
        for file in manifest.files:
            archive.write(folder / file.path, _FILES + file.path)


def invalid(about: str | Path, error: ValidationError, remedy: Phrase = _ASK_AGAIN) -> ResourceKGError:
    """Return the refusal that names the first field that breaks the format."""
    first = error.errors()[0]
    field = ".".join(map(str, first["loc"])) or str(first.get("ctx", {}).get("error", MANIFEST))
    field = " ".join(plain(field).split())[:80]
    cause = Phrase(
        f"有一项内容不符合课程包的格式或长度限制（{field}）。",
        f"a field breaks the format or the limits of a pack ({field}).",
    )
    return ResourceKGError(about, cause, remedy)


class Pack:
    """An open pack whose manifest and sizes have been checked."""

    def __init__(self, path: Path, archive: zipfile.ZipFile) -> None:
        self.path = path
        self._archive = archive
        # Zipping a pack again adds an entry for each folder.
        if len(archive.infolist()) > 2 * MAX_FILES:
            raise ResourceKGError(path, _TOO_LARGE, _FEWER)
        self.manifest = self._manifest()
        if _is_too_large(self.manifest):
            raise ResourceKGError(path, _TOO_LARGE, _FEWER)
        for file in self.manifest.files:
            member = self._member(_FILES + file.path)
            if member.file_size != file.size:
                raise self._damaged()
            if file.size > max(MEGABYTE, MAX_RATIO * member.compress_size):
                raise ResourceKGError(path, _TOO_LARGE, _FEWER)

    def unpack(self, file: PackedFile, folder: Path) -> None:
        place = folder / file.path
        place.parent.mkdir(parents=True, exist_ok=True)
        with place.open("xb") as copy:
            copy.writelines(self._chunks(self._member(_FILES + file.path)))
        if describe_file(folder, file.path) != file:
            raise self._damaged()

    def _manifest(self) -> Manifest:
        member = self._member(MANIFEST)
        if member.file_size > MAX_MANIFEST_BYTES:
            raise ResourceKGError(self.path, _TOO_LARGE, _FEWER)
        text = b"".join(self._chunks(member)).removeprefix(b"\xef\xbb\xbf")
        try:
            version = Header.model_validate_json(text).version
        except ValidationError as error:
            raise self._damaged() from error
        if version > VERSION:
            raise ResourceKGError(
                self.path,
                Phrase("这个课程包出自更新的版本。", "this pack was made by a newer version."),
                Phrase("请先升级 resourcekg。", "Upgrade resourcekg first."),
            )
        try:
            return Manifest.model_validate_json(text)
        except ValidationError as error:
            raise invalid(self.path, error) from error

    def _member(self, name: str) -> zipfile.ZipInfo:
        member = self._archive.NameToInfo.get(name)
        if member is None or stat.S_ISLNK(member.external_attr >> 16) or member.flag_bits & 1:
            raise self._damaged()
        # zipfile puts no bound on what bzip2 and LZMA unpack at a time.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise self._damaged()
        return member

    def _chunks(self, member: zipfile.ZipInfo) -> Iterator[bytes]:
        """zipfile stops at the declared size."""
        try:
            with self._archive.open(member) as stream:
                while chunk := stream.read(MEGABYTE):
                    yield chunk
        except (*ZIP_ERRORS, OSError) as error:
            raise self._damaged() from error

    def _damaged(self) -> ResourceKGError:
        return ResourceKGError(self.path, _DAMAGED, _ASK_AGAIN)


@contextmanager
def open_pack(path: Path) -> Iterator[Pack]:
    if not path.is_file():
        raise ResourceKGError(
            path,
            Phrase("没有这个文件。", "there is no such file."),
            Phrase("请检查路径。", "Check the path."),
        )
    try:
        archive = zipfile.ZipFile(path)
    except (*ZIP_ERRORS, OSError) as error:
        raise ResourceKGError(path, _DAMAGED, _ASK_AGAIN) from error
    with archive:
        yield Pack(path, archive)


def _is_too_large(manifest: Manifest) -> bool:
    documents = (file.size for file in manifest.files if suffix_of(file.path) not in MEDIA)
    total = sum(file.size for file in manifest.files)
    return total > MAX_ZIP_BYTES or max(documents, default=0) > MAX_FILE_BYTES
