"""The slides of a .pptx. anydoc marks only slides that are linked to, so it gets a copy in which all are."""

import re

import anydoc

from resourcekg.documents.archives import DAMAGED, pack, unpack
from resourcekg.documents.formats.office import parse
from resourcekg.documents.limits import MAX_MARKUP_BYTES
from resourcekg.documents.model import UnreadableFile

_SLIDE = re.compile(r"(.*/slides/)([\w.-]+\.xml)")
_SLIDE_ENTRY = re.compile(rb"<(?!p14:)(?:\w+:)?sldId\s[^<>]*:id=")
_ANCHOR = re.compile(r"slide-(\d+)")
_NAMESPACE = b'xmlns="http://schemas.openxmlformats.org/package/2006/relationships"'
_SLIDE_LINK = b'Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/slide"'
_END_OF_LINKS = re.compile(rb"</(?:\w+:)?Relationships>")


def split_slides(data: bytes) -> list[list[anydoc.Block] | None]:
    """Each slide's blocks, in the order shown; None for a slide that is damaged."""
    parts = unpack(data, (".xml", ".rels"), MAX_MARKUP_BYTES)
    slides: list[list[anydoc.Block] | None] = [None] * len(
        _SLIDE_ENTRY.findall(parts.get("ppt/presentation.xml", b""))
    )
    current: list[anydoc.Block] = []
    for block in parse(_with_links(parts)).blocks:
        anchors = (_ANCHOR.fullmatch(inline.anchor or "") for inline in block.content or [])
        if (anchor := next(filter(None, anchors), None)) and 0 < int(anchor[1]) <= len(slides):
            current = slides[int(anchor[1]) - 1] = []
        current.append(block)
    if not slides and current:
        raise UnreadableFile(DAMAGED)
    return slides


def _with_links(parts: dict[str, bytes]) -> bytes:
    linked = dict(parts)
    for slide in filter(None, map(_SLIDE.fullmatch, parts)):
        name = f"{slide[1]}_rels/{slide[2]}.rels"
        link = b'<Relationship %s %s Id="self" Target="%s"/>' % (_NAMESPACE, _SLIDE_LINK, slide[2].encode())
        links, found = _END_OF_LINKS.subn(link + rb"\g<0>", parts.get(name, b""))
        linked[name] = links if found else b"<Relationships %s>%s</Relationships>" % (_NAMESPACE, link)
    return pack(linked)
