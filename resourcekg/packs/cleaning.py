"""What a file says of the machine that it was made on, and the pictures that it needs beside it."""

import posixpath
import re
import zipfile
from io import BytesIO
from urllib.parse import unquote

from resourcekg.documents.archives import unpack
from resourcekg.documents.formats import FORMATS, PICTURES, suffix_of
from resourcekg.documents.limits import MAX_FILE_BYTES
from resourcekg.text import decode

_LOCAL = r"(?:file:|[A-Za-z]:[\\/]|\\\\|/(?:Users|home)/)"
# Office keeps them in attributes: templates, linked files, pictures' descriptions and a workbook's own folder.
_IN_XML = re.compile(rf'(?<=="){_LOCAL}(?:[^"<>]*[\\/])?'.encode())
_IN_MARKUP = re.compile(
    rf"""(?:(?<=\]\()|(?<=\]\(<)|(?<=src=["'])|(?<=href=["'])){_LOCAL}(?:[^"'<>)\r\n]*[\\/])?""".encode()
)
_PICTURE = re.compile(
    r"""!\[[^\]\n]{0,500}\]\(<?([^)>"\n]{1,500})|\bsrc=["']([^"'\n]{1,500})|^\[[^\]\n]+\]: *(\S+)""", re.M
)


def without_local_paths(name: str, data: bytes) -> bytes:
    """Return the file with only the name left of each link to a file on the teacher's machine."""
    if _is_markup(name):
        return _IN_MARKUP.sub(b"", data)
    if not data.startswith(b"PK"):
        return data
    parts = unpack(data, ("",), 2 * MAX_FILE_BYTES)
    texts = {name: _IN_XML.sub(b"", part) for name, part in parts.items() if name.endswith((".xml", ".rels"))}
    if texts.items() <= parts.items():
        return data
    copy = BytesIO()
    with zipfile.ZipFile(copy, "w") as archive:
        for member, part in (parts | texts).items():
            archive.writestr(member, part, zipfile.ZIP_DEFLATED if member in texts else zipfile.ZIP_STORED)
    return copy.getvalue()


def pictures_in(path: str, data: bytes) -> list[str]:
    """Return the paths in the course of the pictures that a Markdown file or a web page shows."""
    if not _is_markup(path):
        return []
    targets = (unquote("".join(found).strip()).replace("\\", "/") for found in _PICTURE.findall(decode(data)))
    paths = (posixpath.normpath(posixpath.join(posixpath.dirname(path), target)) for target in targets)
    return list(dict.fromkeys(each for each in paths if suffix_of(each) in PICTURES and ":" not in each))


def _is_markup(name: str) -> bool:
    file_format = FORMATS.get(suffix_of(name))
    return file_format is not None and file_format.module in ("markdown", "webpage")
