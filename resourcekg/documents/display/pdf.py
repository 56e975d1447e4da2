"""A PDF as pictures of its pages, each drawn when it is asked for."""

from contextlib import closing
from functools import partial

import pypdfium2

from resourcekg.documents.display.canvas import MAX_SIDE, Canvas, encoded, image_tag
from resourcekg.documents.display.model import Figure, Section
from resourcekg.documents.model import DAMAGED, UnreadableFile, describe_place
from resourcekg.documents.pdfium_lock import PDFIUM

_WIDTH = 1400  # pixels: body text on A4 stays sharp at twice a phone's width


def pages(data: bytes, canvas: Canvas) -> list[Section]:
    try:
        with PDFIUM, closing(pypdfium2.PdfDocument(data)) as document:
            sizes = [document.get_page_size(index) for index in range(len(document))]
    except pypdfium2.PdfiumError as error:
        raise UnreadableFile.of(DAMAGED) from error
    canvas.size += len(data)
    sections = []
    for index, (width, height) in enumerate(sizes):
        scale = min(_WIDTH / width, 4 * MAX_SIDE / height)
        place = f"page:{index + 1}"
        alt = describe_place(place, "", canvas.language)
        picture = image_tag(len(canvas.figures), round(width * scale), round(height * scale), alt)
        canvas.figures.append(partial(_drawn, data, index, scale))
        sections.append(Section(place, "", picture))
    return sections


def _drawn(data: bytes, index: int, scale: float) -> Figure | None:
    try:
        with (
            PDFIUM,
            closing(pypdfium2.PdfDocument(data)) as document,
            closing(document[index]) as page,
            closing(page.render(scale=scale)) as bitmap,
        ):
            image = bitmap.to_pil().copy()
    except (pypdfium2.PdfiumError, ValueError):
        return None
    return encoded(image, is_photograph=True)
