"""Videos, recordings, VR scenes and links, which have no text of their own."""

import plistlib
import re

from resourcekg.documents.model import DAMAGED, UnreadableFile
from resourcekg.documents.paragraphs import Content
from resourcekg.language import Phrase
from resourcekg.text import decode, split_lines, web_address

# Python's own table follows the Windows registry, where any program may have changed these.
MEDIA_TYPES = {
    ".mp4": "video/mp4",
    ".m4v": "video/mp4",
    ".mov": "video/quicktime",
    ".webm": "video/webm",
    ".mkv": "video/x-matroska",
    ".mp3": "audio/mpeg",
    ".m4a": "audio/mp4",
    ".aac": "audio/aac",
    ".wav": "audio/wav",
    ".flac": "audio/flac",
    ".ogg": "audio/ogg",
    ".opus": "audio/ogg",
    ".amr": "audio/amr",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".png": "image/png",
    ".webp": "image/webp",
    ".glb": "model/gltf-binary",
    ".gltf": "model/gltf+json",
}
_URL_LINE = re.compile(r"\s*URL\s*=(.*)", re.I)


def read(data: bytes) -> list[Content]:
    return [Content([])]


def read_link(data: bytes) -> list[Content]:
    """Return the address in a Windows .url or a macOS .webloc."""
    if data.startswith(b"bplist") or b"<plist" in data:
        try:
            address = plistlib.loads(data)["URL"].strip()
        except Exception as error:  # plistlib lets every kind of error through.
            raise UnreadableFile.of(DAMAGED) from error
    else:
        address = next((line[1] for line in map(_URL_LINE.match, split_lines(decode(data))) if line), "")
    url = web_address(str(address))
    if not url:
        raise UnreadableFile(
            "",
            Phrase("快捷方式中没有 http 或 https 网址。", "the shortcut holds no http or https address."),
            Phrase("请从浏览器重新保存。", "Save it again from a browser."),
        )
    return [Content([], url=url)]
