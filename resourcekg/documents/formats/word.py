"""Word files and the others that anydoc reads whole, located by paragraph, table or note."""

from itertools import count

from resourcekg.documents.archives import text_members
from resourcekg.documents.formats.office import parse, texts
from resourcekg.documents.limits import MAX_MARKUP_BYTES
from resourcekg.documents.outline import Content, Paragraph, numbered_level, titled


def read(data: bytes) -> list[Content]:
    if data.startswith(b"PK"):
        text_members(data, (".xml", ".rels"), MAX_MARKUP_BYTES)
    document = parse(data)
    paragraphs = []
    paragraph_numbers, table_numbers = count(1), count(1)
    for block in document.blocks:
        table = f"table:{next(table_numbers)}" if block.table else ""
        for text in texts([block]):
            level = numbered_level(text) if block.kind == "paragraph" else block.level or 0
            paragraphs.append(Paragraph(text, table or f"paragraph:{next(paragraph_numbers)}", level))
    for number, note in enumerate(document.notes, 1):
        paragraphs += (Paragraph(text, f"note:{number}") for text in texts(note.blocks))
    return [titled(paragraphs)]
