"""EPUB books, in the order of their spine, located by part and heading."""

import posixpath
from urllib.parse import unquote
from xml.etree import ElementTree

from resourcekg.documents.archives import DAMAGED, unpack
from resourcekg.documents.formats.webpage import parse_page
from resourcekg.documents.limits import MAX_MARKUP_BYTES, MEGABYTE, check_size
from resourcekg.documents.model import UnreadableFile
from resourcekg.documents.outline import Content, Paragraph, name_numbers, under_title, with_numbered_headings
from resourcekg.errors import ResourceKGError

_ENDINGS = (".xml", ".opf", ".xhtml", ".html", ".htm")
_LOCKED = "the book is locked by DRM. Use a copy without it and run again."


def read(data: bytes) -> list[Content]:
    parts = unpack(data, _ENDINGS, MAX_MARKUP_BYTES)
    root = _xml(parts, "META-INF/container.xml").find(".//{*}rootfile")
    package_name = "" if root is None else root.get("full-path", "")
    package = _xml(parts, package_name)
    spine = _spine(package, posixpath.dirname(package_name))
    if "META-INF/encryption.xml" in parts:
        # Books without DRM list their obfuscated fonts there too.
        locked = _xml(parts, "META-INF/encryption.xml").iterfind(".//{*}CipherReference")
        if {unquote(reference.get("URI", "")) for reference in locked} & set(spine):
            raise UnreadableFile(_LOCKED)
    paragraphs: list[Paragraph] = []
    lost = []
    for number, name in enumerate(spine, 1):
        try:
            page = parse_page(parts[name])
        except (KeyError, ResourceKGError):
            page = Content([], warning=DAMAGED)
        if page.warning:
            lost.append(number)
        paragraphs += (paragraph._replace(place=f"part:{number}") for paragraph in page.paragraphs)
    if lost and not paragraphs:
        raise UnreadableFile(DAMAGED)
    if not any(paragraph.level for paragraph in paragraphs):
        paragraphs = with_numbered_headings(paragraphs)
    warning = f"{name_numbers('part', lost)} could not be read. Download the book again." if lost else ""
    title = package.findtext(".//{*}title", "") if paragraphs else ""
    return [under_title(title, Content(paragraphs, warning=warning))]


def _spine(package: ElementTree.Element, folder: str) -> list[str]:
    """The pages in reading order, each once, without the table of contents and full-page pictures."""
    pages = {
        item.get("id"): posixpath.normpath(posixpath.join(folder, unquote(item.get("href", ""))))
        for item in package.iterfind(".//{*}item")
        if "nav" not in item.get("properties", "").split() and "image" not in item.get("media-type", "")
    }
    ids = (reference.get("idref") for reference in package.iterfind(".//{*}itemref"))
    return list(dict.fromkeys(pages[id] for id in ids if id in pages))


def _xml(parts: dict[str, bytes], name: str) -> ElementTree.Element:
    check_size(len(parts.get(name, b"")), 5 * MEGABYTE, "the book's list of contents")
    try:
        return ElementTree.fromstring(parts[name])
    except (LookupError, ValueError, ElementTree.ParseError) as error:
        raise UnreadableFile(DAMAGED) from error
