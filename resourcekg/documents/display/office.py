"""Word files, decks, workbooks and the other formats that anydoc reads."""

import re
from collections.abc import Iterator
from html import escape
from io import BytesIO

import anydoc
import olefile

from resourcekg.documents.archives import pack, unpack
from resourcekg.documents.display import marks
from resourcekg.documents.display.blocks import Writer
from resourcekg.documents.display.canvas import Canvas
from resourcekg.documents.display.model import Gap, Section
from resourcekg.documents.formats import doc, docx, ppt, slides
from resourcekg.documents.formats.office import parse, texts
from resourcekg.documents.formats.rtf import plain_rtf
from resourcekg.documents.handouts import binary, rtf
from resourcekg.documents.handouts.openxml import hidden_slides, slide_parts
from resourcekg.documents.handouts.package import Element, Package, parse as parse_part
from resourcekg.documents.limits import MAX_FILE_BYTES, MAX_MARKUP_BYTES

_WORD_TEXTS = re.compile(r"word/(?:document\d*|footnotes|endnotes)\.xml")
_WORD_DRAWINGS = ("{*}wgp", "{*}wpc", "{*}chart", "{*}relIds")  # groups, canvases, charts and SmartArt
_SLIDE_DRAWINGS = ("{*}cxnSp", "{*}custGeom", "{*}chart", "{*}relIds", "{*}videoFile", "{*}audioFile")
_PLAIN_SHAPES = ("rect", "roundRect")
_DOC_ANCHORS = 0x1DA  # in the header, as [MS-DOC] lays it out
_PPT_FIELD = "*"  # in place of a slide number or a date


def document(data: bytes, canvas: Canvas) -> list[Section]:
    match anydoc.format_from_bytes(data):
        case "docx":
            data = _marked_docx(data)
        case "xlsx" if data.startswith(b"PK"):
            data = _marked_xlsx(data, canvas)
        case "doc":
            return [Section("", _doc(data, canvas))]
        case _:
            canvas.gaps.add(Gap.SCRIPTS)
    if data.startswith(rtf.SIGNATURE):
        data = plain_rtf(data)
    return [Section("", _whole(data, canvas))]


def deck(data: bytes, canvas: Canvas) -> list[Section]:
    """Return a section for each slide, numbered as in this copy. Speaker notes are left out."""
    canvas.gaps.add(Gap.REFLOWED)
    shown = _pptx(data, canvas) if data.startswith(b"PK") else _ppt(data, canvas)
    return [Section(f"slide:{number}", html) for number, html in enumerate(shown, 1)]


def hidden_numbers(data: bytes) -> set[int]:
    """Return the numbers of the slides that a .pptx loses when it is cleaned."""
    return hidden_slides(unpack(data, (".xml", ".rels"), MAX_MARKUP_BYTES))


def _whole(data: bytes, canvas: Canvas) -> str:
    parsed = parse(data)
    writer = Writer(canvas, parsed)
    return writer.blocks(parsed.blocks) + writer.notes()


def _marked_docx(data: bytes) -> bytes:
    package = Package(docx.plain_parts(_parts(data), {}))
    sheet = package.parts.get("word/styles.xml")
    styles = marks.style_positions(parse_part(sheet)) if sheet else {}
    for name in filter(_WORD_TEXTS.fullmatch, list(package.parts)):
        with package.editing(name) as root:
            marks.mark_runs(root, styles)
            marks.mark_paragraphs(root)
            for drawing in list(root.iter("{*}graphic")):
                if _has(drawing, *_WORD_DRAWINGS) or _has_shapes(drawing):
                    marks.mark_drawing(drawing)
    return pack(package.parts)


def _marked_xlsx(data: bytes, canvas: Canvas) -> bytes:
    package = Package(_parts(data))
    if "xl/sharedStrings.xml" in package.parts:
        with package.editing("xl/sharedStrings.xml") as root:
            marks.mark_runs(root, {})
    if any(name.startswith("xl/drawings/drawing") for name in package.parts):
        canvas.gaps.add(Gap.DRAWING)
    return pack(package.parts)


def _doc(data: bytes, canvas: Canvas) -> str:
    data = doc.marked(data)
    boxes = doc.boxes(data)
    data, is_complete = marks.marked_doc(data)
    if not is_complete:
        canvas.gaps.add(Gap.SCRIPTS)
    if _doc_has_drawings(data):
        canvas.gaps.add(Gap.DRAWING)
    anchored = {ord(mark): _box(lines) for mark, lines in boxes.anchored.items()}
    return _whole(data, canvas).translate(anchored) + _box(boxes.loose)


def _doc_has_drawings(data: bytes) -> bool:
    """Whether a .doc has embedded objects, or shapes or pictures that float."""
    with olefile.OleFileIO(BytesIO(data)) as file:
        stream = file.openstream(binary.WORD).read()
        anchors = binary.listed(stream, binary.table_stream(file, stream), _DOC_ANCHORS)
        return bool(anchors) or any(path[0] == "ObjectPool" for path in file.listdir())


def _box(lines: list[str]) -> str:
    text = "<br>".join(map(escape, filter(None, lines)))
    return text and f'<span class="aside">{text}</span>'


def _pptx(data: bytes, canvas: Canvas) -> Iterator[str]:
    package = Package(_parts(data))
    has_drawings = []
    for name in slide_parts(package):
        with package.editing(name) as root:
            marks.mark_runs(root, {})
            has_drawings.append(_has(root, *_SLIDE_DRAWINGS) or _has_shapes(root))
    parsed = parse(slides.with_links(package.parts))
    writer = Writer(canvas, parsed)
    parted: dict[int, list[anydoc.Block]] = {}
    number = 0
    for block in parsed.blocks:
        number = slides.slide_opened_by(block) or number
        if block.kind != "block_quote":
            parted.setdefault(number, []).append(block)
    for number, has_drawing in enumerate(has_drawings, 1):
        yield _with_label(writer.blocks(parted.get(number, [])), has_drawing, canvas)


def _ppt(data: bytes, canvas: Canvas) -> Iterator[str]:
    parted = ppt.split_slides(data)
    writer = Writer(canvas, lines=marks.marked_ppt_lines(data))
    # Its lines and arrows cannot be told from its text boxes.
    canvas.gaps.add(Gap.DRAWING)
    for number, blocks in enumerate(parted.blocks, 1):
        shown = [
            block
            for block in blocks or []
            if block.kind != "block_quote" and [*texts([block])] != [_PPT_FIELD]
        ]
        pictures = dict.fromkeys(parted.pictures(number))  # A vector drawing is empty here.
        html = writer.blocks(shown) + _box(parted.drawn.get(number, []))
        html += "".join(canvas.picture(picture) for picture in pictures if picture)
        yield _with_label(html, blocks is None or b"" in pictures, canvas)


def _with_label(html: str, has_drawing: bool, canvas: Canvas) -> str:
    if has_drawing and (label := canvas.missing(Gap.DRAWING)) not in html:
        return f"<p>{label}</p>{html}"
    return html


def _has(element: Element, *tags: str) -> bool:
    return next(element.iter(*tags), None) is not None


def _has_shapes(element: Element) -> bool:
    """Whether it has arrows, braces or the like, which say something that the text does not."""
    return any(shape.get("prst") not in _PLAIN_SHAPES for shape in element.iter("{*}prstGeom"))


def _parts(data: bytes) -> dict[str, bytes]:
    return unpack(data, ("",), 2 * MAX_FILE_BYTES)
