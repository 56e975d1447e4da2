"""What is private in the old binary .doc, .ppt and .xls files, as [MS-DOC] and [MS-XLS] lay them out."""

import struct
from collections.abc import Iterator
from io import BytesIO

import olefile

from resourcekg.documents.handouts.package import Inseparable

SIGNATURE = olefile.MAGIC

WORD = "WordDocument"
_DECK = "PowerPoint Document"
_BOOKS = ("Workbook", "Book")

# Offsets in a Word file's header.
_VERSION = 0x02
_FLAGS = 0x0A
_COMMENT_LENGTH = 0x5C
_STYLES = 0xA2
_RUN_PAGES = 0xFA
_PARAGRAPH_PAGES = 0x102
_WORD_97 = 0xC0
_FAST_SAVED = 0x0004
_SECOND_TABLE = 0x0200
_PAGE = 512
# Properties of a run, and the size of a property's value by its top three bits.
_DELETED = 0x0800
_VANISH = 0x083C
_STYLE = 0x4A30
_VALUE_SIZES = (1, 1, 2, 4, 2, 2, None, 3)
_ON = (b"\x01", b"\x81")

# Records of a workbook.
_NOTE = 0x001C
_SHEET = 0x0085


def has_private(data: bytes) -> bool:
    with olefile.OleFileIO(BytesIO(data)) as file:
        if file.exists(WORD):
            text = file.openstream(WORD).read()
            # A fast save leaves deleted text in the file.
            is_fast_saved = _number(text, _FLAGS, "H") & _FAST_SAVED
            return bool(is_fast_saved or _number(text, _COMMENT_LENGTH, "I") or _blanked(file, text) != text)
        if file.exists(_DECK):
            from resourcekg.documents.formats import ppt

            return ppt.has_private(data)
        if file.exists("Package"):  # A newer file, embedded whole.
            return True
        return any(_book_has_private(file.openstream(name).read()) for name in _BOOKS if file.exists(name))


def visible_copy(data: bytes) -> bytes:
    """Return the file without its hidden and deleted text. A workbook's is never read."""
    copy = BytesIO(data)
    with olefile.OleFileIO(copy, write_mode=True) as file:
        if file.exists(WORD):
            text = file.openstream(WORD).read()
            blanked = _blanked(file, text)
            if blanked != text:
                file.write_stream(WORD, blanked)
        elif file.exists(_DECK) and has_private(data):
            raise Inseparable
        return copy.getvalue()


def _book_has_private(stream: bytes) -> bool:
    offset = 0
    while offset + 4 <= len(stream):
        kind, length = struct.unpack_from("<HH", stream, offset)
        if kind == _NOTE or (kind == _SHEET and stream[offset + 8] & 3):
            return True
        offset += 4 + length
    return False


def table_stream(file: olefile.OleFileIO, text: bytes) -> bytes:
    """Return the stream that the header of a Word file's main stream points into."""
    if _number(text, _VERSION, "H") < _WORD_97:
        raise Inseparable
    return bytes(file.openstream("1Table" if _number(text, _FLAGS, "H") & _SECOND_TABLE else "0Table").read())


def _blanked(file: olefile.OleFileIO, text: bytes) -> bytes:
    """Return a Word file's main stream with zeros for its hidden letters. Marks of paragraphs and fields stay."""
    table = table_stream(file, text)
    blanked = bytearray(text)
    for start, end in _hidden_spans(text, table):
        for offset in range(start, min(end, len(text)), 2):
            unit = text[offset : min(offset + 2, end)]
            if int.from_bytes(unit, "little") > ord(" "):
                blanked[offset : offset + len(unit)] = bytes(len(unit))
    return bytes(blanked)


def runs(text: bytes, table: bytes) -> Iterator[tuple[int, int, dict[int, bytes]]]:
    """Yield the offsets and the properties of each formatted run of a Word file's main stream."""
    for start, end, formatting in _formatted(text, listed(text, table, _RUN_PAGES), entry_size=1):
        yield start, end, dict(_properties(formatting[1 : 1 + formatting[0]]))


def _hidden_spans(text: bytes, table: bytes) -> Iterator[tuple[int, int]]:
    styles = _hiding_styles(listed(text, table, _STYLES))
    for start, end, properties in runs(text, table):
        has_style = _STYLE in properties and _number(properties[_STYLE], 0, "H") in styles
        if has_style or properties.get(_VANISH) in _ON or properties.get(_DELETED) in _ON:
            yield start, end
    for start, end, formatting in _formatted(text, listed(text, table, _PARAGRAPH_PAGES), entry_size=13):
        if _number(formatting, 1 if formatting[0] else 2, "H") in styles:
            yield start, end


def _hiding_styles(sheet: bytes) -> set[int]:
    if not sheet:  # Some converters write none.
        return set()
    marks = [struct.pack("<H", _VANISH) + value for value in _ON]
    hiding = set()
    bases = {}
    offset = 2 + _number(sheet, 0, "H")
    for number in range(_number(sheet, 2, "H")):
        style = sheet[offset + 2 : offset + 2 + _number(sheet, offset, "H")]
        offset += 2 + len(style) + len(style) % 2
        if style:
            bases[number] = _number(style, 2, "H") >> 4
        if any(mark in style for mark in marks):
            hiding.add(number)
    while heirs := {number for number, base in bases.items() if base in hiding} - hiding:
        hiding |= heirs
    return hiding


def _formatted(text: bytes, pages: bytes, entry_size: int) -> Iterator[tuple[int, int, bytes]]:
    """Yield each formatted span of the main stream, and the bytes that begin with its formatting."""
    if not pages:
        return
    count = (len(pages) - 4) // 8
    for number in struct.unpack_from(f"<{count}I", pages, 4 * (count + 1)):
        page = text[number * _PAGE : (number + 1) * _PAGE]
        bounds = struct.unpack_from(f"<{page[-1] + 1}I", page)
        for span in range(page[-1]):
            if offset := 2 * page[4 * len(bounds) + span * entry_size]:
                yield bounds[span], bounds[span + 1], page[offset:]


def _properties(formatting: bytes) -> Iterator[tuple[int, bytes]]:
    offset = 0
    while offset + 2 < len(formatting):
        code = _number(formatting, offset, "H")
        size = _VALUE_SIZES[code >> 13] or 1 + formatting[offset + 2]
        yield code, formatting[offset + 2 : offset + 2 + size]
        offset += 2 + size


def listed(text: bytes, table: bytes, entry: int) -> bytes:
    start, length = struct.unpack_from("<II", text, entry)
    return table[start : start + length]


def _number(data: bytes, offset: int, code: str) -> int:
    return int(struct.unpack_from(f"<{code}", data, offset)[0])
