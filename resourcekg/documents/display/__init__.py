"""Files as inert HTML for a page, with where each passage stands. Pass only bytes that the reader may have."""

import struct
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from html import escape
from itertools import count, groupby

from lxml import etree

from resourcekg.documents.display import office, pdf, typed
from resourcekg.documents.display.canvas import Canvas
from resourcekg.documents.display.locating import locate, section_place
from resourcekg.documents.display.model import Gap, Rendition, Section
from resourcekg.documents.display.sanitising import sanitised
from resourcekg.documents.formats import format_of
from resourcekg.documents.handouts.package import Inseparable
from resourcekg.documents.limits import MEGABYTE
from resourcekg.documents.model import NOTES, Passage, describe_place
from resourcekg.errors import ResourceKGError
from resourcekg.language import Language

MAX_HTML = 4 * MEGABYTE  # characters; a phone cannot lay out more

# By the module that reads the format.
_CONVERTERS: dict[str, Callable[[bytes, Canvas], list[Section]]] = {
    "plain": typed.plain,
    "markdown": typed.markdown,
    "webpage": typed.webpage,
    "office": office.document,
    "workbook": office.document,
    "epub": office.document,
    "slides": office.deck,
    "pdf": pdf.pages,
}
_DAMAGE = (ResourceKGError, Inseparable, etree.LxmlError, struct.error, OSError, LookupError, ValueError)


def render_file(
    name: str, data: bytes, passages: Sequence[Passage], canvas: Canvas, *, removed: Collection[int] = ()
) -> Rendition | None:
    """Return the file's rendition; None if it cannot be converted, is too large, or would lose much of its text.

    `removed` are the numbers of the slides that cleaning took out: the others keep theirs.
    """
    convert = _CONVERTERS.get(format_of(name, data).module)
    try:
        sections = convert(data, canvas) if convert else []
    except (*_DAMAGE, RecursionError):
        return None
    if not sections or sum(len(section.html) for section in sections) > MAX_HTML:
        return None
    if removed:
        places = (f"slide:{number}" for number in count(1) if number not in removed)
        sections = [replace(section, place=next(places)) for section in sections]
    rendition = _finished(_with_passages(sections, passages, canvas.language), passages, canvas)
    lost = sum(span is None for span in rendition.spans)
    return None if 2 * lost > len(passages) else rendition


def render_passages(passages: Sequence[Passage], language: Language, *, is_lossy: bool) -> Rendition:
    """Return the passages alone, parted by slide or page. `is_lossy` says that their file has more to it."""
    canvas = Canvas(language)
    # A link may open any slide, far below the page's own notice.
    label = f"<p>{canvas.missing(Gap.TEXT_ONLY)}</p>" if is_lossy else ""
    sections = [
        Section(place, (label if place else "") + _paragraphs(list(group), language))
        for place, group in groupby(passages, lambda passage: section_place(passage.place))
    ]
    return _finished(sections, passages, canvas)


def _with_passages(sections: list[Section], passages: Sequence[Passage], language: Language) -> list[Section]:
    """Return the sections with the text of pages that are pictures, and any speaker notes among the passages."""
    added: dict[str, list[Passage]] = {section.place: [] for section in sections}
    for passage in passages:
        if passage.place.startswith("page:") or passage.place.endswith(NOTES):
            added.get(section_place(passage.place), []).append(passage)
    return [replace(each, html=each.html + _paragraphs(added[each.place], language)) for each in sections]


def _paragraphs(passages: Sequence[Passage], language: Language) -> str:
    html = []
    for passage in passages:
        text = escape(passage.text)
        if passage.is_private or passage.place.startswith("time:") or ":ocr" in passage.place:
            text = f"<small>{escape(describe_place(passage.place, '', language))}</small><br>{text}"
        html.append(f'<p class="typed">{text}</p>')
    return "".join(html)


def _finished(sections: list[Section], passages: Sequence[Passage], canvas: Canvas) -> Rendition:
    safe = tuple(replace(section, html=sanitised(section.html)) for section in sections)
    size = canvas.size + 2 * sum(len(section.html) for section in safe)
    gaps = tuple(gap for gap in Gap if gap in canvas.gaps)
    return Rendition(safe, locate(safe, passages), tuple(canvas.figures), gaps, size)
