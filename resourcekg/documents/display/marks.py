"""Formatting that anydoc drops, carried through it as characters of private use."""

import re
import struct
from collections.abc import Iterator
from functools import partial
from io import BytesIO

import olefile
from lxml import etree

from resourcekg.documents.formats.docx import symbol_text
from resourcekg.documents.formats.office_art import atoms
from resourcekg.documents.handouts import binary
from resourcekg.documents.handouts.package import Element, attribute, local_name

# Clear of the ranges that Symbol, Chinese fonts and the .doc reader use.
_OPENING = {"sup": "\uf300", "sub": "\uf301", "u": "\uf302"}
_CLOSING = {"sup": "\uf310", "sub": "\uf311", "u": "\uf312"}
_LAYOUTS = {"centre": "\uf320", "right": "\uf321", "indent": "\uf322", "inset": "\uf323"}
DRAWING = "\uf330"
# A .doc has no room for more characters, so there the raised or lowered ones are shifted by this much.
_SHIFTS = {"sup": 0xF100, "sub": 0xF200}
_SHIFTED = {"sup": re.compile("[\uf100-\uf1ff]+"), "sub": re.compile("[\uf200-\uf2ff]+")}
_TAGS = {
    **{ord(mark): f"<{tag}>" for tag, mark in _OPENING.items()},
    **{ord(mark): f"</{tag}>" for tag, mark in _CLOSING.items()},
    **{ord(mark): "" for mark in _LAYOUTS.values()},
}
_SYMBOL = re.compile("[\uf020-\uf0ff]")  # Phones have neither Symbol nor Wingdings.
_ALIGNMENTS = {"center": "centre", "right": "right", "end": "right"}
_POSITIONS = {"superscript": "sup", "subscript": "sub"}

_DOC_POSITION = 0x2A48
_DOC_POSITIONS = {b"\x01": "sup", b"\x02": "sub"}
# A .ppt's records of text and of its styles, and each style field's mask and size, as [MS-PPT] lays them out.
_PPT_ENCODINGS = {4000: "utf-16-le", 4008: "latin-1"}
_PPT_STYLES = 4001
_PARAGRAPH_FIELDS = (0xF, 0x80, 0x10, 0x40, 0x800, 0x1000, 0x2000, 0x4000, 0x100, 0x400, 0x8000)
_LATER_PARAGRAPH_FIELDS = (0x10000, 0xE0000, 0x200000)
_RUN_FIELDS = (0xFFFF, 0x10000, 0x200000, 0x400000, 0x800000, 0x20000)
_BULLET_COLOUR = 0x20
_TABS = 0x100000
_COLOUR = 0x40000
_POSITION = 0x80000


def unshifted(text: str) -> str:
    """Return the text with a .doc's shifted characters back in place, between marks."""
    for tag, pattern in _SHIFTED.items():
        for run in sorted(set(pattern.findall(text)), key=len, reverse=True):
            text = text.replace(run, _marked("".join(chr(ord(each) & 0xFF) for each in run), tag))
    return text


def as_tags(html: str) -> str:
    return html.translate(_TAGS)


def layout_classes(text: str) -> str:
    return " ".join(name for name, mark in _LAYOUTS.items() if mark in text)


def style_positions(styles: Element) -> dict[str, str]:
    """Return "sup" or "sub" for each of Word's styles that raises or lowers text."""
    found = ((style, style.find("{*}rPr/{*}vertAlign")) for style in styles.iter("{*}style"))
    return {
        attribute(style, "styleId"): _POSITIONS.get(attribute(position, "val"), "")
        for style, position in found
        if position is not None
    }


def mark_runs(root: Element, styles: dict[str, str]) -> None:
    """Marks the raised, lowered and underlined runs of a part of a .docx, .pptx or .xlsx."""
    for run in root.iter("{*}r"):
        settings = run.find("{*}rPr")
        if settings is not None and not run.tag.endswith("/math}r"):
            for text in run.iterfind("{*}t"):
                text.text = _SYMBOL.sub(partial(_symbol, settings), text.text or "")
                for tag in filter(None, _run_tags(settings, styles)):
                    text.text = _marked(text.text, tag)


def mark_paragraphs(root: Element) -> None:
    """Marks the alignment and indentation of Word's paragraphs. Lists have their own."""
    for paragraph in root.iter("{*}p"):
        settings = paragraph.find("{*}pPr")
        text = paragraph.find("{*}r/{*}t")
        if settings is not None and text is not None and settings.find("{*}numPr") is None:
            text.text = "".join(_LAYOUTS[name] for name in _layouts(settings)) + (text.text or "")


def mark_drawing(drawing: Element) -> None:
    """Puts a mark beside a drawing in a Word file."""
    run = next(drawing.iterancestors("{*}r"), None)
    if run is not None:
        etree.SubElement(run, run.tag.removesuffix("r") + "t").text = DRAWING


