"""PowerPoint files, located by slide. anydoc runs a deck's slides together; `pptx` and `ppt` part them."""

import anydoc

from resourcekg.documents.archives import DAMAGED
from resourcekg.documents.formats import ppt, pptx
from resourcekg.documents.formats.office import texts
from resourcekg.documents.model import UnreadableFile
from resourcekg.documents.outline import Content, Paragraph, could_be_title, name_numbers

# What a .ppt holds in place of a slide number or a date.
_FIELD = "*"


def read(data: bytes) -> list[Content]:
    slides = pptx.split_slides(data) if data.startswith(b"PK") else ppt.split_slides(data)
    paragraphs = [
        paragraph
        for number, blocks in enumerate(slides, 1)
        for paragraph in _paragraphs(blocks or [], f"slide:{number}")
    ]
    warning = ""
    if lost := [number for number, blocks in enumerate(slides, 1) if blocks is None]:
        if not paragraphs:
            raise UnreadableFile(DAMAGED)
        warning = (
            f"{name_numbers('slide', lost)} could not be read. Repair the file in PowerPoint and run again."
        )
    cover_titles = texts(block for blocks in slides[:1] for block in blocks or [] if block.kind == "heading")
    return [Content(paragraphs, next(cover_titles, "").replace("\n", " "), warning)]


def _paragraphs(blocks: list[anydoc.Block], place: str) -> list[Paragraph]:
    titles = list(texts(block for block in blocks if block.kind == "heading"))
    body = [text for text in texts(block for block in blocks if block.kind != "heading") if text != _FIELD]
    # Many decks type each title into a plain text box.
    if not titles and len(body) > 1 and len(body[0]) > 3 and could_be_title(body[0]):
        titles, body = body[:1], body[1:]
    return [
        *(Paragraph(title.replace("\n", " "), place, 2) for title in titles),
        *(Paragraph(text, place) for text in body),
    ]
