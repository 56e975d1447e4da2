"""Pages and slides that are pictures: their text if OCR is installed, or else a warning."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from importlib.util import find_spec
from typing import TYPE_CHECKING

from resourcekg.documents.limits import MAX_OCR_PAGES, MAX_OCR_PIXELS, OCR_SIDE
from resourcekg.documents.model import UnreadableFile, name_places, recognised
from resourcekg.documents.ocr_layout import Line, is_illegible, paragraphs_of
from resourcekg.documents.paragraphs import (
    Content,
    Paragraph,
    Picture,
    Reason,
    titled,
    with_numbered_headings,
)
from resourcekg.errors import Problem
from resourcekg.extras import install_command
from resourcekg.language import Phrase
from resourcekg.progress import Progress

if TYPE_CHECKING:
    from PIL.Image import Image

# Gives the lines of each picture, or None for one that cannot be opened or is too large.
Ocr = Callable[[Sequence[Picture]], list[list[Line] | None]]

_REASONS = {
    Reason.SCANNED: Phrase("扫描图片", "scanned"),
    Reason.GIBBERISH: Phrase("文字层是乱码", "the text layer is gibberish"),
    Reason.ONLY_PICTURE: Phrase("只有图片", "only a picture"),
}
_WHOLE_FILE = {
    Reason.SCANNED: Phrase("这份 PDF 是扫描件，没有文字层。", "the PDF is a scan with no text layer."),
    Reason.GIBBERISH: Phrase("这份 PDF 的文字层是乱码。", "the PDF's text layer is gibberish."),
    Reason.ONLY_PICTURE: Phrase("文件中只有图片，没有文字。", "the file holds only pictures and no text."),
}
_INSTALL = Phrase(
    "请安装文字识别后重新评分（运行：{command}），或改用生成它的原始文件。",
    "Install OCR with {command} and score again, or use the file that it was made from.",
)
_HAVE_IT_INSTALLED = Phrase(
    "请联系管理员安装文字识别，或改用生成它的原始文件。",
    "Ask whoever runs this site to install OCR, or use the file that it was made from.",
)
_USE_THE_SOURCE = Phrase("请改用生成它的原始文件。", "Use the file that it was made from.")
_TOO_MANY = Problem(
    "",
    Phrase(f"需要文字识别的页面超过 {MAX_OCR_PAGES} 页。", f"more than {MAX_OCR_PAGES} pages need OCR."),
    Phrase("请拆分成较小的文件后重试。", "Split it into smaller files and run again."),
)


def is_installed() -> bool:
    return find_spec("rapidocr") is not None


def release_engine() -> None:
    """Gives back its memory, if it was loaded."""
    if engine := sys.modules.get("resourcekg.documents.ocr_engine"):
        engine.release()


def can_now_be_mended(problem: Problem | None) -> bool:
    """Return whether the problem was the want of OCR, which has been installed since."""
    return problem is not None and problem.remedy.en.startswith("Install OCR") and is_installed()


def with_pictures(content: Content, ocr: Ocr | None) -> Content:
    """Return the content with the text of its pictures in page order, and a warning of any that were not read."""
    pictures = content.pictures
    if not pictures:
        return content
    if ocr is None or not is_installed():
        pictures = _needed(pictures)
        if not pictures:
            return content
        cause = _unread(pictures) if content.paragraphs else _WHOLE_FILE[pictures[0].reason]
        if is_installed():
            return _warned(content, Problem("", cause, _USE_THE_SOURCE))
        remedy = Phrase(*(wording.format(command=install_command("ocr")) for wording in _INSTALL))
        return _warned(content, Problem("", cause, remedy, on_page=_HAVE_IT_INSTALLED))
    if len({picture.place for picture in pictures}) > MAX_OCR_PAGES:
        return _warned(content, _TOO_MANY)
    found: list[Paragraph] = []
    failed = []
    for picture, lines in zip(pictures, ocr(pictures), strict=True):
        if lines is None or is_illegible(lines):
            failed.append(picture)
        typed = "".join(
            "".join(each.text.split()) for each in content.paragraphs if each.place == picture.place
        )
        paragraphs = paragraphs_of(lines or [], recognised(picture.place))
        found += (each for each in paragraphs if "".join(each.text.split()) not in typed)
    content = _merged(content, found)
    missed = _needed(failed)
    return _warned(content, _not_made_out(missed)) if missed else content


def read_pictures(
    pictures: Sequence[Picture], lines_of: Callable[["Image"], list[Line]], progress: Progress
) -> list[list[Line] | None]:
    """Return what an `Ocr` does, given a way to read one image."""
    pages = []
    progress("ocr", 0, len(pictures))
    for done, picture in enumerate(pictures, 1):
        image = _prepared(picture)
        pages.append(None if image is None else lines_of(image))
        progress("ocr", done, len(pictures))
    return pages


def _needed(pictures: Sequence[Picture]) -> tuple[Picture, ...]:
    return tuple(picture for picture in pictures if picture.reason != Reason.ILLUSTRATION)


def _prepared(picture: Picture) -> "Image | None":
    """Return the picture on white and no larger than OCR needs, or None if it is damaged or too large."""
    from PIL import Image

    try:
        image = picture.image()
        if image.width * image.height > MAX_OCR_PIXELS:
            return None
        image = image.convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError, UnreadableFile):
        return None
    image.thumbnail((OCR_SIDE, OCR_SIDE))
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")


def _merged(content: Content, found: list[Paragraph]) -> Content:
    if not found:
        return content
    is_pdf = found[0].place.startswith("page:")
    if is_pdf:
        found = with_numbered_headings(found)
    paragraphs = sorted([*content.paragraphs, *found], key=lambda each: _number(each.place))
    if is_pdf and not content.title:
        opened = titled(paragraphs)
        return replace(content, paragraphs=opened.paragraphs, title=opened.title)
    return replace(content, paragraphs=paragraphs)


def _number(place: str) -> int:
    return int(place.split(":")[1]) if place else 0


def _warned(content: Content, problem: Problem) -> Content:
    if earlier := content.warning:
        cause = Phrase(
            f"{earlier.cause.zh}另外，{problem.cause.zh}", f"{earlier.cause.en} Also, {problem.cause.en}"
        )
        remedy = Phrase(earlier.remedy.zh + problem.remedy.zh, f"{earlier.remedy.en} {problem.remedy.en}")
        problem = replace(problem, cause=cause, remedy=remedy)
    return replace(content, warning=problem)


def _places(pictures: Sequence[Picture]) -> Phrase:
    return name_places(pictures[0].place.split(":")[0], sorted({_number(each.place) for each in pictures}))


def _unread(pictures: Sequence[Picture]) -> Phrase:
    """Return a cause such as "could not read pages 2, 3 (scanned)."."""
    chinese = []
    english = []
    for reason, label in _REASONS.items():
        if alike := [picture for picture in pictures if picture.reason == reason]:
            places = _places(alike)
            chinese.append(f"{places.zh}（{label.zh}）")
            english.append(f"{places.en} ({label.en})")
    return Phrase(f"{'和'.join(chinese)}无法读取。", f"could not read {' and '.join(english)}.")


def _not_made_out(pictures: Sequence[Picture]) -> Problem:
    places = _places(pictures)
    millions = MAX_OCR_PIXELS // 10**6
    return Problem(
        "",
        Phrase(
            f"{places.zh}未能完整识别：图片不清晰、无法打开，或超过 {millions * 100} 万像素。",
            f"OCR could not make out {places.en}: the picture is unclear, cannot be opened, or is over {millions} megapixels.",
        ),
        _USE_THE_SOURCE,
    )