def marked_doc(data: bytes) -> tuple[bytes, bool]:
    """Return a .doc with its raised and lowered characters shifted, and whether all of them could be."""
    copy = BytesIO(data)
    is_complete = True
    with olefile.OleFileIO(copy, write_mode=True) as file:
        stream = file.openstream(binary.WORD).read()
        changed = bytearray(stream)
        for start, end, properties in binary.runs(stream, binary.table_stream(file, stream)):
            tag = _DOC_POSITIONS.get(properties.get(_DOC_POSITION, b""))
            if tag and ((end - start) % 2 or any(stream[start + 1 : end : 2])):
                is_complete = False  # Chinese, or text stored a byte a character.
            elif tag:
                for offset in range(start, end, 2):
                    if stream[offset] > ord(" "):
                        struct.pack_into("<H", changed, offset, _SHIFTS[tag] + stream[offset])
        file.write_stream(binary.WORD, bytes(changed))
        return copy.getvalue(), is_complete


def marked_ppt_lines(data: bytes) -> dict[str, str]:
    """Return the lines of a .ppt that have raised or lowered text, marked, under their text without spaces."""
    with olefile.OleFileIO(BytesIO(data)) as file:
        stream = memoryview(file.openstream("PowerPoint Document").read())
    lines = {}
    text = ""
    for record in atoms(stream, *_PPT_ENCODINGS, _PPT_STYLES):
        if record.kind != _PPT_STYLES:
            text = str(record.body, _PPT_ENCODINGS[record.kind], "replace")
            continue
        try:
            marked = "".join(_ppt_runs(text, record.body))
        except struct.error:  # These are the styles of a box without text.
            continue
        for line, marked_line in zip(text.split("\r"), marked.split("\r"), strict=False):
            if line != marked_line:
                lines["".join(line.split())] = marked_line
    return lines


def _marked(text: str, tag: str) -> str:
    return _OPENING[tag] + text + _CLOSING[tag] if text else ""


def _symbol(settings: Element, found: re.Match[str]) -> str:
    fonts = (
        each.get("typeface") or attribute(each, "hAnsi") for each in settings.iter("{*}sym", "{*}rFonts")
    )
    font = next(fonts, "")
    code = ord(found[0]) & 0xFF
    if font not in ("Symbol", "Wingdings", "Wingdings 2"):
        return found[0]
    # Symbol's digits and punctuation are those of ASCII.
    unlisted = chr(code) if font == "Symbol" and code < 0x7F else found[0]
    return symbol_text(font, f"{code:02X}") or unlisted


def _run_tags(settings: Element, styles: dict[str, str]) -> list[str]:
    values = {local_name(child): attribute(child, "val") for child in settings}
    position = styles.get(values.get("rStyle", ""), "")
    if "vertAlign" in values:
        position = _POSITIONS.get(values["vertAlign"], "")
    baseline = settings.get("baseline", "0")
    if baseline.strip("0%"):
        position = "sub" if baseline.startswith("-") else "sup"
    underline = values.get("u", settings.get("u", "none"))
    return [position, "" if underline == "none" else "u"]


def _layouts(settings: Element) -> Iterator[str]:
    for alignment in settings.iterfind("{*}jc"):
        if name := _ALIGNMENTS.get(attribute(alignment, "val")):
            yield name
    for indent in settings.iterfind("{*}ind"):
        given = {key.rpartition("}")[2] for key, value in indent.items() if value[:1] not in "0-"}
        if given & {"firstLine", "firstLineChars"}:
            yield "indent"
        if given & {"left", "leftChars", "start"} and "hanging" not in given:
            yield "inset"


def _ppt_runs(text: str, styles: memoryview) -> Iterator[str]:
    offset = _after_paragraph_styles(len(text), styles)
    start = 0
    while start < len(text):
        length, mask = struct.unpack_from("<II", styles, offset)
        offset += 8 + _field_bytes(mask, _RUN_FIELDS) + (4 if mask & _COLOUR else 0)
        position = 0
        if mask & _POSITION:
            (position,) = struct.unpack_from("<h", styles, offset)
            offset += 2
        run = text[start : start + length]
        tag = "sup" if position > 0 else "sub"
        yield "\r".join(_marked(line, tag) for line in run.split("\r")) if position else run
        start += length


def _after_paragraph_styles(characters: int, styles: memoryview) -> int:
    offset = 0
    covered = 0
    while covered <= characters:
        length, _, mask = struct.unpack_from("<IHI", styles, offset)
        covered += length
        offset += 10 + _field_bytes(mask, _PARAGRAPH_FIELDS) + (4 if mask & _BULLET_COLOUR else 0)
        if mask & _TABS:
            offset += 2 + 4 * struct.unpack_from("<H", styles, offset)[0]
        offset += _field_bytes(mask, _LATER_PARAGRAPH_FIELDS)
    return offset


def _field_bytes(mask: int, fields: tuple[int, ...]) -> int:
    return sum(2 for field in fields if mask & field)
