"""PowerPoint files, located by slide. anydoc runs a deck's slides together, so they are parted here."""

import re
from contextlib import suppress

import anydoc
from lxml import etree

from resourcekg.documents.archives import pack, read_member, text_members, unpack
from resourcekg.documents.formats import ppt
from resourcekg.documents.formats.metafile import chinese_text
from resourcekg.documents.formats.office import parse, texts
from resourcekg.documents.formats.pictures import among_slides, is_bitmap, stored_picture
from resourcekg.documents.handouts.openxml import hidden_slides, slide_parts
from resourcekg.documents.handouts.package import Package, parse as parse_part
from resourcekg.documents.limits import MAX_FILE_BYTES, MAX_MARKUP_BYTES
from resourcekg.documents.model import DAMAGED, HIDDEN, NOTES, UnreadableFile, name_places
from resourcekg.documents.paragraphs import Content, Paragraph, Picture, could_be_title
from resourcekg.errors import Problem
from resourcekg.language import Phrase
from resourcekg.text import clean

# What a .ppt holds in place of a slide number or a date.
_FIELD = "*"
_WORD = re.compile(r"[^\W\d]")  # A slide's number is none.
_IMAGES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".tif", ".tiff", ".wmf", ".emf")
_CHART = re.compile(r".*/charts/chart[^/]*\.xml")
_SLIDE = re.compile(r"(.*/slides/)([\w.-]+\.xml)")
_SLIDE_ENTRY = re.compile(rb"<(?!p14:)(?:\w+:)?sldId\s[^<>]*:id=")
_ANCHOR = re.compile(r"slide-(\d+)")
_NAMESPACE = b'xmlns="http://schemas.openxmlformats.org/package/2006/relationships"'
_SLIDE_LINK = b'Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/slide"'
_END_OF_LINKS = re.compile(rb"</(?:\w+:)?Relationships>")


def read(data: bytes) -> list[Content]:
    slides, hidden, drawn, pictures_of = (
        _split_pptx(data) if data.startswith(b"PK") else ppt.split_slides(data)
    )
    paragraphs = []
    wordless = []
    for number, blocks in enumerate(slides, 1):
        place = f"slide:{number}"
        # Speaker notes come as a quotation after their slide.
        notes = [block for block in blocks or [] if block.kind == "block_quote"]
        shown = _paragraphs([block for block in blocks or [] if block.kind != "block_quote"], place)
        # Some programs store WordArt as text too.
        known = {"", *(paragraph.text for paragraph in shown)}
        shown += (Paragraph(text, place) for text in map(clean, drawn.get(number, [])) if text not in known)
        if blocks is not None and not any(_WORD.search(paragraph.text) for paragraph in shown):
            wordless.append(number)
        if number in hidden:
            # As a heading, its title would name a chapter or a knowledge point.
            shown = [Paragraph(paragraph.text, place + HIDDEN) for paragraph in shown]
        paragraphs += shown
        paragraphs += (Paragraph(text, place + NOTES) for text in texts(notes) if text != _FIELD)
    warning = None
    lost = [number for number, blocks in enumerate(slides, 1) if blocks is None]
    if lost:
        if not paragraphs:
            raise UnreadableFile.of(DAMAGED)
        places = name_places("slide", lost)
        warning = Problem(
            "",
            Phrase(f"{places.zh}无法读取。", f"{places.en} could not be read."),
            Phrase("请用 PowerPoint 修复文件后重试。", "Repair the file in PowerPoint and run again."),
        )
    cover = slides[0] if slides and 1 not in hidden else None
    cover_titles = texts(block for block in cover or [] if block.kind == "heading")
    title = next(cover_titles, "").replace("\n", " ")
    pictures = _largest_pictures({number: pictures_of(number) for number in wordless}, hidden)
    return [Content(paragraphs, title, warning, pictures=among_slides(pictures, len(slides)))]


def _largest_pictures(found: dict[int, list[bytes]], hidden: set[int]) -> tuple[Picture, ...]:
    pictures = []
    for number, stored in found.items():
        if largest := max(filter(is_bitmap, stored), key=len, default=b""):
            place = f"slide:{number}{HIDDEN}" if number in hidden else f"slide:{number}"
            pictures.append(stored_picture(place, largest))
    return tuple(pictures)


