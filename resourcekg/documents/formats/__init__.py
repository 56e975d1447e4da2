"""The table of formats. Each module it names has `read(data) -> list[Content]`, and loads when used."""

from pathlib import PurePosixPath
from typing import NamedTuple

from resourcekg.documents.limits import MAX_FILE_BYTES, MAX_TEXT_BYTES


class Format(NamedTuple):
    module: str
    type: str
    max_bytes: int = MAX_FILE_BYTES


FORMATS = {
    ".txt": Format("plain", "text", MAX_TEXT_BYTES),
    ".md": Format("markdown", "text", MAX_TEXT_BYTES),
    ".markdown": Format("markdown", "text", MAX_TEXT_BYTES),
    ".docx": Format("word", "document"),
    ".doc": Format("word", "document"),
    ".pptx": Format("slides", "slides"),
    ".ppt": Format("slides", "slides"),
    ".pdf": Format("pdf", "document"),
    ".jsonl": Format("jsonl", "text"),
    ".jsonl.gz": Format("jsonl", "text"),
}
# Likely course material, so worth a word to the teacher when it is passed over.
OTHER_MATERIAL = {
    *(".wps", ".dps", ".rtf", ".odt", ".odp", ".docm", ".pptm", ".pps", ".ppsx", ".pages", ".key", ".caj"),
    *(".html", ".htm", ".epub", ".tex", ".ipynb", ".xlsx", ".xls", ".srt", ".vtt"),
    *(".mp4", ".mov", ".avi", ".mkv", ".wmv", ".flv", ".mp3", ".m4a", ".wav"),
}
UNSUPPORTED = "this format cannot be read. Save its text as .docx, .pptx, .pdf or .txt and run again."


def suffix_of(name: str) -> str:
    name = name.lower()
    return next((suffix for suffix in FORMATS if name.endswith(suffix)), PurePosixPath(name).suffix)
