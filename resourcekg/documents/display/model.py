"""What a file looks like on a page: sections of inert HTML, their pictures, and what could not be shown."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from resourcekg.language import Phrase


class Gap(Enum):
    """A way in which the page falls short of the file."""

    TEXT_ONLY = Phrase(
        "这里只有文件中的文字：图片、公式、上下标和排版未能保留。",
        "Only the file's text is shown: figures, formulas, superscripts and layout are lost.",
    )
    REFLOWED = Phrase(
        "幻灯片已按屏幕重排，原有的位置、颜色和动画未保留。",
        "The slides are laid out for this screen, without their positions, colours and animations.",
    )
    DRAWING = Phrase(
        "部分图形、图表或公式对象无法显示。", "Some drawings, charts or equation objects cannot be shown."
    )
    PICTURE = Phrase("部分图片缺失或无法显示。", "Some pictures are missing or cannot be shown.")
    REMOTE = Phrase("存放在其他网站的图片没有加载。", "Pictures kept on other sites are not loaded.")
    FORMULA = Phrase("部分公式以 LaTeX 源码显示。", "Some formulas are shown as their LaTeX source.")
    SCRIPTS = Phrase(
        "上标和下标可能显示为普通文字。", "Superscripts and subscripts may appear as plain text."
    )


class Figure(NamedTuple):
    data: bytes
    media_type: str


@dataclass(frozen=True)
class Section:
    place: str
    """Such as "slide:26" or "page:40"; "" where the file runs on without breaks."""
    html: str
    """Sanitised. An <img> has no address, only the number of its figure in `data-figure`."""
    page: str = ""
    """The <img> of a whole page, of which `html` is the text."""
    is_marked: bool = False


class Span(NamedTuple):
    """Where a passage stands in a section's HTML. It is empty if only the slide or page is known."""

    section: int
    start: int
    end: int


@dataclass(frozen=True)
class Rendition:
    sections: tuple[Section, ...]
    spans: tuple[Span | None, ...]
    """One for each passage."""
    figures: tuple[Callable[[], Figure | None], ...]
    gaps: tuple[Gap, ...]
    size: int
    """About how many bytes it holds on to."""