class _Drawings:
    """The pictures and charts that the slides of a .pptx link to."""

    def __init__(self, data: bytes, parts: dict[str, bytes]) -> None:
        self._archive, members = text_members(data, _IMAGES, 2 * MAX_FILE_BYTES)
        self._images = {member.filename: member for member in members}
        self._package = Package(parts)
        self._slides = dict(enumerate(slide_parts(self._package), 1))

    def pictures(self, slide: int) -> list[bytes]:
        return [self._image(name) for name in self._linked(slide, "image")]

    def texts(self) -> dict[int, list[str]]:
        """Return the Chinese of each slide's embedded objects, and the titles of its charts' axes."""
        found = {name: [chinese_text(self._image(name))] for name in self._images if name.endswith("mf")}
        for name, part in self._package.parts.items():
            if _CHART.fullmatch(name):
                with suppress(etree.LxmlError):
                    titles = parse_part(part).iterfind(".//{*}plotArea/*/{*}title")
                    found[name] = ["".join(title.itertext("{*}t")) for title in titles]
        if not any(map(any, found.values())):
            return {}
        return {
            slide: [text for name in self._linked(slide, "image", "chart") for text in found.get(name, [])]
            for slide in self._slides
        }

    def _linked(self, slide: int, *kinds: str) -> list[str]:
        try:
            links = self._package.links_of(self._slides.get(slide, "none"))
        except etree.LxmlError:
            return []
        return [link.target for link in links if link.kind in kinds]

    def _image(self, name: str) -> bytes:
        try:
            return read_member(self._archive, self._images[name])
        except (KeyError, UnreadableFile):
            return b""


def _paragraphs(blocks: list[anydoc.Block], place: str) -> list[Paragraph]:
    titles = list(texts(block for block in blocks if block.kind == "heading"))
    body = [text for text in texts(block for block in blocks if block.kind != "heading") if text != _FIELD]
    # Many decks type each title into a plain text box.
    if not titles and len(body) > 1 and len(body[0]) > 3 and could_be_title(body[0]):
        titles.append(body.pop(0))
    return [
        *(Paragraph(title.replace("\n", " "), place, 2) for title in titles),
        *(Paragraph(text, place) for text in body),
    ]


def _split_pptx(data: bytes) -> ppt.Slides:
    parts = unpack(data, (".xml", ".rels"), MAX_MARKUP_BYTES)
    slide_count = len(_SLIDE_ENTRY.findall(parts.get("ppt/presentation.xml", b"")))
    slides: list[list[anydoc.Block] | None] = [None] * slide_count
    current: list[anydoc.Block] = []
    for block in parse(with_links(parts)).blocks:
        number = slide_opened_by(block)
        if 0 < number <= slide_count:
            current = []
            slides[number - 1] = current
        current.append(block)
    if not slides and current:
        raise UnreadableFile.of(DAMAGED)
    try:
        drawings = _Drawings(data, parts)
        return ppt.Slides(slides, hidden_slides(parts), drawings.texts(), drawings.pictures)
    except (KeyError, etree.LxmlError) as error:
        raise UnreadableFile.of(DAMAGED) from error


def slide_opened_by(block: anydoc.Block) -> int:
    """Return the number of the slide whose anchor the block holds, or 0."""
    for inline in block.content or []:
        if anchor := _ANCHOR.fullmatch(inline.anchor or ""):
            return int(anchor[1])
    return 0


def with_links(parts: dict[str, bytes]) -> bytes:
    """Return a copy in which each slide links to itself: anydoc marks only slides that are linked to."""
    linked = dict(parts)
    for slide in filter(None, map(_SLIDE.fullmatch, parts)):
        name = f"{slide[1]}_rels/{slide[2]}.rels"
        link = b'<Relationship %s %s Id="self" Target="%s"/>' % (_NAMESPACE, _SLIDE_LINK, slide[2].encode())
        links, found = _END_OF_LINKS.subn(link + rb"\g<0>", parts.get(name, b""))
        linked[name] = links if found else b"<Relationships %s>%s</Relationships>" % (_NAMESPACE, link)
    return pack(linked)
