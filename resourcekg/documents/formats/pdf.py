"""PDFs with a text layer, located by page."""

import re
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import pypdfium2
from pypdfium2 import raw

from resourcekg.documents.formats.pdf_page import (
    HEADING_SIZE,
    Line,
    Page,
    body_size,
    drop_running_lines,
    drop_watermarks,
    read_page,
)
from resourcekg.documents.formats.pictures import among_slides
from resourcekg.documents.limits import OCR_SIDE
from resourcekg.documents.model import DAMAGED, ENCRYPTED, UnreadableFile, name_places
from resourcekg.documents.paragraphs import (
    Content,
    Joint,
    Paragraph,
    Picture,
    Reason,
    could_be_title,
    numbered_level,
    runs_on,
    titled,
    with_numbered_headings,
)
from resourcekg.documents.pdfium_lock import PDFIUM
from resourcekg.errors import Problem
from resourcekg.language import Phrase

if TYPE_CHECKING:
    from PIL.Image import Image

_REST_OF_CLAUSE = re.compile(r"[^，。；！？,.;!?]{0,40}[，。；！？,.;!?][”’）》]*")


def read(data: bytes) -> list[Content]:
    pages = []
    damaged = []
    with PDFIUM, closing(_open(data)) as document:
        for index in range(len(document)):
            try:
                with closing(document[index]) as page:
                    pages.append(read_page(page))
            except pypdfium2.PdfiumError:
                pages.append(Page())
                damaged.append(index + 1)
    drop_watermarks(pages)
    drop_running_lines(pages)
    has_text = any(page.has_body for page in pages)
    backgrounds = {size for page in pages if page.has_body for size in page.pictures}
    pictures = []
    for index, page in enumerate(pages):
        reason = _reason_for_ocr(page, has_text, backgrounds)
        if reason:
            pictures.append(Picture(f"page:{index + 1}", reason, partial(_image, data, index)))
            if not page.has_body:
                page.lines = []
    paragraphs = with_numbered_headings(_paragraphs(pages))
    if damaged and not paragraphs and not pictures:
        raise UnreadableFile.of(DAMAGED)
    return [replace(titled(paragraphs, _damage(damaged)), pictures=among_slides(pictures, len(pages)))]


def _reason_for_ocr(page: Page, document_has_text: bool, backgrounds: set[int]) -> Reason | None:
    if page.has_gibberish:
        return Reason.GIBBERISH
    if not page.pictures or page.has_body:
        return None
    if page.is_slide and document_has_text:
        is_blank = page.pictures <= backgrounds
        return None if page.lines or is_blank else Reason.ONLY_PICTURE
    return Reason.SCANNED


def _image(data: bytes, index: int) -> "Image":
    with PDFIUM, closing(_open(data)) as document, closing(document[index]) as page:
        bitmap = page.render(scale=OCR_SIDE / max(page.get_size()), grayscale=True)
        image: Image = bitmap.to_pil().copy()
        bitmap.close()
        return image


def _damage(numbers: list[int]) -> Problem | None:
    if not numbers:
        return None
    pages = name_places("page", numbers)
    return Problem(
        "",
        Phrase(f"{pages.zh}（已损坏）无法读取。", f"could not read {pages.en} (damaged)."),
        Phrase("请改用生成它的原始文件，然后重试。", "Use the file that it was made from, and run again."),
    )


def _open(data: bytes) -> pypdfium2.PdfDocument:
    try:
        return pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        is_locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise UnreadableFile.of(ENCRYPTED if is_locked else DAMAGED) from error


def _paragraphs(pages: list[Page]) -> list[Paragraph]:
    heading_size = HEADING_SIZE * body_size(pages)
    largest_size = max((line.size for page in pages for line in page.lines), default=0)
    paragraphs: list[Paragraph] = []
    previous = None
    for number, page in enumerate(pages, 1):
        for index, line in enumerate(page.lines):
            text = line.text
            is_heading = line.size > heading_size and could_be_title(text)
            joint: Joint = "wrap" if previous and not is_heading and _continues(previous, line) else "gap"
            if joint == "wrap" and index == 0:
                # A word may be split by the page break, so its clause ends on the page where it began.
                if clause := _REST_OF_CLAUSE.match(text):
                    paragraphs.append(Paragraph(clause[0], paragraphs[-1].place, joint="wrap"))
                    text = text[clause.end() :].lstrip()
                joint = "gap"
            if text:
                level = 0
                if is_heading:
                    level = 1 if line.size == largest_size else 2
                paragraphs.append(Paragraph(text, f"page:{number}", level, joint))
            previous = None if is_heading or not text else line
    return paragraphs


def _continues(previous: Line, line: Line) -> bool:
    # Short lines that end at a comma are verse.
    least_width = 40 if previous.text.endswith("，") else 12
    is_numbered_heading = numbered_level(previous.text) and len(previous.text) < 20
    return not is_numbered_heading and runs_on(previous.text, line.text, least_width)
