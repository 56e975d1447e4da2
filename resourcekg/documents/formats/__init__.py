"""The table of formats. Each line names a function from bytes to `list[Content]`, whose module loads when used."""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from pathlib import PurePosixPath
from typing import NamedTuple

from resourcekg.documents.limits import MAX_FILE_BYTES, MAX_TEXT_BYTES, MEGABYTE


class Format(NamedTuple):
    module: str
    type: str
    max_bytes: int = MAX_FILE_BYTES
    function: str = "read"


_TABLE = {
    ".txt": Format("plain", "text", MAX_TEXT_BYTES),
    ".md .markdown": Format("markdown", "text", MAX_TEXT_BYTES),
    ".html .htm .xhtml": Format("webpage", "text", MAX_TEXT_BYTES),
    ".mht .mhtml": Format("web_archive", "text"),
    ".docx .doc .docm .wps .rtf .odt .xls .et .ods": Format("office", "document"),
    ".pptx .ppt .pptm .ppsx .pps .dps": Format("slides", "slides"),
    ".odp": Format("office", "slides"),
    ".xlsx .xlsm": Format("workbook", "document"),
    ".csv .tsv": Format("plain", "text", MAX_TEXT_BYTES, function="refuse_table"),
    ".pdf": Format("pdf", "document"),
    ".epub": Format("epub", "document"),
    ".srt .vtt": Format("subtitles", "text", MAX_TEXT_BYTES),
    ".jsonl .jsonl.gz": Format("jsonl", "text"),
    ".url .webloc": Format("media", "link", MEGABYTE, function="read_link"),
    ".mp4 .m4v .mov .avi .mkv .wmv .flv .webm .mpg .mpeg .rmvb": Format("media", "video"),
    ".mp3 .m4a .wav .wma .aac .flac .ogg .opus .amr": Format("media", "audio"),
    ".glb .gltf .fbx .usdz": Format("media", "vr"),
    ".jpg .jpeg .png .webp": Format("media", "vr"),  # only 360° ones are listed
}
FORMATS = {suffix: file_format for suffixes, file_format in _TABLE.items() for suffix in suffixes.split()}
# Their bytes are never read as text.
MEDIA = {suffix for suffix, file_format in FORMATS.items() if file_format.type in ("video", "audio", "vr")}
# Their text comes from the files beside them, or else from their name.
DESCRIBED = MEDIA | {".url", ".webloc"}
# Likely course material, so worth a word to the teacher.
OTHER_MATERIAL = {
    ".pages",
    ".key",
    ".numbers",
    ".caj",
    ".mobi",
    ".azw3",
    ".ofd",
    ".xps",
    ".chm",
    ".tex",
    ".ipynb",
    ".xmind",
}
PICTURES = {".jpg", ".jpeg", ".png", ".gif", ".bmp", ".webp", ".tif", ".tiff", ".heic", ".svg"}
# Every ending that names course material or media, readable or not.
FILE_ENDINGS = frozenset({*FORMATS, *OTHER_MATERIAL, *PICTURES})

_OPENING_BYTES = 4096
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
# The formats that are text inside, and so bear no signature that anydoc knows. The first that fits is taken.
_OPENINGS = (
    (r"(?:[\w-]+:.*\n(?:[ \t].*\n)*)*?content-type:\s*multipart/related", FORMATS[".mht"]),
    (r"(?=<)(?s:.*)<pkg:package\b", Format("office_xml", "document", function="read_package")),
    (r"(?=<)(?s:.*)<w:wordDocument\b", Format("office_xml", "document", function="read_word")),
    (r"(?=<)(?s:.*)<(?:ss:)?Workbook\b", Format("office_xml", "document", function="read_workbook")),
    (r"(?=<)(?s:.*)<(?:!doctype html|html|head|meta|body|table|div|p|h1)\b", FORMATS[".html"]),
)
# What programs save plain text as, knowing that Word and Excel open it.
_TEXT_SAVED_AS = {
    ".doc": FORMATS[".txt"],
    ".wps": FORMATS[".txt"],
    ".xls": Format("plain", "text", MAX_TEXT_BYTES, function="read_table"),
    ".et": Format("plain", "text", MAX_TEXT_BYTES, function="read_table"),
}


def format_of(name: str, data: bytes) -> Format:
    """Return the format that the content shows, or else the one that the name says. An unknown name says text."""
    import anydoc

    suffix = suffix_of(name)
    named = FORMATS.get(suffix, FORMATS[".txt"])
    if suffix in DESCRIBED or named.module == "jsonl":
        return named
    opening = _opening(data)
    is_text = not _CONTROL.search(opening)
    is_markup = is_text and opening.startswith("<")
    # A lesson may quote a signature or markup, so text under a text's name is what the name says.
    if is_text and named.type == "text" and not data.startswith((b"%PDF-", b"{\\rtf")):
        return named
    if not is_markup and (found := anydoc.format_from_bytes(data)):
        return FORMATS[f".{found}"]
    if not is_text:
        return named
    for pattern, file_format in _OPENINGS:
        if re.match(pattern, opening, re.IGNORECASE):
            return file_format
    return named if is_markup else _TEXT_SAVED_AS.get(suffix, named)


def _opening(data: bytes) -> str:
    """Return the first characters, of which only those of ASCII are sure."""
    encoding = "utf-16" if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) else "utf-8-sig"
    return data[:_OPENING_BYTES].decode(encoding, "replace").lstrip()


def suffix_of(name: str) -> str:
    name = name.lower()
    return ".jsonl.gz" if name.endswith(".jsonl.gz") else PurePosixPath(name).suffix


def stem_of(path: str) -> str:
    """Return the file's name without its folders and ending."""
    name = PurePosixPath(path).name
    return name[: len(name) - len(suffix_of(name))]
