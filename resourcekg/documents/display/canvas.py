"""What every format's converter shares: figures, formulas, and a record of what is left out."""

from collections.abc import Callable
from functools import partial
from html import escape
from io import BytesIO

from latex2mathml.converter import convert
from PIL import Image, ImageOps

from resourcekg.documents.display.model import Figure, Gap
from resourcekg.documents.limits import MAX_FILE_BYTES, MAX_OCR_PIXELS
from resourcekg.language import Language, Phrase

MAX_SIDE = 1600  # pixels
MAX_FIGURES = 5000
MAX_FORMULA = 5000  # characters
_BITMAPS = ("JPEG", "PNG", "GIF", "BMP", "TIFF", "WEBP")
_UNREADABLE = (OSError, ValueError, SyntaxError, Image.DecompressionBombError)
_ORIENTATION = 0x0112
_QUARTER_TURNS = (5, 6, 7, 8)
_LABELS = {
    Gap.TEXT_ONLY: Phrase("仅文字，不含图片和公式", "text only, without figures or formulas"),
    Gap.DRAWING: Phrase("有图形或公式未能显示", "a drawing or an equation is not shown"),
    Gap.PICTURE: Phrase("图片未能显示", "picture not shown"),
    Gap.REMOTE: Phrase("外站图片，未加载", "picture on another site, not loaded"),
}


class Canvas:
    def __init__(self, language: Language, beside: Callable[[str], bytes] = lambda path: b"") -> None:
        """`beside` returns the picture at a path relative to the file, or nothing."""
        self.language = language
        self.beside = beside
        self.figures: list[Callable[[], Figure | None]] = []
        self.gaps: set[Gap] = set()
        self.size = 0
        self._known: dict[bytes, tuple[int, int, int]] = {}

    def missing(self, gap: Gap) -> str:
        """Return the label that stands where something is left out."""
        self.gaps.add(gap)
        return f'<span class="gap">{_LABELS[gap].say(self.language)}</span>'

    def picture(self, data: bytes, alt: str = "") -> str:
        """Return the <img> of a bitmap, or a label if it is none."""
        if data not in self._known:
            size = _size(data)
            if not size or len(self.figures) >= MAX_FIGURES or self.size + len(data) > MAX_FILE_BYTES:
                return self.missing(Gap.PICTURE)
            self._known[data] = (len(self.figures), *size)
            self.figures.append(partial(_for_screen, data))
            self.size += len(data)
        return image_tag(*self._known[data], alt)

    def formula(self, latex: str, *, is_block: bool = False) -> str:
        """Return MathML, with the source for browsers that have none; or the source, if it cannot be parsed."""
        source = escape(latex.strip())
        mathml = _mathml(latex, is_block) if len(latex) <= MAX_FORMULA else ""
        if not mathml:
            self.gaps.add(Gap.FORMULA)
            return f"<code>{source}</code>"
        return f'<span class="formula" title="{source}">{mathml}</span>'


def image_tag(number: int, width: int, height: int, alt: str) -> str:
    return f'<img data-figure="{number}" width="{width}" height="{height}" alt="{escape(alt)}">'


def encoded(image: Image.Image, *, is_photograph: bool) -> Figure:
    """Return the pixels alone: a photograph's own file may tell where it was taken."""
    image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image.info.clear()
    file = BytesIO()
    if is_photograph and image.mode == "RGB":
        image.save(file, "JPEG", quality=82)
        return Figure(file.getvalue(), "image/jpeg")
    image.save(file, "PNG")
    return Figure(file.getvalue(), "image/png")


def _mathml(latex: str, is_block: bool) -> str:
    try:
        return convert(latex, display="block" if is_block else "inline")
    except Exception:  # Its errors share no base class.
        return ""


def _size(data: bytes) -> tuple[int, int] | None:
    try:
        with Image.open(BytesIO(data), formats=_BITMAPS) as image:
            width, height = image.size
            is_turned = image.format == "JPEG" and image.getexif().get(_ORIENTATION) in _QUARTER_TURNS
    except _UNREADABLE:
        return None
    if width * height > MAX_OCR_PIXELS:
        return None
    return (height, width) if is_turned else (width, height)


def _for_screen(data: bytes) -> Figure | None:
    try:
        with Image.open(BytesIO(data), formats=_BITMAPS) as image:
            if image.format == "GIF":  # It may be animated.
                return Figure(data, "image/gif")
            image.thumbnail((MAX_SIDE, 4 * MAX_SIDE))
            return encoded(ImageOps.exif_transpose(image), is_photograph=image.format in ("JPEG", "MPO"))
    except _UNREADABLE:
        return None
