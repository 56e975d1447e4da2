"""The table of formats. Each module it names has `read(data) -> list[Content]`, and loads when used."""

from pathlib import PurePosixPath
from typing import NamedTuple

from resourcekg.documents.limits import MAX_FILE_BYTES, MAX_TEXT_BYTES, MEGABYTE


class Format(NamedTuple):
    module: str
    type: str
    max_bytes: int = MAX_FILE_BYTES


_TABLE = {
    ".txt": Format("plain", "text", MAX_TEXT_BYTES),
    ".md .markdown": Format("markdown", "text", MAX_TEXT_BYTES),
    ".html .htm .xhtml": Format("webpage", "text", MAX_TEXT_BYTES),
    ".docx .doc .docm .wps .rtf .odt .xls .et .ods": Format("word", "document"),
    ".pptx .ppt .pptm .ppsx .pps .dps": Format("slides", "slides"),
    ".odp": Format("word", "slides"),
    ".xlsx .xlsm": Format("workbook", "document"),
    ".csv .tsv": Format("delimited", "text", MAX_TEXT_BYTES),
    ".pdf": Format("pdf", "document"),
    ".epub": Format("epub", "document"),
    ".srt .vtt": Format("subtitles", "text", MAX_TEXT_BYTES),
    ".jsonl .jsonl.gz": Format("jsonl", "text"),
    ".url .webloc": Format("link", "link", MEGABYTE),
    ".mp4 .m4v .mov .avi .mkv .wmv .flv .webm .mpg .mpeg .rmvb": Format("medium", "video"),
    ".mp3 .m4a .wav .wma .aac .flac .ogg .opus .amr": Format("medium", "audio"),
    ".glb .gltf .fbx .usdz": Format("medium", "vr"),
}
FORMATS = {suffix: file_format for suffixes, file_format in _TABLE.items() for suffix in suffixes.split()}
# Their bytes are never read as text.
MEDIA = {suffix for suffix, file_format in FORMATS.items() if file_format.module == "medium"}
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
    ".mht",
    ".mhtml",
    ".ofd",
    ".xps",
    ".chm",
    ".tex",
    ".ipynb",
    ".xmind",
}
UNSUPPORTED = "this format cannot be read. Save its text as .docx, .pptx, .pdf or .txt and run again."


def suffix_of(name: str) -> str:
    name = name.lower()
    return ".jsonl.gz" if name.endswith(".jsonl.gz") else PurePosixPath(name).suffix
